"""A web page that holds all that it shows, and may be as narrow as a phone."""

from markupsafe import escape

from evalreport.documents.templating.compose import Composition
from evalreport.documents.templating.page import ChartRequest
from evalreport.documents.templating.plotter import Drawing
from evalreport.documents.templating.references import with_security_policy
from evalreport.documents.theme.fonts import with_embedded_fonts
from evalreport.workers import soon

PHONE_WIDTH = 92.0  # millimetres
_TOO_WIDE = 140  # to stay legible when shrunk to a phone's width
# These can be drawn at any width.
_FLEXIBLE = (
    "automation",
    "class_bars",
    "cost",
    "difference",
    "distributions",
    "grades",
    "net_benefit",
    "queue",
    "reliability",
    "score_axis",
    "segments",
    "stability",
    "subgroups",
    "sweep",
)
# Captions speak of shades and colours, so neither a printer nor a dark theme may take them away.
_KEPT_COLOURS = (
    "<style>html{color-scheme:only light;-webkit-print-color-adjust:exact;print-color-adjust:exact}"
    "@media (forced-colors:active){svg,table,.marks{forced-color-adjust:none;background:#fff}"
    "table{color:var(--ink)}}</style>"
)


def to_html(composition: Composition) -> str:
    """Charts stand inline, since an image could not use the page's font."""
    for_phone = {
        request: soon(composition.plotter.draw, request, PHONE_WIDTH, f"phone {at}")
        for at, request in enumerate(composition.requests)
        if request.kind in _FLEXIBLE and request.width > _TOO_WIDE
    }

    def show(request: ChartRequest, drawing: Drawing) -> str:
        return _inline_chart(request, drawing, for_phone[request]() if request in for_phone else None)

    page = composition.filled(show).replace("</head>", _KEPT_COLOURS + "</head>", 1)
    return with_embedded_fonts(with_security_policy(page))


def _inline_chart(request: ChartRequest, drawing: Drawing, for_phone: Drawing | None) -> str:
    """On a phone, a wide chart gives way to its narrow version, or else scrolls sideways."""

    def svg(version: Drawing, classes: str = "chart") -> str:
        opening = f'<svg class="{classes}" role="img" aria-label="{escape(request.alt)}" '
        return version.svg.replace("<svg ", opening, 1)

    if for_phone:
        return svg(drawing, "chart not-on-phone") + svg(for_phone, "chart on-phone")
    return f'<div class="wide-chart">{svg(drawing)}</div>' if request.width > _TOO_WIDE else svg(drawing)
