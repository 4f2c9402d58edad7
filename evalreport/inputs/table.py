"""A source's columns, and where each cell came from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from evalreport.errors import InputError, nearest
from evalreport.inputs.cells import as_numbers, is_missing_number, is_opaque
from evalreport.predictions import Array, Flags, InputFile, Note

HEAD_ROWS = 1000
_TAKE_LISTS = ("--score", "--truth")  # of a number for each class
_LARGEST = 1e300  # the span of an axis, with its margins, must still be a float


@dataclass(frozen=True, eq=False)
class Table:
    """The first rows are at hand, and rule most columns out. A whole column is fetched only when it is needed."""

    name: str
    head: pl.DataFrame
    height: int
    fetch: Callable[[str], pl.Series]
    line: Callable[[int], int] | None = None  # of a row, as an editor or a spreadsheet counts it
    decimal: str | None = "."  # the mark in `1.234` when its column does not settle it
    is_decimal_given: bool = False
    repeated: frozenset[str] = frozenset()  # headers whose copies differ
    files: tuple[InputFile, ...] = ()
    paths: tuple[Path, ...] = ()
    recast: frozenset[str] = frozenset()  # columns of bytes, which are read as text
    notes: list[Note] = field(default_factory=list)  # one that names a column counts only if that column is used
    positions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # an estimator's classes, by its column
    passive: frozenset[str] = frozenset()  # columns that play no part unless an option names them
    _peeks: dict[str, Array | None] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def columns(self) -> list[str]:
        return self.head.columns

    def note(self, code: str, **values: object) -> None:
        if (note := Note(code, values)) not in self.notes:
            self.notes.append(note)

    def find(self, wanted: str) -> str | None:
        matches = [column for column in self.columns if column.casefold() == wanted.casefold()]
        return wanted if wanted in matches else matches[0] if len(matches) == 1 else None

    def column(self, wanted: str, flag: str) -> str:
        """The header of a column that the report will rest on."""
        found = self.find(wanted)
        if found is None:
            match = nearest(wanted, self.columns)
            key = "input.misspelt_column" if match else "input.unknown_column"
            raise InputError(key, file=self.name, flag=flag, column=wanted, nearest=match, columns=self.columns)
        if found in self.repeated:
            raise InputError("input.repeated_header", file=self.name, column=found)
        if flag not in _TAKE_LISTS and is_opaque(self.head[found]):
            raise InputError("input.not_values", file=self.name, column=found, flag=flag)
        if found in self.recast:
            self.note("bytes", column=found)
        return found

    def numbers(self, column: str) -> Array:
        """Finite, or NaN where missing."""
        cells = self.fetch(column)
        numbers, is_doubtful = as_numbers(cells, self.decimal, self.is_decimal_given)
        if numbers.null_count() > cells.null_count():
            self.refuse("input.ambiguous_number", column, is_doubtful)
            unread = numbers.is_null().arg_true()
            is_text = np.zeros(self.height, bool)
            is_text[unread.to_numpy()] = ~is_missing_number(cells.gather(unread)).to_numpy()
            self.refuse("input.not_a_number", column, is_text)
        values = numbers.to_numpy()
        self.refuse("input.infinite_number", column, np.isinf(values))
        if values.dtype == np.float64:
            self.refuse("input.huge_number", column, (values > _LARGEST) | (values < -_LARGEST))
        return values

    def peek(self, column: str) -> Array | None:
        """The numbers in a column's first filled rows, or None when they are mostly something else.

        An infinity is a fault to name if the column is needed, and says nothing of what the column is.
        """
        if column not in self._peeks:
            if (values := plain_numbers(self.head[column])) is not None:
                self._peeks[column] = values
                return values
            cells = self.sample(column)
            numbers, is_doubtful = as_numbers(cells, self.decimal, self.is_decimal_given)
            values = numbers.drop_nulls().drop_nans().to_numpy()
            is_numeric = 2 * (len(values) + is_doubtful.sum()) >= max(1, len(cells))
            self._peeks[column] = values[np.isfinite(values)] if is_numeric else None
        return self._peeks[column]

    def sample(self, column: str) -> pl.Series:
        """A column's first filled cells."""
        first = _filled(self.head[column])
        return first if len(first) else _filled(self.fetch(column)).head(HEAD_ROWS)

    def refuse(self, key: str, column: str, faulty: Flags, **values: object) -> None:
        """Name the first faulty cell, if there is one."""
        if faulty.any():
            row = int(faulty.argmax())
            value = str(self.fetch(column).slice(row, 1).to_list()[0])[:80]
            raise InputError(key, **self.place(row), column=column, value=value, **values)

    def place(self, row: int) -> dict[str, object]:
        return {"file": self.name, "line": self.line(row) if self.line else row + 1}


def _filled(cells: pl.Series) -> pl.Series:
    return cells.filter(~is_missing_number(cells))


def plain_numbers(cells: pl.Series) -> Array | None:
    """The cells as finite numbers, if they need no interpreting. Most features of a wide table are settled so."""
    if cells.dtype != pl.String and not cells.dtype.is_numeric():
        return None
    values = (cells if cells.dtype.is_float() else cells.cast(pl.Float64, strict=False)).to_numpy()
    values = values[np.isfinite(values)]
    if not 0 < len(values) == cells.count():
        return None
    # `1.234` may be a thousand and more, unless another cell shows that the point is for decimals.
    is_clear = cells.dtype != pl.String or not (values % 1).any() or ((abs(values) < 1) & (values != 0)).any()
    return values if is_clear else None


def has_few_values(first: pl.Series) -> bool:
    """Whether codes will hold a column more cheaply than its text."""
    return 2 * first.n_unique() < len(first)


def of_frame(name: str, frame: pl.DataFrame) -> Table:
    return Table(name, frame.head(HEAD_ROWS), frame.height, frame.get_column)
