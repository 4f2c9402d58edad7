"""Whether probabilities match what happened, at the prevalence in use."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from evalreport.measures.binary.calibration.recalibration import Fit, Outcomes, Regression
from evalreport.measures.binary.calibration.reliability import Bin, reliability
from evalreport.measures.binary.calibration.smooth import SmoothCurve, smooth
from evalreport.measures.binary.tally import Tally
from evalreport.measures.statistics.blocks import dot, filled, summed
from evalreport.measures.statistics.estimate import Estimate, logarithmic, logit, normal, undefined
from evalreport.measures.statistics.variance import Sample, standard_error_of_mean
from evalreport.predictions import Floats
from evalreport.settings import Settings

CALIBRATION = ("brier", "log_loss", "observed_expected", "intercept", "slope", "ici")
FEW_EVENTS = 100  # of either class; with fewer, calibration cannot be judged (Vergouwe and others, 2005)
_TINY = float(np.finfo(float).eps)  # the log loss holds probabilities this far from 0 and 1, as scikit-learn does
_NEARLY_CERTAIN = 1e-6  # the fits move an exact 0 or 1 this far in, or as far as the nearest other score


@dataclass(frozen=True)
class Calibration:
    """How a model's probabilities compare with what happened."""

    brier: Estimate
    log_loss: Estimate
    observed_expected: Estimate
    intercept: Estimate  # with the slope held at 1
    slope: Estimate
    ici: Estimate  # the mean distance between a probability and the smooth curve
    no_skill_brier: float
    mean_probability: float
    has_certainties: bool  # scores of exactly 0 or 1
    bins: tuple[Bin, ...] = field(repr=False)
    curve: SmoothCurve | None = field(repr=False, compare=False)

    @property
    def metrics(self) -> dict[str, Estimate]:
        return {name: getattr(self, name) for name in CALIBRATION}


class _Moments(NamedTuple):
    """Means over the population."""

    brier: float
    brier_squared: float
    log_loss: float
    log_loss_squared: float
    p: float
    p_squared: float
    p_if_positive: float


def calibrate(tally: Tally, sample: Sample, settings: Settings, *, with_bins: bool = True) -> Calibration | None:
    """None where the scores are no probabilities, or there is one class."""
    if not tally.model.is_probability or not sample.has_both_classes:
        return None
    rate, floor, length = sample.prevalence(settings), _floor(tally), len(tally.scores)
    sums = _totals(tally, rate)
    logits = filled(length, lambda block: _logits(tally.model.probabilities(tally.scores[block]), floor))

    def outcomes(block: slice) -> Outcomes:
        _, positives, negatives = _shares(tally, rate, block)
        return Outcomes(logits[block], positives, positives + negatives)

    regression = Regression(length, outcomes)
    fits = regression.fit(free_slope=False), None if _is_separated(tally) else regression.fit(free_slope=True)
    if sample.is_simple and settings.prevalence is None:
        errors = _simple_errors(sums, fits, rate, sample.positives + sample.negatives)
    else:
        errors = _sandwich_errors(tally, sample, sums, fits, settings)
    intercept, slope = (
        normal(float(found.coefficients[-1]), error, settings.level, sample.freedom)
        if found
        else undefined("separation")
        for found, error in zip(fits, errors[3:], strict=True)
    )
    has_curve = with_bins and fits[1] is not None
    curve, ici = smooth(tally, logits, sample, settings) if has_curve else (None, undefined("separation"))
    return Calibration(
        brier=logit(sums.brier, errors[0], settings.level, sample.freedom),
        log_loss=logarithmic(sums.log_loss, errors[1], settings.level, sample.freedom),
        observed_expected=_ratio(rate, sums.p, errors[2], settings.level, sample.freedom),
        intercept=intercept,
        slope=slope,
        ici=ici,
        no_skill_brier=rate * (1 - rate),
        mean_probability=sums.p,
        has_certainties=bool({float(tally.scores[0]), float(tally.scores[-1])} & {0.0, 1.0}),
        bins=reliability(tally, sample, settings) if with_bins else (),
        curve=curve,
    )


def slice_calibration(tally: Tally, sample: Sample, settings: Settings) -> dict[str, Estimate]:
    """What a slice shows of it."""
    fitted = calibrate(tally, sample, settings, with_bins=False)
    lacking = undefined("one_class" if tally.model.is_probability else "not_probabilities")
    return {name: fitted.metrics[name] if fitted else lacking for name in ("intercept", "slope", "brier")}


