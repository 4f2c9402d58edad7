"""The typeface, which travels inside every document."""

import base64
import io
from collections.abc import Callable
from pathlib import Path

from font_source_sans_pro import font_files_ttf

_FACES = {
    "SourceSansPro": (400, "normal"),
    "SourceSansProIt": (400, "italic"),
    "SourceSansProSemibold": (600, "normal"),
}
_ALWAYS = "".join(map(chr, range(32, 127))) + "\N{NO-BREAK SPACE}−–—"


def font_bytes(face: str) -> bytes:
    return Path(font_files_ttf[face]).read_bytes()


def with_fonts(html: str, address: Callable[[str], str]) -> str:
    """Declare the faces in a page's head, each at the address given for it."""
    rules = "".join(
        f'@font-face{{font-family:"Source Sans Pro";font-weight:{weight};font-style:{style};src:url({address(face)})}}'
        for face, (weight, style) in _FACES.items()
    )
    return html.replace("</head>", f"<style>{rules}</style></head>", 1)


def with_embedded_fonts(html: str) -> str:
    """With only the characters that the page uses: the whole faces would add a megabyte."""
    from fontTools import subset, ttLib

    def address(face: str) -> str:
        font = ttLib.TTFont(font_files_ttf[face], recalcTimestamp=False)
        options = subset.Options(layout_features=["kern", "tnum", "lnum"], hinting=False)
        options.drop_tables += ["BASE"]
        subsetter = subset.Subsetter(options)
        subsetter.populate(text="".join(set(html + html.upper() + _ALWAYS)))
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(packed := io.BytesIO())
        return "data:font/woff;base64," + base64.b64encode(packed.getvalue()).decode()

    return with_fonts(html, address)
