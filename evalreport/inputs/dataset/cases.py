"""What the matched parts say of each case. Where several say it, they must agree."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.dataset.matching import Part, key_text
from evalreport.inputs.levels import Levels
from evalreport.inputs.table import Table
from evalreport.predictions import Array, Flags


@dataclass(frozen=True, eq=False)
class Cases:
    parts: Sequence[Part]
    id_columns: Sequence[str] = ()

    def holders(self, name: str, flag: str) -> dict[Table, str]:
        """The tables that have a column, with its header in each."""
        tables = [part.table for part in self.parts if part.table.find(name) is not None] or [self.parts[0].table]
        return {table: table.column(name, flag) for table in tables}

    def levels(self, holders: Mapping[Table, str], read: Callable[[Table, str], Levels]) -> Levels:
        each = {table: read(table, column) for table, column in holders.items()}
        shown = {key: text for levels in reversed(each.values()) for key, text in levels.shown.items()}
        codes = {table: levels.recoded([*shown]) for table, levels in each.items()}
        return Levels(shown, self._agreed(holders, codes, -1))

    def numbers(self, holders: Mapping[Table, str], read: Callable[[Table, str], Array]) -> Array:
        return self._agreed(holders, {table: read(table, column) for table, column in holders.items()}, np.nan)

    def _agreed(self, holders: Mapping[Table, str], values: Mapping[Table, Array], absent: float) -> Array:
        def is_known(array: Array) -> Flags:
            return array >= 0  # neither -1 nor NaN is

        first, *others = (part for part in self.parts if part.table in holders)
        agreed = first.take(values[first.table], absent)
        for part in others:
            own = part.take(values[part.table], absent)
            differs = is_known(agreed) & is_known(own) & (agreed != own)
            if differs.any():
                raise self._disagreement(part, first, holders[part.table], part.row(int(differs.argmax())))
            agreed = np.where(is_known(agreed), agreed, own)
        return agreed

    def _disagreement(self, part: Part, first: Part, column: str, row: int) -> InputError:
        place = part.table.place(row)
        if not self.id_columns:
            return InputError("input.different_cases", **place, column=column, first=first.name)
        case = key_text(part.table, self.id_columns, row)
        return InputError("input.disagreement", **place, column=column, id=case)
