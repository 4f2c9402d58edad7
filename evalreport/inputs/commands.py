"""Flags to suggest in a message, ready to paste."""

import shlex
from collections.abc import Iterable


def command(flag: str, values: Iterable[str]) -> str:
    """A value that starts with a dash is joined to its flag, so that it cannot be taken for one."""
    return " ".join(f"{flag}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}" for value in values)
