"""A score beside a predicted label that is really the confidence in that label."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.columns.class_columns import is_within_unit
from evalreport.inputs.columns.outputs import Answers, Score
from evalreport.inputs.commands import command
from evalreport.inputs.labels import Classes, class_of, is_yes_or_no, natural_labels, read_labels
from evalreport.inputs.table import Table
from evalreport.predictions import Array


def as_shares(values: Array) -> Array:
    """Percentages as fractions. A scale from 1 to 10 is none, nor is one slip among probabilities."""
    if not np.any(values > 10) or np.any(values > 100) or np.sum(values > 1) < np.sum(values <= 1):
        return values
    shares: Array = (values.astype(np.float64) / 100).round(np.finfo(values.dtype).precision)
    return shares


def with_confidence(table: Table, answers: Answers, column: str) -> Answers:
    written = table.numbers(column)
    values = as_shares(written)
    table.refuse("input.not_a_confidence", column, (values < 0) | (values > 1))
    if values is not written:
        table.note("percentages", column=column)
    return replace(answers, columns=(column, *answers.columns), confidence=values)


def may_be_confidence(score: Score) -> bool:
    """By its name, or because it never falls below a half."""
    if score.named_for:
        return False
    shares = as_shares(score.values)
    return names.is_confidence(score.name) or (is_within_unit(shares) and not np.any(shares < 0.5))


def partner(score: Score, candidates: Sequence[Answers]) -> Answers | None:
    """The labels that a score would be about: its own model's, and never a rival's."""
    own = names.owner(score.name)
    found = [one for one in candidates if not (own and names.is_rival(one.name, score.name))]
    return min(found, key=lambda one: len(own ^ names.owner(one.name)), default=None)


def is_confidence_in(table: Table, score: Score, answers: Answers, classes: Classes, *, is_sure: bool) -> bool:
    """A score that is high for both labels is. `is_sure` says that the labels are a model's, and no feature."""
    shares, is_named = as_shares(score.values), names.is_confidence(score.name)
    if score.named_for or not (is_named or is_within_unit(shares)):
        return False
    is_filled = ~np.isnan(shares)
    sides = {
        key: shares[is_filled & (answers.labels.codes == code)]
        for code, key in enumerate(answers.labels.shown)
        if key in classes or len(classes) < 2
    }
    ranges = {key: (values.min(), values.max()) for key, values in sides.items() if len(values)}
    lows = [low for low, _ in ranges.values()]
    positive = class_of("1", classes) if is_yes_or_no(classes) else None
    if len(ranges) == 2:
        (lower, (_, lower_top)), (_, (higher_bottom, _)) = sorted(ranges.items(), key=lambda item: item[1])
        is_cut = lower_top <= higher_bottom > min(lows) and lower != positive
        is_high = min(lows) >= 0.5 and is_within_unit(shares)
        if not is_high and (is_cut or (sum(lows) < 0.999 and not (is_named and is_sure))):
            return False
        # Never below a half, yet parted cleanly by the labels, it may be either.
        if is_high and is_sure and (is_named or not is_cut or lower_top == higher_bottom):
            return True
    elif len(ranges) != 1 or lows[0] < 0.5 or positive in ranges:
        return False
    raise confidence_question(table, score.name, answers.name, is_share=is_within_unit(shares))


def confidence_question(table: Table, column: str, answers: str, *, is_share: bool) -> InputError:
    """Whether a column is a score, or the confidence in these answers. Only a share can be used as the second."""
    labels = command("--predicted", [answers])
    about = {"file": table.name, "column": column, "other": command("--score", [column])}
    if not is_share:
        return InputError("input.confidence_scale", **about, command=labels)
    return InputError("input.maybe_confidence", **about, command=f"{labels} {command('--confidence', [column])}")


def refuse_foreign_confidence(table: Table, score: Score, column: str, classes: Classes) -> None:
    """Beside answers that cannot be matched to the classes, a confidence would still pass for a score."""
    if not may_be_confidence(score):
        return
    labels = read_labels(table, column, 2)
    if labels and len(labels.shown) == 2:
        one, other = (score.values[(labels.codes == code) & ~np.isnan(score.values)] for code in (0, 1))
        if len(one) and len(other) and one.max() >= other.min() and other.max() >= one.min():
            about = {"column": column, "score": score.name, "answers": natural_labels(labels.shown)}
            flags = command("--score", [score.name])
            raise InputError(
                "input.foreign_labels", file=table.name, **about, labels=natural_labels(classes), other=flags
            )
