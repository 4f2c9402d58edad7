"""What to ask when the rules find no model that a report can rest on."""

import shlex
from collections.abc import Sequence

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.columns.answers import find_answers
from evalreport.inputs.columns.class_columns import columns_sum_to_one, is_within_unit
from evalreport.inputs.columns.confidence import confidence_question
from evalreport.inputs.columns.outputs import Answers
from evalreport.inputs.columns.search import Search
from evalreport.inputs.columns.vectors import has_vectors
from evalreport.inputs.labels import few_labels, natural_labels
from evalreport.inputs.levels import natural_order
from evalreport.inputs.questions import together
from evalreport.inputs.table import Table


def no_scores(search: Search) -> InputError:
    table = search.table
    numeric = [column for column in search.rest if table.peek(column) is not None]
    worded = search.holding_classes(column for column in search.rest if table.peek(column) is None)
    labels = [_which_labels(table, worded)] if worded else []
    if labels and not numeric:
        return labels[0]
    if not numeric:
        return InputError("input.no_scores", file=table.name, columns=table.columns)

    def rank(column: str) -> tuple[bool, bool, bool, int]:
        """Scores are usually added last."""
        values = np.asarray(table.peek(column))
        is_named = names.is_output(column) or names.is_model(column)
        return len(set(values)) <= 2, not is_named, not is_within_unit(values), -numeric.index(column)

    ranked = sorted(numeric, key=rank)
    return together([which_scores(table, ranked), *(_maybe_confidence(search, ranked[0]) or labels)])


def which_scores(table: Table, columns: Sequence[str]) -> InputError:
    return InputError("input.which_scores", file=table.name, columns=[*map(shlex.quote, columns)])


def refuse_single_scores(search: Search) -> None:
    """Of many classes, a lone probability is of no use, but the labels that go with it may be beside it."""
    table, classes = search.table, search.classes
    if len(classes) <= 2 or search.positive or any(isinstance(one, Answers) for one in search.models):
        return
    if not all(_is_partial(search, one.columns) for one in search.models):
        return
    about = {"file": table.name, "labels": natural_labels(classes)}
    for column in filter(names.is_answer, search.unused):
        said = few_labels(table, column, len(classes))
        if len(said) == len(classes) and not find_answers(table, column, classes):
            raise InputError("input.other_labels", **about, column=column, answers=natural_order(said))
    answers = search.labels_in(search.holding_classes(search.unused))
    if columns := [one.name for one in answers if len(one.labels.shown.keys() & classes.keys()) > 2]:
        single = InputError("input.one_score_many_classes", **about, column=search.models[0].columns[0])
        raise together([_which_labels(table, columns), single])


def _is_partial(search: Search, columns: Sequence[str]) -> bool:
    """Whether these are probabilities, and those of some classes only."""
    table = search.table
    is_bounded = all(not has_vectors(table, column) and is_within_unit(table.peek(column)) for column in columns)
    return is_bounded and len(columns) < len(search.classes) and not columns_sum_to_one(table, columns)


def _maybe_confidence(search: Search, column: str) -> list[InputError]:
    """Given to --score, the confidence in a label would make a plausible and wrong report."""
    values = np.asarray(search.table.peek(column))
    if len(set(values)) <= 2 or not is_within_unit(values) or (values < 1 / max(2, len(search.classes))).any():
        return []
    answers = search.holding_classes(filter(names.is_answer, search.rest))
    return [confidence_question(search.table, column, answers[0], is_share=True)] if answers else []


def _which_labels(table: Table, columns: Sequence[str]) -> InputError:
    return InputError("input.which_labels", file=table.name, columns=[*map(shlex.quote, columns)])
