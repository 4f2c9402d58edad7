"""Tables. A template names the rows and columns; this module reads the values and writes them out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from evalreport.documents.column_widths import ems, percentages
from evalreport.findings.claim import Figure
from evalreport.language.numbers import DASH
from evalreport.language.translator import Translator
from evalreport.measures.metrics import METRICS
from evalreport.measures.statistics.estimate import Estimate

_MARKS = "abcdefghijklmnop"
_ALIGNMENTS = {"model": "model", "text": "text", "label": "text", "aside": "text aside"}
_WIDEST = 118  # characters that fit across the page
_LONGEST_WORD = 16  # in a heading; a longer one is a name of the user's


@dataclass(frozen=True)
class Column:
    """`style` is `model`, `text`, `aside`, `fine`, `rate`, `score`, or a format of `Translator.write`.

    Left empty, the metric or the values decide.
    """

    name: str  # in an export; its heading is `column.NAME` unless there is a `label`
    style: str = ""
    of: str = ""  # the dotted path to the value within a row, if that is not the name
    label: str | None = None
    times: int = 1  # to show money for so many cases
    metric: str = ""  # whose digits it takes, if that is not the name
    is_difference: bool = False
    is_optional: bool = False  # it is left out where it would crowd the table

    def read(self, row: Any) -> Any:
        for step in (self.of or self.name).split("."):
            row = row[int(step)] if step.isdigit() else row[step] if isinstance(row, Mapping) else getattr(row, step)
        return row


@dataclass(frozen=True)
class Cell:
    text: str
    interval: str = ""
    mark: str = ""  # of a footnote
    indent: float = 0  # in ems, which lines its decimals up with the column's

    @property
    def in_one_line(self) -> str:
        return self.text + "".join(f" ({aside})" for aside in (self.interval, self.mark) if aside)


@dataclass(frozen=True)
class Table:
    """The values of a table, before they are written out."""

    name: str
    columns: tuple[Column, ...]
    values: tuple[tuple[Any, ...], ...]


@dataclass(frozen=True)
class PrintedTable:
    headings: tuple[str, ...]
    styles: tuple[str, ...]  # `model`, `text`, `number`, or `estimate` for numbers with intervals
    rows: tuple[tuple[Cell, ...], ...]
    footnotes: Mapping[str, str]  # mark to sentence
    is_crowded: bool  # intervals must go under their values

    @property
    def widths(self) -> tuple[float, ...]:
        return percentages(self)

    @property
    def long_headings(self) -> set[str]:
        """Those that must break within a word, or they would push columns off the page."""
        return {heading for heading in self.headings if any(len(word) > _LONGEST_WORD for word in heading.split())}


@dataclass(frozen=True)
class PrintedCells:
    """Figures that a template places by name."""

    cells: Mapping[str, Cell]
    footnotes: Mapping[str, str]


def printed_cells(figures: Mapping[str, Any], translator: Translator) -> PrintedCells:
    marks: dict[str, str] = {}
    cells = _cells([Figure(*named) for named in figures.items()], Column(""), translator, marks)
    return PrintedCells(dict(zip(figures, cells, strict=True)), _footnotes(marks, translator))


def table(name: str, rows: Iterable[Any], columns: Sequence[Column]) -> Table:
    def value(column: Column, row: Any) -> Any:
        return column.read(row) if column.times == 1 else column.read(row).in_money(column.times)

    values = [[value(column, row) for column in columns] for row in rows]
    kept = [at for at in range(len(columns)) if not values or any(_is_known(row[at]) for row in values)]
    return Table(name, tuple(columns[at] for at in kept), tuple(tuple(row[at] for at in kept) for row in values))


def _is_known(value: Any) -> bool:
    return (value.value if isinstance(value, Estimate) else value) is not None


def printed(source: Table, translator: Translator) -> PrintedTable:
    marks: dict[str, str] = {}
    by_column = [
        _aligned(_cells([row[index] for row in source.values], column, translator, marks), translator)
        for index, column in enumerate(source.columns)
    ]
    width = sum(
        3 + min(24, max((len(cell.text) + 0.9 * len(cell.interval) for cell in cells), default=0))
        for cells in by_column
    )
    kept = [at for at, column in enumerate(source.columns) if not column.is_optional]
    if width > _WIDEST and len(kept) < len(source.columns):
        values = tuple(tuple(row[at] for at in kept) for row in source.values)
        return printed(Table(source.name, tuple(source.columns[at] for at in kept), values), translator)
    return PrintedTable(
        tuple(translator.translate(f"column.{c.name}") if c.label is None else c.label for c in source.columns),
        tuple(
            _ALIGNMENTS.get(column.style, "estimate" if any(cell.interval for cell in cells) else "number")
            for column, cells in zip(source.columns, by_column, strict=True)
        ),
        tuple(zip(*by_column, strict=True)),
        _footnotes(marks, translator),
        width > _WIDEST,
    )


def _aligned(cells: list[Cell], translator: Translator) -> list[Cell]:
    """Estimates are set from the left, under their heading."""
    if not any(cell.interval for cell in cells):
        return cells
    widths = [ems(cell.text.partition(translator.numbers.decimal_mark)[0]) for cell in cells]
    return [replace(cell, indent=max(widths) - width) for cell, width in zip(cells, widths, strict=True)]


def _rate(rate: Estimate, translator: Translator) -> Cell:
    """As a percentage, to the hundredth."""
    return Cell(translator.numbers.percent(rate.value, 2), translator.interval(rate.times(100), 2))


def _footnotes(marks: Mapping[str, str], translator: Translator) -> dict[str, str]:
    return {mark: translator.translate(f"reason.{reason}") for reason, mark in marks.items()}


def _cells(values: Sequence[Any], column: Column, translator: Translator, marks: dict[str, str]) -> list[Cell]:
    numbers, style = translator.numbers, column.style or _style(column.name)
    if style == "score":
        return [Cell(text) for text in numbers.scores(values)]
    if style == "rate":
        return [_rate(value if isinstance(value, Estimate) else Estimate(value), translator) for value in values]
    if style == "percent" and any(isinstance(value, float) and 0 < value < 0.095 for value in values):
        style = "percent1"

    def estimated(figure: Figure, style: str) -> Cell:
        value = figure.estimate
        mark = marks.setdefault(value.reason, _MARKS[len(marks)]) if value.reason else ""
        if style in ("money", "percent"):
            ends = {end: translator.write(getattr(value, end), style) for end in ("value", "low", "high")}
            key = "format.signed_interval" if style == "money" else "format.interval"
            return Cell(ends["value"], "" if value.low is None else translator.translate(key, **ends), mark)
        digits = translator.digits(value, figure.metric, fine=style == "fine", is_difference=figure.is_difference)
        return Cell(numbers.fixed(value.value, digits), translator.interval(value, digits), mark)

    def cell(value: Any) -> Cell:
        if isinstance(value, Figure):
            return estimated(value, _style(value.metric))
        if isinstance(value, Estimate):
            return estimated(Figure(column.metric or column.name, value, None, column.is_difference), style)
        if value is None:
            return Cell(DASH)
        if isinstance(value, float) and style in ("", "fine"):
            return Cell(numbers.figure(value, 3 if style else 2))
        return Cell(translator.write(value, "" if style in ("model", "text", "aside") else style))

    return list(map(cell, values))


def _style(name: str) -> str:
    return METRICS[name].style if name in METRICS else ""
