"""Frames, mappings and arrays from Python as tables. pandas is read without importing it, or pyarrow."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.formats.arrow_types import any_type, opaque, plain
from evalreport.inputs.formats.headers import named_frame, tidy
from evalreport.inputs.table import HEAD_ROWS, Table

TRUTH, SCORE = "y_true", "score"


def frame_table(source: Any, name: str) -> Table:
    if isinstance(source, pl.LazyFrame):
        source = source.collect()
    if not _is_frame(source):
        raise InputError("input.not_a_table", kind=type(source).__name__)
    columns = list(_columns(source))
    index = getattr(source, "index", None)
    levels = [level for level in getattr(index, "names", ()) if level is not None and level not in source]
    return columns_table(name, [*columns, *((str(level), source.index.get_level_values(level)) for level in levels)])


def array_table(truth: Any, scores: Any) -> Table:
    """The truth, and then the scores. A model's frame of class columns lends them its name."""
    columns: list[tuple[str, Any]] = []
    for name, values in _columns(scores) if _is_frame(scores) else [(SCORE, scores)]:
        inner = list(_columns(values)) if _is_frame(values) else [("", values)]
        columns += [(f"{name}: {label}" if len(inner) > 1 else name, cells) for label, cells in inner]
    if not columns:
        raise InputError("input.not_a_column", column=SCORE)
    refuse_reordered([(TRUTH, truth), *columns])
    return columns_table("data", [(TRUTH, truth), *columns])


def refuse_reordered(inputs: Iterable[tuple[str, Any]]) -> None:
    """Rows are paired by position, which is wrong where pandas' indexes show the same cases in another order."""
    indexes = [(name, given.index) for name, given in inputs if hasattr(given, "iloc")]
    for place, (name, index) in enumerate(indexes):
        for first, other in indexes[:place]:
            if index.equals(other):
                break
            # A plain count of the rows may overlap another index by chance.
            are_labels = not any(np.array_equal(one, range(len(one))) for one in (index, other))
            shared = index.isin(other)
            if len(index) == len(other) and (
                shared.mean() > 0.5 if are_labels else shared.all() and other.isin(index).all()
            ):
                raise InputError("input.reordered_index", name=name, first=first)


def _is_frame(source: Any) -> bool:
    return isinstance(source, Mapping) or hasattr(source, "columns")


def _columns(frame: Any) -> Iterator[tuple[str, Any]]:
    if hasattr(frame, "column_names") and hasattr(frame, "select"):  # Arrow's, where each column converts alone
        return ((name, _of_arrow(frame.select([at]), name)) for at, name in enumerate(frame.column_names))
    if not hasattr(frame, "items"):
        try:
            frame = pl.DataFrame(frame).to_dict()
        except (TypeError, ValueError, pl.exceptions.PolarsError):
            raise InputError("input.not_a_table", kind=type(frame).__name__) from None
    return ((str(name), values) for name, values in frame.items())


def _of_arrow(column: Any, name: str) -> pl.Series:
    try:
        with any_type():
            return pl.DataFrame(column).to_series()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        return opaque(name, len(column))


def columns_table(name: str, columns: Iterable[tuple[str, Any]]) -> Table:
    """A long list, or a pandas column, is converted whole only if it is needed."""
    given = [(header, values if _is_long(values) else _series(header, values)) for header, values in columns]
    if len({len(values) for _, values in given}) > 1:
        raise InputError("input.unequal_lengths", lengths=[f"{header}: {len(values)}" for header, values in given])
    headers = tidy([header for header, _ in given])

    @cache
    def whole(position: int) -> pl.Series:
        return _series(*given[position])

    head, _ = named_frame(headers, [_series(h, getattr(values, "iloc", values)[:HEAD_ROWS]) for h, values in given])
    copies = [at for at, header in enumerate(headers) if headers.count(header) > 1] if head.width < len(headers) else []
    _, repeated = named_frame([headers[at] for at in copies], [*map(whole, copies)])
    height = len(given[0][1]) if given else 0
    return Table(name, head, height, lambda header: whole(headers.index(header)), repeated=repeated)


def _is_long(values: Any) -> bool:
    return (isinstance(values, list) or hasattr(values, "iloc")) and len(values) > HEAD_ROWS


def _series(name: str, values: Any) -> pl.Series:
    if isinstance(values, pl.Series):
        return plain(values).alias(name)
    kind = getattr(values, "dtype", None)
    if hasattr(kind, "numpy_dtype") and values.dtype.kind == "f":  # pandas' nullable floats
        values = values.to_numpy(values.dtype.numpy_dtype, na_value=np.nan)
    elif hasattr(kind, "categories"):
        categorical = getattr(values, "array", values)
        return _series(name, categorical.categories).extend_constant(None, 1).gather(categorical.codes)
    elif hasattr(kind, "numpy_dtype"):  # as floats, long ids would lose digits
        values = values.to_numpy(object, na_value=None)
    elif np.ma.is_masked(values) or isinstance(values, list | tuple):
        return _of_objects(name, values.tolist() if hasattr(values, "tolist") else values)
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.dtype.kind in "biuf" and (array.ndim == 1 or (array.ndim == 2 and array.size)):
        kind = np.float32 if array.dtype == np.float16 else np.float64 if array.itemsize > 8 else array.dtype
        return pl.Series(name, array.astype(np.dtype(kind).newbyteorder("="), copy=False))
    if array.ndim != 1:
        raise InputError("input.not_a_column", column=name)
    if array.dtype.kind == "S":
        return plain(pl.Series(name, array.tolist(), pl.Binary))
    if array.dtype.kind == "M":
        return pl.Series(name, array.astype("datetime64[us]"))
    return _of_objects(name, array.tolist())


def _of_objects(name: str, cells: Sequence[Any]) -> pl.Series:
    """Whatever is not plainly a number or a vector becomes text, and is then read as a file's cell would be."""
    kinds = set(map(type, cells)) - {type(None)}
    with suppress(TypeError, ValueError, OverflowError, pl.exceptions.PolarsError):
        if kinds in ({str}, {bool}, {np.float32}):
            return pl.Series(name, cells, pl.Float32 if np.float32 in kinds else None)
        if kinds == {int} or (kinds & {float, np.float64} and kinds <= {int, float, np.float64}):
            return pl.Series(name, cells, pl.Int64 if kinds == {int} else pl.Float64, strict=kinds == {int})
        if kinds & {list, tuple, np.ndarray}:
            if all(np.shape(cell) == (1,) for cell in cells):
                return _of_objects(name, [cell[0] for cell in cells])
            rows = [[float(number) for number in cell] if np.ndim(cell) else None for cell in cells]
            return pl.Series(name, rows, pl.List(pl.Float64))
    texts = (None if cell is None else str(cell).encode(errors="replace").decode() for cell in cells)
    return pl.Series(name, texts, pl.String)
