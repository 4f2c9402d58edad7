"""Whether the probabilities can be believed."""

import numpy as np

from evalreport.measures.binary.calibration.summary import Calibration, calibrate
from evalreport.measures.binary.curves import Histogram, histogram
from evalreport.measures.binary.tally import tally
from evalreport.measures.statistics.estimate import Estimate, logarithmic, undefined
from evalreport.measures.statistics.variance import Sample, standard_error_of_mean
from evalreport.predictions import Array, Design, Flags, Model
from evalreport.settings import Settings


def log_loss(model: Model, truth: Array, design: Design, level: float) -> Estimate:
    """A probability of 0 counts as the smallest step of its precision, as in scikit-learn."""
    if model.is_labels:
        return undefined("labels_only")
    smallest = float(np.finfo(model.scores.dtype).eps)
    losses = -np.log(np.clip(model.scores[np.arange(len(truth)), truth].astype(float), smallest, 1 - smallest))
    value = float(np.average(losses, weights=design.mass))
    se = standard_error_of_mean(losses - value, design)
    return logarithmic(value, 0.0 if se and losses.min() == losses.max() else se, level)  # rounding is no variation


def top_label(
    model: Model, predicted: Array, is_right: Flags, design: Design, settings: Settings
) -> tuple[Calibration | None, Histogram | None]:
    """The probability of the chosen class as a binary forecast of being right, and how that probability is spread."""
    if model.is_labels:
        return None, None
    confidence = np.minimum(model.scores[np.arange(len(predicted)), predicted], 1)
    sample, tallied = Sample(is_right, design), tally(Model(model.name, confidence), is_right, design)
    return calibrate(tallied, sample, settings), histogram(tallied, sample.positives + sample.negatives, False)
