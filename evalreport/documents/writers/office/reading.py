"""The composed markup to an outline. An element that is not known here is read for what it holds, and loses no text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from evalreport.documents.templating.compose import Composition
from evalreport.documents.templating.page import ChartRequest
from evalreport.documents.writers.office.cascade import Element, styled_tree
from evalreport.documents.writers.office.inline import Base, TextReader
from evalreport.documents.writers.office.outline import (
    BODY_SIZE,
    HEADINGS,
    TABLE_SIZE,
    Align,
    Block,
    Cell,
    Columns,
    Diagram,
    Group,
    Outline,
    PageBreak,
    Paragraph,
    Role,
    Shape,
    Table,
    has_role,
    in_one_line,
)
from evalreport.documents.writers.office.pictures import picture

_ROLES: dict[str, Role] = {
    "h1": "h1",
    "h2": "h2",
    "h3": "h3",
    "h4": "h4",
    "h5": "h4",
    "h6": "h4",
    "figcaption": "caption",
    "caption": "caption",
    "blockquote": "quote",
    "pre": "code",
    "li": "item",
    "topic": "topic",
    "lead": "lead",
    "formula": "formula",
    "name": "line",
    "big": "big",
    "label": "label",
    "scope": "label",
    "note": "note",
}
_ALIGNMENTS: dict[str, Align] = {"center": "center", "right": "right", "end": "right"}
_ALWAYS_GROUPS = {"masthead", "aside", "arrangement"}  # slides tell them by name
_HEADLINE, _LONG_HEADLINE = 25.0, 22.0  # points; a long one is set smaller, and stays so
_WIDE_MARGIN, _WIDE_PADDING, _LINE = 8.0, 2.0, 3.0
_ARROW_TIP, _ARROW_DROP = 1.0, 4.0  # how far the style sheet's arrowheads reach beyond their elements


def read_outline(composition: Composition) -> Outline:
    root = styled_tree(composition.markup)
    elements = list(root.descendants())
    running = {
        name.removeprefix("running-"): " ".join(element.text.split())
        for element in elements
        for name in element.classes
        if name.startswith("running-")
    }
    title = next((" ".join(element.text.split()) for element in elements if element.tag == "title"), "")
    headers = (element for element in elements if element.tag == "header")
    numbers = {f"#{header.attributes.get('id')}": number for header in headers for number in header.text.split()[:1]}
    blocks = tuple(_Reader(composition.requests, numbers).inside(root, _Place()))
    return Outline(blocks, title, root.attributes.get("lang", ""), running)


@dataclass(frozen=True)
class _Place:
    """What the elements around a paragraph make of it."""

    role: Role = "body"
    anchor: str = ""
    depth: int = -1
    number: int | None = None


class _Reader:
    def __init__(self, requests: Sequence[ChartRequest], section_numbers: Mapping[str, str]) -> None:
        self._requests, self._section_numbers, self._text = requests, section_numbers, TextReader()

    def inside(self, parent: Element, place: _Place) -> Iterator[Block]:
        start = parent.attributes.get("start", "")
        number = int(start) if start.isdecimal() else 1
        for is_block, parts in groupby(parent.content, _is_block):
            stretch = list(parts)
            if not is_block:
                yield from self._paragraph(parent, stretch, place)
                continue
            for child in stretch:
                if isinstance(child, Element) and child.is_shown:
                    is_item = child.tag == "li"
                    own = replace(place, depth=place.depth + 1, number=number if parent.tag == "ol" else None)
                    number += is_item
                    yield from self._element(child, own if is_item else place)

    def _element(self, element: Element, place: _Place) -> Iterator[Block]:
        names = (element.tag, *element.classes)
        role = next((_ROLES[name] for name in names if name in _ROLES), place.role)
        place = replace(place, role=role, anchor=element.attributes.get("id", place.anchor))
        if element.style.get("break-before") == "page":
            yield PageBreak()
        blocks = tuple(self._by_kind(element, place))
        stays_together = element.style.get("break-inside") == "avoid"
        if len(blocks) > 1 or (blocks and not isinstance(blocks[0], Paragraph)) or _ALWAYS_GROUPS.intersection(names):
            yield Group(blocks, frozenset(names), stays_together)
        else:
            yield from blocks
        if element.style.get("break-after") == "page":
            yield PageBreak()

    def _by_kind(self, element: Element, place: _Place) -> Iterator[Block]:
        children = element.children
        if element.tag == "img":
            yield from self._images([element])
        elif element.tag == "table":
            yield from self._table(element, place)
        elif element.tag == "dl":
            yield from self._definitions(element)
        elif element.tag == "a" and element.attributes.get("href", "").startswith("#"):
            text = self._text.read(element, Base(BODY_SIZE), [p for part in element.content for p in (part, " ")])
            text = tuple(replace(run, link="") for run in in_one_line(text))
            yield Paragraph(text, "entry", anchor=element.attributes["href"][1:])
        elif not children and not element.text.strip() and element.length("border-bottom"):
            yield Paragraph((), "line")
        elif element.length("width") and element.length("height") and _holds_only(element, "position", "absolute"):
            yield Diagram(tuple(map(self._shape, children)), element.length("width"), element.length("height"))
        elif len(children) > 1 and _is_a_row(element):
            yield from self._columns(element, place)
        else:
            yield from self.inside(element, place)

    def _paragraph(self, parent: Element, content: list[Element | str], place: _Place) -> Iterator[Block]:
        base = Base(BODY_SIZE) if place.role == "body" else Base.of(parent)
        if place.role == "big":  # its style has the accent, which a loss does not
            base = replace(base, colour="accent")
        if place.role == "h1" and parent.size < _LONG_HEADLINE:
            base = replace(base, size=_HEADLINE)
        if text := self._text.read(parent, base, content):
            anchor = place.anchor if place.role in HEADINGS else ""
            keeps_next = parent.style.get("break-after") == "avoid"
            depth, space = max(place.depth, 0), parent.length("margin") if parent.length("margin") > _WIDE_MARGIN else 0
            yield Paragraph(text, place.role, _align(parent), anchor, depth, place.number, keeps_next, space)
        yield from self._images([part for part in content if isinstance(part, Element) and part.is_shown])

    def _images(self, elements: Sequence[Element]) -> Iterator[Block]:
        for element in elements:
            if element.tag != "img":
                yield from self._images(element.children)
            elif "data-chart" in element.attributes:
                yield self._requests[int(element.attributes["data-chart"])]
            else:
                yield picture(element)

    def _columns(self, element: Element, place: _Place) -> Iterator[Block]:
        """A heading goes above the columns, since Word's navigation passes over those inside a table."""
        place = replace(place, role="line") if "lines" in element.classes else place
        columns = [_ungrouped(tuple(self._element(child, place))) for child in element.children]
        while columns[0] and has_role(columns[0][0], "topic", "h1", "h2") and "masthead" not in element.classes:
            yield columns[0].pop(0)
        yield Columns(tuple(map(tuple, columns)), is_ruled=bool(element.length("border-top")))

    def _table(self, element: Element, place: _Place) -> Iterator[Block]:
        parts = [part for part in element.children if part.tag != "caption"]
        sources = [(part.tag, row) for part in parts for row in part.children if row.tag == "tr" and row.children]
        rows: list[list[Cell]] = [[] for _ in sources]
        taken: set[tuple[int, int]] = set()  # by cells that reach down from a row above
        for down, (_, row) in enumerate(sources):
            for cell in row.children:
                while (down, across := sum(earlier.span for earlier in rows[down])) in taken:
                    rows[down].append(Cell(()))
                span, reach = _count(cell, "colspan"), _count(cell, "rowspan")
                taken |= {(down + below, across + beside) for below in range(1, reach) for beside in range(span)}
                text = self._text.read(cell, Base(TABLE_SIZE))
                if "where" in cell.classes:  # Word would leave a page's number blank until its fields are updated
                    links = (run for run in in_one_line(text) if run.link in self._section_numbers)
                    text = tuple(replace(run, text=f"§\xa0{self._section_numbers[run.link]}") for run in links)
                is_model = "model" in cell.classes
                align = "center" if cell.length("padding-left") > 5 and not is_model else _align(cell)
                rows[down].append(Cell(text, align, cell.fill or row.fill, span, is_model))
        if rows:
            widths = [sum(cell.span for cell in row) for row in rows]
            padded = tuple((*row, *[Cell(())] * (max(widths) - width)) for row, width in zip(rows, widths, strict=True))
            is_ruled = not element.length("border-spacing") and any(
                cell.length("border-bottom") or cell.length("height") for cell in sources[-1][1].children
            )
            height = max(map(_row_height, sources[-1][1].children))
            yield Table(padded, sum(tag == "thead" for tag, _ in sources), is_ruled, height)
        yield from self._images(parts)
        for caption in (part for part in element.children if part.tag == "caption"):
            yield from self._element(caption, place)

    def _definitions(self, element: Element) -> Iterator[Block]:
        entries = [entry for child in element.children for entry in (child.children if child.tag == "div" else [child])]
        rows: list[list[Cell]] = []
        for entry in entries:
            cell = Cell(self._text.read(entry, Base(TABLE_SIZE)))
            if entry.tag == "dd" and rows and not rows[-1][1].text:
                rows[-1][1] = cell
            else:
                rows.append([Cell(()), cell] if entry.tag == "dd" else [cell, Cell(())])
        yield from [Table(tuple(map(tuple, rows)))] if rows else []
        yield from self._images(entries)

    def _shape(self, element: Element) -> Shape:
        left, top, width, height = map(element.length, ("left", "top", "width", "height"))
        if "arrow" in element.classes:
            bent: Any = ((width, 0), (width, height), (0, height), (0, height + _ARROW_DROP))
            path = bent if height else ((0, 0), (width + _ARROW_TIP, 0))
            size = (max(point[axis] for point in path) for axis in (0, 1))
            is_dashed = element.style.get("border-top-style") == "dashed"
            return Shape(left, top, next(size), next(size), stroke=0.9, is_dashed=is_dashed, path=path)
        stroke = (element.length("border-width") or element.length("border")) * 72 / 25.4
        text = self._text.read(element, Base(TABLE_SIZE))
        return Shape(left, top, width, height or 7, text, "FFFFFF" if stroke else element.fill, stroke)


