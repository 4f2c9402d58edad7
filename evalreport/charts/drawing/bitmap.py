"""A chart as a PNG. Unlike an SVG, it cannot leave to the viewer the characters that our font lacks."""

import io
import unicodedata
from functools import cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font
from matplotlib.transforms import Bbox
from PIL import Image, ImageOps

from evalreport.charts.drawing.canvas import FONT


def to_png(figure: Figure, dpi: float) -> bytes:
    _image(figure, dpi).save(packed := io.BytesIO(), "png", dpi=(dpi, dpi), compress_level=3)
    return packed.getvalue()


def inked_box(figure: Figure) -> Bbox:
    """In inches. matplotlib's own tight box would hold the invisible axes that span a whole chart."""
    image = _image(figure, figure.dpi)
    left, top, right, bottom = ImageOps.invert(image).getbbox() or (0, 0, *image.size)
    return Bbox(np.array([[left, image.height - bottom], [right, image.height - top]]) / figure.dpi)


def _image(figure: Figure, dpi: float) -> Image.Image:
    figure.set_dpi(dpi)
    canvas: Any = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def with_fallback_fonts(figure: Figure) -> list[str]:
    """Gives each label the machine's fonts that it needs. Returns the characters that none has."""
    missing: set[str] = set()
    for label in figure.texts:
        label.set_text("".join(c for c in label.get_text() if c == "\n" or unicodedata.category(c) != "Cc"))
        families = {character: _family_with(character) for character in label.get_text() if character != "\n"}
        missing |= {character for character, family in families.items() if not family}
        if others := sorted(set(families.values()) - {FONT, ""}):
            label.set_fontfamily([FONT, *others])
            label.set_fontweight("normal")  # few fonts have a semibold
    return sorted(missing)


@cache
def _family_with(character: str) -> str:
    upright = (font for font in fontManager.ttflist if font.style == "normal" and font.weight == 400)
    for font in sorted(upright, key=lambda font: (font.name != FONT, "Sans" not in font.name, font.name)):
        if not font.name.startswith(("Last Resort", "cm")) and get_font(font.fname).get_char_index(ord(character)):
            return font.name
    return ""
