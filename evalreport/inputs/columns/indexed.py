"""Spark numbers the classes by frequency, and its vectors and predictions follow those numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.columns.outputs import Answers, ClassScores, Output
from evalreport.inputs.columns.vectors import has_vectors
from evalreport.inputs.labels import few_labels, read_labels
from evalreport.inputs.levels import Levels, Spelling
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_CLASSES


@dataclass(frozen=True)
class Index:
    column: str
    classes: Mapping[str, Spelling]  # by number

    def translated(self, output: Output, file: str) -> Output:
        if isinstance(output, Answers):
            return replace(output, labels=output.labels.renamed(lambda key: self.classes.get(key, (f"#{key}",) * 2)))
        if not isinstance(output, ClassScores) or len(output.columns) > 1:
            return output
        if unseen := [key for key in output.values if key not in self.classes]:
            raise InputError("input.unknown_index", file=file, column=self.column, value=unseen[0])
        values = {self.classes[key][0]: scores for key, scores in output.values.items()}
        return replace(output, values=values, shown=dict(self.classes.values()))


def find_index(table: Table, truth_column: str, truth: Levels) -> Index | None:
    """A column such as `indexedLabel` that numbers the truth's classes in another way, beside a column of vectors."""
    columns = [column for column in table.columns if column != truth_column and names.is_indexed(column)]
    if not columns or not any(has_vectors(table, column) for column in table.columns if names.is_output(column)):
        return None
    found = []
    for column in columns:
        numbers = read_labels(table, column) if few_labels(table, column, MAX_CLASSES) else None
        if numbers is None or not all(map(str.isdigit, numbers.shown)):
            continue
        rows = (numbers.codes >= 0) & (truth.codes >= 0)
        pairs = np.unique(numbers.codes[rows].astype(np.int32) * len(truth.shown) + truth.codes[rows])
        keys, spellings = [*numbers.shown], [*truth.shown.items()]
        classes = {keys[pair // len(spellings)]: spellings[pair % len(spellings)] for pair in pairs}
        if len(pairs) == len(classes) == len(spellings):
            found.append(Index(column, classes))
    return next((index for index in found if any(key != own for key, (own, _) in index.classes.items())), None)
