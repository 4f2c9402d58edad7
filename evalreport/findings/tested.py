"""Warnings that rest on a test. Each allows for the number of models, so that healthy data seldom raise one."""

import math
from itertools import groupby

from evalreport.findings.statement import Finding, finding
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.gaps import ALARM_LEVEL, Side, exceeds, is_outside, widest_gap
from evalreport.measures.task import Measurements

CALIBRATED = (0.8, 1.25)  # for the slope, and for the odds
OVERFIT = 0.03
DRIFT = 0.25
GROUP_GAPS = {"auc": 0.05, "accuracy": 0.05, "recall": 0.1, "fpr": 0.1}
TINY_GROUP = 10  # cases behind a figure; with fewer, a slice is shown but not tested
_TRUSTED_WITHOUT_INTERVAL = 30  # cases of each class behind an AUC of exactly 1


def miscalibrated(model: ModelEvaluation, measured: Measurements[ModelEvaluation], level: float) -> Finding | None:
    """By the intercept: near 100%, a ratio of shares would hide many times the errors."""
    fitted, tests = model.calibration, 2 * len(measured.models)
    if fitted is None:
        return None
    is_scores = model.main_metric == "auc"
    if is_outside(fitted.intercept, (math.log(CALIBRATED[0]), math.log(CALIBRATED[1])), 0, level, tests):
        figure, words = fitted.observed_expected, ("high", "low") if is_scores else ("over", "under")
        wording = words[(fitted.intercept.value or 0) > 0]
    elif is_outside(fitted.slope, CALIBRATED, 1, level, tests):
        figure, wording = fitted.slope, "extreme" if (fitted.slope.value or 0) < 1 else "timid"
    else:
        return None
    values = {"figure": figure, "confidence": fitted.mean_probability, "accuracy": model.accuracy.value}
    return finding(
        "miscalibrated", model.name, wording=wording if is_scores else f"multiclass_{wording}", metric="", **values
    )


def overfit(model: ModelEvaluation, measured: Measurements[ModelEvaluation], level: float) -> Finding | None:
    metric = model.main_metric
    roles = {part.role: _side(part, metric) for part in model.splits if _is_testable(part, metric)}
    train, test = roles.get("train"), roles.get("test")
    if not (train and test and exceeds(train, test, OVERFIT, level, len(measured.models))):
        return None
    wording = "" if metric == "auc" else "multiclass"
    return finding(
        "overfit", model.name, wording=wording, metric=metric, train=train.figure.value, test=test.figure.value
    )


def drift(model: ModelEvaluation, measured: Measurements[ModelEvaluation], level: float) -> Finding | None:
    shifts = [(part, part.shift) for part in (*model.periods, *model.splits) if part.shift and part.label]
    tests = len(measured.models) * len(shifts)
    moved = [part for part, shift in shifts if shift.less_noise(ALARM_LEVEL, tests) > DRIFT]
    if not moved:
        return None
    furthest = max(moved, key=lambda part: part.psi or 0)
    return finding("drift", model.name, label=furthest.label, psi=furthest.psi, limit=DRIFT)


def group_gap(model: ModelEvaluation, measured: Measurements[ModelEvaluation], level: float) -> Finding | None:
    columns = {column: list(parts) for column, parts in groupby(model.groups, lambda part: part.column)}
    metrics = measured.task.gap_metrics
    for metric in metrics:
        for column, parts in columns.items():
            sides = {part.label: _side(part, metric) for part in parts if _is_testable(part, metric)}
            if gap := widest_gap(sides, GROUP_GAPS[metric], level, len(measured.models) * len(columns) * len(metrics)):
                wording = "multiclass" if metric == "accuracy" else metric
                return finding("group_gap", model.name, wording=wording, metric=metric, column=column, **vars(gap))
    return None


def _side(part: Slice, metric: str) -> Side:
    return Side(part.all_metrics[metric], part.clusters)


def _is_testable(part: Slice, metric: str) -> bool:
    has_interval = part.all_metrics[metric].low is not None
    return part.cases_behind(metric) >= (TINY_GROUP if has_interval else _TRUSTED_WITHOUT_INTERVAL)
