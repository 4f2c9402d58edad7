"""What changed since an earlier report."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from evalreport.errors import InputError
from evalreport.findings.statement import Check, Statement, finding
from evalreport.findings.tested import GAPS
from evalreport.findings.validation.forbidden import NOT_OF_RISK_MODELS
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.changes import Change, change
from evalreport.measures.data import BinaryData
from evalreport.measures.earlier import Earlier, EarlierModel
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.estimate import Estimate, undefined
from evalreport.measures.task import Measurements
from evalreport.settings import Settings

Measured = Measurements[ModelEvaluation]
_SHOWN = {
    "binary": ("auc", "average_precision", "recall", "specificity", "precision", "share_flagged", "cost"),
    "multiclass": ("accuracy", "balanced_accuracy", "macro_f1", "mcc", "auc", "log_loss"),
}
_OF_PROBABILITIES = ("brier", "observed_expected", "slope")
_ALARM = 0.05  # two-sided, and only a fall counts, so half as many healthy reports are warned


@dataclass(frozen=True)
class Difference:
    """Something other than the model that is not as it was."""

    code: str
    statement: Statement


@dataclass(frozen=True)
class Previous:
    """An earlier evaluation beside this one."""

    earlier: Earlier
    measured: Measured
    settings: Settings
    matches: Mapping[str, EarlierModel]  # by the name of the model now

    def change(self, model: str, figure: str, now: Estimate, place: tuple[str, str, str] | None = None) -> Change:
        """`place` is a slice's kind, column and label. Slices are never restated for another prevalence."""
        match = self.matches.get(model)
        figures = {} if match is None else match.slices.get(place, {}) if place else match.figures
        then = figures.get(figure, undefined("not_then"))
        if figure in self._unlike(restated=place is None):
            return Change(model, figure, then.value, now.value, undefined("other_basis"), None)
        levels = self.earlier.settings["level"], self.settings.level
        return change(model, figure, then, now, levels, self.measured.data.freedom)

    @property
    def changes(self) -> tuple[Change, ...]:
        """Of the figures that both evaluations have, and always of those that a model is judged by."""
        found = (
            (self.change(model.name, name, model.all_metrics[name]), name in self._criteria(model))
            for model in self.measured.in_order(self.matches)
            for name in dict.fromkeys((*self._criteria(model), *_SHOWN[self.earlier.task], *_OF_PROBABILITIES))
            if name in model.all_metrics
        )
        return tuple(one for one, is_main in found if is_main or None not in (one.then, one.now))

    def main_change(self, name: str) -> Change:
        model = self.measured.model(name)
        each = [self.change(name, figure, model.all_metrics[figure]) for figure in self._criteria(model)]
        return next(filter(self._is_fall, each), each[0])

    def _criteria(self, model: ModelEvaluation) -> tuple[str, ...]:
        """Accuracy rewards ignoring a rare class, and the AUC cannot see that a threshold has stopped working."""
        if model.main_metric == "accuracy":
            return (*["accuracy"] * (self.measured.data.commonest_share < 0.5), "balanced_accuracy")
        if not isinstance(model, BinaryModel):
            return ("auc",)
        then = self.matches[model.name]
        is_less_accurate = (model.accuracy.value or 0) < (then.figures.get("accuracy", Estimate(0)).value or 0)
        finds_half = 2 * (model.recall.value or 0) < (then.figures.get("recall", Estimate(0)).value or 0)
        is_spoilt = (is_less_accurate or finds_half) and then.threshold == model.operating_point.threshold
        return ("auc", *["balanced_accuracy"] * (is_spoilt or model.share_flagged.value == 0))

    def _is_fall(self, one: Change) -> bool:
        return self.is_shown(one) and (one.change.value or 0) < -self.settings.margin

    def is_shown(self, one: Change, figures: int = 1) -> bool:
        return one.p is not None and one.p * figures * len(self.matches) < _ALARM

    def checks(self) -> Iterator[Check]:
        for name in self.matches:
            main = self.main_change(name)
            if self._is_fall(main):
                figure = main.figure
                found = finding(
                    "worse_than_previous", name, wording=figure, metric=figure, then=main.then, now=main.now
                )
                yield Check(found.code, "found", name, None, found)
            else:
                gap = GAPS[self.measured.model(name).main_metric]
                is_clear = main.change.low is not None and main.change.low > -gap
                yield Check("worse_than_previous", "clear" if is_clear else "untested", name)

    @property
    def same_cases(self) -> str | None:
        """`file` where both read the same bytes; `counts` where only the numbers of cases suggest the same cases."""
        data = self.measured.data
        if self.earlier.digests & {file.sha256 for file in data.files}:
            return "file"
        return (
            "counts" if (self.earlier.n, self.earlier.positives) == (data.n, getattr(data, "positives", None)) else None
        )

    @property
    def differences(self) -> list[Difference]:
        return [
            Difference(code, Statement(f"previous.basis.{code}{wording}", values))
            for code, wording, values in self._differences()
        ]

    def _differences(self) -> Iterator[tuple[str, str, dict[str, object]]]:
        earlier, data, settings = self.earlier, self.measured.data, self.settings
        if isinstance(data, BinaryData):
            if earlier.classes != (data.positive_label,):
                yield "positive_class", "", {"then": earlier.classes[0], "now": data.positive_label}
            shares = (earlier.positives or 0) / earlier.n, data.positives / data.n
            then, now = earlier.settings.get("prevalence", shares[0]), settings.prevalence or shares[1]
            if earlier.settings.get("prevalence") != settings.prevalence:
                yield "prevalence", "_given", {"then": then, "now": now}
            elif abs(now - then) > 0.1 * min(then, 1 - then):
                yield "prevalence", "", {"then": then, "now": now}
        elif set(earlier.classes) != set(data.classes):
            yield "classes", "", {"labels": sorted(set(earlier.classes) ^ set(data.classes))}
        if "cost" in self._unlike(restated=False) and "cost_fp" in earlier.settings and settings.has_costs:
            yield "costs", "", {}
        for name, match in self.matches.items():
            model = self.measured.model(name)
            if match.name != name:
                yield "name", "", {"then": match.name, "now": name}
            threshold = model.operating_point.threshold if isinstance(model, BinaryModel) else None
            if None not in (threshold, match.threshold) and threshold != match.threshold:
                yield "threshold", "", {"model": name, "then": match.threshold, "now": threshold}
        if added := [model.name for model in self.measured.models if model.name not in self.matches]:
            yield "models", "", {"models": added, "count": len(added)}
        if self.same_cases:
            yield "same_cases", f"_{self.same_cases}", {}

    def _unlike(self, *, restated: bool) -> set[str]:
        """The figures that the two evaluations' settings define differently."""

        def differ(*names: str) -> bool:
            return any(self.earlier.settings.get(name) != getattr(self.settings, name) for name in names)

        unlike = {
            name for name, options in (("cost", ("cost_fp", "cost_fn")), ("fbeta", ("beta",))) if differ(*options)
        }
        if restated and differ("prevalence"):
            unlike |= {"cost", *(name for name, metric in METRICS.items() if metric.depends_on_prevalence)}
        return unlike


