"""Warnings that rest on a test. Each allows for the number of models, so that healthy data seldom raise one."""

from itertools import groupby

from evalreport.findings.statement import Finding, finding
from evalreport.measures.gaps import ALARM_LEVEL, Side, exceeds, is_outside, widest_gap
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices import Slice

CALIBRATED = (0.8, 1.25)
OVERFIT = 0.03
DRIFT = 0.25
GROUP_GAPS = {"auc": 0.05, "recall": 0.1, "fpr": 0.1}
TINY_GROUP = 10  # cases of a class; with fewer, a group is shown but not tested
_TRUSTED_WITHOUT_INTERVAL = 30  # cases of each class behind an AUC of exactly 1


def miscalibrated(model: ModelEvaluation, models: int, level: float) -> Finding | None:
    if model.calibration is None:
        return None
    for name, (low, high) in (("observed_expected", ("high", "low")), ("slope", ("extreme", "timid"))):
        figure = getattr(model.calibration, name)
        if is_outside(figure, CALIBRATED, 1, level, 2 * models):
            return finding("miscalibrated", model.name, wording=low if figure.value < 1 else high, figure=figure)
    return None


def overfit(model: ModelEvaluation, models: int, level: float) -> Finding | None:
    roles = {part.role: part for part in model.splits if _has_testable_auc(part)}
    train, test = roles.get("train"), roles.get("test")
    if train and test and exceeds(_side(train, "auc"), _side(test, "auc"), OVERFIT, level, models):
        return finding("overfit", model.name, train=train.auc.value, test=test.auc.value)
    return None


def drift(model: ModelEvaluation, models: int, level: float) -> Finding | None:
    shifts = [(part, part.shift) for part in (*model.periods, *model.splits) if part.shift and part.label]
    moved = [part for part, shift in shifts if shift.beyond_noise(ALARM_LEVEL, models * len(shifts)) > DRIFT]
    if not moved:
        return None
    furthest = max(moved, key=lambda part: part.psi or 0)
    return finding("drift", model.name, label=furthest.label, psi=furthest.psi, limit=DRIFT)


def group_gap(model: ModelEvaluation, models: int, level: float) -> Finding | None:
    columns = {column: list(parts) for column, parts in groupby(model.groups, lambda part: part.column)}
    for name, margin in GROUP_GAPS.items():
        for column, parts in columns.items():
            sides = {part.label: _side(part, name) for part in parts if _is_testable(part, name)}
            if gap := widest_gap(sides, margin, level, models * len(columns) * len(GROUP_GAPS)):
                return finding("group_gap", model.name, wording=name, column=column, **vars(gap))
    return None


def _side(part: Slice, figure: str) -> Side:
    return Side(part.auc if figure == "auc" else part.operating_point.metrics[figure], part.clusters)


def _is_testable(part: Slice, figure: str) -> bool:
    if figure == "auc":
        return _has_testable_auc(part)
    return (part.positives if figure == "recall" else part.negatives) >= TINY_GROUP


def _has_testable_auc(part: Slice) -> bool:
    return part.rarer_class >= (TINY_GROUP if part.auc.low is not None else _TRUSTED_WITHOUT_INTERVAL)
