"""JSON and JSON Lines. The standard parser keeps every digit of an id, and takes the `NaN` that Python writes."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.formats.frames import columns_table
from evalreport.inputs.formats.source import Source
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_CLASSES

_MOST_RARE_KEYS = 50


def json_table(source: Source, encoding: str | None) -> Table:
    with source.text(encoding) as stream:
        text = stream.read()
    try:
        documents, lines = _documents(text, source.name)
        table = columns_table(source.name, _columns(documents if lines else documents[0], source.name))
    except RecursionError:
        raise InputError("input.not_records", file=source.name) from None
    return replace(table, line=lines.__getitem__) if lines else table


def _documents(text: str, file: str) -> tuple[list[Any], list[int]]:
    """The one document, or those of JSON Lines with the line of each."""
    documents, lines, line = [], [], 0
    try:
        try:
            return [json.loads(text)], []
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
        for line, record in enumerate(text.split("\n")):
            if record.strip():
                documents.append(json.loads(record))
                lines.append(line + 1)
    except json.JSONDecodeError as error:
        raise InputError("input.not_json", file=file, line=line + error.lineno, position=error.colno) from None
    return documents, lines


def _columns(document: Any, file: str) -> list[tuple[str, Any]]:
    """From records, alone or under one key; from a list for each column; or from what pandas writes."""
    match document:
        case [*rows] if all(isinstance(row, dict) for row in rows):
            return list(_of_records(rows))
        case {"columns": [*headers], "data": [*rows]} if all(
            isinstance(r, list) and len(r) == len(headers) for r in rows
        ):
            return [(str(header), [row[at] for row in rows]) for at, header in enumerate(headers)]
        case dict():
            values = document.values()
            nested = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
            if len(nested) == 1:
                return _columns(nested[0], file)
            if lists := {header: value for header, value in document.items() if isinstance(value, list)}:
                # Beside them may be a run's settings and metrics, or the names of the classes.
                height = max(map(len, [cells for key, cells in lists.items() if _is_usual("", key)] or lists.values()))
                return [(key, cells) for key, cells in lists.items() if len(cells) == height or _is_usual("", key)]
            if all(isinstance(value, dict) for value in values):
                index = dict.fromkeys(key for value in values for key in value)
                return [(header, [value.get(key) for key in index]) for header, value in document.items()]
    raise InputError("input.not_records", file=file)


def _of_records(rows: Sequence[Mapping[str, Any]], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """An object inside a record, such as a probability for each class, gives a column for each of its keys."""
    uses = Counter(key for row in rows for key in row)
    # Keys that vary from row to row, as in a bag of words, are data and not columns.
    has_few = len(uses) <= (MAX_CLASSES if names.is_output(prefix) else _MOST_RARE_KEYS)
    for key in (key for key, count in uses.items() if has_few or 10 * count >= len(rows) or _is_usual(prefix, key)):
        cells = [row.get(key) for row in rows]
        if any(cells) and all(cell is None or isinstance(cell, dict) for cell in cells):
            yield from _of_records([cell or {} for cell in cells], f"{prefix}{key}.")
        else:
            yield prefix + key, cells


def _is_usual(prefix: str, key: str) -> bool:
    return not prefix and (names.is_truth(key) or names.is_output(key))
