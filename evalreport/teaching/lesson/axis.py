"""Cases as dots on the score axis. Lengths here are shares of the axis, whatever its printed size."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from evalreport.measures.binary.curves import score_range
from evalreport.measures.binary.tally import Tally

DOT = 0.018  # the width of a dot
CLEAR = 0.012  # from the centre of a dot to a line that it does not touch
MOST_DOTS = 300


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    @property
    def span(self) -> float:
        return self.high - self.low

    def reaching(self, thresholds: Iterable[float]) -> "Axis":
        """Long enough to show these lines, with a little room beyond."""
        low, high = min((self.low, *thresholds)), max((self.high, *thresholds))
        room, within_unit = 0.1 * (high - low), low >= 0 and high <= 1
        if low < self.low:
            low = max(0, low - room) if within_unit else low - room
        if high > self.high:
            high = min(1, high + room) if within_unit else high + room
        return Axis(low, high)


@dataclass(frozen=True)
class Dot:
    score: float
    level: int  # 0 on the ground; a dot that would overlap others sits on top of them


@dataclass(frozen=True)
class Dots:
    positives: tuple[Dot, ...]
    negatives: tuple[Dot, ...]

    @property
    def heights(self) -> tuple[int, ...]:
        """Of the tallest stack of positives, and of negatives."""
        return tuple(1 + max(dot.level for dot in row) for row in (self.positives, self.negatives))


def axis_of(tally: Tally) -> Axis:
    return Axis(*score_range(tally))


def dots(tally: Tally, axis: Axis) -> Dots | None:
    """None when there are too many to draw."""
    if tally.positives + tally.negatives > MOST_DOTS:
        return None
    rows = (np.repeat(tally.scores, np.diff(mass).round().astype(int)).tolist() for mass in (tally.tp, tally.fp))
    return Dots(*(stacked(row, axis) for row in rows))


def stacked(scores: Iterable[float], axis: Axis) -> tuple[Dot, ...]:
    """Each dot keeps its exact score, and takes the lowest level with room for it."""
    last: dict[int, float] = {}
    placed = []
    for score in sorted(scores):
        level = next((level for level in last if score - last[level] >= DOT * axis.span), len(last))
        last[level] = score
        placed.append(Dot(score, level))
    return tuple(placed)


def roundest(low: float, high: float) -> float | None:
    """The number with the fewest digits strictly between two others, and of those the nearest to their middle."""
    if not 0 < high - low < math.inf:
        return None
    middle = (Decimal(low) + Decimal(high)) / 2
    coarsest = Decimal(high - low).adjusted() + 1
    for exponent in range(coarsest, coarsest - 3, -1):
        candidate = float(Decimal(round(middle.scaleb(-exponent))).scaleb(exponent))
        if low < candidate < high:
            return candidate
    return None