def _is_block(part: Element | str) -> bool:
    return isinstance(part, Element) and not part.is_inline


def _has_loose_text(element: Element) -> bool:
    return any(isinstance(part, str) and part.strip() for part in element.content)


def _holds_only(element: Element, name: str, value: str) -> bool:
    children = element.children
    return bool(children) and not _has_loose_text(element) and all(c.style.get(name) == value for c in children)


def _is_a_row(element: Element) -> bool:
    is_flex = element.display == "flex" and "column" not in element.style.get("flex-direction", "")
    is_short = len(element.children) <= 4 and not _has_loose_text(element)
    return is_short and (is_flex or _holds_only(element, "display", "table-cell"))


def _ungrouped(blocks: Sequence[Block]) -> list[Block]:
    return [leaf for block in blocks for leaf in (_ungrouped(block.blocks) if isinstance(block, Group) else [block])]


def _align(element: Element) -> Align:
    return _ALIGNMENTS.get(element.style.get("text-align", ""), "left")


def _row_height(cell: Element) -> float:
    padding = cell.length("padding-top") or cell.length("padding")
    return cell.length("height") or (_LINE + 2 * padding if padding > _WIDE_PADDING else 0)


def _count(cell: Element, attribute: str) -> int:
    value = cell.attributes.get(attribute, "")
    return min(max(int(value), 1), 1000) if value.isdecimal() else 1