def observed_expected(tally: Tally, sample: Sample, level: float) -> Estimate:
    """The ratio alone, at the sample's own prevalence."""
    if not tally.model.is_probability:
        return undefined("not_probabilities")
    if not sample.positives:
        return undefined("no_positives")
    p, rate = tally.model.probabilities(tally.model.scores), sample.prevalence(Settings())
    expected = _totals(tally, rate).p
    return _ratio(
        rate,
        expected,
        standard_error_of_mean(sample.truth / rate - p / (expected or 1), sample.design),
        level,
        sample.freedom,
    )


def _ratio(
    observed: float, expected: float, relative_error: float | None, level: float, freedom: float | None
) -> Estimate:
    if expected < _TINY:
        return undefined("none_expected")
    return logarithmic(observed / expected, relative_error and relative_error * observed / expected, level, freedom)


def _shares(tally: Tally, rate: float, block: slice) -> tuple[Floats, Floats, Floats]:
    """Some distinct probabilities, and the share of the population that is positive and negative at each."""
    positives, negatives = tally.masses(block)
    positives *= rate / tally.positives
    negatives *= (1 - rate) / (tally.negatives or 1)
    return tally.model.probabilities(tally.scores[block]), positives, negatives


def _moments(p: Floats, positives: Floats, negatives: Floats) -> _Moments:
    q, expected = 1 - p, (positives + negatives) * p

    def mean_and_square(of_positives: Floats, of_negatives: Floats) -> tuple[float, float]:
        a, b = positives * of_positives, negatives * of_negatives
        return float(a.sum() + b.sum()), dot(a, of_positives) + dot(b, of_negatives)

    log_losses = (-np.log(np.maximum(given, _TINY)) for given in (p, q))
    return _Moments(
        *mean_and_square(q * q, p * p),
        *mean_and_square(*log_losses),
        float(expected.sum()),
        dot(expected, p),
        dot(positives, p),
    )


def _totals(tally: Tally, rate: float) -> _Moments:
    return _Moments(*summed(len(tally.scores), lambda block: _moments(*_shares(tally, rate, block))).tolist())


def _floor(tally: Tally) -> float:
    outer = tally.model.probabilities(np.concatenate((tally.scores[:2], tally.scores[-2:])))
    distances = np.minimum(outer, 1 - outer)
    return max(1e-300, float(distances.min(where=distances > 0, initial=_NEARLY_CERTAIN)))


def _logits(p: Floats, floor: float) -> Floats:
    return np.asarray(np.log(np.maximum(p, floor) / np.maximum(1 - p, floor)))


def _is_separated(tally: Tally) -> bool:
    """Whether the classes share at most one score and otherwise lie apart, so that no finite slope fits best."""
    return any(
        other[np.searchsorted(mass, mass[-1]) - 1] == 0 for mass, other in ((tally.tp, tally.fp), (tally.fp, tally.tp))
    )


def _simple_errors(sums: _Moments, fits: tuple[Fit | None, ...], rate: float, cases: int) -> list[float | None]:
    """For independent cases, from sums over the tally. The fits get the usual errors of maximum likelihood."""
    ratio = 1 / rate - 2 * sums.p_if_positive / (rate * sums.p) + sums.p_squared / sums.p**2 if sums.p > _TINY else 0
    spreads = (sums.brier_squared - sums.brier**2, sums.log_loss_squared - sums.log_loss**2, ratio)
    errors: list[float | None] = [math.sqrt(spread / (cases - 1)) if spread > 1e-15 else 0.0 for spread in spreads]
    return errors + [math.sqrt(np.linalg.inv(found.information)[-1, -1] / cases) if found else None for found in fits]


def _sandwich_errors(
    tally: Tally, sample: Sample, sums: _Moments, fits: tuple[Fit | None, ...], settings: Settings
) -> list[float | None]:
    """From each row's influence, which is how weights, clusters and a restated prevalence enter."""
    p, truth = tally.model.probabilities(tally.model.scores), sample.truth
    errors = [
        sample.se_of_mean((truth - p) ** 2 - sums.brier, settings),
        sample.se_of_mean(-np.log(np.maximum(np.where(truth, p, 1 - p), _TINY)) - sums.log_loss, settings),
        sample.se_of_mean(truth / sample.prevalence(settings) - p / max(sums.p, _TINY), settings),
    ]
    logits = _logits(p, _floor(tally))
    for found in fits:
        if found is None:
            errors.append(None)
            continue
        row = np.linalg.inv(found.information)[-1]
        leverage = row[0] + row[1] * logits if len(row) > 1 else row[0]
        errors.append(sample.se_of_mean((truth - found.expected(logits)) * leverage, settings))
    return errors
