"""Pictures and diagrams, as drawings that stand in a line of text."""

from collections.abc import Callable
from itertools import starmap
from xml.sax.saxutils import quoteattr

from evalreport.documents.writers.office.drawing import emu, frame, shape_properties
from evalreport.documents.writers.office.outline import Diagram, Shape, plain

_WORD_2010 = "http://schemas.microsoft.com/office/word/2010"
_PICTURE = "http://schemas.openxmlformats.org/drawingml/2006/picture"


def inline_picture(number: int, image_id: str, alt: str, width: float, height: float) -> str:
    content = (
        f'<pic:pic><pic:nvPicPr><pic:cNvPr id="0" name="image{number}.png" descr={quoteattr(alt)}/><pic:cNvPicPr/>'
        f'</pic:nvPicPr><pic:blipFill><a:blip r:embed="{image_id}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
        f'<pic:spPr><a:xfrm>{frame(0, 0, width, height)}</a:xfrm><a:prstGeom prst="rect"/></pic:spPr></pic:pic>'
    )
    return _inline(number, alt, width, height, _PICTURE, content)


def inline_diagram(number: int, diagram: Diagram, scale: float, paragraph: Callable[[Shape], str]) -> str:
    """A group of Word's own shapes, whose text can be edited."""

    def shape(place: int, source: Shape) -> str:
        words = f"<wps:txbx><w:txbxContent>{paragraph(source)}</w:txbxContent></wps:txbx>" if source.text else ""
        insets = f'lIns="{emu(1.4)}" tIns="{emu(0.5)}" rIns="{emu(1)}" bIns="0"'
        return (
            f'<wps:wsp><wps:cNvPr id="{1000 * number + place}" name="{place}"/>'
            f"<wps:cNvSpPr/><wps:spPr>{shape_properties(source, scale)}</wps:spPr>{words}"
            f'<wps:bodyPr wrap="square" {insets} anchor="{"ctr" if source.stroke else "t"}"/></wps:wsp>'
        )

    width, height = scale * diagram.width, scale * diagram.height
    place = frame(0, 0, width, height)
    inner = place.replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
    content = (
        f'<wpg:wgp xmlns:wpg="{_WORD_2010}/wordprocessingGroup" xmlns:wps="{_WORD_2010}/wordprocessingShape">'
        f"<wpg:cNvGrpSpPr/><wpg:grpSpPr><a:xfrm>{place}{inner}</a:xfrm></wpg:grpSpPr>"
        f"{''.join(starmap(shape, enumerate(diagram.shapes)))}</wpg:wgp>"
    )
    alt = "; ".join(plain(source.text).partition("\n")[0] for source in diagram.shapes if source.stroke and source.text)
    return _inline(number, alt, width, height, f"{_WORD_2010}/wordprocessingGroup", content)


def _inline(number: int, alt: str, width: float, height: float, kind: str, content: str) -> str:
    return (
        '<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0">'
        f'<wp:extent cx="{emu(width)}" cy="{emu(height)}"/>'
        f'<wp:docPr id="{number}" name="{number}" descr={quoteattr(alt)}/>'
        f'<a:graphic><a:graphicData uri="{kind}">{content}</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>'
    )
