"""A last row that sums up the others, as spreadsheets have."""

import re

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.cells import as_numbers, as_texts, is_missing_number
from evalreport.inputs.table import Table

_TOTAL = re.compile(r"((grand|sub|gran|suma) ?)?(totals?|totales|sum|suma)( general)?:?", re.I)
_MEAN = re.compile(r"(average|mean|promedio|media):?", re.I)  # among words, it may be a class
_MOST_COLUMNS = 30


def refuse_totals(table: Table, truth: str | None, *, is_thorough: bool) -> None:
    """A row without a truth is dropped anyway. The other columns are looked at only when reading has failed."""
    if table.line is None or table.height < 4:
        return
    if not is_thorough and (truth is None or is_missing_number(table.fetch(truth).tail(1)).all()):
        return
    columns = dict.fromkeys([*table.columns[: _MOST_COLUMNS if is_thorough else 1], *filter(None, [truth])])
    if any(_is_total(table, column) for column in columns):
        raise InputError("input.totals_row", **table.place(table.height - 1))


def _has_means(table: Table) -> bool:
    """Whether the last row has, to two decimals, the mean of a column of whole numbers, or of several columns."""
    found = 0
    for column in table.columns[:_MOST_COLUMNS]:
        if table.peek(column) is not None:
            values = as_numbers(table.fetch(column), table.decimal, table.is_decimal_given)[0].to_numpy()
            above, last = values[:-1][np.isfinite(values[:-1])], values[-1]
            if len(above) and abs(above.mean() - last) <= 0.0051:
                found += 2 if last % 1 and not (above % 1).any() else 1
    return found > 1


def _is_total(table: Table, column: str) -> bool:
    cells = table.fetch(column)
    last = as_texts(cells.tail(1))[0] or ""
    if _TOTAL.fullmatch(last) or (_MEAN.fullmatch(last) and (table.peek(column) is not None or _has_means(table))):
        return bool((as_texts(cells) == last).sum() == 1)
    first = table.peek(column)
    total = as_numbers(cells.tail(1), table.decimal, table.is_decimal_given)[0][0]
    # Only flags and probabilities: their sum is beyond doubt, where a count's could be a coincidence.
    if first is None or total is None or total <= 2 or np.any((first[:-1] < 0) | (first[:-1] > 1)):
        return False
    above = as_numbers(cells.head(-1), table.decimal, table.is_decimal_given)[0].to_numpy()
    return bool(np.isclose(np.nansum(above), total, rtol=1e-3))
