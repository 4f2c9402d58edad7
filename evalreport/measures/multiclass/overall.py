"""Metrics of the whole matrix, with their intervals."""

import math

import numpy as np

from evalreport.measures.formulas import ratio
from evalreport.measures.metrics import METRICS, Metric
from evalreport.measures.multiclass.matrix import Matrix
from evalreport.measures.statistics.estimate import Estimate, critical, undefined
from evalreport.measures.statistics.variance import freedom, standard_error
from evalreport.predictions import Design, Floats


def value_and_influence(metric: Metric, mass: Floats) -> tuple[float, Floats]:
    """The value, and the influence that one unit of mass in each cell has on it."""
    assert metric.of_matrix
    shares = mass / mass.sum()
    tangent = metric.of_matrix.tangent(shares.diagonal(), shares.sum(axis=1), shares.sum(axis=0))
    slopes = np.zeros_like(mass) + np.reshape(tangent.by_actual, (-1, 1)) + tangent.by_predicted
    slopes[np.diag_indices_from(slopes)] += tangent.by_hits
    value = float(np.clip(round(float(tangent.value), 14) + 0.0, *metric.bounds))  # so that perfect is exactly 1
    return value, (slopes - (slopes * shares).sum()) / mass.sum()


def overall(name: str, matrix: Matrix, level: float) -> Estimate:
    """The delta method's interval, after adding a few cases as Price and Bonett (2004) do for a mean of shares.

    Without them, a class with no error would look certain. The interval is widened if need be to hold the value.
    """
    metric, matrix = METRICS[name], matrix.square
    assert metric.of_matrix
    if not metric.of_matrix.is_defined(matrix.mass.sum(axis=1), matrix.mass.sum(axis=0)):
        return undefined("single_class")
    value, observed = value_and_influence(metric, matrix.mass)
    added, weight = _added_cases(matrix, level)
    effect = _cluster_effect(observed, matrix)
    centre, influence = value_and_influence(metric, matrix.mass + added * weight * effect)
    centre -= effect * metric.of_matrix.bias(matrix.mass, matrix.squares)
    by_class = (influence**2 * (matrix.squares + added * weight**2 * effect)).sum(axis=1)
    # Bessel's correction for each class, which matters where many classes have a handful of cases.
    variance = effect * float(by_class @ (matrix.cases / np.maximum(matrix.cases - 1, 1)))
    half = critical(level, 1, freedom(matrix.design)) * math.sqrt(variance)
    low, high = max(metric.bounds[0], centre - half), min(metric.bounds[1], centre + half)
    return Estimate(value, min(value, low), max(value, high))


def _added_cases(matrix: Matrix, level: float) -> tuple[Floats, Floats]:
    """z²/2 right and z²/2 wrong ones in all, shared among the true classes; and the usual weight in each row."""
    present = matrix.cases > 0
    one_each = np.where(np.eye(matrix.size, dtype=bool), 1, 1 / (matrix.size - 1))
    added = one_each * present[:, None] * critical(level) ** 2 / 2 / present.sum()
    return added, ratio(matrix.squares.sum(axis=1), matrix.mass.sum(axis=1))[:, None]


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
