"""Cells that hold more than one value: a number for each class, or records of a label and its probability."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from evalreport.inputs.cells import as_texts, is_missing_number
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_CLASSES, Array

_BRACKETS = r"(?s)^\[.*\]$"
_LABEL = r"""['"](?:label|class|name|displayName)['"]\s*:\s*['"]?(.*?)['"]?\s*(?:,\s*['"]|\})"""
_PROBABILITY = r"""['"](?:prob|probability|score|confidence)['"]\s*:\s*(?:np\.\w+\(|['"])?([\d.eE+-]+)"""
_PAIR = r"""['"]([^'"]+)['"]\s*:\s*([\d.eE+-]+)"""  # as in {"cat": 0.2, "dog": 0.8}


@dataclass(frozen=True)
class Records:
    parts: dict[str, Array]  # each label's probability, which is 0 where a row does not list it
    likeliest: pl.Series
    confidence: Array


def as_records(table: Table, column: str) -> Records | None:
    """As BigQuery ML and text pipelines write them, or as JSON or Python write those."""
    first = _texts(table.sample(column).head(1))
    if not first.str.contains(f"{_LABEL}|{_PAIR}").any() or first.str.contains('"values"').any():
        return None
    texts = _texts(table.fetch(column))
    if not first.str.contains(_LABEL).any():
        texts = texts.str.replace_all(_PAIR, '{"label": "$1", "prob": $2}')
    each = texts.str.extract_all(r"\{[^{}]*\}").to_frame("record").with_row_index("row").explode("record").drop_nulls()
    labels, numbers = each["record"].str.extract(_LABEL), each["record"].str.extract(_PROBABILITY)
    rows, shares = each["row"].to_numpy(), numbers.cast(pl.Float64, strict=False).to_numpy()
    is_faulty = labels.is_null().to_numpy() | ~((shares >= 0) & (shares <= 1))
    table.refuse("input.not_a_vector", column, np.isin(np.arange(table.height), rows[is_faulty]))
    order = np.argsort(shares, kind="stable")  # of a row's records, the last to be written is the likeliest
    best = np.full(table.height, -1)
    best[rows[order]] = order
    parts = {}
    for label in labels.unique().sort() if labels.n_unique() <= MAX_CLASSES and len(rows) > table.height else ():
        parts[label], is_own = np.where(best < 0, np.nan, 0), (labels == label).to_numpy()
        parts[label][rows[is_own]] = shares[is_own]
    return Records(parts, labels.extend_constant(None, 1).gather(best), np.append(shares, np.nan)[best])


def as_vectors(table: Table, column: str) -> list[Array]:
    """Each position's numbers."""
    lists = _as_lists(table, column)
    lengths = lists.list.len()
    width = int(lengths.drop_nulls()[0]) if lengths.count() else 1
    is_faulty = (lengths != width) | (lengths == 0) | lists.list.eval(pl.element().is_infinite()).list.any()
    table.refuse("input.not_a_vector", column, is_faulty.fill_null(False).to_numpy())
    return [lists.list.get(position, null_on_oob=True).to_numpy() for position in range(width)]


def _texts(cells: pl.Series) -> pl.Series:
    if cells.dtype.is_nested() and "Struct" in str(cells.dtype):
        return cells.to_frame("cell").to_struct().struct.json_encode()
    return as_texts(cells)


def _as_lists(table: Table, column: str) -> pl.Series:
    cells = table.fetch(column)
    if isinstance(cells.dtype, pl.Struct) and "values" in cells.struct.fields:  # Spark's own type
        if "indices" in cells.struct.fields:  # of a sparse vector
            table.refuse("input.not_a_vector", column, cells.struct.field("indices").is_not_null().to_numpy())
        cells = cells.struct.field("values")
    if isinstance(cells.dtype, pl.Array):
        cells = cells.arr.to_list()
    if isinstance(cells.dtype, pl.List) and cells.dtype.inner.is_numeric():
        return cells if cells.dtype.inner == pl.Float32 else cells.cast(pl.List(pl.Float64))
    texts = as_texts(cells).set(is_missing_number(cells), None)
    parts = texts.str.extract_all(r"[^\s,;\[\]]+").cast(pl.List(pl.Float64), strict=False)
    is_faulty = parts.list.eval(pl.element().is_null()).list.any() | ~texts.str.contains(_BRACKETS)
    table.refuse("input.not_a_vector", column, is_faulty.fill_null(False).to_numpy())
    return parts
