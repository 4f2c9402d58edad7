"""The paired tests of two classes."""

import math
from dataclasses import dataclass, replace

import numpy as np

from evalreport.measures.binary.ranking import Area, se_of_placements
from evalreport.measures.comparison import Comparison, PairedTest, accuracy_test, rate_difference
from evalreport.measures.statistics.estimate import Estimate, normal, undefined
from evalreport.measures.statistics.significance import normal_p, sign_test
from evalreport.measures.statistics.variance import Sample, effective_size
from evalreport.predictions import Flags
from evalreport.settings import Settings


@dataclass(frozen=True, eq=False)
class Contender:
    """What a comparison needs of a model, row by row."""

    area: Area
    flagged: Flags  # at its operating point


class BinaryComparison(Comparison):
    """Those of cost are None without costs."""

    @property
    def auc_difference(self) -> Estimate:
        return self.tests["auc"].difference

    @property
    def recall_difference(self) -> Estimate:
        return self.tests["recall"].difference

    @property
    def fpr_difference(self) -> Estimate:
        return self.tests["fpr"].difference

    @property
    def cost_difference(self) -> Estimate | None:
        return self.tests["cost"].difference if "cost" in self.tests else None

    @property
    def cost_p(self) -> float | None:
        return self.tests["cost"].p if "cost" in self.tests else None

    @property
    def cost_p_holm(self) -> float | None:
        return self.tests["cost"].p_holm if "cost" in self.tests else None


def paired_tests(a: Contender, b: Contender, sample: Sample, settings: Settings) -> dict[str, PairedTest]:
    only_a, only_b, truth = a.flagged & ~b.flagged, b.flagged & ~a.flagged, sample.truth
    return {
        "auc": _delong(a.area, b.area, sample, settings.level),
        "accuracy": accuracy_test(a.flagged == truth, b.flagged == truth, sample.design, settings.level),
        **{
            name: PairedTest(rate_difference(only_a, only_b, rows, sample.design, settings.level) or undefined(reason))
            for name, rows, reason in (("recall", truth, "no_positives"), ("fpr", ~truth, "no_negatives"))
        },
        **({"cost": _cost_difference(only_a, only_b, sample, settings)} if settings.has_costs else {}),
    }


def _delong(a: Area, b: Area, sample: Sample, level: float) -> PairedTest:
    if a.deviations is None or b.deviations is None or a.auc.value is None or b.auc.value is None:
        return PairedTest(a.auc if a.auc.value is None else b.auc)
    gap = a.auc.value - b.auc.value
    gap = gap if abs(gap) > 1e-15 else 0.0
    se = se_of_placements(a.deviations - b.deviations, sample)
    difference = replace(normal(gap, se, level), se=None)
    if se:
        return PairedTest(difference, normal_p(gap / se), gap / se)
    if gap == 0:
        return PairedTest(difference, 1.0, 0.0)
    # Every case favours the same model by the same amount. No z exists, but the smaller class's signs do.
    return PairedTest(difference, None if se is None else sign_test(min(sample.positives, sample.negatives), 0))


def _cost_difference(only_a: Flags, only_b: Flags, sample: Sample, settings: Settings) -> PairedTest:
    """Per case. As for the rates, each class gets one more disagreement of each kind."""
    rate, cost_fp, cost_fn = sample.prevalence(settings), settings.cost_fp or 0, settings.cost_fn or 0
    extra = (only_a.astype(float) - only_b) * np.where(sample.truth, -cost_fn, cost_fp)
    of_positives, of_negatives = sample.by_class(extra)
    value = rate * of_positives + (1 - rate) * of_negatives
    se = sample.se_of_mean(extra - value, settings)
    if se is None:
        return PairedTest(normal(value, None, settings.level))
    for cost, rows in ((rate * cost_fn, sample.truth), ((1 - rate) * cost_fp, ~sample.truth)):
        se = math.hypot(se, math.sqrt(2) * cost / (effective_size(sample.design, rows) + 2))
    return PairedTest(replace(normal(value, se, settings.level), se=None), normal_p(value / se) if se else 1.0)
