"""The locale files, as flat tables of dotted keys."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from evalreport.errors import InputError
from evalreport.resources import TEMPLATES

PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}

Pattern = str | Mapping[str, str]  # a sentence, or its plural forms


@cache
def catalog(tag: str, templates: str | None = None) -> Mapping[str, Pattern]:
    """The sentences of a language such as `es-MX`, which are those of `es`."""
    folder = TEMPLATES / "locales"
    path = folder / f"{tag.partition('-')[0]}.toml"
    if not path.is_file():
        raise InputError("unknown_language", value=tag, choices=sorted(file.stem for file in folder.glob("*.toml")))
    parts = [read_locale(part) for part in sorted(folder.glob(f"parts/*.{path.name}"))]  # to be folded in
    return read_locale(path) | {key: pattern for part in parts for key, pattern in part.items()}


def read_locale(path: Path) -> dict[str, Pattern]:
    return dict(_flatten(tomllib.loads(path.read_text("utf-8"))))


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Pattern]]:
    for key, value in table.items():
        if isinstance(value, dict) and not value.keys() <= PLURAL_FORMS:
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
