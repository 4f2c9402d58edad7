"""The same report, as a command and as a settings file. Both name files as they would be in one folder."""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evalreport.settings import OPTIONS
from evalreport.settings.spelling import as_flags

SETTINGS_FILE = "settings.toml"


@dataclass(frozen=True)
class Recipe:
    command: str
    with_settings: str
    settings: str


def recipe(data: Sequence[Path], given: Mapping[str, Any], output: str) -> Recipe:
    options = {name: Path(value).name if OPTIONS[name].metavar == "file" else value for name, value in given.items()}
    options["output"] = output
    names = (f"./{path.name}" if path.name.startswith("-") else path.name for path in data)
    start = shlex.join(["evalreport", "build", *names])
    # JSON's texts, numbers and lists are TOML too.
    settings = "".join(f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in options.items())
    return Recipe(f"{start} {as_flags(options)}", f"{start} --config {SETTINGS_FILE}", settings)
