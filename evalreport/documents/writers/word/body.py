"""An outline's blocks as the body of a Word document."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import Any

from evalreport.documents.templating.page import TEXT_WIDTH, ChartRequest
from evalreport.documents.writers.office.measuring import Ruler
from evalreport.documents.writers.office.outline import (
    BODY_SIZE,
    HEADINGS,
    TABLE_SIZE,
    Block,
    Columns,
    Diagram,
    Group,
    PageBreak,
    Paragraph,
    Picture,
    Run,
    Shape,
    Table,
    asides_apart,
    has_role,
    leaves,
)
from evalreport.documents.writers.word.drawings import inline_diagram, inline_picture
from evalreport.documents.writers.word.lists import Lists
from evalreport.documents.writers.word.styles import border, size_of, twips
from evalreport.documents.writers.word.tables import cell_of, data_table, table_of
from evalreport.documents.writers.word.text import EQUATION_SIZE, TextWriter, field, field_mark, field_start

_GUTTER = 4.0  # between columns
_TOPICS = 40.0  # their column in the contents
_NO_HEIGHT = '<w:spacing w:line="20" w:lineRule="exact"/>'
_TALLEST = 215.0  # a picture, so that its caption fits on the page too


class Body:
    def __init__(
        self, part: Any, text: TextWriter, draw: Callable[[ChartRequest, float], Picture], *, is_own_font: bool
    ) -> None:
        self._part, self._text, self._styles, self._draw = part, text, text.styles, draw
        self._ruler = Ruler(
            self._styles.size("cell"), is_own_font, fraction_size=EQUATION_SIZE, padding=2.6, is_wary=True
        )
        taken = set(part.element.xpath("//wp:docPr/@id | //w:bookmarkStart/@w:id"))
        self._lists = Lists(part)
        self._ids = (number for number in count(1000) if str(number) not in taken)  # above those in a header
        self._starts_page = False
        self._previous: Block | None = None

    def write(self, blocks: Sequence[Block], room: float, *, keeps: bool = False) -> str:
        written, flow = [], list(self._flow(blocks, keeps=keeps))
        for (block, keeps), (following, _) in pairwise([*flow, (None, False)]):
            keeps = keeps or has_role(following, "caption")
            written.append(self._block(block, room, keeps))
            # Word joins two tables that touch, and a cell must end in a paragraph.
            if written[-1].endswith("</w:tbl>") and not has_role(following, "caption", "topic", *HEADINGS):
                written.append(self._paragraph("gap", "", keeps=keeps, layout=_NO_HEIGHT * (following is None)))
            self._previous = block
        return "".join(written) or self._paragraph("gap", "")

    def _flow(self, blocks: Sequence[Block], *, keeps: bool) -> Iterator[tuple[Any, bool]]:
        """Each block, and whether it stays on the page of the next."""
        for block in blocks:
            if isinstance(block, Group) and "contents" not in block.names:
                inner = list(self._flow(block.blocks, keeps=keeps or block.stays_together))
                yield from inner[:-1]
                yield from ((last, keeps) for last, _ in inner[-1:])
            else:
                yield block, keeps

    def _block(self, block: Block | None, room: float, keeps: bool) -> str:
        match block:
            case PageBreak():
                self._starts_page = True
            case Paragraph():
                return self._prose(block, keeps or block.keeps_next)
            case Table():
                return self._before_table() + data_table(block, room, self._ruler, self._text, keeps_next=keeps)
            case Columns():
                return self._columns(block, room, keeps)
            case Group():
                return self._contents(block, room)
            case ChartRequest() | Picture() | Diagram():
                align = f'<w:jc w:val="{block.align}"/>' if isinstance(block, Picture) else ""
                return self._paragraph("figure", self._drawing(block, room), keeps=keeps, layout=align)
        return ""

    def _paragraph(self, role: str, content: str, *, keeps: bool = False, layout: str = "") -> str:
        page, self._starts_page = "<w:pageBreakBefore/>" * self._starts_page, False
        style = f'<w:pStyle w:val="{self._styles[role]}"/>'
        return f"<w:p><w:pPr>{style}{'<w:keepNext/><w:keepLines/>' * keeps}{page}{layout}</w:pPr>{content}</w:p>"

    def _before_table(self) -> str:
        return self._paragraph("gap", "", keeps=True) if self._starts_page else ""

    def _prose(self, paragraph: Paragraph, keeps: bool) -> str:
        content = self._text.write(paragraph.text, size_of(paragraph.role))
        if paragraph.anchor and paragraph.role == "h2":
            number, name = next(self._ids), self._text.bookmark(paragraph.anchor)
            content = f'<w:bookmarkStart w:id="{number}" w:name="{name}"/>{content}<w:bookmarkEnd w:id="{number}"/>'
        layout = self._lists.properties(paragraph) if paragraph.role == "item" else ""
        if self._previous is None or (has_role(self._previous, "topic") and paragraph.role in HEADINGS):
            layout += '<w:spacing w:before="0"/>'
        elif paragraph.space_before:
            layout += f'<w:spacing w:before="{twips(paragraph.space_before)}"/>'
        layout += f'<w:jc w:val="{paragraph.align}"/>' * (paragraph.align != "left")
        return self._paragraph(paragraph.role, content, keeps=keeps, layout=layout)

    def _contents(self, contents: Group, room: float) -> str:
        """Word's own table of contents. It has links at once, and page numbers when the field is updated."""
        blocks = list(leaves(contents.blocks))
        entries = [block for block in blocks if has_role(block, "entry")]
        tabs = f'<w:tabs><w:tab w:val="right" w:pos="{twips(room)}"/></w:tabs>'
        tabs += f'<w:ind w:left="{twips(_TOPICS)}" w:hanging="{twips(_TOPICS)}"/>'

        def written(block: Block) -> str:
            if not isinstance(block, Paragraph) or block.role not in ("entry", "h2"):
                return self.write([block], room)
            if block.role == "h2":
                return self._paragraph("contents", self._text.write(block.text, BODY_SIZE))
            words = "<w:r><w:tab/></w:r>".join(self._text.write(part, BODY_SIZE) for part in asides_apart(block.text))
            name = self._text.bookmark(block.anchor)
            page = "<w:r><w:tab/></w:r>" + field(f"PAGEREF {name} \\h", "")
            start, end = (
                field_start('TOC \\o "1-1" \\h \\z') * (block is entries[0]),
                field_mark("end") * (block is entries[-1]),
            )
            return self._paragraph(
                "entry", f'{start}<w:hyperlink w:anchor="{name}">{words}{page}</w:hyperlink>{end}', layout=tabs
            )

        gallery = '<w:docPartObj><w:docPartGallery w:val="Table of Contents"/><w:docPartUnique/></w:docPartObj>'
        return (
            f"<w:sdt><w:sdtPr>{gallery}</w:sdtPr><w:sdtContent>{''.join(map(written, blocks))}</w:sdtContent></w:sdt>"
        )

    def _drawing(self, block: ChartRequest | Picture | Diagram, room: float) -> str:
        if isinstance(block, Diagram):
            scale = min(1, room / block.width)

            def words(shape: Shape) -> str:
                smaller = tuple(replace(run, scale=run.scale * scale) for run in shape.text if isinstance(run, Run))
                return self._paragraph("cell", self._text.write(smaller, TABLE_SIZE))

            return inline_diagram(next(self._ids), block, scale, words)
        picture = block if isinstance(block, Picture) else self._draw(block, min(block.width, room))
        scale = min(1, room / picture.width, _TALLEST / picture.height)
        image_id, _ = self._part.get_or_add_image(io.BytesIO(picture.content))
        return inline_picture(next(self._ids), image_id, picture.alt, scale * picture.width, scale * picture.height)

    def _columns(self, row: Columns, room: float, keeps: bool) -> str:
        """Charts share a paragraph. Anything else needs a table without rules."""
        charts = [column[0] for column in row.columns if len(column) == 1 and isinstance(column[0], ChartRequest)]
        if len(charts) == len(row.columns):
            drawings = (self._drawing(chart, room / len(charts) - 1.5) for chart in charts)
            return self._paragraph("figure", '<w:r><w:t xml:space="preserve"> </w:t></w:r>'.join(drawings), keeps=keeps)
        opening, widths, cells = self._before_table(), self._widths(row, room), []
        is_centred = not any(isinstance(block, Paragraph) for block in leaves([row]))
        for place, (column, width) in enumerate(zip(row.columns, widths, strict=True)):
            gutter = _GUTTER * (place < len(widths) - 1)
            margin = f'<w:tcMar><w:right w:w="{twips(gutter)}" w:type="dxa"/></w:tcMar>'
            content = self.write(column, width - gutter, keeps=keeps)
            cells.append(cell_of(width, margin + '<w:vAlign w:val="center"/>' * is_centred, content))
        rules = (border("top", self._styles.colours[""], 6) + border("bottom")) * row.is_ruled
        line = f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{''.join(cells)}</w:tr>"
        return opening + table_of(self._styles["layout"], widths, line, rules)

    def _widths(self, row: Columns, room: float) -> list[float]:
        """A picture takes what it needs. Tables share the rest by their content, and prose evenly."""
        fixed, wishes = {}, {}
        for place, column in enumerate(row.columns):
            if len(column) == 1 and isinstance(column[0], ChartRequest | Picture):
                fixed[place] = min(column[0].width * room / TEXT_WIDTH + _GUTTER, 0.6 * room / (len(row.columns) - 1))
            else:
                tables = [sum(self._ruler.full_widths(block)) for block in leaves(column) if isinstance(block, Table)]
                wishes[place] = _GUTTER + max([*tables, room / len(row.columns) * 0.8])
        share = (room - sum(fixed.values())) / (sum(wishes.values()) or 1)
        return [fixed.get(place) or wishes[place] * share for place in range(len(row.columns))]
