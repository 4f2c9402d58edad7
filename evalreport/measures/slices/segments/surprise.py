"""How unlikely a segment's outcomes are, if the forecast holds there.

The normal tail is far too thin where few events are expected, so this takes the deviance of the statistic's exact
cumulant function: for independent cases of one weight, the likelihood ratio test of a shift in the log odds.
"""

import math
from typing import NamedTuple

import numpy as np

from evalreport.measures.slices.segments.forecast import Forecast, expit
from evalreport.measures.slices.segments.scan import Fault
from evalreport.measures.slices.segments.segment import SMALLEST_SHIFT, Reach
from evalreport.measures.statistics.blocks import dot
from evalreport.measures.statistics.significance import two_sided_p
from evalreport.predictions import Array, Floats

_TYPICAL_SHARE = 0.1
_POWER = 0.84  # standard errors past the critical value, at which a fault is found four times in five


class Surprise(NamedTuple):
    deviance: float  # of the segment's own rows
    p: float  # two-sided, and not yet adjusted


def surprise(forecast: Forecast, rows: Array, fault: Fault) -> Surprise:
    counts, logits, events = forecast.counts[rows], forecast.logits[rows], forecast.events[rows]
    loads = _loads(forecast, rows, fault)
    surplus = dot(counts * loads, forecast.residuals[rows])
    if surplus <= 0:
        return Surprise(0, 1)
    deviance, tilted = _deviance(logits, counts, loads, dot(counts * loads, events.astype(float)))
    effect, freedom, variances = 1.0, None, forecast.variances[rows]
    errors, allowed = loads * (events - tilted), dot(counts * loads**2, tilted * (1 - tilted)) + 1e-9
    if forecast.clusters is not None:
        clusters = forecast.clusters[rows]
        shares = np.bincount(clusters, counts * loads**2 * variances)
        freedom = max(1.0, round(shares.sum() ** 2 / dot(shares, shares), 6) - 1)
        seen = float(np.square(np.bincount(clusters, counts * errors)).sum()) * (freedom + 1) / freedom
        # A segment without events shows no spread of its own, so the correlation in all the rows sets a floor.
        effect = max(seen / allowed, _cluster_effect(forecast, rows, loads))
    elif np.ptp(forecast.weights[rows]):
        effect = dot(counts * errors, errors) / allowed
    of_the_rest = 0.0
    if forecast.is_fitted:
        own = dot(counts * loads**2, variances)
        whole = forecast.slope_variance if fault == "flatter" else forecast.level_variance
        of_the_rest = min(deviance, surplus**2 / max(own, whole - own))
    effect = max(1.0, effect)
    return Surprise(deviance / effect, two_sided_p(math.sqrt((deviance + of_the_rest) / effect), freedom))


def reach(forecast: Forecast, logits: Floats, mass: Floats, critical: float) -> Reach:
    """`logits` and `mass` are those of the population, in which the rates are stated."""
    everyone = slice(None)
    information = forecast.counts * forecast.weights * forecast.variances
    effect = dot(information, forecast.weights) / information.sum()
    effect *= max(1.0, _cluster_effect(forecast, everyone, forecast.weights))
    shifts = np.geomspace(SMALLEST_SHIFT, 8, 160)[:, None]
    (tested, cases), (stated, shares) = (
        _coarse(forecast.logits, forecast.counts * forecast.weights),
        _coarse(logits, mass),
    )

    def noticed(sign: int) -> tuple[float, float] | None:
        moved = tested + sign * shifts
        divergence = sign * shifts * expit(moved) - np.logaddexp(0, moved) + np.logaddexp(0, tested)
        enough = shifts[2 * _TYPICAL_SHARE * (divergence @ cases) / effect >= (critical + _POWER) ** 2, 0]
        if not len(enough):
            return None
        return float(enough[0]), float(np.average(expit(stated + sign * enough[0]), weights=shares))

    up, down = noticed(1), noticed(-1)
    least = min((found[0] for found in (up, down) if found), default=None)
    rate = float(np.average(expit(stated), weights=shares))
    return Reach(_TYPICAL_SHARE, rate, up[1] if up else None, down[1] if down else None, least)


def _loads(forecast: Forecast, rows: Array | slice, fault: Fault) -> Floats:
    """What each event adds to the statistic."""
    weights, logits = forecast.weights[rows], forecast.logits[rows]
    if fault != "flatter":
        return weights if fault == "more" else -weights
    centre = np.average(logits, weights=forecast.counts[rows] * weights * forecast.variances[rows])
    return np.asarray(weights * (centre - logits))


def _deviance(logits: Floats, counts: Floats, loads: Floats, seen: float) -> tuple[float, Floats]:
    """With the chances, tilted until they expect what was seen. Stopping short can only understate it."""

    def height(tilt: float) -> float:
        return tilt * seen - dot(counts, np.logaddexp(0, logits + tilt * loads))

    tilt, tilted = 0.0, expit(logits)
    best = start = height(0)
    for _ in range(30):
        slope = seen - dot(counts * loads, tilted)
        step = slope / (dot(counts * loads**2, tilted * (1 - tilted)) + 1e-12)
        if step * slope < 1e-9 * (1 + best - start):
            break
        while (reached := height(tilt + step)) < best and step * slope > 1e-9:
            step /= 2
        tilt, best = tilt + step, reached
        tilted = expit(logits + tilt * loads)
    return max(0.0, 2 * (best - start)), tilted


def _cluster_effect(forecast: Forecast, rows: Array | slice, loads: Floats) -> float:
    if forecast.clusters is None:
        return 1.0
    counts, deviations = forecast.counts[rows], loads * np.sqrt(forecast.variances[rows])
    together = np.square(np.bincount(forecast.clusters[rows], counts * deviations)).sum()
    return 1 + forecast.correlation * float(together / dot(counts * deviations, deviations) - 1)


def _coarse(logits: Floats, mass: Floats) -> tuple[Floats, Floats]:
    """Neighbours merged at their mean."""
    bins = np.round(10 * logits).astype(int)
    totals, moments = (np.bincount(bins - bins.min(), amounts) for amounts in (mass, mass * logits))
    return moments[totals > 0] / totals[totals > 0], np.asarray(totals[totals > 0], float)
