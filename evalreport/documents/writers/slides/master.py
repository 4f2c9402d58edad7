"""The deck that slides are added to: ours, or a reference without its slides."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER as KIND
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

from evalreport.documents.writers.office.drawing import emu, fill
from evalreport.documents.writers.office.package import drop_leftovers
from evalreport.documents.writers.slides.layout import Box
from evalreport.errors import InputError

TITLES = (KIND.TITLE, KIND.CENTER_TITLE)
BODIES = (KIND.OBJECT, KIND.BODY, KIND.SUBTITLE)
TITLE_SIZE = 28
_WIDTH, _HEIGHT = 12_192_000, 6_858_000  # 16:9
_LAYOUTS = ("Title Slide", "Title and Content", "Title Only", "Blank")
_PLACES = {
    KIND.TITLE: Box(17, 16.5, 304.7, 22),
    KIND.BODY: Box(17, 42, 304.7, 131),
    KIND.FOOTER: Box(17, 177, 240, 8),
    KIND.DATE: Box(260, 177, 40, 8),
    KIND.SLIDE_NUMBER: Box(301.7, 177, 20, 8),
    KIND.CENTER_TITLE: Box(28, 42, 282, 58),
    KIND.SUBTITLE: Box(28, 106, 282, 56),
}


@dataclass(frozen=True)
class Master:
    deck: Any
    cover: Any  # layouts
    content: Any
    body: Box
    is_ours: bool


def box_of(shape: Any) -> Box:
    return Box(*(length / emu(1) for length in (shape.left, shape.top, shape.width, shape.height)))


def placeholder(owner: Any, kinds: tuple[Any, ...]) -> Any:
    """The largest of some kinds on a slide or a layout, or None."""
    found = [shape for shape in owner.placeholders if shape.placeholder_format.type in kinds]
    return max(found, key=lambda shape: (shape.width or 0) * (shape.height or 0), default=None)


def master(path: Path | None) -> Master:
    """Layouts are told by their placeholders, since their names are in the language of whoever made them."""
    deck: Any = pptx.Presentation(str(path)) if path else _ours()
    for slide in deck.element.xpath("p:sldIdLst/p:sldId"):
        deck.part.rels.pop(slide.rId)
    for listing in deck.element.xpath("p:sldIdLst/* | p:custShowLst | p:extLst/p:ext[*[local-name()='sectionLst']]"):
        listing.getparent().remove(listing)
    drop_leftovers(deck.part.rels, "viewProps")  # which may list the slides
    for part in list(deck.part.package.iter_parts()):
        _unlink_slides(part)
    titled = [layout for layout in deck.slide_layouts if placeholder(layout, TITLES) is not None]
    if not titled:
        raise InputError("office.no_title", file=str(path))

    def suitability(layout: Any) -> tuple[bool, bool, int]:
        kinds = [shape.placeholder_format.type for shape in layout.placeholders]
        return KIND.TITLE in kinds, kinds.count(KIND.OBJECT) == 1, -sum(kind in BODIES for kind in kinds)

    content = max(titled, key=suitability)
    cover = next((layout for layout in titled if placeholder(layout, (KIND.CENTER_TITLE,)) is not None), content)
    title, area = box_of(placeholder(content, TITLES)), placeholder(content, (KIND.OBJECT,))
    top, width, height = title.top + title.height + 2, deck.slide_width / emu(1), deck.slide_height / emu(1)
    body = Box(0.05 * width, top, 0.9 * width, 0.91 * height - top) if area is None else box_of(area)
    if body.height < 0.35 * height or body.width < 0.5 * width:
        raise InputError("office.no_title", file=str(path))
    return Master(deck, cover, content, body, is_ours=not path)


def _unlink_slides(part: Any) -> None:
    """A master's button may lead to a slide, which would stay in the file under the name of a new one."""
    for key in [key for key, related in part.rels.items() if related.reltype == RELATIONSHIP_TYPE.SLIDE]:
        part.rels.pop(key)
        for link in part._element.xpath(f"//*[@r:id='{key}']"):
            link.getparent().remove(link)


def _ours() -> Any:
    """python-pptx's own is 4:3, with centred titles."""
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = _WIDTH, _HEIGHT
    deck.element.sldSz.attrib.pop("type", None)
    for layout in [layout for layout in deck.slide_layouts if layout.name not in _LAYOUTS]:
        deck.slide_layouts.remove(layout)
    for shape in (*deck.slide_master.placeholders, *list(deck.slide_layouts[0].placeholders)[:2]):
        kind = shape.placeholder_format.type
        box, frame = _PLACES[kind], shape.text_frame
        shape.left, shape.top, shape.width, shape.height = map(emu, (box.left, box.top, box.width, box.height))
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        if kind in _LOOKS:
            anchor, align, size, colour, is_bold = _LOOKS[kind]
            shape.element.txBody.bodyPr.set("anchor", anchor)
            shape.element.txBody.find(qn("a:lstStyle"))[:] = [_level(align, size, colour, is_bold)]
    (title,) = deck.slide_master.element.xpath("p:txStyles/p:titleStyle")
    title[:] = [_level("l", TITLE_SIZE, "", True)]
    for depth, level in enumerate(deck.slide_master.element.xpath("p:txStyles/p:bodyStyle//a:defRPr")):
        level.set("sz", str(max(1400, 2000 - 200 * depth)))
    return deck


_LOOKS: dict[Any, tuple[str, str, int, str, bool]] = {
    KIND.TITLE: ("t", "l", TITLE_SIZE, "", True),
    KIND.CENTER_TITLE: ("b", "l", 44, "", True),
    KIND.SUBTITLE: ("t", "l", 20, "muted", False),
    KIND.FOOTER: ("ctr", "l", 11, "muted", False),
    KIND.DATE: ("ctr", "r", 11, "muted", False),
    KIND.SLIDE_NUMBER: ("ctr", "r", 11, "muted", False),
}


def _level(align: str, size: int, colour: str, is_bold: bool) -> Any:
    spacing = '<a:lnSpc><a:spcPct val="92000"/></a:lnSpc>' * is_bold
    font = f'<a:latin typeface="+{"mj" if is_bold else "mn"}-lt"/>'
    return parse_xml(
        f'<a:lvl1pPr {nsdecls("a")} marL="0" indent="0" algn="{align}">{spacing}<a:buNone/>'
        f'<a:defRPr sz="{100 * size}" b="{is_bold:d}">{fill(colour)}{font}</a:defRPr></a:lvl1pPr>'
    )
