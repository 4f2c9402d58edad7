"""The two exercises that are solved by counting dots."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from evalreport.measures.binary.tally import Tally
from evalreport.settings import Settings
from evalreport.teaching.lesson.axis import DOT, Axis, Dots, dots, roundest
from evalreport.teaching.lesson.matrix import Matrix, matrix_at
from evalreport.teaching.lesson.sampling import TALLEST_STACK
from evalreport.teaching.lesson.thresholds import options

_MOST_TO_COUNT = 40
_PLAIN_RANGE = 0.05  # of the axis: 7 mm on paper, and more than two of its smallest steps


@dataclass(frozen=True)
class Gap:
    """All the thresholds between two dots. A line on one of the dots is right, and on the other wrong."""

    ends: tuple[Decimal, Decimal]
    holds_low: bool
    unit: Decimal  # about a hundredth of the axis

    @property
    def printed(self) -> tuple[float, float]:
        """A digit finer than the axis can be read, and rounded outwards so that no right threshold is left out."""
        step, (low, high) = self.unit / 10, self.ends
        return float(math.floor(low / step) * step), float(math.ceil(high / step) * step)

    @property
    def signs(self) -> tuple[str, str]:
        return ("≥", "<") if self.holds_low else (">", "≤")

    def steps(self, digits: int) -> tuple[Decimal, Decimal]:
        """The first and the last right threshold that can be written with so many more digits than the unit."""
        step = self.unit.scaleb(-digits)
        low, high = (end / step for end in self.ends)
        if self.holds_low:
            return math.ceil(low) * step, (math.ceil(high) - 1) * step
        return (math.floor(low) + 1) * step, math.floor(high) * step


@dataclass(frozen=True)
class Purpose:
    """Find `wanted` positives with the fewest false alarms: any threshold in the `gap` does."""

    wanted: int
    gap: Gap
    low: float  # the first and the last round threshold in it
    high: float
    matrix: Matrix  # at one of those thresholds
    is_fresh: bool  # no threshold that the lesson shows would do as well
    is_plain: bool  # the range is wide, and no negative is nearly level with the last positive that is needed

    def is_met_by(self, matrix: Matrix) -> bool:
        return matrix.fp == self.matrix.fp and matrix.tp >= self.wanted


@dataclass(frozen=True)
class Counting:
    axis: Axis
    dots: Dots
    matrix: Matrix
    purpose: Purpose


def counting(cases: Tally, axis: Axis, shown: Sequence[float], settings: Settings) -> Counting | None:
    """None unless both exercises can be solved by eye, and the matrix to count is not that of a `shown` threshold."""
    drawn = dots(cases, axis)
    if not drawn or cases.positives + cases.negatives > _MOST_TO_COUNT or max(drawn.heights) > TALLEST_STACK:
        return None
    known = [matrix_at(cases, threshold, settings.inclusive) for threshold in shown]
    purpose = _purpose(cases, axis, known, settings)
    if not purpose:
        return None
    cells = {(matrix.tp, matrix.fp) for matrix in known}
    matrices = [matrix_at(cases, option.threshold, settings.inclusive) for option in options(cases, settings, axis)]
    free = [matrix for matrix in matrices if (matrix.tp, matrix.fp) not in cells]
    if not free:
        return None

    def merit(m: Matrix) -> tuple[int, ...]:
        """It does not solve the other exercise, has errors of both kinds, and is at a short number."""
        return not purpose.is_met_by(m), bool(m.fp and m.fn), -len(str(m.threshold)), min(m.fp, m.fn), -m.fp - m.fn

    return Counting(axis, drawn, max(free, key=merit), purpose)


def _purpose(cases: Tally, axis: Axis, known: Sequence[Matrix], settings: Settings) -> Purpose | None:
    """The last positive that is needed must stand plainly apart from the negatives on either side of it."""
    scores = [float(str(score)) for score in cases.scores]
    negatives = np.flatnonzero(np.diff(cases.fp))
    total = round(cases.positives)
    found = []
    for wanted in (*range(total - 1, total // 2, -1), total, *range(total // 2, 0, -1)):
        place = int(np.searchsorted(cases.tp, wanted)) - 1
        later = negatives[negatives > place]
        gaps = [abs(scores[other] - scores[place]) / axis.span for other in negatives if other != place]
        if not len(later) or min(gaps) < DOT / 2 or abs(scores[later[0]] - scores[place]) < DOT * axis.span:
            continue
        gap = _gap(scores[place], scores[later[0]], axis, settings.inclusive)
        low, high = map(float, gap.steps(0))
        if (threshold := roundest(0.7 * low + 0.3 * high, 0.3 * low + 0.7 * high)) is not None:
            matrix = matrix_at(cases, threshold, settings.inclusive)
            is_fresh = not any(other.fp == matrix.fp and other.tp >= wanted for other in known)
            is_plain = high - low >= _PLAIN_RANGE * axis.span and min(gaps) >= DOT
            found.append(Purpose(wanted, gap, low, high, matrix, is_fresh, is_plain))
    return max(found, key=lambda purpose: (purpose.is_fresh, purpose.is_plain), default=None)


def _gap(positive: float, negative: float, axis: Axis, inclusive: bool) -> Gap:
    """The thresholds that flag the positive and not the negative."""
    low, high = sorted(Decimal(str(score)) for score in (positive, negative))
    return Gap((low, high), (negative < positive) != inclusive, Decimal(1).scaleb(Decimal(axis.span / 90).adjusted()))
