"""A confusion matrix together with what its intervals need to know about weights and clusters."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from evalreport.measures.formulas import Cells, Proportion
from evalreport.measures.metrics import Metric
from evalreport.measures.statistics.estimate import Estimate, student_effect, undefined, wilson
from evalreport.measures.statistics.variance import freedom
from evalreport.predictions import Design, Flags, Floats
from evalreport.settings import Settings

DRAWS = 4000
_RANKS = np.linspace(0, 1, DRAWS)
_SEED = 1927


@dataclass(frozen=True, eq=False)
class Confusion:
    """Arrays here are in the order of `Cells`."""

    mass: Floats
    squares: Floats  # each cell's sum of squared weights; without weights, its count
    products: Floats | None = None  # over clusters, the sum of the outer product of each one's four cells
    freedom: float | None = None

    def estimate(self, metric: Metric, settings: Settings) -> Estimate:
        value = float(metric.of(Cells(*self.mass), settings))
        if math.isnan(value):
            return undefined(metric.undefined)
        if isinstance(metric.of_cells, Proportion):
            return self._wilson(metric.of_cells, settings.level)
        effect = self._design_effect(lambda cells: metric.of(cells, settings), np.ones(4), settings.level)
        draws = self._draws if effect == 1 else self._draw(effect)
        tail = (1 - settings.level) / 2
        low, high = np.interp([tail, 1 - tail], _RANKS, np.sort(metric.of(draws, settings)))  # np.quantile is slower
        return Estimate(value, min(float(low), value), max(float(high), value))

    def unit(self, metric: Metric, settings: Settings) -> float:
        """The mass that is worth one independent case, for a metric."""
        effect = self._design_effect(lambda cells: metric.of(cells, settings), np.ones(4), settings.level)
        return float(self.squares.sum() / self.mass.sum()) * effect / student_effect(settings.level, self.freedom)

    def _wilson(self, proportion: Proportion, level: float) -> Estimate:
        """On the denominator's own effective size."""
        among = np.array([name in proportion.among for name in Cells._fields], dtype=float)
        size = (self.mass @ among) ** 2 / (self.squares @ among) / self._design_effect(proportion.share, among, level)
        share = wilson(float(proportion.share(Cells(*self.mass))), float(size), level)
        return Estimate(*map(proportion.then, (share.value, share.low, share.high)))

    @cached_property
    def _draws(self) -> Cells:
        return self._draw(1)

    def _draw(self, design_effect: float) -> Cells:
        """Dirichlet(cells + ½), as gammas. Unlike a bootstrap, it lets an empty cell be other than empty."""
        usual_weight = self.squares.sum() / self.mass.sum()
        weight = np.divide(self.squares, self.mass, out=np.full(4, usual_weight), where=self.mass > 0)
        # Rounded, because a gamma sampler can take another path for a shape that differs in its last digit.
        shapes = np.round(self.mass / weight / design_effect + 0.5, 6)
        gammas = np.random.default_rng(_SEED).standard_gamma(shapes[:, None], (4, DRAWS))
        return Cells(*(gammas * weight[:, None]))

    def _design_effect(self, formula: Callable[[Cells], Any], among: Floats, level: float) -> float:
        """How many times the variance under clustering is that of independent cases; never below 1."""
        if self.products is None:
            return 1.0
        step = 1e-6 * self.mass.sum()
        with np.errstate(divide="ignore", invalid="ignore"):
            moved = formula(Cells(*(self.mass[:, None] + step * np.eye(4)))) - formula(Cells(*self.mass))
        gradient = np.where((self.mass > 0) & (np.abs(moved) > 1e-13), moved, 0)
        if not gradient.any():
            gradient = among  # at 0 or 1 the data show no spread: assume that a cluster's rows agree
        effect = float(gradient @ self.products @ gradient / (gradient**2 @ self.squares))
        return max(1.0, effect) * student_effect(level, self.freedom)


def of_counts(cells: Cells) -> Confusion:
    """For independent, unweighted cases."""
    counts = np.array(cells, dtype=float)
    return Confusion(counts, counts)


def of_rows(flagged: Flags, truth: Flags, design: Design) -> Confusion:
    cell = 2 * (~flagged).view(np.uint8) + (~truth).view(np.uint8)
    mass = np.bincount(cell, design.mass, 4).astype(float)
    squares = mass
    if design.weights is not None and design.mass is not None:
        squares = np.bincount(cell, design.mass * design.weights, 4).astype(float)
    if design.clusters is None or not (clusters := design.cluster_count):
        return Confusion(mass, squares)
    sums = np.bincount(4 * design.clusters.astype(np.int64) + cell, design.mass, 4 * clusters)
    by_cluster = sums.reshape(clusters, 4).astype(float)
    return Confusion(mass, squares, by_cluster.T @ by_cluster * clusters / max(clusters - 1, 1), freedom(design))
