"""Where blocks go on a slide: in the largest type that fits, and on further slides where the smallest does not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from textwrap import wrap
from typing import TypeVar

from evalreport.charts.drawing.svg import Plot
from evalreport.documents.templating.page import ChartRequest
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

T = TypeVar("T")
SMALLEST = 14.0  # points
CHART_SCALE = 1.76  # which brings a chart's labels, of 8 points on paper, to that size
INDENT = 8.0  # of an item
_SIZES = (22.0, 20.0, 18.0, 16.0, SMALLEST)
_TABLE_SIZES = (26.0, 24.0, *_SIZES)  # for one with a header, which holds figures rather than sentences
_SCALES = {"big": 3.0, "body": 0.92, "item": 0.92, "note": 0.85, "code": 0.8}
_CAPTION = 16.0  # points, at most
_GAP, _GUTTER = 5.0, 10.0
# Widths to try for a chart, as shares of what its room holds at that scale. The narrower, the larger its labels.
_REDRAWN = (0.88, 0.8, 0.7, 0.6)
_LARGEST_SCALE = 2.4
_TALLEST_ROW = 1.5  # times what its text needs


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
        self._body, self._plot, self._is_own_font = body, plot, is_own_font

    def slides(self, choices: Sequence[Sequence[Block]]) -> list[list[Placed]]:
        """The first choice that fits; or else does so with a chart's labels shrunk; or else takes the fewest."""
        for shrinks in (False, True):
            for blocks in choices:
                sizes = _TABLE_SIZES if any(isinstance(b, Table) and b.header_rows for b in blocks) else _SIZES
                for size in (SMALLEST,) if shrinks else sizes:
                    if items := self._fitted(blocks, size, shrinks=shrinks):
                        return [self._settled(items)]
        pages = min(map(self._pages, choices), key=len)
        return [self._fitted(page, SMALLEST) or self._stack(page, self._body, SMALLEST) for page in pages]

    def _fitted(self, blocks: Sequence[Block], size: float, *, shrinks: bool = True) -> list[Placed]:
        """A chart gives up the height that the rest needs. Nothing, where they do not fit."""
        items = self._stack(blocks, self._body, size)
        excess = _height(items, self._body.top) - self._body.height
        room = max((item.box.height for item in items if isinstance(item.content, Chart)), default=0) - excess
        if excess > 0 and len(blocks) > 1 and room > self._body.height / 4:
            items = self._stack(blocks, replace(self._body, height=room), size)
        is_legible = (shrinks or _chart_scale(items) >= CHART_SCALE - 0.01) and not any(i.is_cramped for i in items)
        return items if is_legible and _height(items, self._body.top) <= self._body.height + 0.01 else []

    def _settled(self, items: list[Placed]) -> list[Placed]:
        """A table alone spreads its rows. What room is left is shared above and below, unless it is all prose."""
        spare = self._body.height - _height(items, self._body.top)
        exhibits = [(at, item) for at, item in enumerate(items) if not isinstance(item.content, Prose)]
        if len(exhibits) == 1 and isinstance(grid := exhibits[0][1].content, Grid):
            at, item = exhibits[0]
            more = min(spare, (_TALLEST_ROW - 1) * item.box.height)
            grid = replace(grid, heights=tuple(height + more / len(grid.heights) for height in grid.heights))
            if all(other.box.left == item.box.left for other in items):
                taller = Placed(grid, replace(item.box, height=item.box.height + more))
                items, spare = [*items[:at], taller, *_moved(items[at + 1 :], more)], spare - more
        return _moved(items, spare / 3 if exhibits or len(items) > 1 else min(spare, _GAP))

    def _pages(self, blocks: Sequence[Block]) -> list[list[Block]]:
        pages: list[list[Block]] = [[]]
        for part in (part for unit in _units(blocks) for part in self._parts(unit)):
            if pages[-1] and not self._fitted([*pages[-1], *part], SMALLEST):
                pages.append([])
            pages[-1] += part
        return pages

    def _parts(self, unit: list[Block]) -> list[list[Block]]:
        """What is too large for a slide, in parts that are not. Each part of a table has its label and its caption."""
        if self._fitted(unit, SMALLEST):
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
        for is_prose, run in groupby(blocks, _is_prose):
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
                return [self._grid(formula_table(block), box, round(1.3 * size) if size > SMALLEST else size)]
            case Table():
                return [self._grid(with_fractions_apart(block), box, size)]
            case Columns():
                return self._columns(block, box, size)
            case ChartRequest():
                return [self._chart(block, box)]
            case Picture() | Diagram():
                scale = min(CHART_SCALE, box.width / block.width, box.height / block.height)
                return [Placed(block, replace(box, width=scale * block.width, height=scale * block.height))]
        return []

    def _ruler(self, size: float) -> Ruler:
        return Ruler(size, self._is_own_font, (SMALLEST, 1.3 * size), padding=4.2 if size <= _SIZES[0] else 8.0)

    def _prose(self, paragraphs: Sequence[Paragraph], box: Box, size: float) -> Placed:
        sized, height, is_cramped = [], 0.0, False
        for paragraph in paragraphs:
            own = round(min(size, _SIZES[0]) * _SCALES.get(paragraph.role, 1))
            ruler = self._ruler(max(SMALLEST, min(own - 4, _CAPTION) if paragraph.role == "caption" else own))
            text = in_one_line(paragraph.text)
            room = box.width - INDENT * (paragraph.depth + 1) if paragraph.role == "item" else box.width
            bold = (
                tuple(replace(run, bold=True) for run in text)
                if paragraph.role in ("big", "label", "h3", "h4")
                else text
            )
            height += ruler.height(bold, room) + space_after(ruler) * POINT
            is_cramped |= paragraph.role == "big" and ruler.width(bold) * 1.05 > room
            sized.append((replace(paragraph, text=text), ruler))
        height -= space_after(sized[-1][1]) * POINT
        return Placed(Prose(tuple(sized)), replace(box, height=height), is_cramped)

    def _grid(self, table: Table, box: Box, size: float) -> Placed:
        ruler = self._ruler(size)
        table = ruler.fitted(table, box.width)
        full = sum(ruler.full_widths(table))
        is_sum = any(has_fraction(cell.text) for row in table.rows for cell in row)
        widths = ruler.column_widths(table, min(box.width, full + 2 * table.columns if is_sum else 3 * full))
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

    def _chart(self, request: ChartRequest, box: Box) -> Placed:
        """At the width that best fills the box with labels of 14 points or more; failing that, with the largest."""

        def scale(plot: Plot) -> float:
            return min(box.width / plot.width, box.height / plot.height, _LARGEST_SCALE)

        def area(plot: Plot) -> float:
            return plot.width * plot.height * scale(plot) ** 2

        best = self._plot(request, min(box.width // CHART_SCALE, request.width))
        for width in [round(share * best.width) for share in _REDRAWN]:
            plot = self._plot(request, width)
            # A narrower chart has less room for names, so it must be worth it.
            if not (scale(plot) > scale(best) if scale(best) < CHART_SCALE else area(plot) > 1.08 * area(best)):
                break
            best = plot
        return Placed(
            Chart(best, request.alt), replace(box, width=scale(best) * best.width, height=scale(best) * best.height)
        )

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
        if units and (has_role(block, "caption") or has_role(units[-1][-1], "h3", "h4")):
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
        parts = [
            replace(run, text=words)
            for run in in_one_line(block.text)
            for words in wrap(run.text, 200, drop_whitespace=False, replace_whitespace=False, break_on_hyphens=False)
        ]
        return [replace(block, text=tuple(half)) for half in _in_two(parts)]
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
