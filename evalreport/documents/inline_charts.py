"""Charts inside a web page, which may be as narrow as a phone."""

from typing import TYPE_CHECKING

from markupsafe import escape

from evalreport.documents.page import ChartRequest

if TYPE_CHECKING:
    from evalreport.charts.svg import Drawing

PHONE_WIDTH = 92.0  # millimetres
_TOO_WIDE = 140  # to stay legible when shrunk to a phone's width
_FLEXIBLE = ("cost", "forest", "sweep")  # these can be drawn at any width


def has_phone_version(request: ChartRequest) -> bool:
    return request.kind in _FLEXIBLE and request.width > _TOO_WIDE


def inline_chart(request: ChartRequest, drawing: "Drawing", for_phone: "Drawing | None") -> str:
    """On a phone, a wide chart gives way to its narrow version, or else scrolls sideways."""

    def svg(version: "Drawing", classes: str = "chart") -> str:
        opening = f'<svg class="{classes}" role="img" aria-label="{escape(request.alt)}" '
        return version.svg.replace("<svg ", opening, 1)

    if for_phone:
        return svg(drawing, "chart not-on-phone") + svg(for_phone, "chart on-phone")
    return f'<div class="wide-chart">{svg(drawing)}</div>' if request.width > _TOO_WIDE else svg(drawing)
