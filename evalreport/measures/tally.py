"""The tally: a model's distinct scores in order, with the cumulative mass of each class.

It deals with ties, counts and weights once. Curves, thresholds and areas are all reads of it.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from evalreport.measures.metrics import Cells
from evalreport.predictions import Array, Design, Flags, Floats, Model

# How far outside [0, 1] a chosen threshold lies, when nothing inside flags a score of exactly 0 or 1.
JUST_OUTSIDE = (-0.001, 1.001)
_BLOCK = 1 << 16


@dataclass(frozen=True, eq=False)
class Tally:
    """Cut k flags the k most positive distinct scores: from 0, which flags nothing, to `len(scores)`."""

    model: Model
    scores: Array  # distinct, the most positive first
    tp: Floats  # by cut
    fp: Floats
    order: Array  # the rows, the most positive first
    ends: Array | None  # by cut, how many rows it flags; None when there are no ties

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
        """A block at a time, so that the figure's temporaries stay small."""
        values = np.empty(len(self.tp))
        for start in range(0, len(values), _BLOCK):
            values[start : start + _BLOCK] = figure(self.cells(slice(start, start + _BLOCK)))
        return values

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

    def to_rows(self, positives: Floats, negatives: Floats, truth: Flags) -> Floats:
        """Give each row the value that its distinct score has for its class."""
        if self.ends is not None:
            repeats = np.diff(self.ends)
            positives, negatives = np.repeat(positives, repeats), np.repeat(negatives, repeats)
        rows = np.empty(len(truth))
        rows[self.order] = np.where(truth[self.order], positives, negatives)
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
    order = np.argsort(model.scores)
    if not model.lower_is_positive:
        order = order[::-1]
    scores, positive = model.scores[order], truth[order]
    tp, fp = np.zeros(len(scores) + 1), np.zeros(len(scores) + 1)
    if design.mass is None:
        tp[1:], fp[1:] = positive, ~positive
    else:
        mass = design.mass[order]
        tp[1:], fp[1:] = mass * positive, mass * ~positive
    np.cumsum(tp, out=tp)
    np.cumsum(fp, out=fp)
    is_end = np.concatenate(([True], scores[1:] != scores[:-1], [True]))
    if is_end.all():
        return Tally(model, scores, tp, fp, order, None)
    ends = np.flatnonzero(is_end)
    return Tally(model, scores[ends[:-1]] + 0, tp[ends], fp[ends], order, ends)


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
