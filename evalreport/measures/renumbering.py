"""Whether a model numbers the classes in another way than the truth does."""

import math
from dataclasses import dataclass

import numpy as np

from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.task import Measurements
from evalreport.predictions import Array

_LEAST_GAIN = 0.1  # in accuracy
_CHANCE = 0.01


@dataclass(frozen=True)
class Renumbering:
    labels: dict[str, str]  # the true class that each predicted one seems to stand for
    accuracy: float  # that the model would then have


def best_order(confusion: Array, cases: float) -> Array | None:
    """For each predicted class, the true one that makes the model most accurate; None unless that is far better.

    Its accuracy must beat both the present one and that of answers which ignore the truth, by more than Hoeffding's
    (1963) inequality allows the best of all k! orders.
    """
    size, shares = len(confusion), (confusion / confusion.sum())[:, : len(confusion)]
    if shares.max(axis=0).sum() - shares.trace() < _LEAST_GAIN:
        return None
    from scipy.optimize import linear_sum_assignment

    # In a tie, a class keeps its own number.
    order: Array = linear_sum_assignment((shares + 1e-12 * np.eye(size)).T, maximize=True)[1]
    accuracy, by_chance = shares[order].trace(), shares.sum(axis=1)[order] @ shares.sum(axis=0)
    slack = math.sqrt((math.lgamma(size + 1) - math.log(_CHANCE)) / (2 * cases))
    return order if accuracy - shares.trace() > max(_LEAST_GAIN, slack) and accuracy - by_chance > slack else None


def renumberings(measured: Measurements[ModelEvaluation]) -> dict[str, Renumbering]:
    """By model. Of two classes, only labels have a numbering: a score has a direction."""
    data, found = measured.data, {}
    for model in measured.models:
        if isinstance(model, MulticlassModel):
            confusion = model.confusion
        elif isinstance(model, BinaryModel) and model.is_labels and all(data.classes):
            point = model.operating_point
            confusion = np.array([[point.tn, point.fp], [point.fn, point.tp]], float)
        else:
            continue
        if (order := best_order(confusion, data.clusters or data.effective_size or data.n)) is not None:
            labels = {old: data.classes[new] for old, new in zip(data.classes, order, strict=True)}
            found[model.name] = Renumbering(labels, float(confusion[order].trace() / confusion.sum()))
    return found
