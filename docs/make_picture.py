"""Redraws the README's pictures from the documents of `make demo`. Needs poppler's `pdftoppm`, and LibreOffice.

`pages` or `slide`, as an argument, redraws only that one.
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

HERE = Path(__file__).resolve().parent
PAGES = (("churn-summary-en.pdf", 1), ("churn-review-en.pdf", 3), ("lecture-handout-es.pdf", 2))
SLIDE = ("churn-review-en.pptx", 5)
DEMO = HERE.parent / "demo"
GAP = 24  # pixels


def page(path: Path, number: int, dpi: int = 90) -> Image.Image:
    command = ["pdftoppm", "-png", "-r", str(dpi), "-f", str(number), "-l", str(number), path]
    drawn = subprocess.run(command, capture_output=True, check=True).stdout
    return ImageOps.expand(Image.open(io.BytesIO(drawn)), 1, "#b4bcc5")


def draw_pages() -> None:
    pages = [page(DEMO / name, number) for name, number in PAGES]
    width, height = pages[0].size
    picture = Image.new("RGB", (GAP + len(pages) * (width + GAP), height + 2 * GAP), "#e6e9ed")
    for index, image in enumerate(pages):
        picture.paste(image, (GAP + index * (width + GAP), GAP))
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / "pages.png", optimize=True)


def draw_slide() -> None:
    name, number = SLIDE
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["soffice", "--headless", "--convert-to", "pdf", "--outdir", folder, DEMO / name], check=True)
        page(Path(folder, name).with_suffix(".pdf"), number, 66).save(HERE / "slide.png", optimize=True)


if __name__ == "__main__":
    pictures = {"pages": draw_pages, "slide": draw_slide}
    for wanted in sys.argv[1:] or pictures:
        pictures[wanted]()
