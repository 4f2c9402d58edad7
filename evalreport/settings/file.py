"""The settings file: TOML, with a key for each option."""

import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from evalreport.errors import InputError, nearest
from evalreport.settings.options import OPTIONS, WORDING

OUTPUT = "output"  # the group of the options that only the command has
_GROUPS = {name: option.group for name, option in OPTIONS.items()} | dict.fromkeys(("output", "export", "json"), OUTPUT)
_PATHS = ("labels", "previous", "logo", "notes", "roster", "templates", "output", "export")


def with_config(given: Mapping[str, Any], groups: Collection[str]) -> dict[str, Any]:
    """The given options, over those of some groups from the file that `config` names."""
    options = {name: value for name, value in given.items() if value is not None}
    if (path := options.pop("config", None)) is None:
        return options
    stored = _read(Path(path))
    return {name: value for name, value in stored.items() if _GROUPS[name] in groups or name in WORDING} | options


def _read(path: Path) -> dict[str, Any]:
    try:
        written = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, UnicodeDecodeError):
        raise InputError("config_unreadable", file=str(path)) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError("config_not_toml", file=str(path), cause=str(error)) from None
    options = {}
    for key, value in written.items():
        name = key.lower().replace("-", "_")
        if name not in _GROUPS:
            match = nearest(name, _GROUPS)
            raise InputError("config_misspelt" if match else "config_unknown", file=str(path), name=key, nearest=match)
        if name in _PATHS:
            paths = [str(path.parent / str(item)) for item in (value if isinstance(value, list) else [value])]
            value = paths if name == "output" or isinstance(value, list) else paths[0]
        options[name] = value
    return options
