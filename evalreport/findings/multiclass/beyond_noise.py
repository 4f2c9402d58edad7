"""Warnings that rest on a test. Each allows for the number of models, so that healthy data seldom raise one."""

import math
from itertools import groupby

from evalreport.findings.beyond_noise import CALIBRATED, OVERFIT, TINY_GROUP
from evalreport.findings.statement import Finding, finding
from evalreport.measures.gaps import Side, exceeds, is_outside, widest_gap
from evalreport.measures.multiclass.model import MulticlassModel

ACCURACY_GAP = 0.05


def miscalibrated(model: MulticlassModel, models: int, level: float) -> Finding | None:
    """The bounds apply to the odds of being right: near 100%, a ratio of shares would hide many times the errors."""
    fitted = model.calibration
    if fitted is None:
        return None
    values = {"confidence": fitted.mean_probability, "accuracy": model.accuracy.value}
    if is_outside(fitted.intercept, (math.log(CALIBRATED[0]), math.log(CALIBRATED[1])), 0, level, 2 * models):
        wording = "over" if (fitted.intercept.value or 0) < 0 else "under"
    elif is_outside(fitted.slope, CALIBRATED, 1, level, 2 * models):
        wording = "extreme" if (fitted.slope.value or 0) < 1 else "timid"
    else:
        return None
    return finding("miscalibrated", model.name, wording=f"multiclass_{wording}", **values)


def overfit(model: MulticlassModel, models: int, level: float) -> Finding | None:
    roles = {part.role: Side(part.accuracy, part.clusters) for part in model.splits}
    train, test = roles.get("train"), roles.get("test")
    if train and test and exceeds(train, test, OVERFIT, level, models):
        return finding("overfit", model.name, wording="multiclass", train=train.figure.value, test=test.figure.value)
    return None


def group_gap(model: MulticlassModel, models: int, level: float) -> Finding | None:
    columns = {column: list(parts) for column, parts in groupby(model.groups, lambda part: part.column)}
    for column, parts in columns.items():
        sides = {part.label: Side(part.accuracy, part.clusters) for part in parts if part.n >= TINY_GROUP}
        if gap := widest_gap(sides, ACCURACY_GAP, level, models * len(columns)):
            return finding("group_gap", model.name, wording="multiclass", column=column, **vars(gap))
    return None
