"""The text of `--tags` and `--tag-separator`."""

from collections.abc import Iterable

from evalreport.errors import InputError
from evalreport.settings.values import text

NO_SEPARATOR = "none"


def tag_names(value: object) -> tuple[str, ...]:
    """In their order, which may be that of a matrix's columns. A command that a report prints has semicolons."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        value = text(value).split(";" if ";" in text(value) else ",")
    names = tuple(name for part in value if (name := str(part).strip()))
    if len(names) < 2 or len(set(names)) < len(names):
        raise InputError("tags.names")
    return names


def tag_separator(value: object) -> str:
    """A space is one too. Those around another mark are no part of it."""
    return " " if value == " " else text(value).strip()
