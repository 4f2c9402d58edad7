"""The widths of a long table of short cells. Given them, WeasyPrint need not measure every cell twice."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evalreport.documents.tables import Cell, PrintedTable

_PAGE = 54  # ems of a table's type
_FEW_ROWS, _SHORT = 12, 16
_PADDING = {"model": 4, "estimate": 1.75, "number": 1}
_INTERVAL, _HEADING = 0.875, 1.05  # the width of their type, against a figure's


def percentages(table: "PrintedTable") -> tuple[float, ...]:
    """None, unless the table holds only figures and short names, and they fit."""
    if len(table.rows) <= _FEW_ROWS or table.is_crowded or not set(table.styles) <= _PADDING.keys():
        return ()
    columns = list(zip(*table.rows, strict=True))
    needs = list(map(_need, table.headings, table.styles, columns))
    if sum(needs) > _PAGE or any(len(cell.text) > _SHORT for cells in columns for cell in cells):
        return ()
    return tuple(round(100 * need / sum(needs), 1) for need in needs)


def ems(text: str) -> float:
    """Exact for digits, and near for letters."""
    return sum(0.25 if character in ",. \N{NO-BREAK SPACE}" else 0.5 for character in text)


def _need(heading: str, style: str, cells: Sequence["Cell"]) -> float:
    longest = max(ems(cell.text + cell.mark) + cell.indent + _INTERVAL * ems(cell.interval) for cell in cells)
    return max(longest + _PADDING[style], _HEADING * ems(heading) + 1.25)
