"""A source's cells, and where each came from."""

import csv
import hashlib
import io
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from evalreport.errors import InputError, nearest
from evalreport.predictions import Array, InputFile

MISSING = ["", "na", "nan", "#n/a", "n/a", "null"]


@dataclass(frozen=True, eq=False)
class Table:
    frame: pl.DataFrame
    name: str = "data"
    file: InputFile | None = None
    text: str = ""

    def column(self, wanted: str, flag: str) -> str:
        columns = self.frame.columns
        matches = [wanted] if wanted in columns else [c for c in columns if c.casefold() == wanted.casefold()]
        if len(matches) == 1:
            return matches[0]
        match = nearest(wanted, columns)
        key = "input.misspelt_column" if match else "input.unknown_column"
        raise InputError(key, file=self.name, flag=flag, column=wanted, nearest=match, columns=columns)

    def texts(self, column: str) -> pl.Series:
        """Trimmed, and null where missing."""
        cells = self.frame[column].cast(pl.String).str.strip_chars()
        return cells.set(cells.str.to_lowercase().is_in(MISSING).fill_null(False), None)

    def numbers(self, column: str) -> Array:
        """NaN where missing."""
        cells = self.frame[column]
        if not cells.dtype.is_float():
            texts = self.texts(column)
            cells = texts.cast(pl.Float64, strict=False)
            self._refuse_first("input.not_a_score", column, cells.is_null() & texts.is_not_null())
        self._refuse_first("input.infinite_score", column, cells.is_infinite())
        return cells.to_numpy()

    def line(self, row: int) -> int:
        """As an editor counts it: a quoted cell can hold line breaks."""
        records = csv.reader(io.StringIO(self.text))
        return next((records.line_num for index, _ in enumerate(records) if index == row + 1), row + 1)

    def _refuse_first(self, key: str, column: str, faulty: pl.Series) -> None:
        if faulty.any():
            row = faulty.arg_true()[0]
            raise InputError(
                key, file=self.name, line=self.line(row), column=column, value=str(self.frame[row, column])
            )


def open_table(source: Any) -> Table:
    if isinstance(source, str | os.PathLike):
        return _read_csv(Path(source))
    if isinstance(source, pl.DataFrame):
        return Table(source)
    if hasattr(source, "items"):
        return of_columns(dict(source.items()))
    raise InputError("input.not_a_table", kind=type(source).__name__)


def of_columns(columns: Mapping[Any, Any]) -> Table:
    series = [_series(str(name), values) for name, values in columns.items()]
    if len({len(column) for column in series}) > 1:
        raise InputError("input.unequal_lengths", lengths=[f"{column.name}: {len(column)}" for column in series])
    return Table(pl.DataFrame(series))


def _series(name: str, values: Any) -> pl.Series:
    if isinstance(values, pl.Series):
        return values.alias(name)
    array = np.asarray(values)
    if array.ndim != 1:
        raise InputError("input.not_a_column", column=name)
    if array.dtype.kind in "biuf":
        return pl.Series(name, array)
    return pl.Series(name, [None if str(v) == "<NA>" or v is None else str(v) for v in array], pl.String)


def _read_csv(path: Path) -> Table:
    try:
        content = path.read_bytes()
        text = content.decode("utf-8-sig")
        frame = pl.read_csv(text.encode(), infer_schema=False)
    except FileNotFoundError:
        raise InputError("input.no_such_file", file=str(path)) from None
    except pl.exceptions.NoDataError:
        raise InputError("input.no_rows", file=str(path)) from None
    except (OSError, UnicodeDecodeError, pl.exceptions.PolarsError) as error:
        raise InputError("input.unreadable_file", file=str(path), cause=str(error).splitlines()[0]) from None
    return Table(frame, str(path), InputFile(path.name, "predictions", hashlib.sha256(content).hexdigest()), text)
