"""`--overhead`: the price or the time of each answer."""

from collections.abc import Sequence

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.dataset.entries import Entry
from evalreport.inputs.dataset.matching import Part
from evalreport.predictions import Flags, Floats
from evalreport.settings import Settings


def read_overheads(
    entries: Sequence[Entry], parts: Sequence[Part], reported: Flags, settings: Settings
) -> list[dict[str, Floats]]:
    """For each model, by column; NaN where an answer has none."""
    if settings.overhead and len({entry.part for entry in entries}) < len(entries):
        raise InputError("input.shared_overhead", column=settings.overhead[0])
    return [
        {name: _amounts(entry.name, parts[entry.part], name, reported) for name in settings.overhead}
        for entry in entries
    ]


def _amounts(model: str, part: Part, name: str, reported: Flags) -> Floats:
    column = part.table.column(name, "--overhead")
    values = part.table.numbers(column).astype(np.float64)
    part.table.refuse("input.negative_overhead", column, values < 0)
    values = part.take(values, np.nan)
    if np.isnan(values[reported]).all():
        raise InputError("input.no_overhead", column=column, name=model)
    return values
