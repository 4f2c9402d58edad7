"""The folder that `--templates` names, whose files stand in for the built-in ones."""

import os
from dataclasses import dataclass
from pathlib import Path

from evalreport.errors import InputError

TEMPLATE_SUFFIXES = (".html", ".css", ".js")


@dataclass(frozen=True)
class Override:
    path: Path
    text: str


def override(folder: str, name: str) -> Override | None:
    """The user's version of a file, if there is one. It is read afresh, since it is there to be edited."""
    try:
        path = override_path(folder, name)
        return Override(path, path.read_text("utf-8-sig")) if path else None
    except (OSError, UnicodeDecodeError):
        raise InputError("look.unreadable", flag="--templates", file=str(Path(folder, name))) from None


def override_path(folder: str, name: str) -> Path | None:
    path = Path(folder, name)
    if not Path(folder).is_dir():
        raise InputError("templates.no_folder", folder=folder)
    if not os.path.lexists(path):
        return None
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise InputError("templates.link", file=str(path))
    return path


def place_of(text: str, folder: str) -> tuple[str, int] | None:
    """The first of the user's templates that holds a text, and the line."""
    for path in sorted(Path(folder).rglob("*")):
        found = override(folder, str(path.relative_to(folder))) if path.suffix in TEMPLATE_SUFFIXES else None
        if found and text in found.text:
            return str(path), found.text.partition(text)[0].count("\n") + 1
    return None
