"""Variances as sums over each row's influence, which is how counts, weights and clusters enter them."""

import math
from weakref import WeakKeyDictionary

import numpy as np

from evalreport.measures.statistics.blocks import dot, filled
from evalreport.predictions import Array, Design, Flags, Floats
from evalreport.settings import Settings

FEW_CLUSTERS = 20
_FREEDOM: WeakKeyDictionary[Design, float] = WeakKeyDictionary()


class Sample:
    """The cases on which models are measured: how many of each class, and how they were drawn."""

    def __init__(self, truth: Flags, design: Design) -> None:
        self.truth = truth
        self.design = design
        self.positives = round(_total(design.counts, truth))
        self.negatives = round(_total(design.counts, ~truth))
        self.positive_mass = _total(design.mass, truth)
        self.negative_mass = _total(design.mass, ~truth)

    @property
    def freedom(self) -> float | None:
        return freedom(self.design)

    @property
    def has_both_classes(self) -> bool:
        return self.positives > 0 and self.negatives > 0

    @property
    def is_simple(self) -> bool:
        """Whether cases are independent and weigh the same."""
        return self.design.weights is None and self.design.clusters is None

    def prevalence(self, settings: Settings) -> float:
        """The share of positives in use: `--prevalence`, else the sample's."""
        return settings.prevalence or self.positive_mass / (self.positive_mass + self.negative_mass)

    def se_of_mean(self, deviations: Floats, settings: Settings) -> float | None:
        """Of a mean at the prevalence in use. One that the user gave is fixed; the sample's own varies."""
        if settings.prevalence is None:
            return standard_error_of_mean(deviations, self.design)
        centred = deviations - np.where(self.truth, *self.by_class(deviations))
        return self.se_by_class(centred, settings.prevalence, 1 - settings.prevalence)

    def by_class(self, values: Array) -> tuple[float, float]:
        """The mean of some values among the positives and among the negatives; 0 for an absent class."""
        massed = values if self.design.mass is None else values * self.design.mass
        return (
            float(massed.sum(where=self.truth)) / (self.positive_mass or 1),
            float(massed.sum(where=~self.truth)) / (self.negative_mass or 1),
        )

    def se_by_class(self, deviations: Floats, positives: float = 1, negatives: float = 1) -> float | None:
        """Standard error of `positives` × one class's mean + `negatives` × the other's.

        Each row gives its deviation from its own class's mean. Class sizes are taken as fixed, as DeLong does.
        """
        scales = []
        for share, cases, mass in (
            (negatives, self.negatives, self.negative_mass),
            (positives, self.positives, self.positive_mass),
        ):
            if share and cases < 2:
                return None
            scales.append(share / mass * math.sqrt(cases / (cases - 1)) if share else 0.0)
        influence = filled(len(deviations), lambda rows: np.take(scales, self.truth[rows]) * deviations[rows])
        return standard_error(influence, self.design)


def standard_error(influence: Floats, design: Design) -> float | None:
    """Of an estimate whose error is the sum, over cases, of weight × influence (Taylor linearisation)."""
    variance = 0.0
    if design.clusters is not None:
        sums = np.bincount(design.clusters, influence if design.mass is None else influence * design.mass)
        if len(sums) < 2:
            return None
        variance = dot(sums, sums) * len(sums) / (len(sums) - 1)
    if (
        freedom(design) or 0
    ) + 1 < FEW_CLUSTERS:  # a few may agree by luck, and make the cases seem better than independent
        weighted = influence if design.weights is None else influence * design.weights
        variance = max(variance, dot(weighted, weighted if design.counts is None else weighted * design.counts))
    return settled(math.sqrt(variance))


def settled(error: float) -> float:
    """A float sum's last digits follow the order of the rows; without them, results do not."""
    return float(f"{error:.10g}")


def standard_error_of_mean(deviations: Floats, design: Design) -> float | None:
    """Of a mean over all cases, from each row's deviation from it."""
    rows = len(deviations)
    cases = rows if design.counts is None else float(design.counts.sum())
    mass = rows if design.mass is None else float(design.mass.sum())
    if cases < 2:
        return None
    return standard_error(deviations * (math.sqrt(cases / (cases - 1)) / mass), design)


def freedom(design: Design) -> float | None:
    """The degrees of freedom of a clustered variance. A few large clusters among small ones count as few."""
    if design.clusters is None:
        return None
    if design not in _FREEDOM:
        sizes = np.bincount(design.clusters, design.mass).astype(float)
        _FREEDOM[design] = max(1.0, round(1 / dot(sizes / sizes.sum(), sizes / sizes.sum()), 6) - 1)
    return _FREEDOM[design]


def effective_size(design: Design, rows: Flags) -> float:
    """How many equally weighted cases these rows are worth (Kish, 1965). Clusters play no part."""
    if design.weights is None or design.mass is None or not rows.any():
        return _total(design.counts, rows)
    return _total(design.mass, rows) ** 2 / _total(design.mass * design.weights, rows)


def _total(values: Floats | None, rows: Flags) -> float:
    return float(np.count_nonzero(rows) if values is None else values.sum(where=rows))
