"""Runs a chart's `draw`, and gives its SVG, its PNG or its PDF."""

import io
import re
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import matplotlib
from font_source_sans_pro import font_files_ttf
from matplotlib.font_manager import fontManager

from evalreport.charts.drawing.bitmap import inked_box, to_png, with_fallback_fonts
from evalreport.charts.drawing.canvas import FONT, Canvas
from evalreport.charts.drawing.joined_scripts import outline_right_to_left
from evalreport.charts.drawing.palette import LineStyle
from evalreport.language.translator import Translator

_PACKAGES = ("evalreport.charts", "evalreport.teaching.charts")  # a kind is the name of a module in one of these
_STYLE: dict[Any, Any] = {
    "font.family": FONT,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,  # journals refuse the default, Type 3
    "text.parse_math": False,
    "path.simplify_threshold": 0.12,
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_NO_PDF_METADATA = dict.fromkeys(("Creator", "Producer", "CreationDate"))
_PDF_MARGIN = 0.03  # inches
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+| (?=\n)")  # a hundredth of a point is finer than any printer
_FONT = re.compile(r"(<text [^>]*?)font: (italic )?(\d00 )?([\d.]+px) ")  # matplotlib 3.9 writes the shorthand
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings belong to the whole process


class Plot:
    """A chart that is laid out, and so has its height, but has no format yet."""

    def __init__(
        self,
        kind: str,
        arguments: Mapping[str, Any],
        translator: Translator,
        line_styles: Mapping[str, LineStyle],
        width: float,
    ) -> None:
        package = next((name for name in _PACKAGES if find_spec(f"{name}.{kind}")), _PACKAGES[0])
        draw = import_module(f"{package}.{kind}").draw
        with _own_settings():
            canvas = Canvas(translator, line_styles, width)
            draw(canvas, **arguments)
            outline_right_to_left(canvas.figure)
        self._figure, self.width, self.height = canvas.figure, canvas.width, canvas.height

    def svg(self, salt: str) -> str:
        """`salt` keeps this chart's ids apart from those of other charts in the same page."""
        with _own_settings(salt):
            self._figure.savefig(text := io.StringIO(), format="svg", metadata=_NO_METADATA, transparent=True)
        return _tidy(text.getvalue())

    def png(self, dpi: float) -> tuple[bytes, list[str]]:
        """With the characters for which the machine has no font."""
        with _own_settings():
            missing = with_fallback_fonts(self._figure)
            return to_png(self._figure, dpi), missing

    def pdf(self) -> bytes:
        """Vectors and embedded fonts, on a page cropped to them."""
        with _own_settings():
            with_fallback_fonts(self._figure)
            page = inked_box(self._figure).padded(_PDF_MARGIN)
            self._figure.savefig(packed := io.BytesIO(), format="pdf", bbox_inches=page, metadata=_NO_PDF_METADATA)
        return packed.getvalue()


@contextmanager
def _own_settings(salt: str = "") -> Iterator[None]:
    with _ONE_AT_A_TIME, matplotlib.rc_context(), warnings.catch_warnings():
        # In SVG, a glyph that this font lacks is the viewer's to find; a PNG names those that it lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        register_fonts()
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({**_STYLE, "svg.hashsalt": salt})
        yield


def _tidy(svg: str) -> str:
    """Fit to stand inside HTML: no prologue, no style sheet that would reach the page, no ids that repeat."""
    svg = svg[svg.index("<svg") :].replace("<svg ", '<svg stroke-linejoin="round" ', 1)
    svg = re.sub(r"<defs>\s*<style.*?</defs>", "", svg, count=1, flags=re.S)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg).replace(f"'{FONT}'", f"'{FONT}', sans-serif")
    svg = re.sub(r'<path d="[^"]*"', lambda path: _SPARE_DIGITS.sub("", path[0]), svg)
    svg = re.sub(r'(<text [^>]*) transform="rotate\(-0 [^"]*"', r"\1", svg)
    return _NOT_XML.sub("", _without_bare_groups(_FONT.sub(_longhand, svg)))


def _longhand(font: re.Match[str]) -> str:
    """WeasyPrint takes the shorthand's weight for its size."""
    parts = zip(("style", "weight", "size"), font.groups()[1:], strict=True)
    return font[1] + "".join(f"font-{name}: {value.strip()}; " for name, value in parts if value) + "font-family: "


def _without_bare_groups(svg: str) -> str:
    """matplotlib wraps every artist in a group, and WeasyPrint spends as long on each as on what it holds."""
    are_bare: list[bool] = []

    def kept(tag: re.Match[str]) -> str:
        if tag[1] == "</g>":
            return "" if are_bare.pop() else tag[0]
        if not tag[1].endswith("/>"):
            are_bare.append(tag[1] == "<g>")
        return "" if tag[1] in ("<g>", "<g/>") else tag[0]

    return re.sub(r"\s*(</?g\b[^>]*>)", kept, svg)


@cache
def register_fonts() -> None:
    for face in ("", "It", "Semibold"):
        fontManager.addfont(font_files_ttf[f"SourceSansPro{face}"])
