"""The arithmetic of the metrics: from the four cells of two classes, or from the margins of a larger matrix."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from evalreport.predictions import Floats
from evalreport.settings import Settings

N = TypeVar("N", int, float)


class Cells(NamedTuple):
    """A confusion matrix. Each cell is a number, or an array of them for many matrices at once."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any


class Margins(Generic[N]):
    """The totals of something that has the four cells."""

    tp: N
    fp: N
    fn: N
    tn: N

    @property
    def cells(self) -> Cells:
        return Cells(self.tp, self.fp, self.fn, self.tn)

    @property
    def flagged(self) -> N:
        return self.tp + self.fp

    @property
    def unflagged(self) -> N:
        return self.fn + self.tn

    @property
    def positives(self) -> N:
        return self.tp + self.fn

    @property
    def negatives(self) -> N:
        return self.fp + self.tn

    @property
    def total(self) -> N:
        return self.flagged + self.unflagged


@dataclass(frozen=True)
class Proportion:
    """Some cells as a share of others, which is what a Wilson interval needs."""

    hits: tuple[str, ...]
    among: tuple[str, ...]
    then: Callable[[Any], Any] = lambda share: share  # an increasing function from the share to the metric

    def share(self, cells: Cells) -> Any:
        return np.divide(_sum(cells, self.hits), _sum(cells, self.among))

    def __call__(self, cells: Cells, settings: Settings) -> Any:
        return self.then(self.share(cells))


def in_use(cells: Cells, settings: Settings) -> Cells:
    """The cells as shares of the population at `--prevalence`; without it, as they are."""
    if settings.prevalence is None:
        return cells
    with np.errstate(divide="ignore", invalid="ignore"):
        positive = np.divide(settings.prevalence, cells.tp + cells.fn)
        negative = np.divide(1 - settings.prevalence, cells.fp + cells.tn)
        return Cells(cells.tp * positive, cells.fp * negative, cells.fn * positive, cells.tn * negative)


def _sum(cells: Cells, names: tuple[str, ...]) -> Any:
    return sum(getattr(cells, name) for name in names)


def fbeta(c: Cells, settings: Settings) -> Any:
    weight = settings.beta**2
    return np.divide((1 + weight) * c.tp, (1 + weight) * c.tp + weight * c.fn + c.fp)


def balanced_accuracy(c: Cells, settings: Settings) -> Any:
    return (np.divide(c.tp, c.tp + c.fn) + np.divide(c.tn, c.tn + c.fp)) / 2


def mcc(c: Cells, settings: Settings) -> Any:
    spread = np.sqrt((c.tp + c.fp) * (c.tn + c.fn)) * np.sqrt((c.tp + c.fn) * (c.tn + c.fp))
    return np.clip(np.divide(c.tp * c.tn - c.fp * c.fn, spread), -1, 1)


def cost(cells: Cells, settings: Settings) -> Any:
    c = in_use(cells, settings)
    return (settings.cost_fp * c.fp + settings.cost_fn * c.fn + (settings.cost_tp or 0) * c.tp) / sum(c)


@dataclass(frozen=True)
class MatrixFormula:
    """Its averages cover the classes that occur in the truth."""

    tangent: Callable[[Floats, Floats, Floats], "Tangent"]
    is_defined: Callable[[Floats, Floats], Any] = lambda actual, predicted: True
    bias: Callable[[Floats, Floats], float] = lambda mass, squares: 0


class Tangent(NamedTuple):
    """A value, and its slope in the shares of the diagonal, the rows and the columns of a matrix."""

    value: Any
    by_hits: Any
    by_actual: Any
    by_predicted: Any


def mean_recall(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    per_case = ratio(1 / np.count_nonzero(actual), actual)
    return Tangent(hits @ per_case, per_case, -per_case * ratio(hits, actual), 0)


def _mean_f1(hits: Floats, both: Floats, weights: Floats) -> Tangent:
    f1, per_case = ratio(2 * hits, both), ratio(weights, both)
    return Tangent(weights @ f1, 2 * per_case, -per_case * f1, -per_case * f1)


def macro_f1(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    return _mean_f1(hits, actual + predicted, (actual > 0) / np.count_nonzero(actual))


def macro_f1_bias(mass: Floats, squares: Floats) -> float:
    """F1 is a ratio, and runs low on few cases. Averaging many small classes shrinks the noise but not this bias."""
    both = mass.sum(axis=0) + mass.sum(axis=1)
    variance = squares.sum(axis=0) + squares.sum(axis=1) + 2 * squares.diagonal()
    by_class = ratio(ratio(2 * mass.diagonal(), both) * variance - 4 * squares.diagonal(), both**2)
    return float(by_class[mass.sum(axis=1) > 0].mean())


def weighted_f1(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    fixed = _mean_f1(hits, actual + predicted, actual)
    return fixed._replace(by_actual=fixed.by_actual + ratio(2 * hits, actual + predicted))


def kappa(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    room = 1 - actual @ predicted
    value = (hits.sum() - actual @ predicted) / room
    return Tangent(value, 1 / room, (value - 1) / room * predicted, (value - 1) / room * actual)


def gorodkin_mcc(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    """Gorodkin's (2004) form for many classes."""
    of_actual, of_predicted = 1 - actual @ actual, 1 - predicted @ predicted
    spread = math.sqrt(of_actual * of_predicted)
    value = (hits.sum() - actual @ predicted) / spread
    by_actual = value * actual / of_actual - predicted / spread
    return Tangent(value, 1 / spread, by_actual, value * predicted / of_predicted - actual / spread)


def ratio(top: Any, bottom: Floats) -> Floats:
    """0 where the bottom is."""
    return np.asarray(np.divide(top, bottom, out=np.zeros_like(bottom), where=bottom > 0))
