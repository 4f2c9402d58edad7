"""A file's first rows, to show before anything is known of its columns."""

from dataclasses import dataclass
from pathlib import Path

from evalreport.inputs.cells import as_texts
from evalreport.inputs.formats.files import file_table
from evalreport.settings import Settings

_ROWS, _LONGEST = 5, 80


@dataclass(frozen=True)
class Glimpse:
    height: int
    columns: dict[str, list[str]]


def glimpse(path: Path, settings: Settings) -> Glimpse:
    table = file_table(str(path), "predictions", settings)
    cells = {column.name: as_texts(column).to_list() for column in table.head.head(_ROWS)}
    return Glimpse(table.height, {name: [(cell or "")[:_LONGEST] for cell in cells[name]] for name in cells})
