"""An earlier evaluation, as far as a later one is compared with it."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from evalreport.measures.metrics import METRICS
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings.policies import COSTS

_SETTINGS = ("level", "prevalence", "cost_fp", "cost_fn", "cost_tp", "beta")
_FIRST_CHECKS = {  # the results of release 0.1.0 list no checks: it made these, given each option
    "level": "one_class few_cases worse_than_chance no_better_than_chance near_perfect accuracy_misleads",
    "group": "group_gap",
    "period": "drift",
    "split": "overfit drift ids_in_two_splits",
}


@dataclass(frozen=True)
class EarlierModel:
    name: str
    threshold: float | None
    figures: Mapping[str, Estimate]  # at its prevalence in use
    slices: Mapping[tuple[str, str, str], Mapping[str, Estimate]]  # by kind, column and label


@dataclass(frozen=True)
class Earlier:
    """`record` is the part of its JSON that this was read from. It goes into the new results, which can then be
    worked out again without the earlier file."""

    record: Mapping[str, Any]
    task: str
    settings: Mapping[str, float]
    n: int
    positives: int | None
    classes: tuple[str, ...]  # of two, the positive one alone
    digests: frozenset[str]
    models: tuple[EarlierModel, ...]
    findings: tuple[tuple[str, str | None], ...]  # each code, and its model
    checks: tuple[tuple[str, str | None], ...]  # the same, of all that it looked for

    @classmethod
    def read(cls, results: Mapping[str, Any], slices: Collection[str]) -> Self:
        """From the JSON of any release, or a `record`, with some kinds of slice. Anything else raises `ValueError`."""
        try:
            return cls._of(_record(results, slices), slices)
        except (LookupError, TypeError, AttributeError, OverflowError):
            raise ValueError from None

    @classmethod
    def _of(cls, record: Mapping[str, Any], kinds: Collection[str]) -> Self:
        data = record["data"]
        if not (record["models"] and data["n"] > 0 and 0 < record["settings"]["level"] < 1):
            raise ValueError
        return cls(
            record,
            record["task"],
            record["settings"],
            data["n"],
            data.get("positives"),
            tuple(data.get("classes") or [data["positive_label"]]),
            frozenset(file["sha256"] for file in data["files"]),
            tuple(_model(model, kinds) for model in record["models"]),
            *(tuple((one["code"], one.get("model")) for one in record[key]) for key in ("findings", "checks")),
        )


def _model(record: Mapping[str, Any], kinds: Collection[str]) -> EarlierModel:
    def figures(holder: Mapping[str, Any]) -> dict[str, Estimate]:
        return {name: Estimate(**holder[name]) for name in holder if name in METRICS}

    slices = {(kind, part["column"], part["label"]): figures(part) for kind in kinds for part in record[kind]}
    return EarlierModel(record["name"], record["threshold"], figures(record), slices)


def _record(results: Mapping[str, Any], kinds: Collection[str]) -> dict[str, Any]:
    data, settings = results["data"], results["settings"]
    classes = data.get("classes") or data.get("tags")
    return {
        "version": str(results["version"]),
        "task": str(results["task"]),
        "settings": {name: _setting(name, settings[name]) for name in _SETTINGS if settings.get(name) is not None}
        | {"inclusive": float(bool(settings.get("inclusive")))},
        "data": {name: int(data[name]) for name in ("n", "positives") if name in data}
        | ({"classes": list(map(str, classes))} if classes else _texts(data, "positive_label"))
        | {"files": [_texts(file, "sha256") for file in data["files"]]},
        "models": [_model_record(model, kinds, bool(settings.get("prevalence"))) for model in results["models"]],
        "findings": [_texts(found, "code", "model") for found in results["findings"]],
        "checks": [_texts(check, "code", "model") for check in _checks(results)],
    }


def _checks(results: Mapping[str, Any]) -> Sequence[Mapping[str, Any]]:
    if "checks" in results:
        return list(results["checks"])
    given = (codes for option, codes in _FIRST_CHECKS.items() if results["settings"].get(option))
    calibrated = (model["name"] for model in results["models"] if model.get("calibration"))
    return [{"code": code} for codes in given for code in codes.split()] + [
        {"code": "miscalibrated", "model": name} for name in calibrated
    ]


def _model_record(model: Mapping[str, Any], kinds: Collection[str], is_restated: bool) -> dict[str, Any]:
    def in_use(holder: Mapping[str, Any]) -> dict[str, Any]:
        figures = _figures([holder, holder.get("operating_point")])
        if is_restated and "operating_point" in holder:  # earlier releases restated only some of these
            restated = {name for name in figures if METRICS[name].depends_on_prevalence or name == "cost"}
            restated -= {"net_benefit", "cost"} if holder is model else set()
            figures = {name: figure for name, figure in figures.items() if name not in restated}
        return figures | _figures([holder.get("at_prevalence")])

    slices = {
        kind: [
            {"column": str(part.get("column", "")), "label": str(part["label"])} | in_use(part)
            for part in model.get(kind, ())
        ]
        for kind in kinds
    }
    # With more than two classes the calibration is the top label's, and no figure of the model.
    calibration = _figures([model.get("calibration")]) if "operating_point" in model else {}
    threshold = _number((model.get("operating_point") or model).get("threshold"))
    return {"name": str(model["name"]), "threshold": threshold} | in_use(model) | calibration | slices


def _figures(holders: Sequence[Mapping[str, Any] | None]) -> dict[str, Any]:
    found = {name: held[name] for held in filter(None, holders) for name in held if name in METRICS}
    estimates = {name: figure if isinstance(figure, Mapping) else {"value": figure} for name, figure in found.items()}
    return {
        name: {end: _number(figure.get(end)) for end in ("value", "low", "high")} for name, figure in estimates.items()
    }


def _texts(holder: Mapping[str, Any], *names: str) -> dict[str, str]:
    return {name: str(holder[name]) for name in names if holder.get(name) is not None}


def _setting(name: str, value: Any) -> object:
    return value if name in COSTS and isinstance(value, str) else _number(value)


def _number(value: Any) -> float | None:
    if value is not None and not (math.isfinite(value) and abs(value) < 1e100):
        raise ValueError
    return None if value is None else float(value)
