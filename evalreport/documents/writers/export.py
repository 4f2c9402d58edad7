"""`--export`: each chart as SVG and PNG, and each table and exact curve as CSV, with every digit."""

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from evalreport.documents.ledger import LEDGER, Ledger
from evalreport.documents.saving import Change
from evalreport.documents.tables import Table
from evalreport.documents.templating.compose import Composition
from evalreport.documents.writers.png import png
from evalreport.findings.claim import Figure, Words
from evalreport.results.run import Results
from evalreport.results.tables import Sheet, full_tables, sheet


def export_to(folder: Path, results: Results, composition: Composition) -> Iterator[Change]:
    """Earlier exports under other names stay, since several documents may share a folder."""
    ledger = Ledger(folder / LEDGER)
    yield from ledger.entered(((folder / name, content) for name, content in export(results, composition)), "export")
    yield ledger.closed()


def export(results: Results, composition: Composition) -> Iterator[tuple[str, bytes]]:
    """File names and their contents."""
    for request, drawing in composition.charts:
        yield f"{request.name}.svg", drawing.svg.encode()
        yield f"{request.name}.png", png(composition.plotter.plot(request, request.width), results.translator())
    for name, (header, rows) in exported_tables(results, composition).items():
        yield f"{name}.csv", to_csv(header, rows)


def exported_tables(results: Results, composition: Composition) -> dict[str, Sheet]:
    """Pages leave out rows of long tables, so a full one replaces the page's of the same name."""
    t = results.translator().translate

    def plain(value: object) -> object:
        return t(value) if isinstance(value, Words) else value.estimate if isinstance(value, Figure) else value

    def of_page(source: Table) -> Sheet:
        names = [column.name for column in source.columns]
        rows = ([plain(value) for value in row] for row in source.values)
        return sheet([dict(zip(names, row, strict=True)) for row in rows]) if source.values else Sheet(names, ())

    return {source.name: of_page(source) for source in composition.tables} | full_tables(results)


def to_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if math.isnan(value) else int(value) if value.is_integer() and abs(value) < 1e15 else value
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value  # or a spreadsheet would run it as a formula
    return value
