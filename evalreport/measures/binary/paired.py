"""The paired tests of two classes."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from evalreport.measures.binary.model import Scores
from evalreport.measures.binary.ranking import Area, se_of_placements
from evalreport.measures.binary.thresholds.money import prices_of, unseen_errors
from evalreport.measures.binary.thresholds.tuning import Optimism
from evalreport.measures.comparison import (
    NO_DIFFERENCE,
    Comparison,
    PairedTest,
    accuracy_test,
    are_copies,
    of_identical,
    rate_difference,
)
from evalreport.measures.statistics.amounts import mean_amount
from evalreport.measures.statistics.blocks import filled
from evalreport.measures.statistics.estimate import Estimate, critical, normal, undefined
from evalreport.measures.statistics.significance import sign_test, two_sided_p
from evalreport.measures.statistics.variance import Sample, effective_size
from evalreport.predictions import Flags, Floats
from evalreport.settings import Settings


@dataclass(frozen=True, eq=False)
class Decisions:
    """The rows that a model flags, and how much its threshold flatters it there."""

    flagged: Flags
    optimism: Optimism = field(default_factory=Optimism)


class ScoredComparison(Comparison):
    """The differences that need no threshold."""

    @property
    def auc_difference(self) -> Estimate:
        return self.tests["auc"].difference

    @property
    def brier_difference(self) -> Estimate:
        return self.tests["brier"].difference

    @property
    def brier_p_holm(self) -> float | None:
        return self.tests["brier"].p_holm


class BinaryComparison(ScoredComparison):
    """Those of cost are None without costs."""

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


def score_tests(a: Scores, b: Scores, sample: Sample, settings: Settings) -> dict[str, PairedTest]:
    tests = {"auc": delong(a.area, b.area, sample, settings.level), "brier": _brier(a, b, sample, settings)}
    return of_identical(tests) if are_copies(a.model, b.model) else tests


def decision_tests(a: Decisions, b: Decisions, sample: Sample, settings: Settings) -> dict[str, PairedTest]:
    only_a, only_b, truth = a.flagged & ~b.flagged, b.flagged & ~a.flagged, sample.truth
    tests = {"accuracy": accuracy_test(a.flagged == truth, b.flagged == truth, sample.design, settings.level)}
    if settings.prevalence or any(a.optimism) or any(b.optimism):
        errors = _loss_difference(a, b, 1, 1, sample, settings)
        tests |= {"mcnemar": tests["accuracy"], "accuracy": replace(errors, difference=errors.difference.times(-1))}
    for name, rows, reason in (("recall", truth, "no_positives"), ("fpr", ~truth, "no_negatives")):
        tests[name] = PairedTest(
            rate_difference(only_a, only_b, rows, sample.design, settings.level) or undefined(reason)
        )
    if settings.has_costs:
        tests["cost"] = cost_test(a, b, sample, settings)
    return tests


def cost_test(a: Decisions, b: Decisions, sample: Sample, settings: Settings) -> PairedTest:
    prices = prices_of(sample.design, settings)
    if sample.design.prices is None:
        return _loss_difference(a, b, float(prices.fp), float(prices.fn - prices.tp), sample, settings)
    extra = prices.spent(a.flagged, sample.truth) - prices.spent(b.flagged, sample.truth)
    unseen = max(unseen_errors(sample, prices))
    gap = mean_amount(extra, sample.design, settings.level, (unseen, unseen)).less(b.optimism.cost - a.optimism.cost)
    if gap.value is None or gap.low is None or gap.high is None:
        return PairedTest(gap)
    # The interval leans to one side. The test takes its error from the side that faces 0, and so agrees with it.
    se = (gap.value - gap.low if gap.value > 0 else gap.high - gap.value) / critical(settings.level)
    return PairedTest(gap, two_sided_p(gap.value / se, None) if se else 1.0)


def delong(a: Area, b: Area, sample: Sample, level: float) -> PairedTest:
    if a.deviations is None or b.deviations is None or a.auc.value is None or b.auc.value is None:
        return PairedTest(a.auc if a.auc.value is None else b.auc)
    gap = a.auc.value - b.auc.value
    gap = gap if abs(gap) > 1e-15 else 0.0
    se = se_of_placements(a.deviations - b.deviations, sample)
    difference = replace(normal(gap, se, level, sample.freedom), se=None)
    if se:
        return PairedTest(difference, two_sided_p(gap / se, sample.freedom), gap / se)
    if gap == 0:  # the same order, unless both are perfect or there are too few cases to tell
        return NO_DIFFERENCE if a.auc.low is not None else PairedTest(difference, 1.0, 0.0)
    # Every case favours the same model by the same amount. No z exists, but the smaller class's signs do.
    return PairedTest(
        difference,
        None
        if se is None
        else sign_test(min(sample.positives, sample.negatives, sample.design.cluster_count or sample.positives), 0),
    )


def _brier(a: Scores, b: Scores, sample: Sample, settings: Settings) -> PairedTest:
    """The mean of each case's difference in squared error."""
    one, other = a.evaluation.brier, b.evaluation.brier
    if one.value is None or other.value is None:
        return PairedTest(one if one.value is None else other)
    gap = one.value - other.value if abs(one.value - other.value) > 1e-15 else 0.0

    def deviations(rows: slice) -> Floats:
        p, q = (model.probabilities(model.scores[rows]) for model in (a.model, b.model))
        return np.asarray((p - q) * (p + q - 2 * sample.truth[rows]) - gap)

    se = sample.se_of_mean(filled(len(sample.truth), deviations), settings)
    difference = replace(normal(gap, se, settings.level, sample.freedom), se=None)
    return PairedTest(difference, two_sided_p(gap / se, sample.freedom) if se else None if gap else 1.0)


def _loss_difference(
    a: Decisions, b: Decisions, cost_fp: float, cost_fn: float, sample: Sample, settings: Settings
) -> PairedTest:
    """Per case, allowing for tuning. As for the rates, each class gets one more disagreement of each kind."""
    rate = sample.prevalence(settings)
    extra = (a.flagged.astype(float) - b.flagged) * np.where(sample.truth, -cost_fn, cost_fp)
    of_positives, of_negatives = sample.by_class(extra)
    value = rate * of_positives + (1 - rate) * of_negatives
    se = sample.se_of_mean(extra - value, settings)
    if se is None:
        return PairedTest(normal(value, None, settings.level))
    for cost, rows in ((rate * cost_fn, sample.truth), ((1 - rate) * cost_fp, ~sample.truth)):
        se = math.hypot(se, math.sqrt(2) * cost / (effective_size(sample.design, rows) + 2))
    allowance = a.optimism.of_loss(rate, cost_fp, cost_fn) - b.optimism.of_loss(rate, cost_fp, cost_fn)
    value, se = value + allowance, math.hypot(se, allowance)
    difference = replace(normal(value, se, settings.level, sample.freedom), se=None)
    return PairedTest(difference, two_sided_p(value / se, sample.freedom) if se else 1.0)