@dataclass(frozen=True)
class Turnover:
    """A finding that only one of the two reports has."""

    code: str
    model: str | None
    # `new`; `first_checked` where the earlier report did not look for it; `gone` where it is now ruled out;
    # `unchecked` where it is neither found nor ruled out
    status: str


def compare_with(earlier: Earlier, measured: Measured, settings: Settings) -> Previous:
    """Models match by name, or as the only one on each side."""
    data, file = measured.data, settings.previous if isinstance(settings.previous, str) else "previous"
    if earlier.task != measured.task.name:
        raise InputError("previous.other_task", file=file)
    if isinstance(data, BinaryData) and earlier.classes == (data.negative_label,):
        raise InputError("previous.reversed", file=file, then=earlier.classes[0], now=data.positive_label)
    if isinstance(data, BinaryData) and earlier.classes != (data.positive_label,) and _is_mirrored(earlier, data):
        labels = {"then": earlier.classes[0], "now": data.positive_label}
        shares = {"then_share": (earlier.positives or 0) / earlier.n, "now_share": data.positives / data.n}
        raise InputError("previous.mirrored", file=file, **labels, **shares)
    if not isinstance(data, BinaryData) and len(set(earlier.classes) & set(data.classes)) < 2:
        raise InputError("previous.other_classes", file=file, then=earlier.classes, now=data.classes)
    known, names = {model.name: model for model in earlier.models}, [model.name for model in measured.models]
    matches = {name: known[name] for name in names if name in known}
    if len(known) == len(names) == 1:
        matches = {names[0]: earlier.models[0]}
    if not matches:
        raise InputError("previous.other_models", file=file, then=list(known), now=names)
    return Previous(earlier, measured, settings, matches)


def _is_mirrored(earlier: Earlier, data: BinaryData) -> bool:
    """Whether the share of positives moved beyond chance, to about that of the earlier negatives."""
    then, now = (earlier.positives or 0) / earlier.n, data.positives / data.n
    error = 0.5 * math.sqrt(1 / earlier.n + 1 / data.n)
    return abs(now - then) > max(3 * error, 2 * abs(now - (1 - then)))


def turnover(previous: Previous, checks: Sequence[Check], always_checked: frozenset[str]) -> tuple[Turnover, ...]:
    """By code and model, among the models that both reports have."""
    names: dict[str | None, str | None] = {None: None} | {old.name: name for name, old in previous.matches.items()}
    then, looked_for = (
        [(code, names[model]) for code, model in listed if model in names]
        for listed in (previous.earlier.findings, previous.earlier.checks)
    )
    looked_for += [(code, None) for code in always_checked]
    statuses: dict[tuple[str, str | None], set[str]] = {}
    for check in checks:
        statuses.setdefault((check.code, check.model), set()).add(check.status)
    now = [key for key, seen in statuses.items() if "found" in seen and key[1] in names.values()]
    added = (key for key in now if not _is_among(key, then))
    found = [Turnover(*key, "new" if _is_among(key, looked_for) else "first_checked") for key in added]
    for code, model in dict.fromkeys(key for key in then if not _is_among(key, now)):
        is_gone = statuses.get((code, model), {"clear"} if code in always_checked else None) == {"clear"}
        found.append(Turnover(code, model, "gone" if is_gone else "unchecked"))
    left_out = ("worse_than_previous", *(() if previous.settings.has_threshold else NOT_OF_RISK_MODELS))
    return tuple(one for one in found if one.code not in left_out)


def _is_among(key: tuple[str, str | None], others: Sequence[tuple[str, str | None]]) -> bool:
    """A finding about the data may name the model that caused it in one report, and none in the other."""
    return any(code == key[0] and (model == key[1] or None in (model, key[1])) for code, model in others)
