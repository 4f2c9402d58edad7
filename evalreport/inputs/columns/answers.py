"""Predicted labels."""

import re

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import as_texts, is_opaque
from evalreport.inputs.columns.outputs import Answers
from evalreport.inputs.labels import (
    Classes,
    canonical,
    class_of,
    is_fraction,
    is_yes_or_no,
    natural_labels,
    read_labels,
    spelt_out,
)
from evalreport.inputs.levels import Spelling
from evalreport.inputs.table import Table, of_frame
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


def holds_classes(table: Table, column: str, classes: Classes) -> bool:
    """Whether its first rows could be a model's labels, whatever its name."""
    if is_opaque(cells := table.head[column]) or not 1 < cells.n_unique() <= 5 * len(classes):
        return False
    answers = find_answers(of_frame(table.name, cells.to_frame()), column, classes)
    return answers is not None and len(answers.labels.shown.keys() & classes.keys()) > 1


def _answers(table: Table, column: str, classes: Classes) -> Answers | None:
    labels = read_labels(table, column, MAX_CLASSES, classes)
    if labels is None:
        return None
    if all(_NUMBERED.fullmatch(key) and key not in classes for key in labels.shown):
        labels = labels.renamed(lambda text: (canonical(text[6:]),) * 2)
        table.note("numbered_labels", column=column)
    words = spelt_out(labels.shown)
    is_lettered = any(spelt_out(keys).get("t") == "true" for keys in (labels.shown, classes))
    if is_lettered and labels.shown.keys().isdisjoint(classes) and is_yes_or_no(classes):
        labels = labels.renamed(lambda text: (word := words.get(canonical(text), text), word))
        table.note("spellings", column=column)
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
