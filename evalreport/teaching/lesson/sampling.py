"""Small samples of a model's cases, spread along the axis so that their dots can be counted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from evalreport.measures.binary.tally import Tally, tally
from evalreport.predictions import Array, Design, Floats, Model
from evalreport.teaching.lesson.axis import CLEAR, DOT, Axis, axis_of, stacked

TALLEST_STACK = 4
_SIZES = ((7, 12), (12, 18))  # the fewest and the most positives, and negatives
_OUTLIERS = 0.005  # of a class, at each end of a raw score; they would squeeze all other dots together


@dataclass(frozen=True, eq=False)
class Urn:
    """The distinct scores of one class."""

    scores: Array
    cases: Floats
    chances: Floats  # cumulative


@dataclass(frozen=True, eq=False)
class Pool:
    """The cases that samples are drawn from."""

    model: Model
    axis: Axis
    urns: tuple[Urn, ...]  # positives, then negatives

    @property
    def has_both_classes(self) -> bool:
        return all(len(urn.scores) for urn in self.urns)

    @cached_property
    def repeats_cases(self) -> bool:
        """Too few for samples to differ much, unless they are drawn with replacement."""
        return any(urn.cases.sum() < 2 * most for urn, (_, most) in zip(self.urns, _SIZES, strict=True))

    def with_scores(self, scores: Array) -> Model:
        model = replace(self.model, scores=scores)
        vars(model)["is_probability"] = self.model.is_probability  # as `Model.take` keeps it
        return model

    def draw(self, random: np.random.Generator) -> Tally:
        rows = [
            self._from(urn, int(random.integers(*sizes, endpoint=True)), random)
            for urn, sizes in zip(self.urns, _SIZES, strict=True)
        ]
        model = self.with_scores(np.concatenate(rows))
        return tally(model, np.arange(len(model.scores)) < len(rows[0]), Design())

    def _from(self, urn: Urn, size: int, random: np.random.Generator) -> Array:
        drawn: Counter[int] = Counter()
        for index in np.searchsorted(urn.chances, random.random(3 * size) * urn.chances[-1]).tolist():
            if drawn.total() < size and (self.repeats_cases or drawn[index] < urn.cases[index]):
                row = stacked(urn.scores[[*drawn.elements(), index]].tolist(), self.axis)
                drawn[index] += all(dot.level < TALLEST_STACK for dot in row)
        return urn.scores[list(drawn.elements())]


def pool(whole: Tally, lines: Sequence[float]) -> Pool:
    """Without the cases whose dot would touch one of the lines."""
    axis = _without_outliers(whole).reaching(lines)
    scores = whole.scores.astype(float)
    usable = (scores >= axis.low) & (scores <= axis.high)
    for line in lines:
        usable &= np.abs(scores - line) >= CLEAR * axis.span
    urns = []
    for cases in (np.diff(whole.tp), np.diff(whole.fp)):
        kept = usable & (cases > 0)
        slots = ((scores[kept] - axis.low) / axis.span / DOT).astype(int)
        # A crowded stretch of the axis gets less than its share, or most dots would be one tall stack.
        chances = cases[kept] / np.sqrt(np.bincount(slots, cases[kept])[slots])
        urns.append(Urn(whole.scores[kept], cases[kept], np.cumsum(chances)))
    return Pool(whole.model, axis, tuple(urns))


def _without_outliers(whole: Tally) -> Axis:
    shares = np.array([_OUTLIERS, 1 - _OUTLIERS])
    ends = whole.scores[np.ravel([np.searchsorted(mass[1:], shares * mass[-1]) for mass in (whole.tp, whole.fp)])]
    if whole.model.is_probability or ends.min() == ends.max():
        return axis_of(whole)
    return Axis(float(ends.min()), float(ends.max()))
