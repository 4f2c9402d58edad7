"""Where blocks go on a slide: in the largest type that fits, and on further slides where the smallest does not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import TypeVar

from evalreport.charts.drawing.svg import Plot
from evalreport.documents.templating.page import TEXT_WIDTH, ChartRequest
from evalreport.documents.writers.office.measuring import POINT, Ruler, placed
from evalreport.documents.writers.office.outline import (
    Block,
    Cell,
    Columns,
    Diagram,
    Paragraph,
    Picture,
    Table,
    has_role,
    in_one_line,
    leaves,
)
from evalreport.documents.writers.slides.fractions import formula_table, has_fraction, with_fractions_apart
from evalreport.documents.writers.slides.storyboard import sentences

T = TypeVar("T")
SMALLEST = 14.0  # points
CHART_SCALE = 1.76  # which brings a chart's labels, of 8 points on paper, to that size
INDENT = 8.0  # of an item or a caution
_SIZES = (22.0, 20.0, 18.0, 16.0, SMALLEST)
_SCALES = {"big": 3.0, "body": 0.92, "item": 0.92, "caption": 0.75, "note": 0.85, "code": 0.8}
_GAP, _GUTTER = 5.0, 10.0
_REDRAWN = (0.9, 0.8, 0.7, 1.05, 1.2, 1.4)  # widths to try for a chart that is too tall, as shares of its room
_LOW = 35.0  # the height, on paper, under which a wide chart is only a strip


@dataclass(frozen=True)
class Box:
    """In millimetres."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Prose:
    paragraphs: tuple[tuple[Paragraph, Ruler], ...]


@dataclass(frozen=True)
class Grid:
    table: Table
    ruler: Ruler
    widths: tuple[float, ...]
    heights: tuple[float, ...]


@dataclass(frozen=True)
class Chart:
    plot: Plot
    alt: str


@dataclass(frozen=True)
class Placed:
    content: Prose | Grid | Chart | Picture | Diagram
    box: Box
    is_cramped: bool = False  # too narrow for its words


def space_after(ruler: Ruler) -> float:
    """Points, after a paragraph."""
    return 0.0 if ruler.size > 2 * _SIZES[-1] else round(0.5 * ruler.size)


