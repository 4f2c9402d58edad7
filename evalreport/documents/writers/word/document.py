"""A composition to a Word file."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm

from evalreport.documents.templating.compose import Composition
from evalreport.documents.templating.page import TEXT_WIDTH, ChartRequest
from evalreport.documents.writers.office.cascade import NOT_XML
from evalreport.documents.writers.office.measuring import Ruler
from evalreport.documents.writers.office.outline import Block, Outline, PageBreak, Picture
from evalreport.documents.writers.office.package import drop_leftovers, packed, reference, refusing, theme_colours
from evalreport.documents.writers.office.reading import read_outline
from evalreport.documents.writers.png import png
from evalreport.documents.writers.word.body import Body
from evalreport.documents.writers.word.styles import Styles, size_of, twips
from evalreport.documents.writers.word.text import TextWriter, field
from evalreport.results.run import Results
from evalreport.settings import Settings

_NAMESPACES = nsdecls("w", "r", "m", "wp", "a", "pic")
_MARKER = "{{report}}"
_OPENING_BREAK = "w:pPr/w:pageBreakBefore | w:r/w:br[following-sibling::w:t or ../following-sibling::w:r/w:t]"
_PAPERS = {"a4": (210.0, 297.0, 19.0), "letter": (215.9, 279.4, 17.0)}  # width, height, and the margin above and below


def to_word(composition: Composition, results: Results) -> bytes:
    settings, translator = results.settings, results.translator()
    outline, path = read_outline(composition), reference(settings, ".docx")
    with refusing(path):
        document, theme = _opened(path) if path else (_blank(settings), "")
        place = _place_for_report(document)
        section = document.sections[len(place.xpath("preceding::w:sectPr[parent::w:pPr]"))]
        _set_paper(section, settings, keeps_its_own=bool(path))
        room = (section.page_width - section.left_margin - section.right_margin) / Mm(1)
        styles = Styles(document.styles.element, theme_colours(settings, theme))
        _set_language(document, outline.language)
        _add_running_text(section, outline, styles, room)

    def draw(request: ChartRequest, width: float) -> Picture:
        plot = composition.plotter.plot(request, width)
        return Picture(png(plot, translator), NOT_XML.sub("", request.alt), plot.width, plot.height)

    link_id = partial(document.part.relate_to, reltype=RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    counters = {
        f"{name}-number": re.sub(r"\W", "_", translator.translate(f"document.{name}")) for name in ("figure", "table")
    }
    body = Body(document.part, TextWriter(styles, link_id, counters), draw, is_own_font=not path)
    _put_report(place, body, outline.blocks, room)
    return packed(document, outline, settings, has_own_theme=not path)


def _opened(path: Path) -> tuple[Any, str]:
    """A reference, and its theme."""
    document: Any = docx.Document(str(path))
    drop_leftovers(document.part.package.rels)
    themes = [
        related.target_part for related in document.part.rels.values() if related.reltype == RELATIONSHIP_TYPE.THEME
    ]
    return document, themes[0].blob.decode() if themes else ""


def _place_for_report(document: Any) -> Any:
    """The paragraph that reads {{report}}, in however many runs; or else a new one, in place of the whole body."""
    body = document.element.body
    last = body.get_or_add_sectPr()
    for paragraph in body.iter(qn("w:p")):
        if "".join("".join(paragraph.xpath("w:r/w:t/text()")).split()) == _MARKER:
            return paragraph
    # A section inherits the header and the footer of the one before.
    links = body.xpath(".//w:headerReference | .//w:footerReference")
    for link in {(link.tag, link.type_): link for link in links}.values():
        last.insert(0, link)
    body.clear_content()
    drop_leftovers(document.part.rels, "image", "hyperlink", "comments", "chart", "oleObject", "package")
    return body.add_p()


def _put_report(place: Any, body: Body, blocks: Sequence[Block], room: float) -> None:
    """The marker's paragraph may also hold a page break, before its words or after them, or end a section."""
    if opening := place.xpath(_OPENING_BREAK):
        blocks = (PageBreak(), *blocks)
    for element in (*opening, *place.xpath("w:r/w:t")):
        element.getparent().remove(element)
    for element in parse_xml(f"<w:body {_NAMESPACES}>{body.write(blocks, room)}</w:body>"):
        place.addprevious(element)
    if not place.xpath("w:pPr/w:sectPr | w:bookmarkStart | w:bookmarkEnd | w:r/*[not(self::w:rPr)]"):
        place.getparent().remove(place)


