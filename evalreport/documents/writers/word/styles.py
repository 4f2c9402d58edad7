"""The styles that a document uses. One of the same name in a reference file takes the place of ours."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn

_HEADING = "<w:keepNext/><w:keepLines/>"
_MONOSPACE = '<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas" w:cs="Consolas"/>'
RULE = "D5DAE0"


def twips(millimetres: float) -> int:
    return round(millimetres * 1440 / 25.4)


def border(side: str, colour: str = RULE, eighths: int = 4, space: int = 0) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths}" w:space="{space}" w:color="{colour}"/>'


def _borders(*sides: str, colour: str = RULE, space: int = 3) -> str:
    return "<w:pBdr>" + "".join(border(side, colour, space=space) for side in sides) + "</w:pBdr>"


@dataclass(frozen=True)
class _Style:
    """Sizes and spaces are points. `first` and `last` are the properties that the schema puts around the spacing."""

    name: str
    size: float = 10
    before: float = 0
    after: float = 7
    colour: str = ""
    is_bold: bool = False
    line: float = 1.0
    first: str = ""
    last: str = ""
    font: str = ""
    effects: str = ""


_PARAGRAPHS = {
    "normal": _Style("Normal", after=0),
    "body": _Style("Body Text", line=1.1),
    "h1": _Style("Title", 25, 2, 7, is_bold=True, line=0.92, first=_HEADING, last='<w:outlineLvl w:val="0"/>'),
    "h2": _Style("heading 1", 14.5, 20, 6, is_bold=True, first=_HEADING, last='<w:outlineLvl w:val="0"/>'),
    "h3": _Style("heading 2", 12, 12, 4, is_bold=True, first=_HEADING, last='<w:outlineLvl w:val="1"/>'),
    "h4": _Style("heading 3", 10, 10, 2, is_bold=True, first=_HEADING, last='<w:outlineLvl w:val="2"/>'),
    "contents": _Style("TOC Heading", 14.5, 0, 8, is_bold=True, first=_HEADING),
    "entry": _Style("toc 1", 10, 3, 3, first=_borders("bottom", "between")),
    "topic": _Style("Topic", 8, 22, 2, "accent", True, first=_HEADING, effects="<w:caps/>"),
    "lead": _Style("Subtitle", 12, 0, 10, "muted", line=1.05),
    "caption": _Style("caption", 8.5, 4, 10, "muted", first="<w:keepLines/>"),
    "item": _Style("List Paragraph", after=4, line=1.1),
    "quote": _Style("Quote", 10, 4, 7, "muted", first=_borders("left", space=10), last='<w:ind w:left="240"/>'),
    "code": _Style("Code", 9, font=_MONOSPACE),
    "formula": _Style("Formula", 10, 2, 8, last='<w:jc w:val="center"/>'),
    "line": _Style("Writing Line", 9, 6, 6, "muted", first=_borders("bottom", "between", colour="9AA3AD", space=1)),
    "big": _Style("Key Figure", 27, 4, 0, "accent", True),
    "label": _Style("Key Figure Label", 10.5, 0, 2, is_bold=True),
    "note": _Style("Key Figure Note", 9, 0, 8, "muted"),
    "figure": _Style("Figure", 10, 5, 2),
    "cell": _Style("Table Text", 9, 0, 0),
    "gap": _Style("Space After Table", 5, 0, 0),
    "header": _Style("header", 8, 0, 0, "muted"),
    "footer": _Style("footer", 8, 0, 0, "muted"),
}  # fmt: skip
_WORDS_OWN = {"normal", "body", "h1", "h2", "h3", "h4", "contents", "entry", "lead", "caption", "item", "quote"}
_WORDS_OWN |= {"header", "footer"}
_TABLES = {"ruled": "Report Table", "matrix": "Report Matrix", "layout": "Report Layout"}


def size_of(role: str) -> float:
    return _PARAGRAPHS[role].size


class Styles:
    """Adds the styles that a document lacks. `styles[role]` is an id, which Word writes in its own language."""

    def __init__(self, element: Any, colours: Mapping[str, str]) -> None:
        self._element, self.colours = element, colours
        names = {role: style.name for role, style in _PARAGRAPHS.items()} | _TABLES
        present = {(style.name_val or "").lower(): style.styleId for style in element.findall(qn("w:style"))}
        self._ids: dict[str, str] = {
            role: present.get(name.lower(), name.title().replace(" ", "").replace("Toc", "TOC"))
            for role, name in names.items()
        }
        for role, name in names.items():
            if name.lower() not in present:
                kind, content = (
                    ("table", self._table(role)) if role in _TABLES else ("paragraph", self._paragraph(role))
                )
                default = ' w:default="1"' * (role == "normal") + ' w:customStyle="1"' * (role not in _WORDS_OWN)
                opening = f'<w:style {nsdecls("w")} w:type="{kind}"{default} w:styleId="{self[role]}">'
                element.append(parse_xml(f'{opening}<w:name w:val="{name}"/>{content}</w:style>'))

    def __getitem__(self, role: str) -> str:
        return self._ids[role]

    def size(self, role: str) -> float:
        """In points. A reference may have changed it."""
        sizes = self._element.get_by_id(self[role]).xpath("w:rPr/w:sz")
        return float(sizes[0].val.pt) if sizes else size_of(role)

    def tab_stops(self, role: str) -> list[int]:
        return [tab.pos.twips for tab in self._element.get_by_id(self[role]).xpath("w:pPr/w:tabs/w:tab")]

    def colour(self, colour: str) -> str:
        theme = ' w:themeColor="accent1"' * (colour == "accent")
        return f'<w:color w:val="{self.colours.get(colour, colour)}"{theme}/>' if colour else ""

    def _paragraph(self, role: str) -> str:
        style = _PARAGRAPHS[role]
        if role == "normal":
            return "<w:qFormat/>"
        is_heading = style.first == _HEADING
        spacing = (
            f'<w:spacing w:before="{round(20 * style.before)}" w:after="{round(20 * style.after)}"'
            f' w:line="{round(240 * style.line)}" w:lineRule="auto"/>'
        )
        size = f'<w:sz w:val="{round(2 * style.size)}"/>' * (style.size != 10 or is_heading)
        tracking = '<w:spacing w:val="10"/>' * bool(style.effects)
        text = style.font + "<w:b/>" * style.is_bold + style.effects + self.colour(style.colour) + tracking + size
        following = f'<w:next w:val="{self["body"]}"/>' * is_heading
        return (
            f'<w:basedOn w:val="{self["normal"]}"/>{following}<w:qFormat/>'
            f"<w:pPr>{style.first}{spacing}{style.last}</w:pPr><w:rPr>{text}</w:rPr>"
        )

    def _table(self, role: str) -> str:
        white = "".join(border(side, "FFFFFF", 12) for side in ("insideH", "insideV"))
        rules = {"ruled": border("bottom") + border("insideH"), "matrix": white, "layout": ""}[role]
        up, across = {"ruled": (48, 70), "matrix": (40, 30), "layout": (0, 0)}[role]
        sides = zip(("top", "left", "bottom", "right"), (up, across) * 2, strict=True)
        margins = "".join(f'<w:{side} w:w="{width}" w:type="dxa"/>' for side, width in sides)
        heading = f"<w:tcPr><w:tcBorders>{border('bottom', self.colours[''], 6)}</w:tcBorders></w:tcPr>"
        first_row = f'<w:tblStylePr w:type="firstRow">{heading}</w:tblStylePr>' * (role == "ruled")
        return (
            f"<w:tblPr><w:tblBorders>{rules}</w:tblBorders><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>{first_row}"
        )
