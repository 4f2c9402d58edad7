"""A logo, or another image of a template, as a bitmap: not every reader of Office files draws SVG."""

import io
from typing import Any
from urllib.request import DataHandler, Request

from font_source_sans_pro import font_files_ttf
from PIL import Image

from evalreport.documents.templating.page import TEXT_WIDTH
from evalreport.documents.writers.office.cascade import Element
from evalreport.documents.writers.office.outline import Picture
from evalreport.errors import InputError

_PIXELS = 900  # along an SVG's longer side
_PIXEL = 25.4 / 96


def picture(element: Element) -> Picture:
    """It fits in the box that its style gives it."""
    alt = element.attributes.get("alt", "")
    try:
        source = DataHandler().data_open(Request(element.attributes.get("src", "")))
        content = source.read()
        image = Image.open(io.BytesIO(_drawn(content) if "svg" in source.headers.get_content_type() else content))
        image.convert("RGBA").save(packed := io.BytesIO(), "png")
    except (OSError, ValueError):
        raise InputError("office.image", name=alt) from None
    scales = [element.length(side) / pixels for side, pixels in zip(("width", "height"), image.size, strict=True)]
    scale = min(*([scale for scale in scales if scale] or [_PIXEL]), TEXT_WIDTH / image.width)
    is_right = element.style.get("margin-left") == "auto"
    return Picture(packed.getvalue(), alt, scale * image.width, scale * image.height, "right" if is_right else "left")


def _drawn(svg: bytes) -> bytes:
    from xml.etree import ElementTree

    from resvg_py import svg_to_bytes

    family, fonts = "Source Sans Pro", [font_files_ttf[f"SourceSansPro{face}"] for face in ("", "Bold")]
    source = ElementTree.tostring(ElementTree.fromstring(svg), "unicode")  # whatever its encoding was
    families: dict[str, Any] = {"font_family": family, "serif_family": family, "sans_serif_family": family}
    return bytes(svg_to_bytes(svg_string=source, width=_PIXELS, height=_PIXELS, dpi=96, font_files=fonts, **families))
