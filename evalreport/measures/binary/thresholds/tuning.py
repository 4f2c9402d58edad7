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
_SEED = 1983


class Optimism(NamedTuple):
    """How much higher each error rate should be expected on new cases."""

    misses: float = 0
    false_alarms: float = 0

    def of_loss(self, prevalence: float, cost_fp: float, cost_fn: float) -> float:
        return max(0.0, prevalence * cost_fn * self.misses + (1 - prevalence) * cost_fp * self.false_alarms)


def optimism(tally: Tally, choice: Choice, unit: float, settings: Settings) -> Optimism:
    """The bootstrap's (Efron, 1983): choose again on each resample, and see what that choice loses on the sample.

    It resamples the tally, in lots of `unit`, so neither the order of the rows nor their grouping changes it.
    The same loss at the sample's own choice, which averages zero, is taken off to steady it.
    """
    chosen = tally.cut(choice.threshold, settings.inclusive)
    if choice.tuned_on != "test" or not 0 < chosen < len(tally.scores):
        return Optimism()
    steps = [np.searchsorted(mass, np.linspace(0, mass[-1], _STEPS) * (1 - 1e-12)) for mass in (tally.tp, tally.fp)]
    cuts = np.unique(np.concatenate([*steps, [0, chosen, len(tally.scores)]]))
    sample, random, gains = np.stack([tally.tp[cuts], tally.fp[cuts]]), np.random.default_rng(_SEED), []
    for _ in range(_DRAWS):
        tp, fp = drawn = (
            np.pad(random.poisson(np.round(np.diff(sample) / unit, 6)).cumsum(axis=1), ((0, 0), (1, 0))) * unit
        )
        with suppress(InputError):  # the target is out of this resample's reach
            if tp[-1] and fp[-1]:
                cut = cut_by_rule(
                    choice.rule, replace(tally, scores=tally.scores[cuts[1:] - 1], tp=tp, fp=fp), settings
                )
                excess = drawn / drawn[:, -1:] - sample / sample[:, -1:]
                gains.append(excess[:, cut] - excess[:, np.searchsorted(cuts, chosen)])
    recall, fpr = np.mean(gains or [(0, 0)], axis=0).round(10).tolist()
    return Optimism(recall, -fpr)
