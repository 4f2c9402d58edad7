"""Saves the finished pages of a review, for the floor to lay out: `floor_pages.py DATA PAGES.html`."""

import sys
from pathlib import Path

import evalreport
from evalreport.documents.theme.fonts import font_bytes, with_fonts
from evalreport.outputs import rendition

pages = Path(sys.argv[2])


def saved_font(name: str) -> str:
    font = pages.with_name(name)
    font.write_bytes(font_bytes(name))
    return font.resolve().as_uri()


html = rendition(evalreport.evaluate(sys.argv[1])._results).composition.with_images()
pages.write_text(with_fonts(html, saved_font), encoding="utf-8")
