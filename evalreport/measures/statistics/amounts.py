"""Intervals for means of money, whose tails are heavy and of which a few cases may hold most.

A sum of amounts is taken to be gamma-distributed, and its upper limit allows for one more case that the sample
happened to lack (Fay and Feuer, 1997). Gains and losses get limits apart, which are then joined (Zou and Donner, 2008).
"""

import math

import numpy as np

from evalreport.measures.statistics.blocks import dot
from evalreport.measures.statistics.estimate import Estimate, student_effect, undefined
from evalreport.measures.statistics.variance import freedom, settled, standard_error_of_mean
from evalreport.predictions import Design, Floats


def total_mass(design: Design, rows: int) -> float:
    return float(rows if design.mass is None else design.mass.sum())


def massed(values: Floats, design: Design) -> Floats:
    return values if design.mass is None else values * design.mass


def squares(values: Floats, design: Design) -> Floats:
    """What each row adds to the variance of a total, among independent cases."""
    return massed(values, design) * (values if design.weights is None else values * design.weights)


def usual_size(values: Floats, design: Design) -> float:
    """The amount of the case to which a unit of money, picked at random, belongs."""
    total = float(massed(np.abs(values), design).sum())
    return settled(float(squares(values, design).sum()) / total) if total else 0.0


def mean_amount(values: Floats, design: Design, level: float, unseen: tuple[float, float]) -> Estimate:
    """`unseen` are the least sizes of one more case below zero, and of one more above; else it is the largest seen."""
    mass = total_mass(design, len(values))
    above = np.maximum(values, 0)
    parts = above - values, above
    loss, gain = (float(massed(part, design).sum()) / mass for part in parts)
    value = gain - loss
    if (variance := _variance(values, value, design, level)) is None:
        return Estimate(value, reason="too_few_cases")
    spreads = [dot(part, massed(part, design)) for part in parts]
    largest = [float((part if design.weights is None else part * design.weights).max()) for part in parts]
    (least_loss, most_loss), (least_gain, most_gain) = (
        _gamma_limits(mean, variance * spread / (sum(spreads) or 1), size / mass, level)
        for mean, spread, size in zip((loss, gain), spreads, map(max, unseen, largest), strict=True)
    )
    down, up = math.hypot(gain - least_gain, most_loss - loss), math.hypot(most_gain - gain, loss - least_loss)
    return Estimate(value, value - down, value + up)


def share_of_amount(inside: Floats, outside: Floats, design: Design, level: float) -> Estimate:
    """The first total as a share of both. The limits of each are joined on the scale of the log odds."""
    mass = total_mass(design, len(inside))
    a, b = (float(massed(part, design).sum()) / mass for part in (inside, outside))
    if not a + b:
        return undefined("no_loss")
    unseen, limits = usual_size(inside + outside, design) / mass, []
    for part, mean in ((inside, a), (outside, b)):
        if (variance := _variance(part, mean, design, level)) is None:
            return Estimate(a / (a + b), reason="too_few_cases")
        limits.append(_gamma_limits(mean, variance, unseen, level))
    (least_a, most_a), (least_b, most_b) = limits
    return Estimate(a / (a + b), _least_share(a, least_a, b, most_b), 1 - _least_share(b, least_b, a, most_a))


def _least_share(own: float, least: float, other: float, most: float) -> float:
    if not least:
        return 0.0
    if not other:
        return least / (least + most)
    odds = own / other * math.exp(-math.hypot(math.log(own / least), math.log(most / other)))
    return odds / (1 + odds)


def _variance(values: Floats, mean: float, design: Design, level: float) -> float | None:
    error = standard_error_of_mean(values - mean, design)
    return None if error is None else error**2 * student_effect(level, freedom(design))


def _gamma_limits(mean: float, variance: float, unseen: float, level: float) -> tuple[float, float]:
    from scipy.special import gammaincinv

    def quantile(share: float, centre: float, spread: float) -> float:
        return float(gammaincinv(centre**2 / spread, share)) * spread / centre if centre and spread else centre

    tail = (1 - level) / 2
    return min(mean, quantile(tail, mean, variance)), max(mean, quantile(1 - tail, mean + unseen, variance + unseen**2))
