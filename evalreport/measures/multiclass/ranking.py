"""How well the probabilities order cases within a class, and classes within a case."""

import math
from dataclasses import dataclass

import numpy as np

from evalreport.measures.binary.ranking import area
from evalreport.measures.binary.tally import Tally, tally
from evalreport.measures.multiclass.matrix import share_of
from evalreport.measures.statistics.estimate import Estimate, logit, undefined
from evalreport.measures.statistics.variance import Sample, freedom, standard_error
from evalreport.predictions import Array, Design, Floats, Model
from evalreport.settings import Settings

TOP = (2, 3, 5)
_STEPS = np.linspace(0, 1, 60)  # enough for a small chart


@dataclass(frozen=True, eq=False)
class Roc:
    """One class against the rest, thinned for a chart."""

    fpr: Floats
    recall: Floats


@dataclass(frozen=True)
class Areas:
    macro: Estimate
    by_class: tuple[Estimate, ...]
    curves: tuple[Roc | None, ...]


@dataclass(frozen=True)
class TopK:
    k: int
    accuracy: Estimate


def class_tally(model: Model, index: int, truth: Array, design: Design) -> Tally:
    return tally(Model(model.name, np.ascontiguousarray(model.scores[:, index])), truth == index, design)


def areas(model: Model, truth: Array, design: Design, size: int, level: float) -> Areas:
    """Each class's AUC against the rest, and their mean.

    All of them are measured on the same cases, so a row's influence on the mean is summed before it is squared.
    """
    present = np.flatnonzero(np.bincount(truth)).tolist()
    if model.is_labels or len(present) < 2:
        missing = undefined("labels_only" if model.is_labels else "single_class")
        return Areas(missing, (missing,) * size, (None,) * size)
    by_class = [undefined("never_true")] * size
    curves: list[Roc | None] = [None] * size
    influence, total = np.zeros(len(truth)), 0.0
    for index in present:
        sample, tallied = Sample(truth == index, design), class_tally(model, index, truth, design)
        ranked = area(tallied, sample, level)
        by_class[index], curves[index] = ranked.auc, thinned(tallied)
        total += ranked.auc.value or 0
        if ranked.auc.se:
            scales = _scale(sample.positives, sample.positive_mass), _scale(sample.negatives, sample.negative_mass)
            influence += np.where(sample.truth, *scales) * ranked.deviations
    has_se = all(by_class[index].se is not None for index in present)
    se = standard_error(influence / len(present), design) if has_se else None
    return Areas(logit(total / len(present), se, level, freedom(design)), tuple(by_class), tuple(curves))


def top_k(model: Model, truth: Array, design: Design, settings: Settings) -> tuple[TopK, ...]:
    """How often the true class is among the k most probable. Ties go to the earlier class, as in a prediction."""
    if model.is_labels:
        return ()
    size = model.scores.shape[1]
    own = np.take_along_axis(model.scores, truth[:, None], axis=1)
    ahead = np.count_nonzero((model.scores > own) | ((model.scores == own) & (np.arange(size) < truth[:, None])), 1)
    return tuple(TopK(k, share_of(ahead < k, design, settings)) for k in TOP if k < size)


def tied_cases(model: Model, predicted: Array, design: Design) -> int:
    """How many cases have more than one most probable class."""
    if model.is_labels:
        return 0
    tied = np.count_nonzero(model.scores == np.take_along_axis(model.scores, predicted[:, None], axis=1), 1) > 1
    return Sample(tied, design).positives


def _scale(cases: int, mass: float) -> float:
    return math.sqrt(cases / (cases - 1)) / mass


def thinned(tallied: Tally) -> Roc:
    cuts = np.concatenate([np.searchsorted(mass, _STEPS * mass[-1]) for mass in (tallied.tp, tallied.fp)])
    cuts = np.union1d(cuts, np.maximum(cuts - 1, 0))  # with the cut before, a tie keeps its corner
    return Roc(tallied.fp[cuts] / tallied.negatives, tallied.tp[cuts] / tallied.positives)
