"""Options as a user would type them, ready to paste."""

import json
import shlex
from collections.abc import Mapping

from evalreport.settings.declaration import flag


def as_flags(options: Mapping[str, object]) -> str:
    """A value that starts with a dash is joined to its flag, so that it cannot be taken for one."""
    words = []
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            joint = "=" if str(value).startswith("-") else " "
            words.append(flag(name) if value is True else flag(name) + joint + shlex.quote(str(value)))
    return " ".join(words)


def as_arguments(options: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in options.items())
