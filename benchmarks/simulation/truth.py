"""The population's own figures, from closed forms and quadrature. Nothing here calls evalreport."""

import math

import numpy as np
from scipy.special import expit
from scipy.stats import norm

from simulation.sampling import calibrated, separation

COST_FP, COST_FN = 1, 5
RESTATED_PREVALENCE = 0.05


def true_figures(auc: float, prevalence: float) -> dict[str, float]:
    """Of a calibrated model whose threshold is the prevalence, where recall equals specificity."""
    return _at_threshold(auc, prevalence) | _of_scores(auc, prevalence)


def _at_threshold(auc: float, prevalence: float) -> dict[str, float]:
    right = float(norm.cdf(separation(auc) / 2))
    tp, fn = prevalence * right, prevalence * (1 - right)
    tn, fp = (1 - prevalence) * right, (1 - prevalence) * (1 - right)
    restated_tp, restated_fp = RESTATED_PREVALENCE * right, (1 - RESTATED_PREVALENCE) * (1 - right)
    return {
        "accuracy": right,
        "precision": tp / (tp + fp),
        "recall": right,
        "specificity": right,
        "npv": tn / (tn + fn),
        "fpr": 1 - right,
        "f1": 2 * tp / (2 * tp + fp + fn),
        "fbeta": 5 * tp / (5 * tp + 4 * fn + fp),
        "balanced_accuracy": right,
        "mcc": (tp * tn - fp * fn) / math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
        "cost": COST_FP * fp + COST_FN * fn,
        "restated_precision": restated_tp / (restated_tp + restated_fp),
    }


def _of_scores(auc: float, prevalence: float) -> dict[str, float]:
    signal, step = np.linspace(-8, 12, 20_001, retstep=True)
    gap = separation(auc)
    positives, negatives = prevalence * norm.pdf(signal - gap) * step, (1 - prevalence) * norm.pdf(signal) * step
    tp, fp = prevalence * norm.sf(signal - gap), (1 - prevalence) * norm.sf(signal)
    log_odds = calibrated(signal, auc, prevalence)
    return {
        "auc": auc,
        "average_precision": positives @ (tp / (tp + fp)) / prevalence,
        "brier": positives @ expit(-log_odds) ** 2 + negatives @ expit(log_odds) ** 2,
        "log_loss": positives @ np.logaddexp(0, -log_odds) + negatives @ np.logaddexp(0, log_odds),
        "observed_expected": 1,
        "intercept": 0,
        "slope": 1,
    }
