"""Numbers and dates as a locale writes them, with the digits that they deserve."""

import math
from collections.abc import Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Protocol

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal, get_currency_symbol, get_decimal_symbol

DASH = "—"
_MOST_DIGITS, _MOST_FOR_WIDTH = 12, 6
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


class Bounded(Protocol):
    @property
    def value(self) -> float | None: ...
    @property
    def low(self) -> float | None: ...
    @property
    def high(self) -> float | None: ...


def supported_digits(estimate: Bounded, *, fine: bool = False) -> int:
    """The decimals that its interval supports. `fine` is for figures whose small differences matter, as AUC's do."""
    if estimate.low is None or estimate.high is None or estimate.low == estimate.high:
        return 3 if fine else 2
    half = (estimate.high - estimate.low) / (10 if fine else 2)
    return 2 if half >= 0.01 else 3 if half >= 0.001 else 4


def telling_digits(estimate: Bounded, digits: int, *, ends_at_one: bool) -> int:
    """From `digits` up, the fewest at which no false 0 or 1 shows and the interval keeps its width.

    A share's interval may be rounded out to 0 or 1, which claims less than is known.
    """
    value, low, high = estimate.value or 0, estimate.low or 0, estimate.high or 0
    kept = (value,) if ends_at_one else (value, low, high)
    digits = max(_honest_digits(number, digits, 1 if ends_at_one else None) for number in kept)
    while 0 < high - low < 10**-digits and digits < _MOST_FOR_WIDTH:
        digits += 1
    return digits


class Numbers:
    def __init__(self, locale: Locale) -> None:
        self.locale = locale
        self.decimal_mark = get_decimal_symbol(locale)
        self._percent = locale.percent_formats[None]

    def fixed(self, value: float | None, digits: int = 0) -> str:
        """Rounded half up, as on paper."""
        if value is None or not math.isfinite(value):
            return DASH
        rounded = _round(value, digits)
        written = format_decimal(abs(rounded), "#,##0" + ("." + "0" * digits if digits else ""), self.locale)
        if self.decimal_mark == ",":
            # A point in 1.500 would be read as a decimal point by half the readers; a space misleads nobody.
            written = written.replace(".", "\N{NO-BREAK SPACE}" if abs(rounded) >= 10_000 else "")
        return ("−" if rounded < 0 else "") + written

    def count(self, value: float | Decimal | None) -> str:
        """Whole, unless it is a `Decimal`: a weighted count that has been rounded already."""
        if isinstance(value, Decimal):
            return self.fixed(float(value), max(0, -int(value.as_tuple().exponent)))
        return self.fixed(value)

    def figure(self, value: float | None, digits: int = 2) -> str:
        """With more digits where rounding would claim a 0 or a 1 that is not there."""
        return self.fixed(value, digits if value is None else _honest_digits(value, digits, 1))

    def percent(self, share: float | None, digits: int | None = None) -> str:
        if share is None:
            return DASH
        value = float(Decimal(repr(float(share))).scaleb(2))
        if digits is None:
            digits = int(0 < abs(value) < 9.95 and _round(value, 1) != _round(value, 0))
        return self.fixed_percent(share, _honest_digits(value, digits, 100))

    def fixed_percent(self, share: float | None, digits: int) -> str:
        if share is None:
            return DASH
        written = self.fixed(float(Decimal(repr(float(share))).scaleb(2)), digits)
        return f"{self._percent.prefix[0]}{written}{self._percent.suffix[0]}"

    def exact_percent(self, share: float) -> str:
        """A share that the user chose, such as a level of 97.5%."""
        return self.percent(share, max(0, decimals(share) - 2))

    def exact(self, value: float | None, digits: int = 0) -> str:
        """Every digit, so that a threshold typed back gives the same counts; padded to at least `digits`."""
        if value is None:
            return DASH
        if math.isclose(value, short := float(f"{value:.10g}"), rel_tol=4e-15):  # the rest is binary arithmetic's noise
            value = short
        if value and not 1e-6 <= abs(value) < 1e15:
            return repr(float(value)).replace(".", self.decimal_mark)
        plain = f"{_round(value, max(digits, decimals(value))) + 0:f}"
        return plain.replace(".", self.decimal_mark).replace("-", "−")

    def scores(self, values: Sequence[float]) -> list[str]:
        """A column that shows four digits of the largest score, and no more decimals than the scores have."""
        largest = max(map(abs, values), default=0) or 1
        if not 1e-6 <= largest < 1e15:
            return [self.exact(float(f"{value:.4g}")) for value in values]
        digits = min(max(0, 3 - math.floor(math.log10(largest))), max(map(decimals, values), default=0))
        return [self.figure(value, digits) for value in values]

    def p_value(self, p: float | None) -> str:
        if p is not None and p < 0.001:
            return "<\N{NO-BREAK SPACE}" + self.fixed(0.001, 3)
        return self.figure(p, 3)

    def money(self, value: float | None, currency: str | None, *, is_exact: bool = False) -> str:
        """To the unit, or to three digits when small. `currency` is an ISO code, or a symbol or word as given."""
        if value is None:
            return DASH
        size = abs(value)
        digits = 0 if size >= 100 or size == int(size) else max(2, 2 - math.floor(math.log10(size)))
        if is_exact and decimals(size):  # a limit that a reader will apply
            digits = max(2, decimals(size))
        written, sign = self.fixed(size, min(digits, _MOST_DIGITS)), "−" * (value < 0)
        if not currency:
            return sign + written
        symbol = get_currency_symbol(currency, self.locale)
        leads = self.locale.currency_formats["standard"].pattern.startswith("¤") and (len(symbol) < 3 or "$" in symbol)
        if leads and self.decimal_mark == ",":
            # After a sign, as in `$ 2.000`, nobody takes the point for a decimal one.
            whole, mark, cents = written.partition(self.decimal_mark)
            grouped = format_decimal(int("".join(filter(str.isdigit, whole))), "#,##0", self.locale)
            return f"{sign}{symbol}\N{NO-BREAK SPACE}{grouped}{mark}{cents}"
        return f"{sign}{symbol}{written}" if leads else f"{sign}{written}\N{NO-BREAK SPACE}{symbol}"

    def date(self, day: date) -> str:
        return format_date(day, "long", self.locale)


def decimals(value: float) -> int:
    """How many decimals a number has when written in the shortest way."""
    return max(0, -int(Decimal(repr(float(value))).normalize().as_tuple().exponent))


def _round(value: float, digits: int) -> Decimal:
    exact = Decimal(value) if isinstance(value, int) else Decimal(repr(float(value)))
    return exact.quantize(Decimal(1).scaleb(-digits), context=_ROUNDING)


def _honest_digits(value: float, digits: int, whole: int | None) -> int:
    size, most = abs(value), (whole or math.inf) * (1 - 1e-13)
    while 1e-13 < size < most and _round(size, digits) in (0, whole) and digits < _MOST_DIGITS:
        digits += 1
    return digits