class Layout:
    def __init__(self, body: Box, plot: Callable[[ChartRequest, float], Plot], *, is_own_font: bool) -> None:
        self._body, self._plot, self._is_own_font = body, cache(plot), is_own_font

    def slides(self, choices: Sequence[Sequence[Block]]) -> list[list[Placed]]:
        """The first choice that takes the fewest."""
        for blocks in choices:
            if self._fits(blocks, SMALLEST):
                return [self._arranged(blocks, self._largest([blocks], _SIZES))]
        pages = min(map(self._pages, choices), key=len)
        prose, exhibits = ([page for page in pages if all(map(_is_prose, page)) == kind] for kind in (True, False))
        sizes = self._largest(prose, _SIZES), self._largest(exhibits, _SIZES[2:])
        return [self._arranged(page, sizes[page in exhibits]) for page in pages]

    def _largest(self, pages: Sequence[Sequence[Block]], sizes: Sequence[float]) -> float:
        return next((size for size in sizes if all(self._fits(page, size) for page in pages)), SMALLEST)

    def _arranged(self, blocks: Sequence[Block], size: float) -> list[Placed]:
        """A little above the middle of the room that is left, unless it is prose alone."""
        items = self._filled(blocks, size)
        spare = self._body.height - _height(items, self._body.top)
        return items if len(items) == 1 and isinstance(items[0].content, Prose) else _moved(items, max(0, spare) / 4)

    def _fits(self, blocks: Sequence[Block], size: float) -> bool:
        items = self._filled(blocks, size)
        return _height(items, self._body.top) <= self._body.height + 0.01 and not any(i.is_cramped for i in items)

    def _filled(self, blocks: Sequence[Block], size: float) -> list[Placed]:
        """In the smallest type, a chart gives up height. Its labels shrink only for its own caption."""
        items = self._stack(blocks, self._body, size)
        excess = _height(items, self._body.top) - self._body.height
        room = max((item.box.height for item in items if isinstance(item.content, Chart)), default=0) - excess
        if size > SMALLEST or excess <= 0 or room < self._body.height / 2:
            return items
        shorter = self._stack(blocks, replace(self._body, height=room), size)
        return shorter if len(_units(blocks)) == 1 or _chart_scale(shorter) >= 0.97 * _chart_scale(items) else items

    def _pages(self, blocks: Sequence[Block]) -> list[list[Block]]:
        pages: list[list[Block]] = [[]]
        for part in (part for unit in _units(blocks) for part in self._parts(unit)):
            if pages[-1] and not self._fits([*pages[-1], *part], SMALLEST):
                pages.append([])
            pages[-1] += part
        return pages

    def _parts(self, unit: list[Block]) -> list[list[Block]]:
        """What is too large for a slide, in parts that are not. Each part of a table has its label and its caption."""
        if self._fits(unit, SMALLEST):
            return [unit]
        items = self._stack(unit, self._body, SMALLEST)
        at = next((at for at, block in enumerate(unit) if isinstance(block, Table)), 0)
        words = sum(item.box.height for item in items if isinstance(item.content, Prose))
        halves = _halves(unit[at], across=any(item.is_cramped for item in items))
        if len(unit) == 1 and isinstance(unit[0], Columns):
            parts = _units(halves)
        elif len(unit) == 1 or (halves and isinstance(unit[at], Table) and words < self._body.height / 2):
            parts = [[*unit[:at], half, *unit[at + 1 :]] for half in halves]
        else:
            parts = [[block] for block in unit]
        return [smaller for part in parts for smaller in self._parts(part)] or [unit]

    def _stack(self, blocks: Sequence[Block], box: Box, size: float) -> list[Placed]:
        items: list[Placed] = []
        for is_prose, run in groupby(blocks, lambda block: _is_prose(block) and (has_role(block, "caution"), True)):
            stretch = list(run)
            for part in [stretch] if is_prose else [[block] for block in stretch]:
                top = box.top + _height(items, box.top) + _GAP * (size / 16) ** 1.5 * bool(items)
                items += self._place(part, replace(box, top=top), size)
        return items

    def _place(self, blocks: Sequence[Block], box: Box, size: float) -> list[Placed]:
        block = blocks[0]
        if _is_prose(block):
            return [self._prose([block for block in blocks if isinstance(block, Paragraph)], box, size)]
        match block:
            case Paragraph():
                return [self._grid(formula_table(block), box, round(1.15 * size) if size > SMALLEST else size)]
            case Table():
                return [self._grid(with_fractions_apart(block), box, size)]
            case Columns():
                return self._columns(block, box, size)
            case ChartRequest():
                return [self._chart(block, box, size)]
            case Picture() | Diagram():
                scale = min(CHART_SCALE, box.width / block.width, box.height / block.height)
                return [Placed(block, replace(box, width=scale * block.width, height=scale * block.height))]
        return []

    def _ruler(self, size: float) -> Ruler:
        return Ruler(size, self._is_own_font, (SMALLEST, 1.3 * size), padding=4.2)

    def _prose(self, paragraphs: Sequence[Paragraph], box: Box, size: float) -> Placed:
        sized, height, is_cramped = [], 0.0, False
        for paragraph in paragraphs:
            ruler = self._ruler(max(SMALLEST, round(size * _SCALES.get(paragraph.role, 1))))
            text = in_one_line(paragraph.text)
            room = box.width - INDENT * (
                paragraph.depth + 1 if paragraph.role == "item" else 2 * has_role(paragraph, "caution")
            )
            bold = tuple(replace(run, bold=True) for run in text) if paragraph.role in ("big", "label", "h4") else text
            height += ruler.height(bold, room) + space_after(ruler) * POINT
            is_cramped |= paragraph.role == "big" and ruler.width(bold) * 1.05 > room
            sized.append((replace(paragraph, text=text), ruler))
        height += INDENT * 1.5 * has_role(paragraphs[0], "caution") - space_after(sized[-1][1]) * POINT
        return Placed(Prose(tuple(sized)), replace(box, height=height), is_cramped)

    def _grid(self, table: Table, box: Box, size: float) -> Placed:
        ruler = self._ruler(size)
        table = ruler.fitted(table, box.width)
        full = sum(ruler.full_widths(table))
        is_sum = any(has_fraction(cell.text) for row in table.rows for cell in row)
        widths = ruler.column_widths(table, min(box.width, full + 2 * table.columns if is_sum else 1.8 * full))
        padding = (0.6 if size > SMALLEST else 0.42) * size * POINT

        def height(row: tuple[Cell, ...]) -> float:
            rooms = (
                (cell, sum(widths[at : at + cell.span]) - ruler.padding_of(cell) + 0.01) for at, cell in placed(row)
            )
            stacked = 0.13 * size * any(has_fraction(cell.text) for cell in row)
            return max(ruler.height(cell.text, max(room, 1)) for cell, room in rooms) + padding + stacked

        heights = tuple(map(height, table.rows))
        is_cramped = sum(ruler.least_widths(table, breaks_long_words=size == SMALLEST)) > box.width + 0.01
        return Placed(
            Grid(table, ruler, tuple(widths), heights), replace(box, width=sum(widths), height=sum(heights)), is_cramped
        )

    def _chart(self, request: ChartRequest, box: Box, size: float = SMALLEST) -> Placed:
        """Drawn at another width where that makes it short enough, and shrunk where none does."""

        def label_scale(plot: Plot) -> float:
            return round(min(box.width / plot.width, box.height / plot.height, CHART_SCALE), 2)

        width = min(box.width / CHART_SCALE, request.width)
        plot = self._plot(request, round(width, 1))
        if plot.height < _LOW and size == _SIZES[0] and request.width > TEXT_WIDTH / 1.5:  # it can afford larger type
            plot = self._plot(request, round(0.75 * plot.width, 1))
            return Placed(Chart(plot, request.alt), replace(box, height=plot.height * box.width / plot.width))
        for share in _REDRAWN:
            if label_scale(plot) < CHART_SCALE:
                plot = max(plot, self._plot(request, round(min(share * width, request.width), 1)), key=label_scale)
        scale = min(box.width / plot.width, box.height / plot.height, CHART_SCALE * 1.1)
        scale = min(scale, CHART_SCALE) if request.width > TEXT_WIDTH / 1.5 else scale
        return Placed(Chart(plot, request.alt), replace(box, width=scale * plot.width, height=scale * plot.height))

    def _columns(self, row: Columns, box: Box, size: float) -> list[Placed]:
        """A chart takes the width that it needs, and the other columns share the rest."""
        count = len(row.columns)
        even = (box.width - _GUTTER * (count - 1)) / count
        charts = {
            place: self._chart(column[0], replace(box, width=even)).box.width
            for place, column in enumerate(row.columns)
            if len(column) == 1 and isinstance(column[0], ChartRequest)
        }
        wishes = {
            place: self._wish(column, even, size) for place, column in enumerate(row.columns) if place not in charts
        }
        spare = even * count - sum(charts.values())
        stacks, left = [], box.left
        for place, column in enumerate(row.columns):
            width = (
                spare * wishes[place] / sum(wishes.values()) if place in wishes else charts[place] if wishes else even
            )
            stacks.append(self._stack(column, replace(box, left=left, width=even if place in charts else width), size))
            left += width + _GUTTER
        tallest = max(_height(stack, box.top) for stack in stacks)
        is_centred = not all(map(_is_prose, leaves([row])))
        return [
            item for stack in stacks for item in _moved(stack, is_centred * (tallest - _height(stack, box.top)) / 2.3)
        ]

    def _wish(self, column: Sequence[Block], even: float, size: float) -> float:
        tables = [with_fractions_apart(block) for block in column if isinstance(block, Table)]
        return max([0.7 * even, *(sum(self._ruler(size).least_widths(table)) for table in tables)])


