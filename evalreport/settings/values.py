"""Parsers for plain values. Each takes text as typed, or the value itself."""

import codecs
import datetime
import math
import numbers
import os
import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from evalreport.errors import InputError

_NUMBER = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d{1,3})?)\s*(%?)")


def text(value: object) -> str:
    if not isinstance(value, str | numbers.Real | os.PathLike) or not str(value).strip():
        raise InputError("not_text", value=str(value))
    if re.search("[\ud800-\udfff]", str(value)):
        raise InputError("not_utf8", value=str(value).encode(errors="replace").decode())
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


def amount(value: object) -> float:
    """Zero or more. `1,000` and `1.000` are a thousand to some readers and one to others."""
    if isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", value.strip()):
        raise InputError("ambiguous_amount", value=value)
    return between(0, 1e15, ends=True)(value)


def whole(low: int, high: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        if not re.fullmatch(r"\d{1,20}", str(value).strip()) or not low <= int(str(value)) <= high:
            raise InputError("not_whole", value=str(value), low=low, high=high)
        return int(str(value))

    return parse


def day(value: object) -> datetime.date:
    """Year first: 01/02/2026 is two different days."""
    try:
        return datetime.datetime.fromisoformat(str(value).strip()).date()
    except ValueError:
        raise InputError("not_a_date", value=str(value)) from None


def names(value: object) -> tuple[str, ...]:
    parts = value if isinstance(value, Iterable) and not isinstance(value, str) else text(value).split(",")
    return tuple(text(part).lower() for part in parts if str(part).strip())


def noun_forms(value: object) -> str:
    forms = [form.strip() for form in text(value).split("/")]
    if len(forms) != 2 or not all(forms):
        raise InputError("not_a_noun", value=str(value))
    return "/".join(forms)


def renaming(value: object) -> str:
    if not all(renamed_labels(written := text(value))):
        raise InputError("not_a_renaming", value=written)
    return written


def renamed_labels(written: str) -> tuple[str, str]:
    """The two sides of `FROM=TO`. A label may hold the sign too, as `<=50K` does."""
    old, *new = re.split(r"(?<![<>])=", written, maxsplit=1)
    return old.strip(), "".join(new).strip()


def source(value: object) -> object:
    return text(value) if isinstance(value, str | os.PathLike) else value


def encoding(value: object) -> str:
    try:
        "".encode(name := codecs.lookup(text(value)).name)  # this also refuses codecs that are not for text
    except (LookupError, ValueError):
        raise InputError("unknown_encoding", value=str(value)) from None
    return name


def separator(value: object) -> str:
    character = "\t" if str(value).lower() in ("tab", "\\t") else str(value)
    if len(character) != 1 or not character.isascii() or character in '"\r\n':
        raise InputError("not_a_separator", value=str(value))
    return character


def pdf_variant(value: object) -> str:
    return choice("a-3a", "ua-1")(str(value).lower().removeprefix("pdf/"))
