"""The population stability index: how far a model's scores have moved from a reference."""

import math
from dataclasses import dataclass

import numpy as np

from evalreport.measures.binary.tally import Tally
from evalreport.measures.binary.thresholds.rules import top_cut
from evalreport.measures.statistics.estimate import critical
from evalreport.measures.statistics.variance import Sample, effective_size
from evalreport.predictions import Floats
from evalreport.settings import Settings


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
    """The deciles of some scores, and the share of cases between them."""

    def __init__(self, tally: Tally, sample: Sample) -> None:
        cuts = sorted({top_cut(tally, tenth / 10, Settings()) for tenth in range(1, 10)} - {0})
        self._edges = [float(tally.scores[cut]) for cut in cuts]
        self._size = _independent_size(sample)
        self._shares = self._spread(tally, self._size)

    def shift(self, tally: Tally, sample: Sample) -> Shift:
        size = _independent_size(sample)
        shares = self._spread(tally, size)
        psi = float(((shares - self._shares) * np.log(shares / self._shares)).sum())
        return Shift(psi, len(shares), 1 / size + 1 / self._size)

    def _spread(self, tally: Tally, size: float) -> Floats:
        """An empty bin counts as half a case, which keeps the index finite."""
        cuts = [0, *(tally.cut(edge, False) for edge in self._edges), len(tally.scores)]
        shares = np.diff(tally.tp[cuts] + tally.fp[cuts]) / (tally.positives + tally.negatives)
        return np.where(shares > 0, shares, 0.5 / size)


def _independent_size(sample: Sample) -> float:
    size = effective_size(sample.design, np.ones(len(sample.truth), bool))
    return min(size, sample.design.cluster_count or size)
