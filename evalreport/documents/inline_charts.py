"""Charts inside a web page, which may be as narrow as a phone."""

import re
from typing import TYPE_CHECKING

from markupsafe import escape

from evalreport.documents.page import ChartRequest

if TYPE_CHECKING:
    from evalreport.charts.svg import Drawing

PHONE_WIDTH = 92.0  # millimetres
_TOO_WIDE = 140  # to stay legible when shrunk to a phone's width
_FLEXIBLE = ("forest", "sweep")  # these can be drawn at any width


def has_phone_version(request: ChartRequest) -> bool:
    return request.kind in _FLEXIBLE and request.width > _TOO_WIDE


def inline_chart(request: ChartRequest, drawing: "Drawing", for_phone: "Drawing | None") -> str:
    """On a phone, a wide chart gives way to its narrow version, or else scrolls sideways."""

    def svg(version: "Drawing", classes: str = "chart") -> str:
        opening = f'<svg class="{classes}" role="img" aria-label="{escape(request.alt)}" '
        return _compact(version.svg).replace("<svg ", opening, 1)

    if for_phone:
        return svg(drawing, "chart not-on-phone") + svg(for_phone, "chart on-phone")
    return f'<div class="wide">{svg(drawing)}</div>' if request.width > _TOO_WIDE else svg(drawing)


def _compact(svg: str) -> str:
    """Paths to a hundredth of a point, where matplotlib writes millionths: with many models, they fill the file."""
    return re.sub(r'<path d="[^"]*"', lambda path: re.sub(r"(?<=\.\d\d)\d+| \n|(?<=[ML]) ", "", path[0]), svg)
