"""Text, tables and diagrams as PowerPoint's own shapes, which can be edited."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from evalreport.charts.drawing.palette import INK, MUTED
from evalreport.documents.writers.office.drawing import emu, fill, frame, shape_properties
from evalreport.documents.writers.office.measuring import Ruler
from evalreport.documents.writers.office.outline import (
    TABLE_SIZE,
    Cell,
    Diagram,
    Fraction,
    Paragraph,
    Run,
    Text,
    in_one_line,
)
from evalreport.documents.writers.slides.layout import INDENT, SMALLEST, Box, Grid, Prose, space_after

_NAMESPACES = nsdecls("p", "a", "r")
_ALIGNMENTS = {"left": "l", "center": "ctr", "right": "r"}
_BASELINES = {"": 0, "sub": -25000, "sup": 30000}
_LOOKS = {
    **dict.fromkeys(("h3", "h4", "label"), Run("", bold=True)),
    **dict.fromkeys(("lead", "caption", "note", "quote"), Run("", colour="muted")),
    "big": Run("", bold=True, colour="accent"),
    "topic": Run("", bold=True, colour="accent", capitals=True),
}
_PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # "No Style, No Grid"
_RULE = "D5DAE0"


@dataclass(frozen=True)
class Shapes:
    """Those of one slide."""

    slide: Any
    language: str

    def add_prose(self, prose: Prose, box: Box, holder: Any = None) -> None:
        """In a placeholder, if one is given, so that the outline view shows it."""
        paragraphs = "".join(self._paragraph(paragraph, ruler) for paragraph, ruler in prose.paragraphs)
        geometry = f'<a:xfrm>{_frame(box)}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
        self._add(geometry, _body(paragraphs, 0, 0), holder)

    def add_bar(self, box: Box, colour: str) -> None:
        self._add(f'<a:xfrm>{_frame(box)}</a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>{fill(colour)}', "")

    def add_diagram(self, diagram: Diagram, box: Box) -> None:
        scale = box.width / diagram.width
        ruler = Ruler(round(TABLE_SIZE * scale) - 1, sizes=(min(SMALLEST, 8 * scale), 2 * SMALLEST))
        for shape in diagram.shapes:
            words = f"<a:p>{self._runs(shape.text, ruler)}</a:p>"
            body = _body(words, 2.2, 0.8, "ctr" if shape.stroke else "t") * bool(shape.text)
            self._add(shape_properties(shape, scale, box.left, box.top), body)

    def add_table(self, grid: Grid, box: Box) -> None:
        columns = "".join(f'<a:gridCol w="{emu(width)}"/>' for width in grid.widths)
        number = self._next_id()
        self._append(
            f'<p:graphicFrame {_NAMESPACES}><p:nvGraphicFramePr><p:cNvPr id="{number}" name="Table {number}"/>'
            f"<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>{_frame(box)}</p:xfrm><a:graphic>"
            '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl>'
            f'<a:tblPr firstRow="{grid.table.header_rows > 0:d}"><a:tableStyleId>{_PLAIN_TABLE}</a:tableStyleId>'
            "</a:tblPr>"
            f"<a:tblGrid>{columns}</a:tblGrid>{''.join(self._rows(grid))}</a:tbl>"
            "</a:graphicData></a:graphic></p:graphicFrame>"
        )

    def _rows(self, grid: Grid) -> Iterator[str]:
        """A row with a fraction is two, with a rule between its parts, and its other cells merged."""
        table = grid.table
        for number, (row, height) in enumerate(zip(table.rows, grid.heights, strict=True)):
            is_header = number < table.header_rows
            under = ("" if is_header else _RULE) if table.is_ruled else None
            halves = (0, 1) if any(_fraction(cell) for cell in row) else (0,)
            for half in halves:
                cells = []
                for cell in row:
                    rule, anchor, merging = under, "b" if is_header else "ctr", ""
                    if fraction := _fraction(cell):
                        cell = replace(cell, text=fraction.below if half else fraction.above)
                        rule, anchor = (under, "t") if half else ("", "b")
                    elif len(halves) > 1:
                        cell, merging = (replace(cell, text=()), ' vMerge="1"') if half else (cell, ' rowSpan="2"')
                    spans = [f' gridSpan="{cell.span}"' * (cell.span > 1), *[' hMerge="1"'] * (cell.span - 1)]
                    for place, span in enumerate(spans):
                        shown = replace(cell, text=()) if place else cell
                        cells.append(f"<a:tc{merging}{span}>{self._cell(shown, grid.ruler, rule, anchor)}</a:tc>")
                yield f'<a:tr h="{emu(height / len(halves))}">{"".join(cells)}</a:tr>'

    def _cell(self, cell: Cell, ruler: Ruler, rule: str | None, anchor: str) -> str:
        def line(side: str, colour: str | None, points: float) -> str:
            ink = "<a:noFill/>" if colour is None else fill(colour)
            return f'<a:ln{side} w="{round(12700 * points)}">{ink}</a:ln{side}>'

        if cell.fill and rule is None:  # a matrix's cells stand apart
            lines = "".join(line(side, "paper", 3) for side in "LRTB")
        else:
            lines = line("L", None, 0) + line("R", None, 0) + line("B", rule, 0.75 if rule else 1.25)
        runs = self._runs(cell.text, ruler, is_shaded=cell.fill not in ("", "tint"))
        ending = f'<a:endParaRPr lang={quoteattr(self.language)} sz="{round(100 * ruler.size)}"/>'
        margin, rim = emu(ruler.padding / 2 - 0.3), emu(0.6)
        return (
            f'<a:txBody><a:bodyPr/><a:p><a:pPr algn="{_ALIGNMENTS[cell.align]}"/>{runs}{ending}</a:p></a:txBody>'
            f'<a:tcPr marL="{margin + emu(cell.indent)}" marR="{margin}" marT="{rim}" marB="{rim}" anchor="{anchor}">'
            f"{lines}{fill(cell.fill) if cell.fill else '<a:noFill/>'}</a:tcPr>"
        )

    def _paragraph(self, paragraph: Paragraph, ruler: Ruler) -> str:
        indent, bullet = 'marL="0" indent="0"', "<a:buNone/>"
        if paragraph.role == "item":
            indent = f'marL="{emu(INDENT * (paragraph.depth + 1))}" indent="{-emu(INDENT)}"'
            bullet = '<a:buFont typeface="Arial"/><a:buChar char="•"/>'
            if paragraph.number is not None:  # PowerPoint would count anew on each slide
                paragraph, bullet = (
                    replace(paragraph, text=(Run(f"{paragraph.number}.\t"), *paragraph.text)),
                    "<a:buNone/>",
                )
        spacing = (
            '<a:lnSpc><a:spcPct val="100000"/></a:lnSpc><a:spcBef><a:spcPts val="0"/></a:spcBef>'
            f'<a:spcAft><a:spcPts val="{round(100 * space_after(ruler))}"/></a:spcAft>'
        )
        runs = self._runs(paragraph.text, ruler, _LOOKS.get(paragraph.role))
        return f'<a:p><a:pPr {indent} algn="{_ALIGNMENTS[paragraph.align]}">{spacing}{bullet}</a:pPr>{runs}</a:p>'

    def _runs(self, text: Text, ruler: Ruler, look: Run | None = None, *, is_shaded: bool = False) -> str:
        """On a shade of ours, text is dark whatever the theme. On a dark slide, words take the theme's colours."""
        written, look = [], look or Run("")
        for run in in_one_line(text):
            colour = run.colour or look.colour
            colour = {"": INK[1:], "muted": MUTED[1:]}.get(colour, colour) if is_shaded else colour
            is_key = len(run.text.strip()) == 1 and not run.text.strip().isalnum()  # its colour is what it says
            if self._is_dark and not (is_shaded or is_key or colour in ("accent", "muted")):
                colour = ""
            address = "" if run.link.startswith("#") else run.link
            link = address and self.slide.part.relate_to(address, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
            attributes = (
                f'lang={quoteattr(self.language)} sz="{round(100 * ruler.size_of(run))}"'
                f' b="{bool(look.bold if run.bold is None else run.bold):d}"'
                + ' i="1"' * run.italic
                + ' strike="sngStrike"' * run.struck
                + ' cap="all"' * (run.capitals or look.capitals)
                + f' baseline="{_BASELINES[run.script]}"' * bool(run.script)
            )
            content = fill(colour) * bool(colour) + f'<a:hlinkClick r:id="{link}"/>' * bool(link)
            properties = f"<a:rPr {attributes}>{content}</a:rPr>"
            lines = (f"<a:r>{properties}<a:t>{escape(line)}</a:t></a:r>" * bool(line) for line in run.text.split("\n"))
            written.append(f"<a:br>{properties}</a:br>".join(lines))
        return "".join(written)

    @cached_property
    def _is_dark(self) -> bool:
        return bool(self.slide.slide_layout.slide_master.element.xpath("p:clrMap[starts-with(@bg1, 'dk')]"))

    def _add(self, properties: str, body: str, holder: Any = None) -> None:
        number = self._next_id()
        is_text_box = ' txBox="1"' * (holder is None and 'prst="rect"' in properties and bool(body))
        shape = self._append(
            f'<p:sp {_NAMESPACES}><p:nvSpPr><p:cNvPr id="{number}" name="{"Text" if body else "Shape"} {number}"/>'
            f"<p:cNvSpPr{is_text_box}/><p:nvPr/></p:nvSpPr><p:spPr>{properties}</p:spPr>{body}</p:sp>"
        )
        if holder is not None:
            shape.xpath("p:nvSpPr/p:nvPr")[0].append(holder.element.ph)

    def _append(self, xml: str) -> Any:
        self.slide.shapes.element.append(element := parse_xml(xml))
        return element

    def _next_id(self) -> int:
        return 1 + max(map(int, self.slide.element.xpath("//p:cNvPr/@id")))


def _frame(box: Box) -> str:
    return frame(box.left, box.top, box.width, box.height)


def _body(paragraphs: str, across: float, up: float, anchor: str = "t") -> str:
    insets = f'lIns="{emu(across)}" tIns="{emu(up)}" rIns="{emu(across)}" bIns="0"'
    return (
        f'<p:txBody><a:bodyPr wrap="square" {insets} anchor="{anchor}"><a:noAutofit/></a:bodyPr>{paragraphs}</p:txBody>'
    )


def _fraction(cell: Cell) -> Fraction | None:
    return cell.text[0] if len(cell.text) == 1 and isinstance(cell.text[0], Fraction) else None
