"""Flags to suggest in a message, ready to paste."""

import shlex
from collections.abc import Iterable


def command(flag: str, values: Iterable[str]) -> str:
    return shlex.join(word for value in values for word in (flag, value))
