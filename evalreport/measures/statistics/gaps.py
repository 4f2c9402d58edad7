"""Whether figures from separate cases differ by more than a margin, beyond noise."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from evalreport.measures.statistics.estimate import Estimate, critical

ALARM_LEVEL = 0.98  # a warning should fire on at most 5% of healthy reports; this leaves room for small samples
SHOWN_LEVEL = 0.95


class Side(NamedTuple):
    """A figure, and how many clusters it rests on where rows come in clusters."""

    figure: Estimate
    clusters: int | None = None


@dataclass(frozen=True)
class Gap:
    higher: str
    lower: str
    higher_value: float
    lower_value: float


def exceeds(higher: Side, lower: Side, margin: float, level: float, tests: int) -> bool:
    """The difference's 95% interval is wholly above the margin, and it differs from zero allowing for `tests`.

    The interval joins those of the two figures, which have the confidence `level` (Newcombe, 1998).
    A figure without an interval is taken as exact: leave out those that rest on few cases.
    """
    a, b = higher.figure, lower.figure
    clusters = min((side.clusters for side in (higher, lower) if side.clusters), default=None)
    if a.value is None or b.value is None or clusters == 1:
        return False
    down = 0 if a.low is None else a.value - a.low
    up = 0 if b.high is None else b.high - b.value
    gap, se = a.value - b.value, math.hypot(down, up) / critical(level)
    shown, alarm = _critical(SHOWN_LEVEL, 1, clusters), _critical(ALARM_LEVEL, tests, clusters)
    return gap - shown * se > margin and gap > alarm * se


def widest_gap(sides: Mapping[str, Side], margin: float, level: float, families: int = 1) -> Gap | None:
    """Over every pair of some labelled figures. `families` is how many such searches a report makes."""
    tests = max(1, families * math.comb(len(sides), 2))
    values = {label: side.figure.value for label, side in sides.items() if side.figure.value is not None}
    gaps = [
        Gap(a, b, values[a], values[b])
        for a, b in permutations(values, 2)
        if values[a] - values[b] > margin and exceeds(sides[a], sides[b], margin, level, tests)
    ]
    return max(gaps, key=lambda gap: gap.higher_value - gap.lower_value, default=None)


def is_outside(figure: Estimate, bounds: tuple[float, float], ideal: float, level: float, tests: int) -> bool:
    """Beyond noise, a figure lies outside the bounds around its ideal."""
    if figure.low is None:
        return False
    found, exact = Side(figure), Side(Estimate(ideal))
    above, below = bounds[1] - ideal, ideal - bounds[0]
    return exceeds(found, exact, above, level, tests) or exceeds(exact, found, below, level, tests)


def _critical(level: float, tests: int, clusters: int | None) -> float:
    """A standard error from a few clusters is itself unsure, so they get Student's quantile."""
    if clusters is None:
        return critical(level, tests)
    from scipy.special import stdtrit

    return -float(stdtrit(clusters - 1, (1 - level) / 2 / tests))
