"""A composition to a PowerPoint file."""

import io
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER as KIND
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Pt

from evalreport.documents.content.deck import deck_context
from evalreport.documents.templating.compose import Composition, compose, compose_template
from evalreport.documents.writers.office.cascade import NOT_XML
from evalreport.documents.writers.office.drawing import emu
from evalreport.documents.writers.office.measuring import Ruler
from evalreport.documents.writers.office.outline import (
    Diagram,
    Outline,
    Paragraph,
    Picture,
    Run,
    asides_apart,
    plain,
)
from evalreport.documents.writers.office.package import packed, reference, refusing
from evalreport.documents.writers.office.reading import read_outline
from evalreport.documents.writers.png import PRINT_DPI, png
from evalreport.documents.writers.slides import storyboard
from evalreport.documents.writers.slides.layout import SMALLEST, Box, Chart, Grid, Layout, Placed, Prose
from evalreport.documents.writers.slides.master import BODIES, TITLE_SIZE, TITLES, Master, box_of, master, placeholder
from evalreport.documents.writers.slides.shapes import Shapes
from evalreport.language.translator import Translator
from evalreport.results.run import Results

_TOPIC_HEIGHT, _TITLE_LINE = 7.0, 10.0
_LOGO_SCALE = 1.5


def compose_deck(results: Results) -> Composition:
    """Of a summary or a review."""
    if results.settings.sections:  # the document's own template says which there are, and refuses any other
        compose(results)
    return compose_template("deck.html", deck_context(results), results)


def to_slides(composition: Composition, results: Results, questions: Composition | None = None) -> bytes:
    """With `questions`, the composition is their key."""
    settings, translator = results.settings, results.translator()
    outline, path = read_outline(composition), reference(settings, ".pptx")
    with refusing(path):
        deck = _Deck(master(path), outline, translator)
        deck.add_cover()
    if questions:
        label = translator.translate("handout.key")
        told = storyboard.answered_messages(read_outline(questions).blocks, outline.blocks, label)
    else:
        told = storyboard.messages(outline.blocks)
    plot = cache(composition.plotter.plot)
    slides = [
        (message, items)
        for message in told
        for items in Layout(deck.room_under(message.title), plot, is_own_font=not path).slides(message.choices)
    ]
    for title, same in groupby(slides, lambda slide: slide[0].title or outline.title):
        run = list(same)
        for number, (message, items) in enumerate(run, 1):
            deck.add(replace(message, title=f"{title} ({number}/{len(run)})" if len(run) > 1 else title), items)
    return packed(deck.finished(), outline, settings, has_own_theme=not path)


