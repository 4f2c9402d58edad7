"""Whether the probabilities can be believed."""

import math

import numpy as np

from evalreport.measures.estimate import Estimate, critical, normal, undefined
from evalreport.measures.variance import standard_error_of_mean
from evalreport.predictions import Array, Design, Model


def log_loss(model: Model, truth: Array, design: Design, level: float) -> Estimate:
    """A probability of 0 counts as the smallest step of its precision, as in scikit-learn.

    Losses are skewed, so the interval is built on the log scale.
    """
    if model.is_labels:
        return undefined("only_labels")
    smallest = float(np.finfo(model.scores.dtype).eps)
    losses = -np.log(np.clip(model.scores[np.arange(len(truth)), truth].astype(float), smallest, 1 - smallest))
    value = float(np.average(losses, weights=design.mass))
    se = standard_error_of_mean(losses - value, design)
    if se is None or losses.min() == losses.max():
        return normal(value, se and 0.0, level)
    factor = math.exp(critical(level) * se / value)
    return Estimate(value, value / factor, value * factor)
