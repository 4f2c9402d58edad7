"""A model's output as the scores of the task at hand: for the positive class, or for every class."""

from collections.abc import Sequence

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.cells import complement
from evalreport.inputs.columns.layouts import rounding_slack
from evalreport.inputs.columns.outputs import Answers, ClassScores, Output, Score
from evalreport.inputs.columns.profile import is_within_unit
from evalreport.inputs.labels import Classes
from evalreport.inputs.table import Table
from evalreport.predictions import Array, Flags, Model

_BARELY = 1e-6


def is_unscored(output: Output) -> Flags:
    if isinstance(output, Score):
        return np.isnan(output.values)
    if isinstance(output, ClassScores):
        return np.isnan(_total(output))
    is_missing: Flags = output.labels.codes < 0
    return is_missing if output.confidence is None else is_missing | np.isnan(output.confidence)


def binary_model(table: Table, output: Output, name: str, classes: Classes, positive: str, *, is_lower: bool) -> Model:
    """With more than two classes, the positive one stands against the rest."""
    column = output.columns[0]
    if isinstance(output, Score):
        if output.is_labels and not is_lower:
            return Model(name, output.values, column, is_labels=True)
        if output.named_for in (None, positive) or is_lower:
            return Model(name, output.values, column, is_lower, is_reversible=True)
        if len(classes) > 2 or not is_within_unit(output.values):
            label = classes[str(output.named_for)]
            raise InputError("input.score_of_another_class", file=table.name, column=column, label=label)
        table.note("other_class", column=column, label=classes[str(output.named_for)])
        return Model(name, complement(output.values), column)
    # The other outputs say which class each number is for, so they have no direction to choose.
    if isinstance(output, Answers):
        is_flagged = output.labels.recoded([positive]) == 0
        if output.confidence is None or len(classes) > 2:
            return Model(name, is_flagged.astype(np.float64), output.columns[-1], is_labels=True)
        return Model(name, _from_confidence(table, output, output.confidence, is_flagged, classes), column)
    _require_columns(table, output, classes, [positive] if len(classes) > 2 and not output.is_raw else [*classes])
    position = list(output.values).index(positive)
    if len(output.columns) > 1 and not output.is_headed_once:
        column = output.columns[position]
    if output.is_raw and len(output.values) == 2:
        return Model(name, output.values[positive] - list(output.values.values())[1 - position], column)
    if output.is_raw:
        return Model(name, _softmax(np.column_stack(list(output.values.values())))[:, position], column)
    if len(classes) <= 2:
        _require_probabilities(table, output)
    return Model(name, output.values[positive], column)


def multiclass_model(
    table: Table, output: ClassScores | Answers, name: str, classes: Classes, true: Sequence[str]
) -> Model:
    if isinstance(output, Answers):
        codes = output.labels.recoded([*classes]).astype(np.int32)
        codes[codes < 0] = len(classes)
        return Model(name, codes, output.columns[-1], is_labels=True, confidence=output.confidence)
    _require_columns(table, output, classes, true)
    if not output.is_raw:
        _require_probabilities(table, output)
    kind = np.result_type(*{values.dtype for values in output.values.values()})
    matrix = np.empty((table.height, len(classes)), kind)
    for position, key in enumerate(classes):
        matrix[:, position] = output.values.get(key, -np.inf if output.is_raw else 0)
    column = output.columns[0] if len(output.columns) == 1 else f"{output.columns[0]} … {output.columns[-1]}"
    return Model(name, _softmax(matrix) if output.is_raw else matrix, column)


def own_threshold(scores: Array, is_flagged: Flags, usual: float, stated: Sequence[float] = ()) -> float | None:
    """One that gives these decisions where the usual one does not: a stated one if it does, else the roundest."""
    low, high = (
        float(scores.max(initial=-np.inf, where=~is_flagged)),
        float(scores.min(initial=np.inf, where=is_flagged)),
    )
    if low >= high or low <= usual <= high or not np.isfinite([low, high]).any():
        return None
    middle = (low + high) / 2 if np.isfinite([low, high]).all() else low if np.isfinite(low) else high / 2
    tried = (*stated, *(round(middle, digits) for digits in range(1, 17)))
    return next((threshold for threshold in tried if low < threshold < high), middle)


def _from_confidence(table: Table, output: Answers, confidence: Array, is_flagged: Flags, classes: Classes) -> Array:
    """A confidence of a half or less would turn its label round, unless the model has a threshold of its own."""
    scores = np.where(is_flagged, confidence, complement(confidence))
    is_class = (output.labels.recoded([*classes]) >= 0) & ~np.isnan(confidence)
    is_cut = scores.max(initial=0, where=is_class & ~is_flagged) <= scores.min(initial=1, where=is_class & is_flagged)
    is_low = is_class & (confidence <= 0.5)
    if not is_low.any() or (is_cut and (confidence[is_low] < 0.5).any()):
        return scores
    table.note("low_confidence", column=output.columns[0], count=int(is_low.sum()))
    return np.where(is_low, np.where(is_flagged, 0.5 + _BARELY, 0.5 - _BARELY), scores)


def _total(output: ClassScores) -> Array:
    total = np.zeros(len(next(iter(output.values.values()))))
    for values in output.values.values():
        total += values
    return total


def _softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    probabilities: Array = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


def _require_columns(table: Table, output: ClassScores, classes: Classes, needed: Sequence[str]) -> None:
    if lacking := [classes[key] for key in needed if key not in output.values]:
        raise InputError("input.class_without_column", file=table.name, label=lacking[0], columns=output.columns)


def _require_probabilities(table: Table, output: ClassScores) -> None:
    is_faulty = abs(_total(output) - 1) > rounding_slack(len(output.values))
    for values in output.values.values():
        is_faulty |= (values < 0) | (values > 1)
    if is_faulty.any():
        row = int(is_faulty.argmax())
        total = round(float(_total(output)[row]), 4)
        raise InputError("input.not_probabilities", **table.place(row), columns=output.columns, total=total)
