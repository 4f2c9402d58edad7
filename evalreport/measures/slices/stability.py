"""The population stability index: how far a model's scores have moved from a reference."""

import math
from collections.abc import Set
from dataclasses import dataclass
from itertools import product

import numpy as np

from evalreport.measures.binary.tally import Tally
from evalreport.measures.binary.thresholds.rules import top_cut
from evalreport.measures.statistics.estimate import critical
from evalreport.measures.statistics.variance import Sample, effective_size
from evalreport.predictions import Floats
from evalreport.settings import Settings

_MOST_GRADES = 25  # distinct scores
_FEWEST_TIED = 5  # cases to a score; fewer coincide by rounding


@dataclass(frozen=True)
class Shift:
    """A population stability index, and how much of it noise could explain."""

    psi: float
    bins: int
    noise: float  # 1/n + 1/m: with no real shift, the index is about this times a chi-squared (Yurdakul, 2018)

    def less_noise(self, level: float, tests: int) -> float:
        """What is left of the index after the most that noise would add in so many tests."""
        freedom = max(1, self.bins - 1)
        z, ninth = critical(2 * level - 1, tests), 2 / (9 * freedom)
        return self.psi - self.noise * freedom * (1 - ninth + z * math.sqrt(ninth)) ** 3  # Wilson–Hilferty


class Reference:
    """The deciles of some scores, and the share of cases between them.

    Deciles cannot part a tie, and would merge it with its neighbours, so a much-tied score is a bin of its own.
    """

    def __init__(self, tally: Tally, sample: Sample) -> None:
        deciles = {top_cut(tally, tenth / 10, Settings()) for tenth in range(1, 10)}
        tied = _much_tied(tally, sample, deciles)
        edges = {(at, False) for at in deciles - {0}} | set(product(tied, (False, True)))
        self._edges = [(float(tally.scores[at]), inclusive) for at, inclusive in sorted(edges)]
        self._size = _independent_size(sample)
        self._shares = self._spread(tally)

    def shift(self, tally: Tally, sample: Sample) -> Shift:
        """A bin that is empty on one side counts as half a case there, which keeps the index finite."""
        size, shares = _independent_size(sample), self._spread(tally)
        used = (shares > 0) | (self._shares > 0)
        now, then = (np.where(own > 0, own, 0.5 / n)[used] for own, n in ((shares, size), (self._shares, self._size)))
        psi = float(((now - then) * np.log(now / then)).sum())
        return Shift(psi, len(now), 1 / size + 1 / self._size)

    def _spread(self, tally: Tally) -> Floats:
        cuts = [0, *(tally.cut(*edge) for edge in self._edges), len(tally.scores)]
        return np.diff(tally.tp[cuts] + tally.fp[cuts]) / (tally.positives + tally.negatives)


def _much_tied(tally: Tally, sample: Sample, deciles: Set[int]) -> list[int]:
    """Places among the distinct scores: all of a rating scale's, else those that hold a tenth of the cases."""
    design, distinct = sample.design, len(tally.scores)
    if distinct <= _MOST_GRADES and design.count(np.ones(len(sample.truth), bool)) >= _FEWEST_TIED * distinct:
        return list(range(distinct))
    return [
        at
        for at in deciles
        if 10 * np.sum(tally.masses(slice(at, at + 1))) >= tally.positives + tally.negatives
        and design.count(tally.model.scores == tally.scores[at]) >= _FEWEST_TIED
    ]


def _independent_size(sample: Sample) -> float:
    size = effective_size(sample.design, np.ones(len(sample.truth), bool))
    return min(size, sample.design.cluster_count or size)
