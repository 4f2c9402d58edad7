"""Whether the probabilities can be believed."""

import numpy as np

from evalreport.measures.binary.calibration.summary import Calibration, calibrate, observed_expected, slice_calibration
from evalreport.measures.binary.curves import Histogram, histogram
from evalreport.measures.binary.tally import Tally, tally
from evalreport.measures.statistics.estimate import Estimate, logarithmic, undefined
from evalreport.measures.statistics.variance import Sample, freedom, standard_error_of_mean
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
    return logarithmic(
        value, 0.0 if se and losses.min() == losses.max() else se, level, freedom(design)
    )  # rounding is no variation


def top_label(
    model: Model, predicted: Array, is_right: Flags, design: Design, settings: Settings
) -> tuple[Calibration | None, Histogram | None]:
    """The probability of the chosen class as a binary forecast of being right, and how that probability is spread."""
    if model.is_labels and model.confidence is None:
        return None, None
    sample, tallied = Sample(is_right, design), _confidences(model, predicted, is_right, design)
    return calibrate(tallied, sample, settings), histogram(tallied, sample.positives + sample.negatives, False)


def top_label_in_slice(
    model: Model, predicted: Array, is_right: Flags, design: Design, settings: Settings
) -> dict[str, Estimate]:
    if model.is_labels and model.confidence is None:
        return {name: undefined("labels_only") for name in ("observed_expected", "intercept", "slope", "brier")}
    tallied, sample = _confidences(model, predicted, is_right, design), Sample(is_right, design)
    ratio = observed_expected(tallied, sample, settings.level)
    return {"observed_expected": ratio, **slice_calibration(tallied, sample, settings)}


def _confidences(model: Model, predicted: Array, is_right: Flags, design: Design) -> Tally:
    if model.confidence is not None:
        return tally(Model(model.name, model.confidence), is_right, design)
    return tally(Model(model.name, np.minimum(model.scores[np.arange(len(predicted)), predicted], 1)), is_right, design)
