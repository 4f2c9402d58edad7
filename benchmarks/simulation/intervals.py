"""How often each interval holds the true figure, and how often a paired test tells equal models apart."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from evalreport.measures.binary.model import measure_scores
from evalreport.measures.binary.paired import Decisions, decision_tests, score_tests
from evalreport.measures.binary.tally import flagged, tally
from evalreport.measures.binary.thresholds.point import confusion_at, point_at
from evalreport.measures.metrics import RESTATED
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.statistics.variance import Sample
from evalreport.settings import Settings
from simulation.sampling import Draw, Study, draw
from simulation.truth import COST_FN, COST_FP, RESTATED_PREVALENCE, true_figures

FIGURES = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity, FPR",
    "npv": "NPV",
    "f1": "F1",
    "fbeta": "F2",
    "balanced_accuracy": "Balanced accuracy",
    "mcc": "MCC",
    "cost": "Cost",
    "restated_precision": "Precision at `--prevalence`",
    "auc": "AUC",
    "average_precision": "Average precision",
    "brier": "Brier score",
    "log_loss": "Log loss",
    "observed_expected": "Observed/expected",
    "intercept": "Calibration intercept",
    "slope": "Calibration slope",
    "auc_difference": "Difference in AUC",
    "recall_difference": "Difference in recall",
    "fpr_difference": "Difference in FPR",
    "cost_difference": "Difference in cost",
}
TESTS = {"p": "DeLong's test", "mcnemar_p": "McNemar's test", "cost_p": "Test of costs"}
_WEAKER_BY = 0.05  # in AUC
_SETTINGS = Settings(cost_fp=COST_FP, cost_fn=COST_FN)
_RESTATING = replace(_SETTINGS, prevalence=RESTATED_PREVALENCE)


def simulate_intervals(study: Study, auc: float, repeats: int, rng: np.random.Generator) -> dict[str, list[bool]]:
    """For each figure, whether its interval held the truth; for each test, whether it rejected.

    A sample that gives no interval or no p-value makes no claim, and is left out.
    """
    true, weaker = (true_figures(value, study.prevalence) for value in (auc, auc - _WEAKER_BY))
    true |= {f"{name}_difference": true[name] - weaker[name] for name in ("auc", "recall", "fpr", "cost")}
    outcomes = defaultdict(list)
    for _ in range(repeats):
        estimates, p_values = _measure(draw(replace(study, models=3), rng), auc)
        for name, estimate in estimates.items():
            if name in FIGURES and estimate.low is not None and estimate.high is not None:
                outcomes[name].append(estimate.low <= true[name] <= estimate.high)
        for name, p in p_values.items():
            if p is not None:
                outcomes[name].append(p < 1 - _SETTINGS.level)
    return outcomes


def _measure(drawn: Draw, auc: float) -> tuple[dict[str, Estimate], dict[str, float | None]]:
    """One model's figures, its differences from a weaker model, and its tests against an equal one."""
    sample, threshold = Sample(drawn.truth, drawn.design), drawn.prevalence
    models = [drawn.model(index, value) for index, value in enumerate((auc, auc - _WEAKER_BY, auc))]
    tallies = [tally(model, drawn.truth, drawn.design) for model in models]
    own, weaker, equal = (
        (measure_scores(tallied, sample, None, _SETTINGS), Decisions(flagged(model, threshold, False)))
        for model, tallied in zip(models, tallies, strict=True)
    )
    differences, tests = (
        score_tests(own[0], rival[0], sample, _SETTINGS) | decision_tests(own[1], rival[1], sample, _SETTINGS)
        for rival in (weaker, equal)
    )
    estimates = {
        **own[0].evaluation.all_metrics,
        **point_at(threshold, tallies[0], sample, _SETTINGS).metrics,
    }
    estimates |= {f"{name}_difference": test.difference for name, test in differences.items()}
    if drawn.design.weights is None and sample.has_both_classes:  # otherwise `--prevalence` is refused
        matrix = confusion_at(threshold, tallies[0], sample, _RESTATING)
        estimates["restated_precision"] = matrix.estimate(RESTATED["precision"], _RESTATING)
    return estimates, {"p": tests["auc"].p, "mcnemar_p": tests["accuracy"].p, "cost_p": tests["cost"].p}
