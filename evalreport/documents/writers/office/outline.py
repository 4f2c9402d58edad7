"""A document as typed blocks, free of HTML and of either Office format. Lengths are millimetres.

A colour is `RRGGBB`, one of the theme's (`accent`, `muted`, `tint`), or empty for the usual one.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from evalreport.documents.templating.page import ChartRequest

Align = Literal["left", "center", "right"]
Role = Literal[
    "h1", "h2", "h3", "h4", "topic", "lead", "body", "caption", "item", "quote", "code", "formula",
    "line", "big", "label", "note", "entry",
]  # fmt: skip
HEADINGS: tuple[Role, ...] = ("h1", "h2", "h3", "h4")
BODY_SIZE, TABLE_SIZE = 10.0, 9.0  # points, on paper


@dataclass(frozen=True)
class Run:
    """Text in one format, as far as that differs from its paragraph's. A newline breaks the line."""

    text: str
    bold: bool | None = None
    italic: bool = False
    struck: bool = False
    capitals: bool = False
    script: Literal["", "sub", "sup"] = ""
    colour: str = ""
    scale: float = 1.0
    link: str = ""
    role: Literal["", "answer", "interval", "aside", "code", "figure-number", "table-number"] = ""


@dataclass(frozen=True)
class Fraction:
    above: "Text"
    below: "Text"


Text = tuple[Run | Fraction, ...]


@dataclass(frozen=True)
class Paragraph:
    """A `line` is one to write on; `big`, `label` and `note` make a key figure; an `entry` is one of the contents."""

    text: Text
    role: Role = "body"
    align: Align = "left"
    anchor: str = ""  # a heading's own, or the one that an entry leads to
    depth: int = 0  # of an item, among nested lists
    number: int | None = None  # of an item in a numbered list
    keeps_next: bool = False  # on the page of what follows
    space_before: float = 0.0  # where it has far more than its style gives


@dataclass(frozen=True)
class Cell:
    text: Text
    align: Align = "left"
    fill: str = ""
    span: int = 1  # columns
    is_model: bool = False
    indent: float = 0.0


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[Cell, ...], ...]  # all span the same number of columns
    header_rows: int = 0
    is_ruled: bool = True  # a matrix has shaded cells instead
    row_height: float = 0.0  # the least, which leaves room to write

    @property
    def columns(self) -> int:
        return sum(cell.span for cell in self.rows[0])


@dataclass(frozen=True)
class Picture:
    content: bytes  # PNG or JPEG
    alt: str
    width: float
    height: float
    align: Align = "left"


@dataclass(frozen=True)
class Shape:
    """A box of a diagram, or an arrow along `path`, whose points are measured from the shape's corner."""

    left: float
    top: float
    width: float
    height: float
    text: Text = ()
    fill: str = ""
    stroke: float = 0.0  # points
    is_dashed: bool = False
    path: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Diagram:
    shapes: tuple[Shape, ...]
    width: float
    height: float


@dataclass(frozen=True)
class Columns:
    columns: tuple[tuple["Block", ...], ...]
    is_ruled: bool = False  # above and below


@dataclass(frozen=True)
class Group:
    blocks: tuple["Block", ...]
    names: frozenset[str] = frozenset()  # its element's tag and classes
    stays_together: bool = False


@dataclass(frozen=True)
class PageBreak:
    pass


Block = Paragraph | Table | ChartRequest | Picture | Diagram | Columns | Group | PageBreak


@dataclass(frozen=True)
class Outline:
    blocks: tuple[Block, ...]
    title: str
    language: str
    running: dict[str, str]  # the texts along a page's edges: title, date, source, page, of


def leaves(blocks: Iterable[Block]) -> Iterator[Block]:
    """In reading order, out of their groups and columns."""
    for block in blocks:
        if isinstance(block, Group):
            yield from leaves(block.blocks)
        elif isinstance(block, Columns):
            yield from leaves(inner for column in block.columns for inner in column)
        else:
            yield block


def texts(blocks: Iterable[Block]) -> Iterator[Text]:
    for block in leaves(blocks):
        if isinstance(block, Paragraph):
            yield block.text
        elif isinstance(block, Table):
            yield from (cell.text for row in block.rows for cell in row)
        elif isinstance(block, Diagram):
            yield from (shape.text for shape in block.shapes if shape.text)


def has_role(block: Block | None, *roles: Role) -> bool:
    return isinstance(block, Paragraph) and block.role in roles


def asides_apart(text: Text) -> tuple[Text, Text]:
    """A heading's small labels, and its own words."""
    asides = tuple(piece for piece in text if isinstance(piece, Run) and piece.role == "aside")
    return asides, trimmed(tuple(piece for piece in text if piece not in asides))


def trimmed(text: Text) -> Text:
    """Without white space at its start."""
    while text and isinstance(text[0], Run) and not text[0].text.strip():
        text = text[1:]
    return (replace(text[0], text=text[0].text.lstrip()), *text[1:]) if text and isinstance(text[0], Run) else text


def in_one_line(text: Text) -> tuple[Run, ...]:
    """With each fraction written as (a + b) / c."""

    def side(part: Text) -> tuple[Run, ...]:
        return (Run("("), *in_one_line(part), Run(")")) if " " in plain(part) else in_one_line(part)

    pieces = (
        (piece,) if isinstance(piece, Run) else (*side(piece.above), Run(" / "), *side(piece.below)) for piece in text
    )
    return tuple(run for runs in pieces for run in runs)


def plain(text: Text) -> str:
    return "".join(run.text for run in in_one_line(text))
