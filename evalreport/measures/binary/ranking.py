"""How well a score orders the cases, whatever the threshold."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from evalreport.measures.binary.tally import Tally
from evalreport.measures.statistics.blocks import in_blocks, summed
from evalreport.measures.statistics.estimate import Estimate, logit, undefined, wilson
from evalreport.measures.statistics.variance import Sample, effective_size
from evalreport.predictions import Design, Floats
from evalreport.settings import Settings


@dataclass(frozen=True, eq=False)
class Area:
    """An AUC, with each row's placement minus the AUC: what paired tests need."""

    auc: Estimate
    deviations: Floats | None = None


def area(tally: Tally, sample: Sample, level: float) -> Area:
    """The AUC, with ties counting half, and the standard error of DeLong, DeLong and Clarke-Pearson (1988).

    A positive's placement is the share of negatives that it outranks; a negative's, the share of positives
    that outrank it. The AUC is the mean of either.
    """
    if tally.model.is_labels:
        return Area(undefined("labels_only"))
    if not sample.has_both_classes:
        return Area(undefined("one_class"))

    def placements(scores: slice, less: float = 0) -> tuple[Floats, Floats]:
        after = slice(scores.start + 1, scores.stop + 1)
        return (
            1 - (tally.fp[scores] + tally.fp[after]) / (2 * tally.negatives) - less,
            (tally.tp[scores] + tally.tp[after]) / (2 * tally.positives) - less,
        )

    value = _mean_over_positives(tally, lambda scores: placements(scores)[0])
    deviations = tally.to_rows(lambda scores: placements(scores, value))
    return Area(logit(value, se_of_placements(deviations, sample), level, sample.freedom), deviations)


def se_of_placements(deviations: Floats, sample: Sample) -> float | None:
    se = sample.se_by_class(deviations)
    return 0.0 if se and max(deviations.max(), -deviations.min()) < 1e-13 else se  # rounding is no variation


def gini(auc: Estimate) -> Estimate:
    value, low, high = (None if end is None else 2 * end - 1 for end in (auc.value, auc.low, auc.high))
    return Estimate(value, low, high, auc.reason)


def average_precision(tally: Tally, sample: Sample, ranked: Area, level: float) -> Estimate:
    """The step sum of precision over recall, with the logit interval of Boyd, Eng and Page (2013)."""
    if ranked.auc.value is None:
        return ranked.auc

    def precision(scores: slice) -> Floats:
        cuts = slice(scores.start + 1, scores.stop + 1)
        return tally.tp[cuts] / (tally.tp[cuts] + tally.fp[cuts])

    value = _mean_over_positives(tally, precision)
    size = effective_size(sample.design, sample.truth) / _cluster_effect(sample, ranked)
    return _share_interval(value, math.sqrt(value * (1 - value) / size), size, sample, level)


def restated_average_precision(tally: Tally, sample: Sample, own: Estimate, settings: Settings) -> Estimate:
    """At `--prevalence`. A few high negatives may then stand for many, and a sample often has none of them.

    So the lower end is that of a sample with half a negative more, above every score.
    """
    if own.value is None or settings.prevalence is None:
        return own
    seen, cautious = (_reweighted(tally, sample, settings.prevalence, extra, settings.level) for extra in (0, 0.5))
    return seen if seen.low is None or cautious.low is None else replace(seen, low=min(seen.low, cautious.low))


def _reweighted(tally: Tally, sample: Sample, rate: float, extra: float, level: float) -> Estimate:
    hits, alarms = (
        rate * tally.tp[1:] / tally.positives,
        (1 - rate) * (tally.fp[1:] + extra) / (tally.negatives + extra),
    )
    shares, precision = np.diff(tally.tp) / tally.positives, hits / (hits + alarms)
    value = min(1.0, float(shares @ precision))
    pull = shares / (hits + alarms) ** 2
    of_positives = precision + rate * np.cumsum((pull * alarms)[::-1])[::-1]
    of_negatives = -(1 - rate) * np.cumsum((pull * hits)[::-1])[::-1]
    rows = tally.to_rows(lambda scores: (of_positives[scores], of_negatives[scores]))
    se = sample.se_by_class(rows - np.where(sample.truth, *sample.by_class(rows)))
    se = se and max(se, math.sqrt(value * (1 - value) / sample.positives))
    return _share_interval(value, se, sample.positives, sample, level)


def _share_interval(value: float, se: float | None, size: float, sample: Sample, level: float) -> Estimate:
    """Within one case of 1, the logit interval runs down to 0, so Wilson's takes over."""
    if se and 0 < (1 - value) * size < 1:
        return wilson(value, size, level)
    return replace(logit(value, se, level, sample.freedom), se=None)


def ks(tally: Tally) -> Estimate:
    """The widest gap between the two classes' cumulative distributions (Kolmogorov–Smirnov)."""
    if tally.model.is_labels or not (tally.positives and tally.negatives):
        return undefined("labels_only" if tally.model.is_labels else "one_class")

    def widest(cuts: slice) -> float:
        return float(np.abs(tally.tp[cuts] / tally.positives - tally.fp[cuts] / tally.negatives).max())

    return Estimate(max(in_blocks(len(tally.tp), widest)))


def _mean_over_positives(tally: Tally, shares: Callable[[slice], Floats]) -> float:
    total = summed(len(tally.scores), lambda scores: (tally.masses(scores)[0] * shares(scores)).sum())
    return min(1.0, float(total) / tally.positives)


def _cluster_effect(sample: Sample, ranked: Area) -> float:
    """How many times clustering multiplies the AUC's variance."""
    if sample.design.clusters is None or ranked.deviations is None or not ranked.auc.se:
        return 1.0
    unclustered = Sample(sample.truth, Design(sample.design.counts, sample.design.weights))
    return max(1.0, (ranked.auc.se / (unclustered.se_by_class(ranked.deviations) or ranked.auc.se)) ** 2)
