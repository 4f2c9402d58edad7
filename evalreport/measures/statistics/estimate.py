"""A figure with its interval, and the ways of building one."""

import math
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist


@dataclass(frozen=True)
class Estimate:
    """`reason` is a key under `[reason]` in the locale files: why the value, or its interval, is missing."""

    value: float | None
    low: float | None = None
    high: float | None = None
    reason: str | None = None
    se: float | None = None

    def times(self, factor: float) -> "Estimate":
        """In other units, such as per thousand cases."""
        value, low, high = (None if end is None else end * factor for end in (self.value, self.low, self.high))
        return Estimate(value, *((low, high) if factor >= 0 else (high, low)), self.reason)

    def in_money(self, per: int) -> "Estimate":
        """For so many cases. Its ends have the same digits, and a large amount has no cents."""
        ends = [None if end is None else end * per for end in (self.value, self.low, self.high)]
        if any(abs(end or 0) >= (100 if per == 1 else 10) for end in ends):
            ends = [None if end is None else float(round(end)) for end in ends]
        return Estimate(ends[0], ends[1], ends[2], self.reason)

    def less(self, allowance: float) -> "Estimate":
        """After an allowance that is itself as unsure as it is large."""
        if self.value is None or not allowance:
            return self
        value = self.value - allowance
        if self.low is None or self.high is None:
            return Estimate(value, reason=self.reason)
        down, up = (math.hypot(side, 2 * allowance) for side in (self.value - self.low, self.high - self.value))
        return Estimate(value, value - down, value + up)


def undefined(reason: str) -> Estimate:
    return Estimate(None, reason=reason)


@cache
def critical(level: float, tests: int = 1, freedom: float | None = None) -> float:
    """The quantile for a two-sided interval, widened for several tests at once (Bonferroni).

    A standard error from clusters is itself unsure, and takes Student's quantile with their degrees of `freedom`.
    """
    if freedom is None:
        return -NormalDist().inv_cdf((1 - level) / 2 / tests)
    from scipy.special import stdtrit

    return -float(stdtrit(freedom, (1 - level) / 2 / tests))


def student_effect(level: float, freedom: float | None) -> float:
    """By how much an effective size shrinks, so that a normal interval is as wide as Student's (Korn and Graubard)."""
    return (critical(level, 1, freedom) / critical(level)) ** 2


def wilson(share: float, total: float, level: float) -> Estimate:
    """Score interval for a proportion (Wilson, 1927); unlike Wald's, it has width at 0 and 1."""
    z = critical(level)
    pull = z * z / total
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    low = 0.0 if share == 0 else max(0.0, centre - half)
    high = 1.0 if share == 1 else min(1.0, centre + half)
    return Estimate(share, low, high)


def normal(value: float, se: float | None, level: float, freedom: float | None = None) -> Estimate:
    """The value plus or minus z standard errors."""
    if not se:
        return _without_interval(value, se)
    half = critical(level, 1, freedom) * se
    return Estimate(value, value - half, value + half, se=se)


def logit(value: float, se: float | None, level: float, freedom: float | None = None) -> Estimate:
    """A normal interval on the logit scale, which stays within (0, 1) and leans away from the nearer end."""
    if not se or not 0 < value < 1:
        return _without_interval(value, se)
    centre, half = math.log(value / (1 - value)), critical(level, 1, freedom) * se / (value * (1 - value))
    low, high = ((1 + math.tanh(end / 2)) / 2 for end in (centre - half, centre + half))
    return Estimate(value, low, high, se=se)


def logarithmic(value: float, se: float | None, level: float, freedom: float | None = None) -> Estimate:
    """A normal interval on the log scale, for a figure that cannot be negative."""
    if not se or value <= 0:
        return _without_interval(value, se)
    factor = math.exp(min(50, critical(level, 1, freedom) * se / value))
    return Estimate(value, value / factor, value * factor, se=se)


def _without_interval(value: float, se: float | None) -> Estimate:
    return Estimate(value, reason="too_few_cases" if se is None else "no_variation", se=se)
