"""Each class against the rest, and the pairs of classes that a model confuses."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from evalreport.measures.estimate import Estimate
from evalreport.measures.metrics import METRICS
from evalreport.measures.multiclass.matrix import Matrix
from evalreport.measures.multiclass.ranking import Areas, Roc
from evalreport.settings import Settings

_UNDEFINED = {"precision": "never_predicted", "recall": "never_true", "f1": "never_true"}
_COMMONEST = 8


@dataclass(frozen=True)
class ClassEvaluation:
    label: str
    n: int
    precision: Estimate
    recall: Estimate
    f1: Estimate
    auc: Estimate
    roc: Roc | None = field(repr=False, compare=False)


@dataclass(frozen=True)
class Mistake:
    """Cases of one class that are taken for another."""

    actual: str
    predicted: str
    mass: float  # a count, unless cases are weighted
    of_class: float  # as a share of the actual class
    of_errors: float


def measure_classes(
    labels: Sequence[str], matrix: Matrix, areas: Areas, settings: Settings
) -> tuple[ClassEvaluation, ...]:
    def one(index: int) -> ClassEvaluation:
        cells = matrix.against_the_rest(index)
        precision, recall, f1 = (
            replace(figure, reason=reason) if (figure := cells.estimate(METRICS[name], settings)).reason else figure
            for name, reason in _UNDEFINED.items()
        )
        n = int(matrix.cases[index])
        return ClassEvaluation(labels[index], n, precision, recall, f1, areas.by_class[index], areas.curves[index])

    return tuple(map(one, range(matrix.size)))


def commonest_mistakes(labels: Sequence[str], matrix: Matrix) -> tuple[Mistake, ...]:
    errors = matrix.mass - np.diag(matrix.mass.diagonal())
    actual, predicted = np.nonzero(errors)
    mass, of_class = errors[actual, predicted], matrix.mass.sum(axis=1)
    return tuple(
        Mistake(
            labels[actual[cell]],
            labels[predicted[cell]],
            float(mass[cell]),
            float(mass[cell] / of_class[actual[cell]]),
            float(mass[cell] / mass.sum()),
        )
        for cell in np.argsort(-mass, kind="stable")[:_COMMONEST]
    )
