"""The models of a report: where each one's output is, and what it is called."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.columns.outputs import Output
from evalreport.inputs.dataset.factors import read_levels
from evalreport.inputs.dataset.matching import Part
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_MODELS
from evalreport.settings import Settings

UNNAMED = "model"


@dataclass(frozen=True, eq=False)
class Entry:
    name: str
    part: int  # its position among the parts
    output: Output


def parts_of(tables: Sequence[Table], model_column: str | None) -> list[Part]:
    """In long format, a part for each model, in the order in which they first appear."""
    if model_column is None:
        return [Part(table) for table in tables]
    parts = []
    for table in tables:
        column = table.column(model_column, "--model-column")
        levels = read_levels(table, column)
        table.refuse("input.no_model_name", column, levels.codes < 0)
        _refuse_too_many(len(levels.shown))
        rows = {name: np.flatnonzero(levels.codes == code) for code, name in enumerate(levels.shown.values())}
        parts += [Part(table, name, rows[name]) for name in sorted(rows, key=lambda name: rows[name][0])]
    return parts


def find_entries(parts: Sequence[Part], outputs: Mapping[Table, Sequence[Output]], settings: Settings) -> list[Entry]:
    tables = list(dict.fromkeys(part.table for part in parts))
    files = dict(zip(tables, _file_names(tables), strict=True))
    entries = []
    for position, part in enumerate(parts):
        for output in outputs[part.table]:
            own = output.name or UNNAMED
            is_shared = sum(other.model == part.model for other in parts) > 1
            words = [files[part.table] if is_shared else None, part.model]
            words.append(own if len(outputs[part.table]) > 1 or not any(words) else None)
            entries.append(Entry(": ".join(filter(None, words)), position, output))
    _refuse_too_many(len(entries))
    return _renamed(entries, settings.name)


def lower_is_positive(entries: Sequence[Entry], settings: Settings) -> list[bool]:
    """A model answers to its name or, failing that, to its column."""
    chosen: set[Entry] = set()
    for wanted in settings.lower_is_positive_for:
        found = [entry for entry in entries if entry.name == wanted] or [
            entry for entry in entries if wanted.casefold() in map(str.casefold, (entry.name, *entry.output.columns))
        ]
        if not found:
            raise InputError("input.unknown_model", value=wanted, models=[entry.name for entry in entries])
        chosen.update(found)
    return [settings.lower_is_positive or entry in chosen for entry in entries]


def _file_names(tables: Sequence[Table]) -> list[str]:
    """Without suffixes. Files of one name, such as `rf/test.csv` and `gbm/test.csv`, take their folders' names."""
    paths = [Path(table.name.removesuffix(".gz")) for table in tables]
    paths = [path.parent if "*" in path.name else path for path in paths]
    stems = [path.stem for path in paths]
    mixed = [path.parent.name if stems.count(path.stem) > 1 else path.stem for path in paths]
    for found in (stems, [path.parent.name for path in paths], [path.name for path in paths], mixed):
        if len(set(found)) == len(found) and all(found):
            return found
    return stems


def _refuse_too_many(count: int) -> None:
    if count > MAX_MODELS:
        raise InputError("input.too_many_models", count=count, limit=MAX_MODELS)


def _renamed(entries: Sequence[Entry], given: Sequence[str]) -> list[Entry]:
    if given and len(given) != len(entries):
        raise InputError("input.wrong_name_count", given=len(given), models=[entry.name for entry in entries])
    names = list(given) or [entry.name for entry in entries]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InputError("input.repeated_name", name=repeated)
    return [replace(entry, name=name) for entry, name in zip(entries, names, strict=True)]
