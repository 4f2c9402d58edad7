"""A column whose cells hold a number for each class: lists, or Spark's `[0.2,0.8]`."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.cells import as_texts, is_missing_number
from evalreport.inputs.columns.class_columns import sum_to_one
from evalreport.inputs.columns.outputs import ClassScores, Score
from evalreport.inputs.labels import Classes, canonical, class_of, natural_labels
from evalreport.inputs.table import Table
from evalreport.predictions import Array

_BRACKETS = r"^\[.*\]$"


def has_vectors(table: Table, column: str) -> bool:
    cells = table.sample(column)
    if isinstance(cells.dtype, pl.Struct):
        return "values" in cells.struct.fields
    return cells.dtype.is_nested() or bool(as_texts(cells.head(1)).str.contains("(?s)" + _BRACKETS).any())


def read_vectors(table: Table, column: str, classes: Classes) -> Score | ClassScores:
    lists = _as_lists(table, column)
    lengths = lists.list.len()
    width = int(lengths.drop_nulls()[0]) if lengths.count() else 1
    is_faulty = (lengths != width) | (lengths == 0) | lists.list.eval(pl.element().is_infinite()).list.any()
    table.refuse("input.not_a_vector", column, is_faulty.fill_null(False).to_numpy())
    parts = [lists.list.get(position, null_on_oob=True).to_numpy() for position in range(width)]
    if width == 1:
        return Score(column, (column,), parts[0])
    if stated := table.positions.get(column):
        return _by_stated_classes(column, stated, parts, classes)
    keys = ["false", "true"] if classes.keys() <= {"false", "true"} else [str(position) for position in range(width)]
    # Labels from 1 up, with the last one absent, would fit too, and be off by one.
    if len(keys) != width or not classes.keys() <= set(keys) or (width > 2 and "0" not in classes):
        labels = natural_labels(classes)
        raise InputError("input.unnamed_positions", file=table.name, column=column, labels=labels, last=width - 1)
    is_raw = not sum_to_one(parts) and (width == 2 or any(np.any((part < 0) | (part > 1)) for part in parts))
    return ClassScores(column, (column,), dict(zip(keys, parts, strict=True)), {key: key for key in keys}, is_raw)


def _by_stated_classes(column: str, stated: Sequence[str], parts: list[Array], classes: Classes) -> ClassScores:
    """An estimator's probabilities, or its two margins, which sum to 0."""
    shown = {class_of(label, classes) or canonical(label): label for label in stated}
    if len(shown) < len(stated) or not classes.keys() <= shown.keys():
        raise InputError("input.other_classes", model=column, classes=stated, labels=natural_labels(classes))
    is_raw = len(parts) == 2 and np.array_equal(parts[0], -parts[1], equal_nan=True)
    return ClassScores(column, (column,), dict(zip(shown, parts, strict=True)), shown, is_raw)


def _as_lists(table: Table, column: str) -> pl.Series:
    cells = table.fetch(column)
    if isinstance(cells.dtype, pl.Struct):  # Spark's own type; a sparse vector has its positions in `indices`
        if "indices" in cells.struct.fields:
            table.refuse("input.not_a_vector", column, cells.struct.field("indices").is_not_null().to_numpy())
        cells = cells.struct.field("values")
    if isinstance(cells.dtype, pl.Array):
        cells = cells.arr.to_list()
    if isinstance(cells.dtype, pl.List) and cells.dtype.inner.is_numeric():
        return cells if cells.dtype.inner == pl.Float32 else cells.cast(pl.List(pl.Float64))
    texts = as_texts(cells).set(is_missing_number(cells), None)
    parts = texts.str.extract_all(r"[^\s,;\[\]]+").cast(pl.List(pl.Float64), strict=False)
    is_faulty = parts.list.eval(pl.element().is_null()).list.any() | ~texts.str.contains("(?s)" + _BRACKETS)
    table.refuse("input.not_a_vector", column, is_faulty.fill_null(False).to_numpy())
    return parts
