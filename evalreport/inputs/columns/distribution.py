"""Weka's `distribution`: a column for each class, with a header on the first only, and a star on the likeliest."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np

from evalreport.inputs import names
from evalreport.inputs.cells import as_texts
from evalreport.inputs.columns.outputs import ClassScores
from evalreport.inputs.labels import Classes, read_labels
from evalreport.inputs.levels import Spelling
from evalreport.inputs.table import Table


def find_distribution(table: Table, classes: Classes) -> ClassScores | None:
    """Its columns follow the numbers in labels such as `2:yes`."""
    first = table.find("distribution")
    if first is None:
        return None
    columns = [first, *takewhile(names.is_index, table.columns[table.columns.index(first) + 1 :])]
    columns = [column for column in columns if len(table.sample(column))]
    numbered = _numbered_classes(table, classes)
    if len(columns) < 2 or not numbered or not all(1 <= number <= len(columns) for number in numbered):
        return None
    shown = dict(numbered.get(number, (f"#{number}",) * 2) for number in range(1, len(columns) + 1))
    plain = replace(table, fetch=lambda column: as_texts(table.fetch(column)).str.strip_prefix("*"))
    table.note("distribution", column=first)
    return ClassScores("", tuple(columns), dict(zip(shown, map(plain.numbers, columns), strict=True)), shown)


def _numbered_classes(table: Table, classes: Classes) -> dict[int, Spelling]:
    found = {}
    for column in filter(None, map(table.find, ("predicted", "actual"))):
        if labels := read_labels(table, column, classes=classes):
            spellings, cells = [*labels.shown.items()], table.fetch(column)
            for code, row in zip(*np.unique(labels.codes, return_index=True), strict=True):
                if code >= 0 and (number := re.match(r"\W*(\d+):", str(cells[int(row)]))):
                    found[int(number[1])] = spellings[code]
    return found
