"""`--export`: each chart as SVG, and each table and exact curve as CSV, with every digit."""

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from evalreport.documents.compose import Composition
from evalreport.documents.full_tables import full_tables, sheets
from evalreport.documents.tables import Table
from evalreport.findings.statement import Statement
from evalreport.language.speaker import Speaker
from evalreport.measures.estimate import Estimate
from evalreport.results.run import Results


def export(results: Results, composition: Composition) -> Iterator[tuple[str, bytes]]:
    """File names and their contents."""
    for request, drawing in composition.charts:
        yield f"{request.name}.svg", drawing.svg.encode()
    for source in {source.name: source for source in (*composition.tables, *full_tables(results))}.values():
        yield f"{source.name}.csv", _table(source, results.speaker())
    for name, header, rows in sheets(results):
        yield f"{name}.csv", to_csv(header, rows)


def to_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _table(source: Table, speaker: Speaker) -> bytes:
    """An estimate takes three columns: its value, `_low` and `_high`."""
    header: list[str] = []
    columns: list[list[Any]] = []
    for index, column in enumerate(source.columns):
        values: list[Any] = [
            speaker.say(row[index]) if isinstance(row[index], Statement) else row[index] for row in source.values
        ]
        if any(isinstance(value, Estimate) for value in values):
            header += [column.name, f"{column.name}_low", f"{column.name}_high"]
            estimates = [value if isinstance(value, Estimate) else Estimate(value) for value in values]
            columns += [[getattr(estimate, end) for estimate in estimates] for end in ("value", "low", "high")]
        else:
            header.append(column.name)
            columns.append(values)
    return to_csv(header, zip(*columns, strict=True))


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if math.isnan(value) else int(value) if value.is_integer() and abs(value) < 1e15 else value
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value  # or a spreadsheet would run it as a formula
    return value
