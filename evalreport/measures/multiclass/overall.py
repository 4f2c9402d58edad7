"""Figures of the whole matrix. Averages cover the classes that occur in the truth.

Each formula takes the shares of the diagonal, the rows and the columns, and gives its value and its slope in each.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from evalreport.measures.estimate import Estimate, critical, undefined
from evalreport.measures.multiclass.matrix import Matrix
from evalreport.measures.variance import standard_error
from evalreport.predictions import Design, Floats


class Tangent(NamedTuple):
    value: Any
    by_hits: Any
    by_actual: Any
    by_predicted: Any


def _balanced_accuracy(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    per_case = _over(1 / np.count_nonzero(actual), actual)
    return Tangent(hits @ per_case, per_case, -per_case * _over(hits, actual), 0)


def _mean_f1(hits: Floats, both: Floats, weights: Floats) -> Tangent:
    f1, per_case = _over(2 * hits, both), _over(weights, both)
    return Tangent(weights @ f1, 2 * per_case, -per_case * f1, -per_case * f1)


def _macro_f1(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    return _mean_f1(hits, actual + predicted, (actual > 0) / np.count_nonzero(actual))


def _macro_f1_bias(matrix: Matrix) -> float:
    """F1 is a ratio, and runs low on few cases. Averaging many small classes shrinks the noise but not this bias."""
    mass, squares = matrix.mass, matrix.squares
    both = mass.sum(axis=0) + mass.sum(axis=1)
    variance = squares.sum(axis=0) + squares.sum(axis=1) + 2 * squares.diagonal()
    by_class = _over(_over(2 * mass.diagonal(), both) * variance - 4 * squares.diagonal(), both**2)
    return float(by_class[matrix.cases > 0].mean())


def _weighted_f1(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    fixed = _mean_f1(hits, actual + predicted, actual)
    return fixed._replace(by_actual=fixed.by_actual + _over(2 * hits, actual + predicted))


def _kappa(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    room = 1 - actual @ predicted
    value = (hits.sum() - actual @ predicted) / room
    return Tangent(value, 1 / room, (value - 1) / room * predicted, (value - 1) / room * actual)


def _mcc(hits: Floats, actual: Floats, predicted: Floats) -> Tangent:
    """Gorodkin's (2004) form for many classes."""
    of_actual, of_predicted = 1 - actual @ actual, 1 - predicted @ predicted
    spread = math.sqrt(of_actual * of_predicted)
    value = (hits.sum() - actual @ predicted) / spread
    by_actual = value * actual / of_actual - predicted / spread
    return Tangent(value, 1 / spread, by_actual, value * predicted / of_predicted - actual / spread)


@dataclass(frozen=True)
class Overall:
    formula: Callable[[Floats, Floats, Floats], Tangent]
    lowest: float = 0
    is_defined: Callable[[Floats, Floats], Any] = lambda actual, predicted: True
    bias: Callable[[Matrix], float] = lambda matrix: 0

    def at(self, mass: Floats) -> tuple[float, Floats]:
        """The value, and the influence that one unit of mass in each cell has on it."""
        shares = mass / mass.sum()
        tangent = self.formula(shares.diagonal(), shares.sum(axis=1), shares.sum(axis=0))
        slopes = np.zeros_like(mass) + np.reshape(tangent.by_actual, (-1, 1)) + tangent.by_predicted
        slopes[np.diag_indices_from(slopes)] += tangent.by_hits
        value = min(1.0, max(self.lowest, round(float(tangent.value), 14) + 0.0))  # so that perfect is exactly 1
        return value, (slopes - (slopes * shares).sum()) / mass.sum()


OVERALL: Mapping[str, Overall] = {
    "balanced_accuracy": Overall(_balanced_accuracy),
    "macro_f1": Overall(_macro_f1, bias=_macro_f1_bias),
    "weighted_f1": Overall(_weighted_f1),
    "mcc": Overall(_mcc, -1, lambda actual, predicted: min(map(np.count_nonzero, (actual, predicted))) > 1),
    "kappa": Overall(_kappa, -1, lambda actual, predicted: np.count_nonzero(actual + predicted) > 1),
}


def overall(name: str, matrix: Matrix, level: float) -> Estimate:
    """The delta method's interval, after adding a few cases as Price and Bonett (2004) do for a mean of shares.

    Without them, a class with no error would look certain. The interval is widened if need be to hold the value.
    """
    figure = OVERALL[name]
    if not figure.is_defined(matrix.mass.sum(axis=1), matrix.mass.sum(axis=0)):
        return undefined("single_class")
    value, observed = figure.at(matrix.mass)
    added, weight = _added_cases(matrix, level)
    effect = _cluster_effect(observed, matrix)
    centre, influence = figure.at(matrix.mass + added * weight * effect)
    centre -= effect * figure.bias(matrix)
    by_class = (influence**2 * (matrix.squares + added * weight**2 * effect)).sum(axis=1)
    # Bessel's correction for each class, which matters where many classes have a handful of cases.
    variance = effect * float(by_class @ (matrix.cases / np.maximum(matrix.cases - 1, 1)))
    half = critical(level) * math.sqrt(variance)
    low, high = max(figure.lowest, centre - half), min(1.0, centre + half)
    return Estimate(value, min(value, low), max(value, high))


def _added_cases(matrix: Matrix, level: float) -> tuple[Floats, Floats]:
    """z²/2 right and z²/2 wrong ones in all, shared among the true classes; and the usual weight in each row."""
    present = matrix.cases > 0
    one_each = np.where(np.eye(matrix.size, dtype=bool), 1, 1 / (matrix.size - 1))
    added = one_each * present[:, None] * critical(level) ** 2 / 2 / present.sum()
    return added, _over(matrix.squares.sum(axis=1), matrix.mass.sum(axis=1))[:, None]


def _cluster_effect(influence: Floats, matrix: Matrix) -> float:
    """How many times clustering multiplies the variance; never below 1."""
    design = matrix.design
    if design.clusters is None:
        return 1.0
    rows = influence.ravel()[matrix.cells]
    clustered, independent = standard_error(rows, design), standard_error(rows, Design(design.counts, design.weights))
    if clustered is not None and independent and independent > 1e-12:
        return max(1.0, (clustered / independent) ** 2)
    # The data show no spread: assume that a cluster's rows agree.
    sums = np.bincount(design.clusters, design.mass).astype(float)
    return max(1.0, float(sums @ sums / matrix.squares.sum()))


def _over(top: Any, bottom: Floats) -> Floats:
    """0 where the bottom is."""
    return np.asarray(np.divide(top, bottom, out=np.zeros_like(bottom), where=bottom > 0))
