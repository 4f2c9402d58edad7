"""The headings of the sections that rest on checks. Each speaks of the worst, and reassures only when all are clear."""

from collections.abc import Sequence
from itertools import combinations

from evalreport.findings.statement import Check, Statement, condensed, statement
from evalreport.findings.tested import CALIBRATION_BOUNDS, GAPS, is_close
from evalreport.measures.model import ModelEvaluation

_SECTIONS = {  # their checks, the gravest first, each with the wording of its heading
    "calibration": {"miscalibrated": "off"},
    "subgroups": {"group_gap": "found", "group_miscalibrated": "miscalibrated"},
    "stability": {"performance_drift": "performance", "drift": "found"},
    "splits": {"ids_in_two_splits": "shared", "overfit": "found", "drift": "shifted"},
}


def checked_headings(ranked: Sequence[ModelEvaluation], checks: Sequence[Check]) -> dict[str, Statement]:
    return {section: _heading(section, ranked, _own(section, ranked[0], checks)) for section in _SECTIONS}


def section_findings(ranked: Sequence[ModelEvaluation], checks: Sequence[Check]) -> dict[str, list[Statement]]:
    places: dict[str | None, int] = {model.name: at for at, model in enumerate(ranked)}
    checks = sorted(checks, key=lambda check: places.get(check.model, -1))
    return {name: condensed([c.finding for c in _own(name, ranked[0], checks) if c.finding]) for name in _SECTIONS}


def untested(checks: Sequence[Check]) -> list[Statement]:
    """Each names its models, unless it holds for all that were checked."""
    said = []
    for code in dict.fromkeys(check.code for check in checks if check.status == "untested"):
        own = [check for check in checks if check.code == code and check.model]
        models = list(dict.fromkeys(check.model for check in own if check.status == "untested"))
        fault, is_of_some = statement(f"check.{code}"), 0 < len(models) < len({check.model for check in own})
        said.append(statement("data.untested_in", check=fault, models=models) if is_of_some else fault)
    return said


def _own(section: str, model: ModelEvaluation, checks: Sequence[Check]) -> list[Check]:
    columns = [part.column for part in (model.periods if section == "stability" else model.splits)]
    return [
        check
        for check in checks
        if check.code in _SECTIONS[section] and (check.code != "drift" or check.column in columns)
    ]


def _heading(section: str, ranked: Sequence[ModelEvaluation], checks: Sequence[Check]) -> Statement:
    found = [check.finding for check in checks if check.finding]
    by_base_rate = [one for one in found if one.statement.key == "finding.group_gap_base_rate"]
    shared = [one for one in found if one.statement.key == "finding.group_miscalibrated_overall"] * bool(by_base_rate)
    for code, wording in _SECTIONS[section].items():
        own = [one for one in found if one.code == code and one not in by_base_rate + shared]
        if own and all("overfit_validation" in one.statement.key for one in own):
            wording = "validation"
        if models := {one.model for one in own if wording == "validation" or "_validation" not in one.statement.key}:
            return _naming(
                f"{section}.heading.{wording}", [m.name for m in ranked if m.name in models or None in models]
            )
    if by_base_rate:
        return statement("subgroups.heading.base_rate")
    if section == "calibration":
        fits = {model.name: model.calibration.metrics for model in ranked if model.calibration}
        good = [name for name, fit in fits.items() if all(is_close(fit[key], key) for key in CALIBRATION_BOUNDS)]
        if not good:
            return statement("calibration.heading.unsure")
        first = next(iter(fits))
        return (
            _naming("calibration.heading.good", good) if first in good else _naming("calibration.heading.open", [first])
        )
    is_clear = {check.status for check in checks if check.model} == {"clear"}
    if section == "stability" and (rise := next(filter(None, map(_rise, ranked)), None)):
        return rise
    if section == "stability" and is_clear and len(ranked[0].splits) > 1:
        return statement("stability.heading.clear_in_test")
    return statement(f"{section}.heading.{'clear' if is_clear else 'untested'}")


def _rise(model: ModelEvaluation) -> Statement | None:
    """It is no fault, but nor is it no change."""
    figures = [(part.label, part.all_metrics[model.main_metric]) for part in model.periods if part.label]
    known = [(label, one.low, one.high) for label, one in figures if one.low is not None and one.high is not None]
    rises = [(low - high, early, late) for (early, _, high), (late, low, _) in combinations(known, 2)]
    if not rises or max(rises)[0] <= GAPS[model.main_metric] / 2:
        return None
    return statement("stability.heading.rise", model=model.name, early=max(rises)[1], late=max(rises)[2])


def _naming(key: str, names: Sequence[str]) -> Statement:
    return statement(key, model=names[0], models=names, count=len(names))
