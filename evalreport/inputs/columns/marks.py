"""A log of answers often scores each one: 1 if it was right. That column is no prediction."""

from collections.abc import Iterator

import numpy as np

from evalreport.inputs import names
from evalreport.inputs.columns.decisions import is_flag
from evalreport.inputs.columns.outputs import Answers, Output, Score
from evalreport.inputs.columns.search import Ruling, Search
from evalreport.inputs.labels import class_of
from evalreport.predictions import Array

_FEWEST = 10  # rows; with fewer, a model's flags may agree by chance


def marks_of_answers(search: Search) -> Iterator[Ruling]:
    marks = {one: values for one in search.models if (values := _as_marks(one)) is not None}
    if search.truth is None or not marks:
        return
    keys = [*search.classes]
    truth = search.truth.recoded(keys)
    # Of two classes, a column of right and wrong would pass for the answers too, so the name must say which is which.
    columns = (column for column in search.free if names.is_answer(column) or len(keys) > 2)
    for answers in search.labels_in(search.holding_classes(columns)):
        said = answers.labels.recoded(keys)
        for mark, values in marks.items():
            rows = (said >= 0) & (truth >= 0) & ~np.isnan(values)
            is_telling = rows.sum() >= _FEWEST and np.ptp(truth[rows]) > 0 and mark.name != answers.name
            if is_telling and np.array_equal(values[rows] == 1, (said == truth)[rows]):
                search.table.note("marks", marks=mark.name, answers=answers.name)
                yield Ruling(mark, "marks_of_answers", False)
                yield Ruling(answers, "marked_answers")


def _as_marks(output: Output) -> Array | None:
    """Where the classes are 0 and 1, or yes and no, marks have been read as labels."""
    if names.is_prediction(output.name) or names.is_probability(output.name):
        return None
    if isinstance(output, Score):
        return output.values if is_flag(output) else None
    if not isinstance(output, Answers) or len(output.labels.shown) > 2:
        return None
    codes = output.labels.recoded([class_of(mark, output.labels.shown) or mark for mark in "01"])
    return np.where(codes < 0, np.nan, codes)
