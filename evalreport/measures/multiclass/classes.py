"""Each class against the rest, and the pairs of classes that a model confuses."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from evalreport.measures.metrics import METRICS
from evalreport.measures.multiclass.matrix import Matrix
from evalreport.measures.multiclass.ranking import Areas, Roc
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

_UNDEFINED = {"precision": "never_predicted", "recall": "never_true", "f1": "never_true"}
_COMMONEST = 5


@dataclass(frozen=True)
class Mistake:
    """Cases of one class that are taken for another."""

    actual: str
    predicted: str  # empty for no valid answer
    mass: float  # a count, unless cases are weighted
    of_class: float  # as a share of the actual class
    of_errors: float


@dataclass(frozen=True)
class ClassEvaluation:
    label: str
    n: int
    precision: Estimate
    recall: Estimate
    f1: Estimate
    auc: Estimate
    mistake: Mistake | None  # its commonest
    roc: Roc | None = field(repr=False, compare=False)


def measure_classes(
    labels: Sequence[str], matrix: Matrix, areas: Areas, settings: Settings
) -> tuple[ClassEvaluation, ...]:
    def one(index: int) -> ClassEvaluation:
        cells, other = matrix.against_the_rest(index), int(matrix.errors[index].argmax())
        precision, recall, f1 = (
            replace(figure, reason=reason) if (figure := cells.estimate(METRICS[name], settings)).reason else figure
            for name, reason in _UNDEFINED.items()
        )
        return ClassEvaluation(
            labels[index],
            int(matrix.cases[index]),
            precision,
            recall,
            f1,
            areas.by_class[index],
            _mistake(labels, matrix, index, other) if matrix.errors[index, other] else None,
            areas.curves[index],
        )

    return tuple(map(one, range(matrix.size)))


def commonest_mistakes(labels: Sequence[str], matrix: Matrix) -> tuple[Mistake, ...]:
    actual, predicted = np.nonzero(matrix.errors)
    order = np.argsort(-matrix.errors[actual, predicted], kind="stable")[:_COMMONEST]
    return tuple(_mistake(labels, matrix, actual[cell], predicted[cell]) for cell in order)


def _mistake(labels: Sequence[str], matrix: Matrix, actual: int, predicted: int) -> Mistake:
    mass = float(matrix.errors[actual, predicted])
    of_class = mass / float(matrix.mass[actual].sum())
    return Mistake(labels[actual], (*labels, "")[predicted], mass, of_class, mass / matrix.error_mass)
