"""Redraws the README's picture from the documents of `make demo`. Needs poppler's `pdftoppm`."""

import io
import subprocess
from pathlib import Path

from PIL import Image, ImageOps

HERE = Path(__file__).resolve().parent
PAGES = (("churn-summary-en.pdf", 1), ("churn-review-en.pdf", 6), ("lecture-handout-es.pdf", 2))
GAP = 24  # pixels


def page(name: str, number: int) -> Image.Image:
    command = ["pdftoppm", "-png", "-r", "90", "-f", str(number), "-l", str(number), HERE.parent / "demo" / name]
    drawn = subprocess.run(command, capture_output=True, check=True).stdout
    return ImageOps.expand(Image.open(io.BytesIO(drawn)), 1, "#b4bcc5")


pages = [page(*entry) for entry in PAGES]
width, height = pages[0].size
picture = Image.new("RGB", (GAP + len(pages) * (width + GAP), height + 2 * GAP), "#e6e9ed")
for index, image in enumerate(pages):
    picture.paste(image, (GAP + index * (width + GAP), GAP))
picture.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / "pages.png", optimize=True)
