"""What must be settled before a workbook reaches its reader: its size, and error values that the reader rejects."""

import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from evalreport.errors import InputError
from evalreport.inputs.formats.source import Source

MAX_UNPACKED = 10**9  # bytes
_CELL_SIZE = 32  # bytes that the reader takes for each cell of a sheet's extent, filled or not
_FILLED_CELL = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,9})["'][^>/]*>""")
# `#SPILL!`, `#CALC!` and the other errors that came after the first seven.
_NEW_ERROR = re.compile(rb'( t=)"e"(?=[^>/]*>(?:<f[^>]*/>|<f[^<]*</f>)?<v>#(?!N/A|DIV/0|NAME|NULL|NUM|REF|VALUE))')


def checked(source: Source) -> bytes:
    """The workbook, with newer error values as text: they then matter only in a column that is needed."""
    whole = source.whole
    content = whole.read_bytes() if isinstance(whole, Path) else whole
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise InputError("input.huge_workbook", file=source.name)
        if archive.testzip():  # this also catches a member that is larger than it claims
            raise zipfile.BadZipFile("CRC")
        sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/") and name.endswith(".xml")]
        faulty = [name for name in sheets if _survey(archive, name, source.name)]
        if not faulty:
            return content
        with zipfile.ZipFile(mended := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                member = archive.read(name)
                copy.writestr(name, _NEW_ERROR.sub(rb'\1"str"', member) if name in faulty else member)
        return mended.getvalue()


def _survey(archive: zipfile.ZipFile, sheet: str, file: str) -> bool:
    """Refuse a sheet whose filled cells span too much, whatever extent it states. Returns whether it has new errors."""
    width, height, has_new_errors = 0, 0, False
    for piece in _pieces(archive, sheet):
        if cells := _FILLED_CELL.findall(piece):
            columns, rows = map(set, zip(*cells, strict=True))
            width, height = max(width, *map(_column_number, columns)), max(height, *map(int, rows))
        if width * height * _CELL_SIZE > MAX_UNPACKED:
            raise InputError("input.huge_workbook", file=file)
        has_new_errors = has_new_errors or bool(_NEW_ERROR.search(piece))
    return has_new_errors


def _pieces(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """They overlap, so that every cell is whole in one of them."""
    with archive.open(name) as stream:
        piece = b""
        while more := stream.read(2**22):
            yield (piece := piece[-(2**14) :] + more)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * int(26**place) for place, letter in enumerate(reversed(letters)))
