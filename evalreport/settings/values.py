"""Parsers for plain values. Each takes text as typed, or the value itself."""

import math
import numbers
import os
import re
from collections.abc import Callable
from decimal import Decimal

from evalreport.errors import InputError

_NUMBER = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d{1,3})?)\s*(%?)")


def text(value: object) -> str:
    if not isinstance(value, str | numbers.Real | os.PathLike) or not str(value).strip():
        raise InputError("not_text", value=str(value))
    return str(value).strip()


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError("not_a_switch", value=str(value))
    return value


def decimal(value: object) -> Decimal:
    """A number exactly as written, with a decimal point or comma, or as a percentage."""
    match = _NUMBER.fullmatch(str(value).strip().replace("−", "-"))
    if not match or not math.isfinite(float(digits := match[1].replace(",", "."))):
        raise InputError("not_a_number", value=str(value))
    return Decimal(digits).scaleb(-2) if match[2] else Decimal(digits)


def number(value: object) -> float:
    return float(decimal(value))


def between(low: float, high: float, *, ends: bool = False) -> Callable[[object], float]:
    def parse(value: object) -> float:
        parsed = number(value)
        if not (low <= parsed <= high if ends else low < parsed < high):
            key = "out_of_closed_range" if ends else "out_of_range"
            raise InputError(key, value=str(value), low=low, high=high)
        return parsed

    return parse


def choice(*choices: str) -> Callable[[object], str]:
    def parse(value: object) -> str:
        if (chosen := str(value).strip().lower()) not in choices:
            raise InputError("not_a_choice", value=str(value), choices=choices)
        return chosen

    return parse


def language_tag(value: object) -> str:
    """`es_mx` as `es-MX`."""
    match = re.fullmatch(r"([a-z]{2,3})(?:[-_]([a-z]{2}|\d{3}))?", str(value).strip().lower())
    if not match:
        raise InputError("not_a_language", value=str(value))
    return f"{match[1]}-{match[2].upper()}" if match[2] else match[1]
