"""Tables. A template names the rows and columns; this module reads the values and writes them out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from evalreport.findings.claim import Figure
from evalreport.language.numbers import DASH, supported_digits
from evalreport.language.translator import Translator
from evalreport.measures.metrics import METRICS
from evalreport.measures.statistics.estimate import Estimate

_MARKS = "abcdefghijklmnop"
_ALIGNMENTS = {"model": "model", "text": "text", "label": "text"}
_WIDEST = 118  # characters that fit across the page


@dataclass(frozen=True)
class Column:
    """`style` is `model`, `text`, `fine`, `rate`, `score`, or a format of `Translator.write`.

    Left empty, the metric or the values decide.
    """

    name: str  # in an export; its heading is `column.NAME` unless there is a `label`
    style: str = ""
    of: str = ""  # the dotted path to the value within a row, if that is not the name
    label: str | None = None
    times: int = 1  # to show money for so many cases

    def read(self, row: Any) -> Any:
        for step in (self.of or self.name).split("."):
            row = row[int(step)] if step.isdigit() else row[step] if isinstance(row, Mapping) else getattr(row, step)
        return row


@dataclass(frozen=True)
class Cell:
    text: str
    interval: str = ""
    mark: str = ""  # of a footnote
    room: float = 0  # in ems, for the interval, where those of a column differ in length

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
    styles: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    footnotes: Mapping[str, str]  # mark to sentence
    is_crowded: bool  # intervals must go under their values


@dataclass(frozen=True)
class PrintedCells:
    """Figures that a template places by name."""

    cells: Mapping[str, Cell]
    footnotes: Mapping[str, str]


def printed_cells(figures: Mapping[str, Any], translator: Translator) -> PrintedCells:
    marks: dict[str, str] = {}
    cells = _cells([Figure(*named) for named in figures.items()], "", translator, marks)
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
        _cells([row[index] for row in source.values], column.style or _style(column.name), translator, marks)
        for index, column in enumerate(source.columns)
    ]
    width = sum(
        3 + min(24, max((len(cell.text) + 0.9 * len(cell.interval) for cell in cells), default=0))
        for cells in by_column
    )
    return PrintedTable(
        tuple(translator.translate(f"column.{c.name}") if c.label is None else c.label for c in source.columns),
        tuple(_ALIGNMENTS.get(column.style, "number") for column in source.columns),
        tuple(zip(*by_column, strict=True)),
        _footnotes(marks, translator),
        width > _WIDEST,
    )


def _style(name: str) -> str:
    return METRICS[name].style if name in METRICS else ""


def _rates(rates: Sequence[Estimate], translator: Translator) -> list[Cell]:
    """As percentages, to the hundredth."""
    texts = [(translator.numbers.percent(rate.value, 2), translator.interval(rate.times(100), 2)) for rate in rates]
    room = round(0.47 * max((len(interval) for _, interval in texts), default=0), 1)
    return [Cell(text, interval, room=room) for text, interval in texts]


def _footnotes(marks: Mapping[str, str], translator: Translator) -> dict[str, str]:
    return {mark: translator.translate(f"reason.{reason}") for reason, mark in marks.items()}


def _cells(values: Sequence[Any], style: str, translator: Translator, marks: dict[str, str]) -> list[Cell]:
    """Each estimate has the digits that its own interval supports, and so reads the same wherever it recurs."""
    numbers = translator.numbers
    if style == "threshold":
        return [Cell(translator.write(value, style)) for value in values]
    if style == "score":
        return [Cell(text) for text in numbers.scores(values)]

    if style == "rate":
        return _rates([value if isinstance(value, Estimate) else Estimate(value) for value in values], translator)

    def cell(value: Any, style: str) -> Cell:
        if isinstance(value, Figure):
            return cell(value.estimate, _style(value.metric))
        if isinstance(value, Estimate):
            mark = marks.setdefault(value.reason, _MARKS[len(marks)]) if value.reason else ""
            if style in ("money", "percent"):
                ends = {end: translator.write(getattr(value, end), style) for end in ("value", "low", "high")}
                key = "format.signed_interval" if style == "money" else "format.interval"
                return Cell(ends["value"], "" if value.low is None else translator.translate(key, **ends), mark)
            digits = supported_digits(value, fine=style == "fine")
            return Cell(numbers.figure(value.value, digits), translator.interval(value, digits), mark)
        if value is None:
            return Cell(DASH)
        if isinstance(value, float) and style in ("", "fine"):
            return Cell(numbers.figure(value, 3 if style else 2))
        return Cell(translator.write(value, "" if style in ("model", "text") else style))

    cells = [cell(value, style) for value in values]
    if len({len(cell.interval) for cell in cells}) == 1:
        return cells
    room = round(0.47 * max(len(cell.interval) for cell in cells), 1)
    return [replace(cell, room=room) for cell in cells]
