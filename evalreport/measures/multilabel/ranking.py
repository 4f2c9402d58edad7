"""The mean over the tags of how well the scores order the cases."""

import math
from dataclasses import replace

import numpy as np

from evalreport.measures.binary.ranking import Area
from evalreport.measures.binary.tally import Tally
from evalreport.measures.statistics.estimate import Estimate, logit, undefined
from evalreport.measures.statistics.variance import Sample, freedom, standard_error
from evalreport.predictions import Design, Floats

_LONE_CASE = 1 / 12  # the variance of a rank that could lie anywhere


class MeanRanking:
    """Tags are added one by one, to spare memory. A case's influence is summed over them before it is squared."""

    def __init__(self, cases: int, design: Design) -> None:
        self._design = design
        self._values: dict[str, list[float]] = {"auc": [], "average_precision": []}
        self._influence = {name: np.zeros(cases) for name in self._values}
        self._unseen = 0.0  # variance, from tags with too few cases to show any
        self._flattery = 0.0

    def add(self, tally: Tally, sample: Sample, ranked: Area, precision: Estimate) -> None:
        if ranked.auc.value is None or ranked.deviations is None or precision.value is None:
            return
        self._values["auc"].append(ranked.auc.value)
        self._values["average_precision"].append(precision.value)
        # Each positive counts itself among the cases above it, which flatters the average precision of a rare tag.
        self._flattery += (1 - precision.value) / sample.positives
        if min(sample.positives, sample.negatives) < 2:
            self._unseen += _LONE_CASE
            return
        of_positives, of_negatives = (
            math.sqrt(cases / (cases - 1)) / mass
            for cases, mass in ((sample.positives, sample.positive_mass), (sample.negatives, sample.negative_mass))
        )
        self._influence["auc"] += np.where(sample.truth, of_positives, of_negatives) * ranked.deviations
        self._influence["average_precision"] += of_positives * _precision_deviations(tally, precision.value)

    def metrics(self, level: float, reason: str) -> dict[str, Estimate]:
        """`reason` is why there are none, if no tag has an AUC."""
        if not (count := len(self._values["auc"])):
            return dict.fromkeys(self._values, undefined(reason))
        auc, precision = (self._mean(name, level) for name in self._values)
        low = precision.low and max(0.0, precision.low - self._flattery / count)
        return {"auc": auc, "average_precision": replace(precision, low=low, se=None)}

    def _mean(self, name: str, level: float) -> Estimate:
        count, se = len(self._values[name]), standard_error(self._influence[name], self._design)
        se = None if se is None else math.sqrt(se**2 + self._unseen) / count
        return logit(math.fsum(self._values[name]) / count, se, level, freedom(self._design))


def _precision_deviations(tally: Tally, value: float) -> Floats:
    """A case adds its own precision, if it is positive, and moves that of every positive with no higher a score."""
    flagged = tally.tp[1:] + tally.fp[1:]
    precision, pull = tally.tp[1:] / flagged, np.diff(tally.tp) / flagged
    of_negatives = -np.cumsum((pull * precision)[::-1])[::-1]
    of_positives = precision - value + np.cumsum(pull[::-1])[::-1] + of_negatives
    return tally.to_rows(lambda scores: (of_positives[scores], of_negatives[scores]))