def _is_prose(block: Block) -> bool:
    return isinstance(block, Paragraph) and not (block.role == "formula" and has_fraction(block.text))


def _units(blocks: Sequence[Block]) -> list[list[Block]]:
    """What stays on one slide: a block, with its label and its captions."""
    units: list[list[Block]] = []
    for block in blocks:
        if units and (has_role(block, "caption") or has_role(units[-1][-1], "h4")):
            units[-1].append(block)
        else:
            units.append([block])
    return units


def _chart_scale(items: Sequence[Placed]) -> float:
    scales = (item.box.width / item.content.plot.width for item in items if isinstance(item.content, Chart))
    return min([CHART_SCALE, *scales])


def _height(items: Sequence[Placed], top: float) -> float:
    return max((item.box.top + item.box.height - top for item in items), default=0)


def _moved(items: Sequence[Placed], down: float) -> list[Placed]:
    return [replace(item, box=replace(item.box, top=item.box.top + down)) for item in items]


def _halves(block: Block, *, across: bool) -> list[Block]:
    """Each half of a table repeats its header, or its first column. There are none where a block cannot be cut."""
    if isinstance(block, Columns):
        return list(leaves([block]))
    if isinstance(block, Paragraph):
        parts = sentences(block.text)
        if len(parts) < 2:
            parts = [
                (replace(run, text=run.text[at : at + 200]),)
                for run in in_one_line(block.text)
                for at in range(0, len(run.text), 200)
            ]
        return [replace(block, text=sum(half, ())) for half in _in_two(parts)]
    if not isinstance(block, Table):
        return []
    if across and block.columns > 2:
        return [_some_columns(block, {0, *half}) for half in _in_two(range(1, block.columns))]
    header, body = block.rows[: block.header_rows], block.rows[block.header_rows :]
    return [replace(block, rows=(*header, *half)) for half in _in_two(body)]


def _in_two(parts: Sequence[T]) -> list[Sequence[T]]:
    middle = (len(parts) + 1) // 2
    return [parts[:middle], parts[middle:]] if len(parts) > 1 else []


def _some_columns(table: Table, kept: set[int]) -> Table:
    def cells(row: tuple[Cell, ...]) -> Iterator[Cell]:
        for column, cell in placed(row):
            if span := len(kept.intersection(range(column, column + cell.span))):
                yield replace(cell, span=span)

    return replace(table, rows=tuple(tuple(cells(row)) for row in table.rows))
