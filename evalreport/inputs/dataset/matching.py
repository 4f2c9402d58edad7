"""Which rows of several tables, or of one in long format, are the same case."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from evalreport.errors import Candidate, InputError, Question
from evalreport.inputs.cells import MISSING, as_texts
from evalreport.inputs.table import Table
from evalreport.predictions import Array


@dataclass(frozen=True, eq=False)
class Part:
    """Rows that hold each case at most once: a table, or one model's share of a table in long format."""

    table: Table
    model: str | None = None
    rows: Array | None = None  # None for all, in order. Once matched, one for each case, and -1 where it has none

    @property
    def name(self) -> str:
        return self.table.name if self.model is None else f"{self.table.name} ({self.model})"

    @property
    def height(self) -> int:
        return self.table.height if self.rows is None else len(self.rows)

    def take(self, values: Array, absent: float = -1) -> Array:
        if self.rows is None:
            return values
        taken: Array = values[self.rows]
        taken[self.rows < 0] = absent
        return taken

    def row(self, case: int) -> int:
        return case if self.rows is None else int(self.rows[case])


def identities(columns: Sequence[pl.Series]) -> list[Array]:
    """A code for each id, shared by the columns; a missing id matches no other. `007` is not `7`, but `7.0` is."""
    if not all(cells.dtype.is_integer() and cells.dtype == columns[0].dtype for cells in columns):
        texts = [as_texts(cells).str.replace(r"^(\d+)\.0$", "${1}") for cells in columns]
        columns = [text.set(text.str.to_lowercase().is_in(MISSING).fill_null(False), None) for text in texts]
    codes = pl.concat(columns).rank("dense").fill_null(0).to_numpy().astype(np.int64) - 1
    is_missing = codes < 0
    codes[is_missing] = codes.max() + 1 + np.arange(is_missing.sum())
    return np.split(codes, np.cumsum([len(cells) for cells in columns])[:-1])


def match_by_order(parts: Sequence[Part], ids: Collection[str], indexes: Collection[str]) -> None:
    """Refuse parts whose rows cannot be the same cases in the same order."""
    first = parts[0]
    for part in parts[1:]:
        for column in (*ids, *indexes):
            if (own := part.table.find(column)) is not None:
                codes = identities([first.table.fetch(column), part.table.fetch(own)])
                ours, theirs = first.take(codes[0]), part.take(codes[1])
                # Two tables may count their rows differently; in long format, so may each model.
                is_telling = column in ids and first.table is not part.table
                is_telling = is_telling or np.array_equal(np.sort(ours), np.sort(theirs))
                if is_telling and not np.array_equal(ours, theirs):
                    candidate = Candidate(
                        column, tuple(as_texts(first.table.head[column].drop_nulls()[:4])), {"id": [column]}
                    )
                    raise Question("input.different_ids", "id", [candidate], file=part.name, first=first.name)
        if part.height != first.height:
            raise InputError(
                "input.different_heights", file=part.name, rows=part.height, first=first.name, expected=first.height
            )


def match_by_id(
    parts: Sequence[Part], columns: Sequence[str], splits: Sequence[Array | None]
) -> tuple[list[Part], Array]:
    """The parts with a row for each case that any of them has, and each case's id as a code.

    An id may return in another split. `splits` has each part's codes, or None for a part that does not tell them.
    """
    tables = list(dict.fromkeys(part.table for part in parts))
    codes = id_codes(tables, columns)
    width = 2 + max((int(split.max()) for split in splits if split is not None), default=-1)
    ids = [part.take(codes[part.table]) for part in parts]
    keys = [own * width + (0 if split is None else split + 1) for own, split in zip(ids, splits, strict=True)]
    for part, own in zip(parts, keys, strict=True):
        _refuse_repeats(part, own, columns)
    if len(parts) == 1:
        return list(parts), ids[0]
    cases = np.empty(0, np.int64)
    for own, split in sorted(zip(keys, splits, strict=True), key=lambda pair: pair[1] is None):
        cases = np.concatenate([cases, own[~np.isin(own, cases if split is not None else cases - cases % width)]])
    matched = []
    for part, own, split in zip(parts, keys, splits, strict=True):
        wanted = cases if split is not None else cases - cases % width
        order = np.argsort(own)
        found = order[np.searchsorted(own[order], wanted).clip(max=len(own) - 1)]
        rows = found if part.rows is None else part.rows[found]
        matched.append(replace(part, rows=np.where(own[found] == wanted, rows, -1)))
    return matched, cases // width


def key_text(table: Table, columns: Sequence[str], row: int) -> str:
    return ", ".join(str(table.fetch(table.column(column, "--id"))[row])[:80] for column in columns)


def id_codes(tables: Sequence[Table], columns: Sequence[str]) -> dict[Table, Array]:
    """For each table, a code for each row's values in all the columns."""
    first, *others = (identities([table.fetch(table.column(c, "--id")) for table in tables]) for c in columns)
    for codes in others:
        width = 1 + max(int(own.max()) for own in codes)
        first = identities([pl.Series(key * width + own) for key, own in zip(first, codes, strict=True)])
    return dict(zip(tables, first, strict=True))


def _refuse_repeats(part: Part, keys: Array, columns: Sequence[str]) -> None:
    is_first = pl.Series(keys).is_first_distinct().to_numpy()
    if not is_first.all():
        table, row = part.table, part.row(int(is_first.argmin()))
        column = ", ".join(table.column(column, "--id") for column in columns)
        raise InputError("input.repeated_id", **table.place(row), column=column, value=key_text(table, columns, row))
