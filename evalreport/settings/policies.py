"""The text of the costs, of `--refer` and of `--period`."""

import re
from dataclasses import dataclass

from evalreport.errors import InputError
from evalreport.settings.values import amount, number, text

COSTS = ("cost_fp", "cost_fn", "cost_tp")  # each is a number or a column
PERIOD_UNITS = ("day", "week", "month", "quarter", "year")


def price(value: object) -> float | str:
    """A column's name has a letter in it, other than a number's exponent."""
    if isinstance(value, str) and re.search(r"[^\W\d]", re.sub(r"\d[eE][+-]?\d", "", value)):
        return text(value)
    return amount(value)


@dataclass(frozen=True)
class Refer:
    """Which cases go to a person: a given `band`, the one of least `cost`, or the fewest for an `accuracy`."""

    name: str
    low: float = 0
    high: float = 0
    target: float = 0

    def __str__(self) -> str:
        if self.name == "band":
            return f"{self.low!r}:{self.high!r}"
        return "cost" if self.name == "cost" else f"accuracy:{self.target!r}"


def refer(value: object) -> Refer:
    first, colon, second = (part.strip() for part in str(value).lower().partition(":"))
    if first == "cost" and not colon:
        return Refer("cost")
    if first == "accuracy" and colon:
        if not 0 < (target := number(second)) <= 1:
            raise InputError("target_not_a_share", value=str(value), example="accuracy:0.95")
        return Refer("accuracy", target=target)
    try:
        low, high = number(first), number(second)
    except InputError:
        raise InputError("policy.unknown_referral", value=str(value)) from None
    if low >= high:
        raise InputError("policy.unknown_referral", value=str(value))
    return Refer("band", low, high)


def period_terms(written: str) -> tuple[str, str | None]:
    """The column, and the unit if one is given."""
    column, colon, unit = written.rpartition(":")
    if colon and unit.strip().lower() in PERIOD_UNITS:
        return column.strip(), unit.strip().lower()
    return written, None
