"""How much a threshold flatters a model on the rows that chose it."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.binary.tally import Tally
from evalreport.measures.binary.thresholds.operating import Choice
from evalreport.measures.binary.thresholds.rules import cut_by_rule
from evalreport.settings import Settings

_DRAWS = 60
_STEPS = 500  # through each class; finer cuts change nothing that the noise does not hide
_SEED = 1990
_TO_THE_WHOLE = 2 ** (-2 / 3)  # the optimism of a best cut shrinks as the cases to the power of −2/3


class Optimism(NamedTuple):
    """How much higher each error rate should be expected on new cases."""

    misses: float = 0
    false_alarms: float = 0

    def of_loss(self, prevalence: float, cost_fp: float, cost_fn: float) -> float:
        return max(0.0, prevalence * cost_fn * self.misses + (1 - prevalence) * cost_fp * self.false_alarms)


def optimism(tally: Tally, choice: Choice, unit: float, settings: Settings) -> Optimism:
    """By cross-fitting: choose on a random half, and see what that choice loses on the other half.

    It halves the tally, in lots of `unit`, so neither the order of the rows nor their grouping changes it. The same
    loss at the sample's own choice, which averages zero, is taken off to steady it.
    """
    chosen = tally.cut(choice.threshold, settings.inclusive)
    if choice.tuned_on != "test" or not 0 < chosen < len(tally.scores):
        return Optimism()
    steps = [
        np.searchsorted(mass, np.linspace(0, mass[-1], 1 + min(_STEPS, round(mass[-1] / unit))) * (1 - 1e-12))
        for mass in (tally.tp, tally.fp)
    ]
    cuts = np.unique(np.concatenate([*steps, [0, chosen, len(tally.scores)]]))
    sample, random, gains = np.stack([tally.tp[cuts], tally.fp[cuts]]), np.random.default_rng(_SEED), []
    lots = np.maximum(1, np.round(np.diff(sample) / unit + 1e-6)).astype(np.int64)
    for _ in range(_DRAWS):
        tp, fp = half = np.pad((np.diff(sample) * random.binomial(lots, 0.5) / lots).cumsum(axis=1), ((0, 0), (1, 0)))
        other = sample - half
        with suppress(InputError):  # the target is out of this half's reach
            if min(*half[:, -1], *other[:, -1]) > 1e-9 * unit:
                cut = cut_by_rule(
                    choice.rule, replace(tally, scores=tally.scores[cuts[1:] - 1], tp=tp, fp=fp), settings
                )
                excess = half / half[:, -1:] - other / other[:, -1:]
                gains.append(excess[:, cut] - excess[:, np.searchsorted(cuts, chosen)])
    recall, fpr = (np.mean(gains or [(0, 0)], axis=0) * _TO_THE_WHOLE).round(10).tolist()
    return Optimism(recall, -fpr)
