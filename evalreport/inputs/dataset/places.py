"""Where each case stands in the user's file, for the one table that names cases."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from evalreport.inputs.cells import as_texts, is_opaque
from evalreport.inputs.dataset.matching import Part
from evalreport.predictions import Array, Flags
from evalreport.settings import Settings


@dataclass(frozen=True, eq=False)
class Places:
    """It keeps no more of the table than its ids."""

    kept: Flags | slice
    rows: Array | None
    line: Callable[[int], int] | None
    ids: Mapping[str, pl.Series]

    def __call__(self, cases: Array) -> dict[str, list[object]]:
        cases = cases if isinstance(self.kept, slice) else np.flatnonzero(self.kept)[cases]
        rows: list[int] = (cases if self.rows is None else self.rows[cases]).tolist()
        found: dict[str, list[object]] = {
            "line" if self.line else "row": [self.line(row) if self.line else row + 1 for row in rows]
        }
        for column, cells in self.ids.items():
            own = cells.gather(rows)
            found[column + "_" * (column in found)] = (own if own.dtype.is_integer() else as_texts(own)).to_list()
        return found


def places(part: Part, kept: Flags | slice, alike: Sequence[str], settings: Settings) -> Places:
    """A column that only looks like an id is kept where features are, since only then is memory not spared."""
    table = part.table
    named = (*settings.id, *filter(None, [settings.sample]))
    columns = [table.column(name, "--id") for name in named] or (alike[:3] if settings.feature else [])
    ids = {column: table.fetch(column) for column in columns if not is_opaque(table.head[column])}
    return Places(kept, part.rows, table.line, ids)
