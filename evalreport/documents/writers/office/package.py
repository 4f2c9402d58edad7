"""The file that holds a document or a deck: where it starts from, what it says of itself, and its bytes."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from evalreport.charts.drawing.palette import INK, MUTED, POSITIVE, line_styles
from evalreport.documents.theme.accent import accent
from evalreport.documents.writers.office.cascade import NOT_XML
from evalreport.documents.writers.office.outline import Outline
from evalreport.errors import EvalReportError, InputError
from evalreport.settings import Settings
from evalreport.settings.overrides import override_path
from evalreport.version import __version__

_LONGEST_PROPERTY = 255
_BLUE, _TINT = "#0b62a4", "#e8f0f8"
_LEFTOVERS = ("thumbnail", "printerSettings", "stylesWithEffects", "customXml")


def reference(settings: Settings, suffix: str) -> Path | None:
    """The organisation's own file, in the folder of `--templates`."""
    return override_path(settings.templates, f"reference{suffix}") if settings.templates else None


@contextmanager
def refusing(path: Path | None) -> Iterator[None]:
    """While a reference is opened and made ready. The libraries have no one error for a file that is damaged."""
    try:
        yield
    except Exception as error:
        if path is None or isinstance(error, EvalReportError):
            raise
        raise InputError(f"office.broken_{path.suffix[1:]}", file=str(path)) from None


def theme_colours(settings: Settings, reference_theme: str = "") -> dict[str, str]:
    """The accent is that of `--accent`, or else a reference's, or else ours."""
    inherited = re.search(r'<a:accent1>\s*<a:srgbClr val="(\w{6})"', reference_theme)
    given = settings.accent or (inherited and f"#{inherited[1]}")
    shades = accent(given) if given else None
    colours = {"": INK, "muted": MUTED, "accent": shades.text if shades else _BLUE}
    return {name: value[1:].upper() for name, value in (colours | {"tint": shades.tint if shades else _TINT}).items()}


def drop_leftovers(relationships: Any, *kinds: str) -> None:
    """Parts of the file that was started from, which describe what it no longer holds."""
    for key, relationship in list(relationships.items()):
        if relationship.reltype.rpartition("/")[2] in (*_LEFTOVERS, *kinds):
            relationships.pop(key)


def packed(file: Any, outline: Outline, settings: Settings, *, has_own_theme: bool) -> bytes:
    """`file` is python-docx's or python-pptx's. No clock enters it, so the same input gives the same bytes."""
    properties = file.core_properties
    properties.title = outline.title[:_LONGEST_PROPERTY]
    properties.author = properties.last_modified_by = NOT_XML.sub("", settings.author or "")[:_LONGEST_PROPERTY]
    properties.language, properties.comments = outline.language, f"evalreport {__version__}"
    properties.created = properties.modified = datetime.combine(settings.date or date.today(), time())
    file.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(result := io.BytesIO(), "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith("/theme/theme1.xml"):
                content = (_themed if has_own_theme else _accented)(content.decode(), settings).encode()
            method = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            target.writestr(zipfile.ZipInfo(name), content, method)
    return result.getvalue()


def _accented(theme: str, settings: Settings) -> str:
    colour = f'<a:accent1><a:srgbClr val="{theme_colours(settings)["accent"]}"/></a:accent1>'
    return re.sub("<a:accent1>.*?</a:accent1>", colour, theme, count=1, flags=re.S) if settings.accent else theme


def _themed(theme: str, settings: Settings) -> str:
    """So that what a reader adds has the document's font and colours at hand."""
    own = theme_colours(settings)
    others = [*(style.colour for style in line_styles("abcde", "abcde").values()), POSITIVE][1:]
    colours = {"dk1": own[""], "lt1": "FFFFFF", "dk2": own["muted"], "lt2": own["tint"], "accent1": own["accent"]}
    colours |= {f"accent{number}": colour[1:] for number, colour in enumerate(others, 2)}
    colours |= dict.fromkeys(("hlink", "folHlink"), own["accent"])
    scheme = "".join(f'<a:{name}><a:srgbClr val="{colour.upper()}"/></a:{name}>' for name, colour in colours.items())
    theme = re.sub(r"(<a:clrScheme[^>]*>).*?(</a:clrScheme>)", rf"\g<1>{scheme}\2", theme, count=1, flags=re.S)
    return re.sub(r'<a:latin typeface="[^"+]*"[^>]*>', '<a:latin typeface="Calibri"/>', theme)
