"""Whether predicted labels are the decisions that a model took from its scores, or another model's."""

import numpy as np

from evalreport.inputs import names
from evalreport.inputs.columns.class_columns import is_within_unit
from evalreport.inputs.columns.outputs import Answers, ClassScores, Output, Score
from evalreport.inputs.labels import Classes, class_of
from evalreport.predictions import Array

_ENOUGH_ROWS = 20_000
_CLOSE = 0.9  # of the pairs of unlike decisions, the share that a model's own score puts in order


def is_flag(output: Output) -> bool:
    """Whether it is a score that is only ever 0 or 1."""
    if not isinstance(output, Score):
        return False
    parts = (output.values[:100], output.values)  # the first rows settle most
    return all(np.all((values == 0) | (values == 1) | np.isnan(values)) for values in parts)


def are_decisions(labels: Score | Answers, model: Output, classes: Classes) -> bool:
    """They are if some threshold gives them.

    Under names that do not tell the two apart it is enough that they follow the scores closely: a threshold may
    vary by fold, and an SVM's labels do not always agree with its probabilities.
    """
    is_namesake = not names.are_named_apart(labels.name, model.name)
    keys = [*model.values] if isinstance(model, ClassScores) else [*classes]
    said = labels.labels.recoded(keys) if isinstance(labels, Answers) else np.nan_to_num(labels.values, nan=-1)
    if isinstance(model, Answers):
        return np.array_equal(said, model.labels.recoded(keys))
    if len(keys) > 2:
        return is_namesake or not isinstance(model, ClassScores) or _are_likeliest(said, [*model.values.values()])
    if isinstance(model, Score):
        scores = model.values
    else:
        scores = model.values[keys[-1]] - (model.values[keys[0]] if model.is_raw else 0)
    is_filled = ~np.isnan(scores)
    one, other = scores[is_filled & (said == 0)], scores[is_filled & (said == 1)]
    if not len(one) or not len(other):
        return is_namesake
    is_cut = any(low.max() <= high.min() and low.min() < high.max() for low, high in ((one, other), (other, one)))
    return is_cut or (is_namesake and not 1 - _CLOSE < _share_in_order(one, other) < _CLOSE)


def own_threshold(labels: Score | Answers, model: Output, classes: Classes) -> float | None:
    """The roundest that turns the model's probabilities of yes into these labels, where a half does not."""
    yes, no = class_of("1", classes) or "", class_of("0", classes) or ""
    if isinstance(model, Answers) or classes.keys() != {yes, no}:
        return None
    if model.named_for not in (None, yes) if isinstance(model, Score) else yes not in model.values:
        return None
    scores = model.values if isinstance(model, Score) else model.values[yes]
    said = labels.labels.recoded([no, yes]) if isinstance(labels, Answers) else labels.values
    is_filled = ~np.isnan(scores)
    low = float(scores.max(initial=0, where=is_filled & (said == 0)))
    high = float(scores.min(initial=1, where=is_filled & (said == 1)))
    if low >= high or low <= 0.5 <= high or not is_within_unit(scores):
        return None
    rounded = (round((low + high) / 2, digits) for digits in range(1, 17))
    return next((threshold for threshold in rounded if low <= threshold < high), low)


def _are_likeliest(said: Array, scores: list[Array]) -> bool:
    matrix, said = np.column_stack([_some(values) for values in scores]), _some(said).astype(int)
    return not np.any((said >= 0) & (matrix[np.arange(len(said)), said] < matrix.max(axis=1)))


def _share_in_order(lower: Array, higher: Array) -> float:
    lower, higher = np.sort(_some(lower)), _some(higher)
    below = np.searchsorted(lower, higher, "left") + np.searchsorted(lower, higher, "right")
    return float(below.mean() / (2 * len(lower)))


def _some(values: Array) -> Array:
    return values[:: 1 + len(values) // _ENOUGH_ROWS]
