"""What one output is to another: its confidence, its decisions, the mark on its answers, or a rival."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evalreport.errors import Question
from evalreport.inputs import names
from evalreport.inputs.columns.layouts import Context
from evalreport.inputs.columns.outputs import Answers, ClassScores, Output, Score
from evalreport.inputs.columns.profile import Column, is_within_unit
from evalreport.inputs.labels import class_of, is_yes_or_no
from evalreport.inputs.levels import Levels, are_one_to_one
from evalreport.predictions import Array

_ENOUGH_ROWS = 20_000
_CLOSE = 0.9  # of the pairs of unlike decisions, the share that a model's own score puts in order
_FEWEST_MARKS = 10  # with fewer, a model's flags may agree by chance


def some(values: Array) -> Array:
    return values[:: 1 + len(values) // _ENOUGH_ROWS]


def as_shares(values: Array) -> Array:
    """Percentages as fractions. A scale from 1 to 10 is none, nor is one slip among probabilities."""
    if not np.any(values > 10) or np.any(values > 100) or np.sum(values > 1) < np.sum(values <= 1):
        return values
    shares: Array = (values.astype(np.float64) / 100).round(np.finfo(values.dtype).precision)
    return shares


def with_confidence(answers: Answers, column: Column) -> Answers:
    values = as_shares(written := column.values())
    column.table.refuse("input.not_a_confidence", column.header, (values < 0) | (values > 1))
    column.table.note("confidence", column=column.header, label=answers.name)
    if values is not written:
        column.table.note("percentages", column=column.header)
    return replace(answers, columns=(column.header, *answers.columns), confidence=values)


def is_high(values: Array, classes: int) -> bool:
    """Whether they never fall below an even share, as the probability of the likeliest class cannot."""
    shares = as_shares(values)
    return is_within_unit(shares) and not np.any(shares < (0.5 if classes <= 2 else 1 / classes - 0.01))


def is_confidence_in(score: Score, answers: Answers, context: Context, *, is_sure: bool) -> bool:
    """A score that is high for every label is. `is_sure` says that the labels are a model's, and no feature."""
    classes, shares, is_named = context.vocabulary.classes, as_shares(score.values), names.is_confidence(score.name)
    if score.named_for or not (is_named or is_within_unit(shares)):
        return False
    if len(classes) > 2:
        is_whole = not np.any(np.isnan(shares) & (answers.labels.codes >= 0))
        return is_sure and is_whole and is_within_unit(shares) and (is_named or is_high(shares, len(classes)))
    sides = _sides(shares, answers.labels, context)
    ranges = sorted((values.min(), values.max(), key) for key, values in sides.items() if len(values))
    positive = class_of("1", classes) if is_yes_or_no(classes) else None
    if len(ranges) == 2:
        (bottom, lower_top, lower), (higher_bottom, _, _) = ranges
        is_cut = lower_top <= higher_bottom > bottom and lower != positive
        if is_high(shares, 2):
            # Never below a half, yet parted cleanly by the labels, it may be either.
            if is_sure and (is_named or not is_cut or lower_top == higher_bottom):
                return True
        elif is_cut or (bottom + higher_bottom < 0.999 and not (is_named and is_sure)):
            return False
    elif len(ranges) != 1 or ranges[0][0] < 0.5 or ranges[0][2] == positive:
        return False
    column, labels = (context.profile.columns[header] for header in (score.name, answers.name))
    confidence = {"confidence": [score.name]} if is_within_unit(shares) else {}
    candidates = column.candidate(score=[score.name]), labels.candidate(predicted=[answers.name], **confidence)
    about = {"file": column.table.name, "column": score.name, "other": answers.name}
    raise Question("input.maybe_confidence", "confidence", candidates, **about)


def are_decisions(answers: Answers, model: Output, context: Context) -> bool:
    """They are if some threshold gives them.

    Under names that do not tell the two apart it is enough that they follow the scores closely: a threshold may
    vary by fold, and an SVM's labels do not always agree with its probabilities.
    """
    is_namesake = not names.are_named_apart(answers.name, model.name)
    if isinstance(model, Answers):
        is_copy = model.confidence is not None or context.vocabulary.are_foreign(answers.labels.shown)
        return is_copy and are_one_to_one(some(answers.labels.codes), some(model.labels.codes))
    if isinstance(model, ClassScores) and len(model.values) > 2:
        return is_namesake or are_one_to_one(some(answers.labels.codes), likeliest(model))
    if isinstance(model, Score):
        scores = model.values
    else:
        first, last = model.values.values()
        scores = last - first if model.is_raw else last
    sides = [values for values in _sides(scores, answers.labels, context).values() if len(values)]
    if len(sides) != 2:
        return is_namesake
    lower, higher = np.sort(some(sides[0])), some(sides[1])
    in_order = np.mean(np.searchsorted(lower, higher, "left") + np.searchsorted(lower, higher, "right")) / 2
    return is_cut(*sides) or (is_namesake and not 1 - _CLOSE < in_order / len(lower) < _CLOSE)


def is_cut(one: Array, other: Array) -> bool:
    """Whether a threshold parts them."""
    return any(low.max() <= high.min() and low.min() < high.max() for low, high in ((one, other), (other, one)))


def likeliest(model: ClassScores) -> Array:
    """For some of the rows; -1 in a tie, or where there are no scores."""
    matrix = np.column_stack([some(values) for values in model.values.values()])
    return np.where((matrix == matrix.max(axis=1, keepdims=True)).sum(axis=1) == 1, matrix.argmax(axis=1), -1)


def named_by_decisions(model: ClassScores, answers: Answers) -> ClassScores:
    """Positions that name no class are known by the label that the model gives where each is the likeliest."""
    places, codes, spellings = likeliest(model), some(answers.labels.codes), [*answers.labels.shown.items()]
    pairs = dict(zip(places[codes >= 0].tolist(), codes[codes >= 0].tolist(), strict=True))
    if not are_one_to_one(places, codes) or not pairs.keys() >= set(range(len(model.values))):
        return model
    shown = dict(spellings[pairs[place]] for place in range(len(model.values)))
    return replace(model, values=dict(zip(shown, model.values.values(), strict=True)), shown=shown)


def marked(marks: Column, candidates: Sequence[Answers], truth: Levels) -> Answers | None:
    """A log of answers often scores each one as right or wrong. Of those answers, that column is no prediction."""
    if names.is_answer(marks.header) or names.is_probability(marks.header) or not marks.first:
        return None
    true = truth.codes[: len(marks.first.codes)]
    for answers in (one for one in candidates if one.name != marks.header):
        said = answers.labels.recoded([*truth.shown])[: len(true)]
        is_right = np.where((said < 0) | (true < 0), -1, said == true)
        if (is_right >= 0).sum() >= _FEWEST_MARKS and np.ptp(true) and are_one_to_one(is_right, marks.first.codes):
            return answers
    return None


def _sides(scores: Array, labels: Levels, context: Context) -> dict[str, Array]:
    """The scores that go with each label that is a class; or with each of two, whatever they are called."""
    keys = [key for key in labels.shown if len(labels.shown) == 2 or context.vocabulary.is_known(key)]
    codes, is_filled = labels.recoded(keys), ~np.isnan(scores)
    return {key: scores[is_filled & (codes == code)] for code, key in enumerate(keys)}
