"""Whether probabilities can be taken at their word, at the prevalence in use."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from evalreport.measures.estimate import Estimate, logarithmic, logit, normal, undefined
from evalreport.measures.recalibration import BLOCK, Fit, Outcomes, fit
from evalreport.measures.reliability import Bin, reliability
from evalreport.measures.tally import Tally
from evalreport.measures.variance import Sample, standard_error_of_mean
from evalreport.predictions import Floats
from evalreport.settings import Settings

_TINY = float(np.finfo(float).eps)  # the log loss holds probabilities this far from 0 and 1, as scikit-learn does
_NEARLY_CERTAIN = 1e-6  # the fits move an exact 0 or 1 this far in, or as far as the nearest other score


@dataclass(frozen=True)
class Calibration:
    brier: Estimate
    log_loss: Estimate
    observed_expected: Estimate
    intercept: Estimate  # with the slope held at 1
    slope: Estimate
    no_skill_brier: float
    mean_probability: float
    has_certainties: bool  # scores of exactly 0 or 1
    bins: tuple[Bin, ...]


def calibrate(tally: Tally, sample: Sample, settings: Settings) -> Calibration | None:
    """None where the scores are no probabilities, or there is one class."""
    if not tally.model.is_probability or not sample.has_both_classes:
        return None
    rate, floor = sample.prevalence(settings), _floor(tally)
    blocks, sums = [], np.zeros(7)
    for p, positives, negatives in _blocks(tally, rate):
        cases, q = positives + negatives, 1 - p
        log_p, log_q = np.log(np.maximum(p, _TINY)), np.log(np.maximum(q, _TINY))
        for index, (of_positives, of_negatives) in enumerate(((q * q, p * p), (-log_p, -log_q))):
            weighted = positives * of_positives, negatives * of_negatives
            sums[index] += weighted[0].sum() + weighted[1].sum()
            sums[2 + index] += np.einsum("i,i", weighted[0], of_positives) + np.einsum("i,i", weighted[1], of_negatives)
        sums[4:] += np.einsum("i,i", cases, p), np.einsum("i,i,i", cases, p, p), np.einsum("i,i", positives, p)
        is_extreme = min(p[0], p[-1], q[0], q[-1]) < _TINY
        blocks.append(Outcomes(_logits(p, floor) if is_extreme else log_p - log_q, positives, cases))
    fits = fit(blocks, free_slope=False), None if _is_separated(tally) else fit(blocks, free_slope=True)
    del blocks
    if sample.is_simple and settings.prevalence is None:
        errors = _simple_errors(sums, fits, rate, sample.positives + sample.negatives)
    else:
        errors = _sandwich_errors(tally, sample, sums, fits, settings)
    brier, log_loss, expected = float(sums[0]), float(sums[1]), float(sums[4])
    intercept, slope = (
        normal(float(found.coefficients[-1]), error, settings.level) if found else undefined("separation")
        for found, error in zip(fits, errors[3:], strict=True)
    )
    return Calibration(
        brier=logit(brier, errors[0], settings.level),
        log_loss=logarithmic(log_loss, errors[1], settings.level),
        observed_expected=_ratio(rate, expected, errors[2], settings.level),
        intercept=intercept,
        slope=slope,
        no_skill_brier=rate * (1 - rate),
        mean_probability=expected,
        has_certainties=bool({float(tally.scores[0]), float(tally.scores[-1])} & {0.0, 1.0}),
        bins=reliability(tally, sample, settings),
    )


def observed_expected(tally: Tally, sample: Sample, level: float) -> Estimate:
    """The ratio alone, at the sample's own prevalence."""
    if not tally.model.is_probability:
        return undefined("not_probabilities")
    if not sample.positives:
        return undefined("no_positives")
    p, rate = tally.model.probabilities(tally.model.scores), sample.prevalence(Settings())
    expected = math.fsum(float(((positives + negatives) * p).sum()) for p, positives, negatives in _blocks(tally, rate))
    return _ratio(
        rate, expected, standard_error_of_mean(sample.truth / rate - p / (expected or 1), sample.design), level
    )


def _ratio(observed: float, expected: float, relative_error: float | None, level: float) -> Estimate:
    if expected < _TINY:
        return undefined("none_expected")
    return logarithmic(observed / expected, relative_error and relative_error * observed / expected, level)


def _blocks(tally: Tally, rate: float) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Each distinct probability, with its share of the population's positives and negatives."""
    for start in range(0, len(tally.scores), BLOCK):
        yield (
            tally.model.probabilities(tally.scores[start : start + BLOCK]),
            np.diff(tally.tp[start : start + BLOCK + 1]) * (rate / tally.positives),
            np.diff(tally.fp[start : start + BLOCK + 1]) * ((1 - rate) / (tally.negatives or 1)),
        )


def _floor(tally: Tally) -> float:
    outer = tally.model.probabilities(np.concatenate((tally.scores[:2], tally.scores[-2:])))
    distances = np.minimum(outer, 1 - outer)
    return float(distances.min(where=distances > 0, initial=_NEARLY_CERTAIN))


def _logits(p: Floats, floor: float) -> Floats:
    return np.asarray(np.log(np.maximum(p, floor)) - np.log(np.maximum(1 - p, floor)))


def _is_separated(tally: Tally) -> bool:
    """Whether the classes share at most one score and otherwise lie apart, so that no finite slope fits best."""
    return any(
        other[np.searchsorted(mass, mass[-1]) - 1] == 0 for mass, other in ((tally.tp, tally.fp), (tally.fp, tally.tp))
    )


def _simple_errors(sums: Floats, fits: tuple[Fit | None, ...], rate: float, cases: int) -> list[float | None]:
    """For independent cases, from sums over the tally. The fits get the usual errors of maximum likelihood."""
    brier, log_loss, brier_squares, log_loss_squares, expected, p_squares, p_of_positives = sums.tolist()
    ratio = 1 / rate - 2 * p_of_positives / (rate * expected) + p_squares / expected**2 if expected > _TINY else 0
    spreads = (brier_squares - brier**2, log_loss_squares - log_loss**2, ratio)
    errors: list[float | None] = [math.sqrt(spread / (cases - 1)) if spread > 1e-15 else 0.0 for spread in spreads]
    return errors + [math.sqrt(np.linalg.inv(found.information)[-1, -1] / cases) if found else None for found in fits]


def _sandwich_errors(
    tally: Tally, sample: Sample, sums: Floats, fits: tuple[Fit | None, ...], settings: Settings
) -> list[float | None]:
    """From each row's influence, which is how weights, clusters and a restated prevalence enter."""
    p, truth = tally.model.probabilities(tally.model.scores), sample.truth
    errors = [
        sample.se_of_mean((truth - p) ** 2 - sums[0], settings),
        sample.se_of_mean(-np.log(np.maximum(np.where(truth, p, 1 - p), _TINY)) - sums[1], settings),
        sample.se_of_mean(truth / sample.prevalence(settings) - p / max(sums[4], _TINY), settings),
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
