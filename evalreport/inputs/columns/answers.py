"""Predicted labels, and the score beside them that is really the confidence in that label."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import as_texts
from evalreport.inputs.columns.class_columns import is_within_unit
from evalreport.inputs.columns.outputs import Answers, Score
from evalreport.inputs.commands import command
from evalreport.inputs.labels import (
    Classes,
    canonical,
    class_of,
    is_fraction,
    is_yes_or_no,
    natural_labels,
    read_labels,
)
from evalreport.inputs.levels import Spelling
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_CLASSES

_NUMBERED = re.compile(r"label_\d+")  # a text pipeline's name for the class with that number


def find_answers(table: Table, column: str, classes: Classes) -> Answers | None:
    """The column as predicted labels, if it holds text or whole numbers that are mostly the truth's labels."""
    first = [canonical(text) for text in as_texts(table.sample(column)).unique()]
    if names.is_probability(column) or any(is_fraction(key) and key not in classes for key in first):
        return None
    answers = _answers(table, column, classes)
    if answers is None or any(is_fraction(key) and key not in classes for key in answers.labels.shown):
        return None
    share = _share_known(answers, classes)
    # A count of risk factors is mostly 0 or 1 too, and is a score.
    is_wordy = table.peek(column) is None
    return (
        answers
        if share == 1 or (share > 0.5 and (is_wordy or len(classes) > 2 or names.is_prediction(column)))
        else None
    )


def read_answers(table: Table, column: str, classes: Classes) -> Answers:
    answers = _answers(table, column, classes)
    if (
        answers is None
        or not _share_known(answers, classes)
        or (sum(is_fraction(key) and key not in classes for key in answers.labels.shown) > 0)
    ):
        raise InputError("input.not_labels", file=table.name, column=column, labels=natural_labels(classes))
    return answers


def with_confidence(table: Table, answers: Answers, column: str) -> Answers:
    values = table.numbers(column)
    table.refuse("input.not_a_confidence", column, (values < 0) | (values > 1))
    return replace(answers, columns=(column, *answers.columns), confidence=values)


def as_confidence(table: Table, score: Score, candidates: Sequence[Answers], classes: Classes) -> Score | Answers:
    """A score that is high for both predicted labels is the confidence in the label; any other is left as it is."""
    if not candidates or score.named_for or not is_within_unit(score.values):
        return score
    own = set(names.words(score.name))
    answers = max(candidates, key=lambda candidate: len(own & set(names.words(candidate.name))))
    is_filled = ~np.isnan(score.values)
    sides = {
        key: score.values[is_filled & (answers.labels.codes == code)] for code, key in enumerate(answers.labels.shown)
    }
    ranges = {key: (values.min(), values.max()) for key, values in sides.items() if len(values)}
    lows = [low for low, _ in ranges.values()]
    positive = class_of("1", classes) if is_yes_or_no(classes) else None
    if len(ranges) == 2:
        (lower, (_, lower_top)), (_, (higher_bottom, _)) = sorted(ranges.items(), key=lambda item: item[1])
        is_cut = lower_top < higher_bottom and lower != positive and not names.is_confidence(score.name)
        # Never below a half, yet parted cleanly by the labels, it may be either.
        if (is_cut and min(lows) < 0.5) or sum(lows) < 0.999:
            return score
        if min(lows) >= 0.5 and not is_cut:
            table.note("confidence", is_correction=False, score=score.name, label=answers.name)
            return replace(with_confidence(table, answers, score.name), name=score.name)
    elif len(ranges) != 1 or lows[0] < 0.5 or positive in ranges:
        return score
    flags = f"{command('--predicted', [answers.name])} {command('--confidence', [score.name])}"
    plain = command("--score", [score.name])
    raise InputError("input.maybe_confidence", file=table.name, column=score.name, command=flags, other=plain)


def refuse_foreign_confidence(table: Table, score: Score, column: str, classes: Classes) -> None:
    """Beside answers that cannot be matched to the classes, a confidence would still pass for a score."""
    if score.named_for or not is_within_unit(score.values) or np.any(score.values < 0.5):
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


def _answers(table: Table, column: str, classes: Classes) -> Answers | None:
    labels = read_labels(table, column, MAX_CLASSES, classes)
    if labels is None:
        return None
    if all(_NUMBERED.fullmatch(key) and key not in classes for key in labels.shown):
        labels = labels.renamed(lambda text: (canonical(text[6:]),) * 2)
        table.note("numbered_labels", column=column)
    # Yes and no answer a truth of 1 and 0, unless two answers would become one.
    usual = [key for key in labels.shown if is_yes_or_no([key])]

    def spell(text: str) -> Spelling:
        return (class_of(text, classes) if is_yes_or_no(usual) or text in classes else None) or canonical(text), text

    if len(usual) < len(labels.shown) and any(spell(key)[0] != key for key in usual):
        table.note("spellings", column=column)
    return Answers(column, (column,), labels.renamed(spell))


def _share_known(answers: Answers, classes: Classes) -> float:
    counts = np.bincount(answers.labels.codes + 1, minlength=len(answers.labels.shown) + 1)[1:]
    is_known = np.array([class_of(key, classes) == key for key in answers.labels.shown], bool)
    return float(counts[is_known].sum() / max(1, counts.sum()))
