"""`--export`: each chart as SVG, and each table and exact curve as CSV, with every digit."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from evalreport.documents.compose import Composition
from evalreport.documents.tables import Column, Table, table
from evalreport.findings.statement import Statement
from evalreport.language.speaker import Speaker
from evalreport.measures.estimate import Estimate
from evalreport.results.run import Results

_CURVE = ("threshold", "tp", "fp", "fpr", "recall", "precision")
_ROWS_AT_A_TIME = 100_000


def export(results: Results, composition: Composition) -> Iterator[tuple[str, bytes]]:
    """File names and their contents."""
    for request, drawing in composition.charts:
        yield f"{request.name}.svg", drawing.svg.encode()
    # Pages leave out rows of long tables; the complete ones take their names.
    for source in {source.name: source for source in (*composition.tables, *_complete_tables(results))}.values():
        yield f"{source.name}.csv", _table(source, results.speaker())
    for number, model in enumerate(results.figures.models, 1):
        curve = results.curve(model.name)
        slug = re.sub(r"\W+", "-", model.name).strip("-")[:40]
        yield f"curve-{number}-{slug}.csv", to_csv(_CURVE, _rows([getattr(curve, name) for name in _CURVE]))


def to_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _complete_tables(results: Results) -> Iterator[Table]:
    models = results.figures.models
    names = ("threshold", "tp", "fp", "fn", "tn", *models[0].operating_point.metrics)
    columns = [Column("model", of="0"), *(Column(name, of=f"1.{name}") for name in names)]
    yield table("thresholds", [(model.name, point) for model in models for point in model.thresholds], columns)
    yield table("operating_points", [(model.name, model.operating_point) for model in models], columns)
    if pairs := results.figures.comparisons:
        yield table("comparisons", pairs, [Column(name) for name in vars(pairs[0])])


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


def _rows(arrays: Sequence[Any]) -> Iterator[tuple[float, ...]]:
    for start in range(0, len(arrays[0]), _ROWS_AT_A_TIME):
        yield from zip(*(array[start : start + _ROWS_AT_A_TIME].tolist() for array in arrays), strict=True)


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return "" if math.isnan(value) else int(value) if value.is_integer() and abs(value) < 1e15 else value
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value  # or a spreadsheet would run it as a formula
    return value
