"""Whether two ROC curves cross by more than noise."""

from dataclasses import dataclass

import numpy as np

from evalreport.measures.binary.curves import Curve
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.ranking import Area
from evalreport.measures.statistics.estimate import critical
from evalreport.measures.statistics.variance import Sample
from evalreport.predictions import Floats

LEAD = 0.03  # in recall
_FEWEST = 20  # cases of each class; with fewer, a curve is a few steps and the normal test misleads
_RATES = np.array([0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9])


@dataclass(frozen=True)
class Crossing:
    """The model that is ahead at a low false positive rate, and the one that is ahead at a higher one."""

    early: str
    early_fpr: float
    late: str
    late_fpr: float


def crossing(a: tuple[BinaryModel, Area], b: tuple[BinaryModel, Area], sample: Sample) -> Crossing | None:
    """Each model's widest lead must reach `LEAD`, and differ from zero allowing for the rates that were tried."""
    if a[1].deviations is None or b[1].deviations is None or min(sample.positives, sample.negatives) < _FEWEST:
        return None
    gaps = _recall(a[0].plot_data.curve, _RATES) - _recall(b[0].plot_data.curve, _RATES)
    if gaps.max() < LEAD or gaps.min() > -LEAD:
        return None
    for index in (gaps.argmax(), gaps.argmin()):
        influence = _influence(*a, _RATES[index], sample) - _influence(*b, _RATES[index], sample)
        se = sample.se_by_class(influence)
        # Both leads must pass, so each is tested on one side at 5%.
        if not se or abs(gaps[index]) < critical(0.9, len(_RATES), sample.freedom) * se:
            return None
    early, late = sorted([(float(_RATES[gaps.argmax()]), a[0].name), (float(_RATES[gaps.argmin()]), b[0].name)])
    return Crossing(early[1], early[0], late[1], late[0])


def _recall(curve: Curve, rates: Floats) -> Floats:
    return np.asarray(np.interp(rates, curve.fpr, curve.recall))


def _influence(model: BinaryModel, area: Area, rate: float, sample: Sample) -> Floats:
    """On recall at a fixed false positive rate. Negatives count too: they place the threshold."""
    assert area.deviations is not None and area.auc.value is not None
    placements = area.deviations + area.auc.value
    window = min(rate, 1 - rate, 0.1)
    before, recall, after = _recall(model.plot_data.curve, rate + window * np.array([-1.0, 0, 1]))
    slope = (after - before) / (2 * window)
    flagged = np.where(sample.truth, 1 - placements <= rate, placements <= recall).astype(float)
    of_positives, of_negatives = sample.by_class(flagged)
    return np.asarray(np.where(sample.truth, flagged - of_positives, -slope * (flagged - of_negatives)))
