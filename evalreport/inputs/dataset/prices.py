"""Costs that differ from case to case."""

import numpy as np

from evalreport.inputs.dataset.cases import Cases
from evalreport.inputs.table import Table
from evalreport.predictions import Array, Flags, Floats, Prices
from evalreport.settings import Settings
from evalreport.settings.declaration import flag
from evalreport.settings.policies import COSTS

_LARGEST = 1e15  # as for a cost that is typed


def read_prices(cases: Cases, is_kept: Flags, settings: Settings) -> Prices | None:
    """None unless a cost is a column. Dropping a case for want of an amount would understate the money."""
    if not (columns := settings.cost_columns):
        return None
    fp, fn, tp = (
        _column(cases, columns[name], flag(name), is_kept) if name in columns else getattr(settings, name) or 0.0
        for name in COSTS
    )
    return Prices(fp, fn, tp, columns)


def _column(cases: Cases, name: str, option: str, is_kept: Flags) -> Floats:
    holders = cases.holders(name, option)
    values = cases.numbers(holders, _amounts)
    if (is_missing := np.isnan(values) & is_kept).any():
        part = next(part for part in cases.parts if part.table in holders)
        faulty = np.arange(part.table.height) == part.row(int(is_missing.argmax()))
        part.table.refuse("input.missing_cost", holders[part.table], faulty)
    return values


def _amounts(table: Table, column: str) -> Array:
    values = table.numbers(column).astype(np.float64)
    table.refuse("input.negative_cost", column, values < 0)
    table.refuse("input.huge_cost", column, values > _LARGEST)
    return values
