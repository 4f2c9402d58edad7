"""Labels in Arabic and Hebrew. WeasyPrint sets an SVG's text a letter at a time: backwards, and unjoined."""

import unicodedata

from matplotlib.figure import Figure
from matplotlib.patheffects import Normal

_FALLBACK = "DejaVu Sans"  # it comes with matplotlib, and has both scripts


def outline_right_to_left(figure: Figure) -> None:
    """matplotlib shapes such a label rightly, and a path effect makes it keep the shapes instead of the letters."""
    for label in figure.texts:
        if any(unicodedata.bidirectional(character) in ("R", "AL") for character in label.get_text()):
            label.set_fontfamily([*label.get_fontfamily(), _FALLBACK])
            label.set_fontweight("normal")  # the fallback has no semibold
            label.set_path_effects([Normal()])