def _blank(settings: Settings) -> Any:
    """python-docx's own, which is made for Word 2010 and has a hundred and sixty styles, without either."""
    document: Any = docx.Document()
    drop_leftovers(document.part.rels)
    drop_leftovers(document.part.package.rels)
    styles, numbering = document.styles.element, document.part.numbering_part.element
    for element in (*styles.findall(qn("w:style")), *numbering):
        element.getparent().remove(element)
    fonts = " ".join(f'w:{script}Theme="minorHAnsi"' for script in ("ascii", "hAnsi", "eastAsia"))
    text = (
        f'<w:rFonts {fonts} w:cstheme="minorBidi"/><w:color w:val="{theme_colours(settings)[""]}"/><w:sz w:val="20"/>'
    )
    defaults = f"<w:rPrDefault><w:rPr>{text}</w:rPr></w:rPrDefault>"
    defaults += "<w:pPrDefault><w:pPr><w:widowControl/></w:pPr></w:pPrDefault>"
    styles.replace(
        styles.find(qn("w:docDefaults")), parse_xml(f"<w:docDefaults {nsdecls('w')}>{defaults}</w:docDefaults>")
    )
    for mode in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    return document


def _set_paper(section: Any, settings: Settings, *, keeps_its_own: bool) -> None:
    if keeps_its_own and None not in (section.page_width, section.left_margin, section.right_margin):
        return
    width, height, margin = _PAPERS[settings.paper]
    section.page_width, section.page_height = Mm(width), Mm(height)
    section.left_margin = section.right_margin = Mm((width - TEXT_WIDTH) / 2)
    section.top_margin = section.bottom_margin = Mm(margin)
    section.header_distance = section.footer_distance = Mm(margin - 8)


def _set_language(document: Any, language: str) -> None:
    """For the spelling checker and for screen readers, whatever language a reference was written in."""
    styles = document.styles.element
    for earlier in styles.xpath("w:style/w:rPr/w:lang | w:docDefaults//w:lang"):
        earlier.getparent().remove(earlier)
    normal = next(style for style in styles.findall(qn("w:style")) if (style.name_val or "").lower() == "normal")
    for properties in (*styles.xpath("w:docDefaults/w:rPrDefault/w:rPr"), normal.get_or_add_rPr()):
        tag = parse_xml(f"<w:lang {nsdecls('w')}/>")
        tag.set(qn("w:val"), language)
        properties.insert_element_before(tag, "w:eastAsianLayout", "w:specVanish", "w:oMath")


def _add_running_text(section: Any, outline: Outline, styles: Styles, room: float) -> None:
    """A reference's own header or footer stays."""
    running = dict.fromkeys(("title", "date", "source", "page", "of"), "") | outline.running
    ruler = Ruler(size_of("header"), is_own_font=False)

    def words(text: str, share: float = 1) -> str:
        return f'<w:r><w:t xml:space="preserve">{escape(ruler.shortened(text, share * room))}</w:t></w:r>'

    page = words(running["page"] + " ") + field("PAGE", "1") + words(f" {running['of']} ") + field("NUMPAGES", "1")
    for role, left, right in (("header", "title", words(running["date"])), ("footer", "source", page)):
        edge = getattr(section, role)
        if not edge.part.element.xpath(".//w:t | .//w:drawing | .//w:pict | .//w:fldChar | .//w:fldSimple"):
            edge.is_linked_to_previous = False  # or the cover's section would have it too
            cleared = "".join(f'<w:tab w:val="clear" w:pos="{stop}"/>' for stop in styles.tab_stops(role))
            tabs = f'<w:tabs>{cleared}<w:tab w:val="right" w:pos="{twips(room)}"/></w:tabs>'
            layout = f'<w:pPr><w:pStyle w:val="{styles[role]}"/>{tabs}</w:pPr>'
            content = f"{words(running[left], 0.78)}<w:r><w:tab/></w:r>{right}"
            edge.part.element[:] = [parse_xml(f"<w:p {_NAMESPACES}>{layout}{content}</w:p>")]
