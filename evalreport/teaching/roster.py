"""`--roster`: the students' names, one on each line, or in the columns of a table that its header names."""

import csv
import re
from collections import Counter

from evalreport.errors import InputError
from evalreport.inputs.formats.source import reading, source_of
from evalreport.settings.options import MAX_VARIANTS

_NAME_HEADER = re.compile(
    r"((student('?s)?|full|first|given|middle|last|family) ?)?names?|students?|surnames?|"
    r"(nombre|apellido)s?(( y |, | )(nombre|apellido)s?| completo| del (alumno|estudiante))?|alumn[oa]s?|estudiantes?"
)
_MOST_CHARACTERS = 1_000_000
_LONGEST_NAME = 100
_SEVERAL_COLUMNS = re.compile(r"[\t;@]|,.*,|,\S")


def read_roster(file: str, encoding: str | None = None) -> tuple[str, ...]:
    """In the file's order, which is that of the versions."""
    lines = [line for line in _read(file, encoding).splitlines() if line.strip(' \t,;"')]
    names = tuple(" ".join(name.split()) for name in _names(lines, file)) if lines else ()
    if not 1 <= len(names) <= MAX_VARIANTS:
        raise InputError("roster.size", file=file, count=len(names), limit=MAX_VARIANTS)
    for line, name in zip(lines[-len(names) :], names, strict=True):
        if not 0 < len(name) <= _LONGEST_NAME:
            raise InputError("roster.not_a_name", file=file, line=line[:_LONGEST_NAME], limit=_LONGEST_NAME)
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError("roster.repeated", file=file, name=name)
    return names


def _names(lines: list[str], file: str) -> list[str]:
    separator = next((mark for mark in "\t;" if mark in lines[0]), ",")
    header, *rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    columns = [at for at, title in enumerate(header) if _is_about_names(title)]
    if columns and len(header) > 1 and any(len(row) > 1 for row in rows):
        if ragged := next((line for line, row in zip(lines[1:], rows, strict=True) if any(row[len(header) :])), None):
            raise InputError("roster.ragged", file=file, line=ragged[:_LONGEST_NAME])
        return [" ".join(row[at] for at in columns if at < len(row)) for row in rows]
    # A single column, where a comma belongs to the name: García, Ana.
    names = [row[0] if len(row) == 1 else line for line, row in zip(lines, (header, *rows), strict=True)]
    if not columns and (line := next(filter(_SEVERAL_COLUMNS.search, names), None)):
        raise InputError("roster.no_header", file=file, line=line[:_LONGEST_NAME])
    return names[1:] if columns else names


def _is_about_names(title: str) -> bool:
    return bool(_NAME_HEADER.fullmatch(re.sub(r"\(s\)|/a$", "", title.strip().casefold()).replace("_", " ")))


def _read(file: str, encoding: str | None) -> str:
    with reading(file):
        source = source_of(file)
        with source.text(encoding) as stream:
            text = stream.read(_MOST_CHARACTERS + 1)
    if "\0" in text:
        raise source.not_text(encoding)
    if len(text) > _MOST_CHARACTERS or max(map(len, text.split("\n"))) > csv.field_size_limit():
        raise InputError("roster.unreadable", file=file)
    return text
