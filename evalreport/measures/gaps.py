"""Whether figures from separate cases differ by more than a margin, beyond noise."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations

from evalreport.measures.estimate import Estimate, critical

ALARM_LEVEL = 0.98  # a warning should fire on at most 5% of healthy reports; this leaves room for small samples
SHOWN_LEVEL = 0.95


@dataclass(frozen=True)
class Gap:
    higher: str
    lower: str
    higher_value: float
    lower_value: float


def exceeds(higher: Estimate, lower: Estimate, margin: float, level: float, tests: int) -> bool:
    """The difference's 95% interval is wholly above the margin, and it differs from zero allowing for `tests`.

    The interval joins those of the two figures, which have the confidence `level` (Newcombe, 1998).
    A figure without an interval is taken as exact: leave out those that rest on few cases.
    """
    if higher.value is None or lower.value is None:
        return False
    down = 0 if higher.low is None else higher.value - higher.low
    up = 0 if lower.high is None else lower.high - lower.value
    gap, se = higher.value - lower.value, math.hypot(down, up) / critical(level)
    return gap - critical(SHOWN_LEVEL) * se > margin and gap > critical(ALARM_LEVEL, tests) * se


def widest_gap(figures: Mapping[str, Estimate], margin: float, level: float, families: int = 1) -> Gap | None:
    """Over every pair of some labelled figures. `families` is how many such searches a report makes."""
    tests = max(1, families * math.comb(len(figures), 2))
    values = {label: figure.value for label, figure in figures.items() if figure.value is not None}
    gaps = [
        Gap(a, b, values[a], values[b])
        for a, b in permutations(values, 2)
        if values[a] - values[b] > margin and exceeds(figures[a], figures[b], margin, level, tests)
    ]
    return max(gaps, key=lambda gap: gap.higher_value - gap.lower_value, default=None)


def is_outside(figure: Estimate, bounds: tuple[float, float], ideal: float, level: float, tests: int) -> bool:
    """Beyond noise, a figure lies outside the bounds around its ideal."""
    if figure.low is None:
        return False
    exact = Estimate(ideal)
    above, below = bounds[1] - ideal, ideal - bounds[0]
    return exceeds(figure, exact, above, level, tests) or exceeds(exact, figure, below, level, tests)
