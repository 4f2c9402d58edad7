"""The text of `--accent`."""

import re

from evalreport.errors import InputError
from evalreport.settings.values import text


def colour(value: object) -> str:
    """Any opaque CSS colour as `#rrggbb`, which is safe in a style sheet."""
    from PIL.ImageColor import getrgb

    # A shell takes an unquoted # for the start of a comment, so it may be left out.
    written = re.sub(r"^(?=([0-9a-f]{3}){1,2}$)", "#", text(value).lower())
    try:
        channels = getrgb(written)
    except ValueError:
        raise InputError("look.not_a_colour", value=str(value)) from None
    if len(channels) != 3 or max(channels) > 255:
        raise InputError("look.not_a_colour", value=str(value))
    return "#" + bytes(channels).hex()
