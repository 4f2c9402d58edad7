"""The tally: a model's distinct scores in order, with the cumulative mass of each class.

It deals with ties, counts and weights once. Curves, thresholds and areas are all reads of it.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

import numpy as np

from evalreport.measures.formulas import Cells
from evalreport.measures.statistics.blocks import filled, in_blocks
from evalreport.measures.statistics.sorting import sort
from evalreport.predictions import Array, Design, Flags, Floats, Model

# How far outside [0, 1] a chosen threshold lies, when nothing inside flags a score of exactly 0 or 1.
JUST_OUTSIDE = (-0.001, 1.001)


@dataclass(frozen=True, eq=False)
class Tally:
    """Cut k flags the k most positive distinct scores: from 0, which flags nothing, to `len(scores)`."""

    model: Model
    scores: Array  # distinct, the most positive first
    tp: Floats  # by cut
    fp: Floats
    order: Array  # the rows, the most positive first
    is_positive: Flags  # in that order
    ends: Array | None  # by cut, how many rows it flags; None when there are no ties
    cost: Floats | None = None  # by cut, per case; where each case has its own prices
    limit: int | None = None  # the last cut that a capacity allows

    @property
    def positives(self) -> float:
        return float(self.tp[-1])

    @property
    def negatives(self) -> float:
        return float(self.fp[-1])

    def cells(self, cuts: Any) -> Cells:
        """The confusion matrix at one cut or many."""
        tp, fp = self.tp[cuts], self.fp[cuts]
        return Cells(tp, fp, self.positives - tp, self.negatives - fp)

    def at_every_cut(self, figure: Callable[[Cells], Any]) -> Floats:
        return filled(len(self.tp), lambda cuts: figure(self.cells(cuts)))

    def running(self, values: Floats) -> Floats:
        """By cut, the total of the flagged rows' values."""
        totals = np.zeros(len(values) + 1)
        np.cumsum(values[self.order], out=totals[1:])
        return totals if self.ends is None else totals[self.ends]

    def masses(self, scores: slice) -> tuple[Floats, Floats]:
        """Of the positives and of the negatives, at each of some distinct scores."""
        cuts = slice(scores.start, scores.stop + 1)
        return np.diff(self.tp[cuts]), np.diff(self.fp[cuts])

    def cut(self, threshold: float, inclusive: bool) -> int:
        """The cut that a threshold makes."""
        own = in_precision(threshold, self.scores)
        lower = self.model.lower_is_positive
        return bisect_left(self.scores, True, key=lambda score: not _beyond(score, own, lower, inclusive))

    def threshold(self, cut: int, inclusive: bool) -> float:
        """The number with the fewest digits that makes this cut, between two scores where there is room."""
        if not 0 < cut < len(self.scores):
            return self._outer_threshold(cut, inclusive)
        flagged, unflagged = self.scores[cut - 1], self.scores[cut]
        low, high = sorted((flagged, unflagged))
        middle = (Decimal(str(low)) + Decimal(str(high))) / 2
        largest = max(Decimal(str(abs(low))), Decimal(str(abs(high)))).adjusted()
        for digits in range(-1, 17):
            candidate = float(middle.quantize(Decimal(1).scaleb(largest - digits))) + 0.0
            if low < in_precision(candidate, self.scores) < high:
                return candidate
        return float(str(flagged if inclusive else unflagged))

    def to_rows(self, values: Callable[[slice], tuple[Floats, Floats]]) -> Floats:
        """Give each row a value. For some distinct scores, `values` gives those of positives and of negatives."""
        rows = np.empty(len(self.order))

        def hand_out(scores: slice) -> None:
            positives, negatives = values(scores)
            if self.ends is not None:
                ends = self.ends[scores.start : scores.stop + 1]
                positives, negatives = np.repeat(positives, np.diff(ends)), np.repeat(negatives, np.diff(ends))
                scores = slice(ends[0], ends[-1])
            rows[self.order[scores]] = np.where(self.is_positive[scores], positives, negatives)

        in_blocks(len(self.scores), hand_out)
        return rows

    def _outer_threshold(self, cut: int, inclusive: bool) -> float:
        """One that flags nothing, or everything."""
        upward = (cut == 0) != self.model.lower_is_positive
        if self.model.is_probability:
            end = float(upward)
            return end if self.cut(end, inclusive) == cut else JUST_OUTSIDE[upward]
        edge = Decimal(str(self.scores[0 if cut == 0 else -1]))
        unit = Decimal(1).scaleb(edge.adjusted() - 2)
        return float(edge.quantize(unit) + (unit if upward else -unit))


def tally(model: Model, truth: Flags, design: Design) -> Tally:
    order, scores = sort(model.scores)
    if not model.lower_is_positive:
        order, scores = order[::-1], scores[::-1]
    positive = filled(len(order), lambda block: truth[order[block]], bool)
    is_end = np.concatenate(([True], scores[1:] != scores[:-1], [True]))
    ends = None if is_end.all() else np.flatnonzero(is_end)
    if ends is not None:
        scores = scores[ends[:-1]] + 0
    mass = 1.0 if design.mass is None else design.mass[order]
    return Tally(
        model, scores, _cumulative(mass, positive, ends), _cumulative(mass, ~positive, ends), order, positive, ends
    )


def priced(tallied: Tally, truth: Flags, design: Design) -> Tally:
    """With the cost at every cut, where each case has its own prices."""
    if design.prices is None or tallied.cost is not None:
        return tallied
    mass = 1.0 if design.mass is None else design.mass
    left, acted = (tallied.running(design.prices.spent(is_flagged, truth) * mass) for is_flagged in (False, True))
    return replace(tallied, cost=(acted + (left[-1] - left)) / (tallied.positives + tallied.negatives))


def _cumulative(mass: Any, rows: Flags, ends: Array | None) -> Floats:
    totals = np.zeros(len(rows) + 1)
    np.cumsum(np.multiply(mass, rows, out=totals[1:]), out=totals[1:])
    return totals if ends is None else totals[ends]


def first_best(merit: Floats) -> int:
    """Among cuts that are equally good, but for rounding, the one that flags the fewest cases."""
    best = merit.max()
    return int(np.argmax(merit >= best - 1e-14 * abs(best)))


def flagged(model: Model, threshold: float, inclusive: bool) -> Flags:
    """The rows that a model calls positive at a threshold."""
    own = in_precision(threshold, model.scores)
    return np.asarray(_beyond(model.scores, own, model.lower_is_positive, inclusive))


def in_precision(threshold: float, scores: Array) -> Any:
    """A float32 0.3 is not above 0.3, so the threshold is rounded as the scores were."""
    with np.errstate(over="ignore"):
        return scores.dtype.type(threshold)


def _beyond(scores: Any, threshold: Any, lower_is_positive: bool, inclusive: bool) -> Any:
    if lower_is_positive:
        return scores <= threshold if inclusive else scores < threshold
    return scores >= threshold if inclusive else scores > threshold
