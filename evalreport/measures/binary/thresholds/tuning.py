"""How much a threshold flatters a model on the rows that chose it."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.binary.tally import Tally, first_best
from evalreport.measures.binary.thresholds.halving import DRAWS, SEED, STEPS, TO_THE_WHOLE, coarse_cuts, flattery
from evalreport.measures.binary.thresholds.money import at_mean_prices, prices_of
from evalreport.measures.binary.thresholds.operating import Choice
from evalreport.measures.binary.thresholds.point import confusion_at
from evalreport.measures.binary.thresholds.rules import cut_by_rule
from evalreport.measures.metrics import METRICS
from evalreport.measures.statistics.variance import Sample
from evalreport.predictions import Design
from evalreport.settings import Settings


class Optimism(NamedTuple):
    """How much higher each error rate should be expected on new cases."""

    misses: float = 0
    false_alarms: float = 0
    cost: float = 0  # per case

    def of_loss(self, prevalence: float, cost_fp: float, cost_fn: float) -> float:
        return max(0.0, prevalence * cost_fn * self.misses + (1 - prevalence) * cost_fp * self.false_alarms)


def allowing_for_tuning(tally: Tally, choice: Choice, sample: Sample, settings: Settings) -> Optimism:
    """In the error rates and, where there are costs, in money."""
    if choice.tuned_on != "test":
        return Optimism()
    plain = at_mean_prices(sample, settings)
    matrix = confusion_at(choice.threshold, tally, sample, plain)
    unit = matrix.unit(METRICS["cost" if settings.has_costs else "accuracy"], plain)
    rates = optimism(replace(tally, cost=None), choice, unit, plain)
    if not settings.has_costs:
        return rates
    chosen = tally.cut(choice.threshold, settings.inclusive)
    if (prices := sample.design.prices) and choice.rule.name == "cost" and 0 < chosen < len(tally.scores):
        last = len(tally.scores) if tally.limit is None else tally.limit
        cuts, change = (
            coarse_cuts(tally, chosen, last),
            prices.spent(True, sample.truth) - prices.spent(False, sample.truth),
        )
        cost = flattery(
            tally, sample.design, cuts, [change], [chosen], lambda total: [first_best(-total[cuts <= last])]
        )
        return rates._replace(cost=cost)
    mean = prices_of(Design(), plain)
    return rates._replace(cost=rates.of_loss(sample.prevalence(settings), float(mean.fp), float(mean.fn - mean.tp)))


def optimism(tally: Tally, choice: Choice, unit: float, settings: Settings) -> Optimism:
    """By cross-fitting: choose on a random half, and see what that choice loses on the other half.

    It halves the tally, in lots of `unit`, so neither the order of the rows nor their grouping changes it. The same
    loss at the sample's own choice, which averages zero, is taken off to steady it.
    """
    chosen = tally.cut(choice.threshold, settings.inclusive)
    if choice.tuned_on != "test" or not 0 < chosen < len(tally.scores):
        return Optimism()
    steps = [
        np.searchsorted(mass, np.linspace(0, mass[-1], 1 + min(STEPS, round(mass[-1] / unit))) * (1 - 1e-12))
        for mass in (tally.tp, tally.fp)
    ]
    cuts = np.unique(np.concatenate([*steps, [0, chosen, len(tally.scores)]]))
    sample, random, gains = np.stack([tally.tp[cuts], tally.fp[cuts]]), np.random.default_rng(SEED), []
    limit = None if tally.limit is None else int(np.searchsorted(cuts, tally.limit, "right")) - 1
    lots = np.maximum(1, np.round(np.diff(sample) / unit + 1e-6)).astype(np.int64)
    for _ in range(DRAWS):
        tp, fp = half = np.pad((np.diff(sample) * random.binomial(lots, 0.5) / lots).cumsum(axis=1), ((0, 0), (1, 0)))
        other = sample - half
        with suppress(InputError):  # the target is out of this half's reach
            if min(*half[:, -1], *other[:, -1]) > 1e-9 * unit:
                cut = cut_by_rule(
                    choice.rule, replace(tally, scores=tally.scores[cuts[1:] - 1], tp=tp, fp=fp, limit=limit), settings
                )
                excess = half / half[:, -1:] - other / other[:, -1:]
                gains.append(excess[:, cut] - excess[:, np.searchsorted(cuts, chosen)])
    recall, fpr = (np.mean(gains or [(0, 0)], axis=0) * TO_THE_WHOLE).round(10).tolist()
    return Optimism(recall, -fpr)
