"""The confusion matrix of many classes: actual classes in rows, predicted ones in columns.

Where a model gives answers that are no class, a last column holds them, and has no row.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from evalreport.measures.binary.thresholds import confusion
from evalreport.measures.binary.thresholds.confusion import Confusion
from evalreport.measures.metrics import METRICS
from evalreport.measures.statistics.estimate import Estimate
from evalreport.predictions import Array, Design, Flags, Floats, Model
from evalreport.settings import Settings


def predicted_classes(model: Model) -> Array:
    """The most probable class of each row; of several, the first in the order of the classes."""
    return model.scores.astype(np.intp) if model.is_labels else np.asarray(model.scores.argmax(axis=1))


def share_of(hits: Flags, design: Design, settings: Settings) -> Estimate:
    """The share of cases that are hits, with Wilson's interval on their effective number."""
    return confusion.of_rows(hits, np.ones_like(hits), design).estimate(METRICS["accuracy"], settings)


@dataclass(frozen=True, eq=False)
class Matrix:
    truth: Array
    predicted: Array
    design: Design
    size: int  # how many classes

    @cached_property
    def width(self) -> int:
        return max(self.size, int(self.predicted.max(initial=0)) + 1)

    @cached_property
    def square(self) -> "Matrix":
        """With no valid answer as a class that is never true, which no average over the true classes counts."""
        return self if self.width == self.size else replace(self, size=self.width)

    @cached_property
    def cells(self) -> Array:
        """Each row's place in the flattened matrix."""
        return np.asarray(self.truth.astype(np.intp) * self.width + self.predicted)

    @cached_property
    def mass(self) -> Floats:
        return self._sum(self.design.mass)

    @cached_property
    def errors(self) -> Floats:
        return off_diagonal(self.mass)

    @cached_property
    def error_mass(self) -> float:
        return float(self.errors.sum())

    @cached_property
    def squares(self) -> Floats:
        """Each cell's sum of squared weights; without weights, its count."""
        if self.design.weights is None or self.design.mass is None:
            return self.mass
        return self._sum(self.design.mass * self.design.weights)

    @cached_property
    def cases(self) -> Array:
        """How many cases each class has, whatever their weights."""
        return np.bincount(self.truth, self.design.counts, self.size).astype(np.int64)

    def against_the_rest(self, index: int) -> Confusion:
        if self.design.clusters is not None:
            return confusion.of_rows(self.predicted == index, self.truth == index, self.design)
        return Confusion(*(cells[index] for cells in self._two_by_two))

    @cached_property
    def _two_by_two(self) -> tuple[Floats, Floats]:
        return _collapse(self.square.mass), _collapse(self.square.squares)

    def _sum(self, values: Floats | None) -> Floats:
        return np.bincount(self.cells, values, self.size * self.width).astype(float).reshape(self.size, self.width)


def off_diagonal(matrix: Array) -> Array:
    return np.where(np.eye(len(matrix), matrix.shape[1], dtype=bool), 0, matrix)


def _collapse(matrix: Floats) -> Floats:
    """For each class, its TP, FP, FN and TN."""
    tp = matrix.diagonal()
    errors = off_diagonal(matrix)
    fp, fn = errors.sum(axis=0), errors.sum(axis=1)
    return np.column_stack([tp, fp, fn, np.maximum(matrix.sum() - tp - fp - fn, 0)])
