"""`--logo`, as a `data:` address."""

import base64
import io
import warnings
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageOps

from evalreport.documents.templating.references import outside_svg
from evalreport.errors import InputError

_MEGABYTES = 20
_SVG_MEGABYTES = 1  # it travels as it is, where a picture is scaled down
_PIXELS = (900, 240)  # over 400 to the inch, at its printed size


def logo(file: str) -> str:
    path = Path(file)
    is_svg = path.suffix.lower() == ".svg"
    limit = _SVG_MEGABYTES if is_svg else _MEGABYTES
    try:
        with path.open("rb") as stream:
            content = stream.read(limit * 10**6 + 1)
    except OSError:
        raise InputError("logo.unreadable", file=file) from None
    if len(content) > limit * 10**6:
        raise InputError("logo.too_large", file=file, limit=limit)
    kind, content = _drawing(content, file) if is_svg else _picture(content, file)
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _drawing(content: bytes, file: str) -> tuple[str, bytes]:
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError):
        raise InputError("logo.not_an_image", file=file) from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise InputError("logo.not_an_image", file=file)
    if address := outside_svg(root):
        raise InputError("logo.reference", file=file, address=address)
    return "svg+xml", content


def _picture(content: bytes, file: str) -> tuple[str, bytes]:
    """Saved afresh: upright, small, in RGB as PDF/A needs, and without the camera's metadata."""
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            # Checked apart, since WeasyPrint tells Pillow to fill in a file that is cut short.
            Image.open(io.BytesIO(content), formats=("PNG", "JPEG")).verify()
        source = Image.open(io.BytesIO(content))
        kind, mode = ("png", "RGBA") if source.format == "PNG" else ("jpeg", "RGB")
        picture = ImageOps.exif_transpose(source)
        if picture.mode.startswith("I"):  # grey in 16 bits, which a conversion would clip to white
            picture = picture.convert("I").point(lambda level: level / 257)
        picture = picture.convert(mode)
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise InputError("logo.too_many_pixels", file=file) from None
    except (OSError, SyntaxError, ValueError):
        raise InputError("logo.not_an_image", file=file) from None
    picture.thumbnail(_PIXELS, Image.Resampling.LANCZOS)
    picture.info.clear()
    picture.save(packed := io.BytesIO(), kind, quality=92)
    return kind, packed.getvalue()
