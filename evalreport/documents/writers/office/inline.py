"""Elements to runs of text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from evalreport.charts.drawing.palette import FAINT
from evalreport.documents.writers.office.cascade import Element
from evalreport.documents.writers.office.outline import Fraction, Run, Text

_ROLES: dict[str, Any] = {"answer": "answer", "interval": "interval", "code": "code"} | dict.fromkeys(
    ("aside", "level", "copy", "topic"), "aside"
)
_EDGE = Run("\n")  # of a block; tidying keeps it only between two pieces of text
_EN = 1.8  # millimetres, at the size of the text
_LINK = re.compile("https?://|mailto:|#.", re.I)


@dataclass(frozen=True)
class Base:
    """The format that a paragraph's style gives, and that its runs need not repeat."""

    size: float
    bold: bool = False
    colour: str = ""
    capitals: bool = False

    @classmethod
    def of(cls, element: Element) -> "Base":
        return cls(element.size, element.is_bold, element.colour("color"), _is_in_capitals(element))


class TextReader:
    """It numbers the figures and the tables, as the style sheets do on paper."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def read(self, parent: Element, base: Base, content: Iterable[Element | str] | None = None) -> Text:
        """`content` is a stretch of the parent's own."""
        return _tidied(self._pieces(parent, parent.content if content is None else content, base, Run("")))

    def _pieces(
        self, parent: Element, content: Iterable[Element | str], base: Base, outer: Run
    ) -> Iterator[Run | Fraction]:
        form = _format(parent, base, outer)
        for part in content:
            if isinstance(part, str):
                yield replace(form, text=_spaced(part, parent.style.get("white-space", "")))
            elif part.is_shown:
                starts_line = not part.is_inline or "next" in part.classes
                yield from [_EDGE] * starts_line
                yield from self._child(part, base, form)
                yield from [_EDGE] * (not part.is_inline)

    def _child(self, element: Element, base: Base, outer: Run) -> Iterator[Run | Fraction]:
        classes, children = element.classes, element.children
        if element.tag == "br":
            yield _EDGE
        elif "fraction" in classes and len(children) == 2:
            yield Fraction(*(_tidied(self._pieces(side, side.content, base, outer)) for side in children))
        elif "dot" in classes:
            yield Run("●" if element.fill else "○", colour=element.colour("border-color"))
        elif "box" in classes and not element.text:
            yield Run("☐ ")
        else:
            if children and "swatch" in children[0].classes:  # the name itself takes the colour of its line
                colour = children[0].colour("border-top")
                outer = outer if f"#{colour.lower()}" == FAINT else replace(outer, colour=colour, bold=True)
            if "interval" in classes and element.text:  # or 373 and its 305–442 could read as one number
                yield replace(_format(element, base, outer), text="\N{NO-BREAK SPACE}")
            yield from self._pieces(element, element.content, base, outer)
            for counter in ("figure-number", "table-number"):
                if counter in classes:
                    self._counts[counter] += 1
                    form = _format(element, base, outer)
                    yield replace(form, text=" ")
                    yield replace(form, text=str(self._counts[counter]), role=counter)
                    yield replace(form, text=".")
            room = element.length("margin-right") or min(element.length("width"), _EN)
            yield Run("\N{EN SPACE}" * min(round(room / _EN), 4) * bool(element.text))


def _format(element: Element, base: Base, outer: Run) -> Run:
    """What CSS inherits is read from the element; the rest comes from the run around it."""
    colour, address = element.colour("color"), element.attributes.get("href", "")
    is_named = outer.bold and re.fullmatch("[0-9A-F]{6}", outer.colour) and "model" in element.classes
    script: Any = element.tag if element.tag in ("sub", "sup") else outer.script
    return Run(
        "",
        bold=True if is_named else None if element.is_bold == base.bold else element.is_bold,
        italic=element.style.get("font-style") == "italic",
        struck="line-through" in element.style.get("text-decoration", ""),
        capitals=_is_in_capitals(element) and not base.capitals,
        script=script,
        colour=outer.colour if is_named else "" if colour == base.colour else colour,
        scale=outer.scale if script else round(element.size / base.size, 2),
        link=address if _LINK.match(address) else outer.link,
        role=outer.role or _role(element),
    )


def _role(element: Element) -> Any:
    role = next((_ROLES[name] for name in (element.tag, *element.classes) if name in _ROLES), "")
    return role if element.is_inline or role != "aside" else ""


def _is_in_capitals(element: Element) -> bool:
    return element.style.get("text-transform") == "uppercase"


def _spaced(text: str, white_space: str) -> str:
    if white_space in ("pre", "pre-wrap"):
        return re.sub(r"(?m)^ +| {2,}", lambda spaces: "\N{NO-BREAK SPACE}" * len(spaces[0]), text.expandtabs(4))
    return re.sub(r"[ \t\r]+" if white_space == "pre-line" else r"[ \t\r\n]+", " ", text)


def _tidied(pieces: Iterable[Run | Fraction]) -> Text:
    """White space as a browser shows it: none twice over, and none at the end of a line or at its start."""
    kept: list[Run | Fraction] = []
    gap: Run | None = None  # it waits to see whether text follows
    for piece in pieces:
        before, words, after = ("", "x", "")
        if isinstance(piece, Run):
            words = piece.text.strip(" \n")
            before, _, after = piece.text.partition(words) if words else (piece.text, "", "")
            if before and (gap is None or "\n" in before):
                gap = Run("\n") if "\n" in before else replace(piece, text=" ")
            piece = replace(piece, text=re.sub(" *\n *", "\n", words))
        if words:
            for addition in (gap, piece) if gap and kept else (piece,):
                _append(kept, addition)
            gap = Run("\n") if "\n" in after else replace(piece, text=" ") if after and isinstance(piece, Run) else None
    return tuple(kept)


def _append(kept: list[Run | Fraction], piece: Run | Fraction) -> None:
    last = kept[-1] if kept else None
    if isinstance(last, Run) and isinstance(piece, Run) and replace(last, text=piece.text) == piece:
        kept[-1] = replace(last, text=last.text + piece.text)
    else:
        kept.append(piece)
