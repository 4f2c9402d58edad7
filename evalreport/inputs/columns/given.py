"""Columns that are known to be models, as their outputs."""

from collections.abc import Sequence

from evalreport.errors import InputError
from evalreport.inputs.columns.answers import find_answers, read_answers
from evalreport.inputs.columns.class_columns import class_scores, named_class
from evalreport.inputs.columns.confidence import with_confidence
from evalreport.inputs.columns.distribution import find_distribution
from evalreport.inputs.columns.outputs import Output, Score
from evalreport.inputs.columns.vectors import has_vectors, read_vectors
from evalreport.inputs.labels import Classes
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_MODELS
from evalreport.settings import Settings


def given_outputs(table: Table, classes: Classes, settings: Settings) -> list[Output]:
    """The models that the options name, and that this table has."""
    columns = list(
        dict.fromkeys(table.column(name, "--score") for name in settings.score if table.find(name) is not None)
    )
    sets = list(class_scores(table, columns, classes))
    if table.find("distribution") in columns and (distribution := find_distribution(table, classes)):
        sets.append(distribution)
    singles = single_outputs(table, [column for column in columns if not is_in(column, sets)], classes)
    outputs = sorted(
        [*sets, *singles], key=lambda output: min(columns.index(c) for c in output.columns if c in columns)
    )
    if settings.confidence and len(settings.confidence) != len(settings.predicted):
        raise InputError("input.unpaired_confidence")
    for index, name in enumerate(settings.predicted):
        if table.find(name) is not None:
            answers = read_answers(table, table.column(name, "--predicted"), classes)
            if settings.confidence:
                answers = with_confidence(table, answers, table.column(settings.confidence[index], "--confidence"))
            outputs.append(answers)
    return outputs


def is_in(column: str, outputs: Sequence[Output]) -> bool:
    return any(column in output.columns for output in outputs)


def single_outputs(
    table: Table, columns: Sequence[str], classes: Classes, *, may_be_labels: bool = True
) -> list[Output]:
    if len(columns) > 2 * MAX_MODELS:  # each model may have a label beside its score
        raise InputError("input.too_many_models", count=len(columns), limit=MAX_MODELS)
    answers = {column: find_answers(table, column, classes) for column in columns if may_be_labels}
    scores = sum(not answers.get(column) for column in columns)
    if scores > MAX_MODELS:
        raise InputError("input.too_many_models", count=scores, limit=MAX_MODELS)
    return [
        read_vectors(table, column, classes)
        if has_vectors(table, column)
        else answers.get(column)
        or Score(column, (column,), table.numbers(column), named_class(column, classes, is_alone=scores == 1))
        for column in columns
    ]
