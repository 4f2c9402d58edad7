"""`--export`: each chart as SVG, PNG and PDF, and each table and exact curve as CSV, with every digit."""

import csv
import io
import math
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from evalreport.documents.ledger import LEDGER, Ledger
from evalreport.documents.saving import Change
from evalreport.documents.tables import Table
from evalreport.documents.templating.compose import Composition
from evalreport.documents.writers.png import png
from evalreport.errors import InputError
from evalreport.findings.claim import Figure, Words
from evalreport.results.run import Results
from evalreport.results.tables import Sheet, full_tables, sheet


def export_to(
    folder: Path, results: Results, composition: Composition, documents: Collection[Path] = ()
) -> Iterator[Change]:
    """Earlier exports under other names stay, since several documents may share a folder."""
    ledger = Ledger(folder / LEDGER)
    yield from ledger.entered(placed(export(results, composition), folder, documents), "export")
    yield ledger.closed()


def placed(
    files: Iterable[tuple[str, bytes]], folder: Path, documents: Collection[Path]
) -> Iterator[tuple[Path, bytes]]:
    """A chart's PDF must not take the place of a document of the same run."""
    taken = set(map(os.path.realpath, documents))
    for name, content in files:
        if os.path.realpath(folder / name) in taken:
            raise InputError("output_is_a_chart", file=str(folder / name))
        yield folder / name, content


def export(results: Results, composition: Composition) -> Iterator[tuple[str, bytes]]:
    """File names and their contents."""
    for request, drawing in composition.charts:
        yield f"{request.name}.svg", drawing.svg.encode()
        plot = composition.plotter.plot(request, request.width)
        yield f"{request.name}.png", png(plot, results.translator())
        yield f"{request.name}.pdf", plot.pdf()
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
