"""The typeface, which travels inside every document."""

import base64
import io
import unicodedata
import warnings
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from font_source_sans_pro import font_files_ttf

from evalreport.documents.warning import DocumentWarning
from evalreport.language.translator import Translator
from evalreport.library_internals import missing_characters

_FACES = {
    "SourceSansPro": (400, "normal"),
    "SourceSansProIt": (400, "italic"),
    "SourceSansProSemibold": (600, "normal"),
}
# All that our own sentences use, so that most pages share one subset, which takes a second to make.
_ALWAYS = "".join(map(chr, range(32, 127))) + "\n\N{NO-BREAK SPACE}−–—áéíóúüñÁÉÍÓÚÜÑ¿¡«»“”‘’…·×≤≥≈β²€"
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")
_SHOWN = 8  # of the characters that a warning is about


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
    """With little more than the characters that the page uses: the whole faces would add a megabyte."""
    characters = frozenset(html + _ALWAYS) | frozenset((html + _ALWAYS).upper())
    return with_fonts(html, lambda face: _subset_address(face, characters))


@lru_cache(maxsize=8 * len(_FACES))
def _subset_address(face: str, characters: frozenset[str]) -> str:
    from fontTools import subset, ttLib

    font = ttLib.TTFont(font_files_ttf[face], recalcTimestamp=False)
    options = subset.Options(layout_features=["kern", "tnum", "lnum"], hinting=False)
    options.drop_tables += ["BASE"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(packed := io.BytesIO())
    return "data:font/woff;base64," + base64.b64encode(packed.getvalue()).decode()


def warn_of_missing_fonts(document: Any, translator: Translator) -> None:
    """For a WeasyPrint document once written. Other scripts come from the machine's fonts, which may lack them."""
    warn_of_missing_characters(missing_characters(document), translator)


def warn_of_missing_characters(missing: list[str], translator: Translator) -> None:
    lacking: dict[tuple[str, str], str] = {}
    for character in missing:
        remedy = _font_for(character)
        lacking[remedy] = lacking.get(remedy, "") + character
    for (font, package), characters in lacking.items():
        shown = " ".join(characters[:_SHOWN]) + "…" * (len(characters) > _SHOWN)
        warnings.warn(
            translator.translate("fonts.missing", characters=shown, font=font, package=package), DocumentWarning, 1
        )


def _font_for(character: str) -> tuple[str, str]:
    """A free font that has it, and Debian's package. A letter's Unicode name opens with its script."""
    name, category = unicodedata.name(character, ""), unicodedata.category(character)
    if category == "So" and ord(character) >= 0x1F300:
        return "Noto Color Emoji", "fonts-noto-color-emoji"
    if name.startswith(_EAST_ASIAN):
        return "Noto Sans CJK", "fonts-noto-cjk"
    script = name.partition(" ")[0].title() if category in ("Lo", "Mc") else ""
    return f"Noto Sans {script}".strip(), "fonts-noto-core"