@dataclass(frozen=True)
class _Deck:
    master: Master
    outline: Outline
    translator: Translator

    def add_cover(self) -> None:
        (blocks, notes), running = storyboard.cover(self.outline.blocks), self.outline.running
        lines = [block for block in blocks if isinstance(block, Paragraph)]
        heading = next((line for line in lines if line.role == "h1"), lines[0] if lines else None)
        title = plain(asides_apart(heading.text)[1]).strip() if heading else self.outline.title
        masthead = lines[: lines.index(heading)] if heading and heading.role == "h1" else lines[1:]
        kind = running.get("title", "").rpartition(" · ")[2]
        subtitle = [
            " · ".join(part for part in (kind, running.get("date")) if part and part != title),
            *(plain(line.text) for line in masthead),
        ]
        slide = self.master.deck.slides.add_slide(self.master.cover)
        self._fill(placeholder(slide, TITLES), title, 44)
        if (holder := placeholder(slide, BODIES)) is not None:
            self._fill(holder, "\n".join(subtitle), 20)
        box = box_of(placeholder(slide, TITLES))
        if self.master.is_ours:
            Shapes(slide, self.outline.language).add_bar(Box(box.left, box.top + box.height + 2.2, 30, 1.2), "accent")
        for logo in [block for block in blocks if isinstance(block, Picture)][:1]:
            _add_picture(
                slide, logo.content, logo.alt, Box(box.left, 16, _LOGO_SCALE * logo.width, _LOGO_SCALE * logo.height)
            )
        self._finish(slide, notes)

    def room_under(self, title: str) -> Box:
        """On our master, a title of one line leaves the room of the second."""
        body, ruler = self.master.body, Ruler(TITLE_SIZE)
        if self.master.is_ours and ruler.width((Run(f"{title} (1/2)", bold=True),)) < body.width:
            return replace(body, top=body.top - _TITLE_LINE, height=body.height + _TITLE_LINE)
        return body

    def add(self, message: storyboard.Message, items: Sequence[Placed]) -> None:
        slide = self.master.deck.slides.add_slide(self.master.content)
        shapes, title = Shapes(slide, self.outline.language), placeholder(slide, TITLES)
        self._fill(title, message.title, TITLE_SIZE)
        box, footer = box_of(title), self.outline.running.get("title", "")
        top = min((item.box.top for item in items), default=box.top + box.height)
        if self.master.is_ours and top < box.top + box.height:
            title.left, title.top, title.width, title.height = map(emu, (box.left, box.top, box.width, top - box.top))
        if message.topic and box.top >= 2 * _TOPIC_HEIGHT:
            ruler = Ruler(SMALLEST, is_own_font=False)
            topic = Paragraph((Run(ruler.shortened(message.topic, 0.8 * box.width)),), "topic")
            shapes.add_prose(Prose(((topic, ruler),)), replace(box, top=box.top - _TOPIC_HEIGHT, height=_TOPIC_HEIGHT))
        elif message.topic:
            footer = message.topic
        holder = placeholder(slide, (KIND.OBJECT,))
        for item in items:
            match item.content:
                case Prose() as prose:
                    shapes.add_prose(prose, item.box, holder)
                    if holder is not None:
                        holder.element.getparent().remove(holder.element)
                    holder = None
                case Grid() as grid:
                    shapes.add_table(grid, item.box)
                case Diagram() as diagram:
                    shapes.add_diagram(diagram, item.box)
                case Picture(content, alt):
                    _add_picture(slide, content, alt, item.box)
                case Chart(plot, alt):
                    _add_picture(slide, png(plot, self.translator, 1.2 * PRINT_DPI), alt, item.box)
        self._add_footer(slide, footer)
        self._finish(slide, message.notes)

    def finished(self) -> Any:
        """python-pptx adds a master for the notes without listing it, which some programs take for damage."""
        deck = self.master.deck
        if not deck.element.xpath("p:notesMasterIdLst"):
            key = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
            listing = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{key}"/></p:notesMasterIdLst>'
            deck.element.find(qn("p:sldMasterIdLst")).addnext(parse_xml(listing))
        return deck

    def _fill(self, holder: Any, words: str, usual: float) -> None:
        """In the master's own size, unless they would overflow."""
        box, own = box_of(holder), self.master.is_ours
        inherited = usual if own else _inherited_size(holder, usual)

        def fits(size: float) -> bool:
            inset = 0 if own else 5.1
            return Ruler(size, own).height((Run(words, bold=True),), box.width - inset) * 0.95 <= box.height - inset / 2

        size = next((size for size in range(round(inherited), round(SMALLEST), -2) if fits(size)), SMALLEST)
        while not fits(size) and len(words) > 20:
            words = words[: len(words) * 9 // 10].rstrip() + "…"
        holder.text_frame.text = words
        for run in (run for paragraph in holder.text_frame.paragraphs for run in paragraph.runs):
            run.font.size = Pt(size) if size != round(inherited) else None

    def _add_footer(self, slide: Any, words: str) -> None:
        """python-pptx leaves the footer and the number behind on the layout."""
        for kind in (KIND.FOOTER, KIND.SLIDE_NUMBER):
            if (source := placeholder(self.master.content, (kind,))) is not None:
                slide.shapes.element.append(copy := deepcopy(source.element))
                for key in copy.xpath(".//@r:*[. != '']"):  # a link or a picture, which the layout's part knows
                    related = source.part.rels[key]
                    target = related.target_ref if related.is_external else related.target_part
                    own = slide.part.relate_to(target, related.reltype, related.is_external)
                    key.getparent().set(key.attrname, own)
                copy.nvSpPr.cNvPr.set("id", str(1 + max(map(int, slide.element.xpath("//p:cNvPr/@id")))))
                if kind == KIND.FOOTER and not source.text_frame.text.strip():
                    shortened = Ruler(12, self.master.is_ours).shortened(words, box_of(source).width - 5)
                    footer = placeholder(slide, (kind,))
                    footer.text_frame.text = shortened
                    # Without a place of its own, LibreOffice would set it in the wrong font.
                    footer.left, footer.top, footer.width, footer.height = (
                        source.left,
                        source.top,
                        source.width,
                        source.height,
                    )

    def _finish(self, slide: Any, notes: str) -> None:
        for holder in [
            holder for holder in slide.placeholders if not (holder.has_text_frame and holder.text_frame.text)
        ]:
            holder.element.getparent().remove(holder.element)
        if (frame := slide.notes_slide.notes_text_frame) is not None:
            frame.text = notes or slide.shapes.title.text
        for run in (*slide.element.xpath("//a:r"), *slide.notes_slide.element.xpath("//a:r")):
            run.get_or_add_rPr().set("lang", self.outline.language)


def _inherited_size(holder: Any, usual: float) -> float:
    """What a slide's placeholder takes from its layout, or else from the master."""
    layout, is_title = holder.part.slide_layout, holder.placeholder_format.type in TITLES
    source = layout.placeholders.get(idx=holder.placeholder_format.idx)
    style = "titleStyle" if is_title else "bodyStyle"
    sizes = source.element.xpath(".//a:lvl1pPr/a:defRPr/@sz") + layout.slide_master.element.xpath(
        f"p:txStyles/p:{style}/a:lvl1pPr/a:defRPr/@sz"
    )
    return int(sizes[0]) / 100 if sizes else usual


def _add_picture(slide: Any, content: bytes, alt: str, box: Box) -> None:
    picture = slide.shapes.add_picture(io.BytesIO(content), *map(emu, (box.left, box.top, box.width, box.height)))
    picture.element.nvPicPr.cNvPr.set("descr", NOT_XML.sub("", alt))
