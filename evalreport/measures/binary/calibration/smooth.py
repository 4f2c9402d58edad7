"""The smooth calibration curve, and its mean distance from the diagonal: the ICI (Austin and Steyerberg, 2019).

The curve is a logistic regression on a restricted cubic spline of the logit. It is fitted to a few thousand narrow
bands of the tally, so its cost does not grow with the rows.
"""

import math
from dataclasses import dataclass

import numpy as np

from evalreport.measures.binary.calibration.recalibration import Fit, newton
from evalreport.measures.binary.tally import Tally
from evalreport.measures.statistics.estimate import Estimate, critical, undefined
from evalreport.measures.statistics.variance import Sample, settled
from evalreport.predictions import Array, Floats
from evalreport.settings import Settings

_BANDS = 2048
_DRAWN = 60
_DRAWS = 500
_SEED = 2019
_KNOTS = {5: (0.05, 0.275, 0.5, 0.725, 0.95), 4: (0.05, 0.35, 0.65, 0.95), 3: (0.1, 0.5, 0.9), 2: (0.0, 1.0)}


@dataclass(frozen=True, eq=False)
class SmoothCurve:
    """The share of positives at some probabilities, with a pointwise band."""

    predicted: Floats
    observed: Floats
    low: Floats
    high: Floats


@dataclass(frozen=True, eq=False)
class _Bands:
    """Runs of the tally's scores, the most positive first, with each class's share of the population."""

    cuts: Array
    logits: Floats
    positives: Floats
    negatives: Floats

    @property
    def cases(self) -> Floats:
        return self.positives + self.negatives

    def quantiles(self, shares: tuple[float, ...]) -> Floats:
        """With the two classes weighing the same, so that knots lie where the events are, however rare."""
        mass = (self.positives / self.positives.sum() + self.negatives / self.negatives.sum())[::-1] / 2
        return np.asarray(np.interp(shares, np.cumsum(mass) - mass / 2, self.logits[::-1]))


def smooth(tally: Tally, logits: Floats, sample: Sample, settings: Settings) -> tuple[SmoothCurve | None, Estimate]:
    """`logits` are those of the tally's scores. Fewer events get fewer knots, and so does a fit that cannot settle."""
    bands, events = _bands(tally, logits, sample.prevalence(settings)), min(sample.positives, sample.negatives)
    most = min(len(bands.logits), 5 if events >= 1000 else 4 if events >= 100 else 3)
    # Scores of exactly 0 or 1 have no logit, and one chosen for them must not bend the curve.
    inner = logits[int(tally.scores[0] in (0, 1)) : len(logits) - int(tally.scores[-1] in (0, 1))]
    reach = (inner[-1] - 1, inner[0] + 1) if len(inner) else (-1, 1)
    for count in range(most, 1, -1):
        knots = np.unique(np.clip(bands.quantiles(_KNOTS[count]), *reach))
        basis = _basis(np.clip(bands.logits, *reach), knots)
        if len(knots) == count and (fit := _fit(basis, bands)):
            break
    else:
        return None, undefined("separation")
    fitted = _expit(basis @ fit.coefficients)
    distances = np.abs(fitted - _expit(bands.logits))
    ici = float(bands.cases @ distances)
    leverage = basis @ np.linalg.inv(fit.information)
    influences = [np.column_stack([leverage * (y - fitted)[:, None], distances - ici]) for y in (1, 0)]
    covariance = _covariance(influences, bands, tally, sample, settings)
    spread = np.linalg.inv(fit.information) / (sample.positives + sample.negatives)
    if not sample.is_simple or settings.prevalence:
        spread = covariance[:-1, :-1]
    z = critical(settings.level, 1, sample.freedom)
    ends = _expit(bands.quantiles((0.005, 0.995)))
    predicted = np.clip(np.linspace(ends[0], ends[1], _DRAWN), 1e-12, 1 - 1e-12)
    drawn = _basis(np.clip(np.log(predicted / (1 - predicted)), *reach), knots)
    centre, half = drawn @ fit.coefficients, z * np.sqrt(np.einsum("ij,jk,ik->i", drawn, spread, drawn).clip(0))
    curve = SmoothCurve(predicted, _expit(centre), _expit(centre - half), _expit(centre + half))
    if sample.design.cluster_count == 1:
        return curve, Estimate(ici, reason="too_few_cases")
    slopes = basis * (bands.cases * fitted * (1 - fitted))[:, None]
    error = _curve_error(slopes, spread, settings.level) * z / critical(settings.level)
    error = settled(math.hypot(error, z * math.sqrt(max(0, covariance[-1, -1]))))
    return curve, Estimate(ici, max(0.0, ici - error), min(1.0, ici + error))


def _bands(tally: Tally, logits: Floats, rate: float) -> _Bands:
    cuts = np.arange(len(logits) + 1)
    if len(logits) > _BANDS:
        # Even steps in the logit, and in the rows, which keep bands narrow where a few logits lie far out.
        steps = len(logits) - np.searchsorted(logits[::-1], np.linspace(logits[-1], logits[0], _BANDS // 2))
        cuts = np.union1d(steps, np.linspace(0, len(logits), _BANDS // 2).round().astype(int))
    positives, negatives = (np.diff(mass[cuts]) / mass[-1] for mass in (tally.tp, tally.fp))
    return _Bands(cuts, (logits[cuts[:-1]] + logits[cuts[1:] - 1]) / 2, positives * rate, negatives * (1 - rate))


def _basis(logits: Floats, knots: Floats) -> Floats:
    """Cubic between the knots and straight beyond them (Harrell, 2015), on a scale where they span 0 to 1."""
    x, at = ((values - knots[0]) / (knots[-1] - knots[0] or 1) for values in (logits, knots))

    def bend(knot: float) -> Floats:
        return np.asarray(((x - knot).clip(0) ** 3 - (x - 1).clip(0) ** 3) / (1 - knot))

    return np.column_stack([np.ones_like(x), x, *(bend(knot) - bend(at[-2]) for knot in at[:-2])])


def _fit(basis: Floats, bands: _Bands) -> Fit | None:
    def sums(coefficients: Floats) -> Floats:
        expected = _expit(basis @ coefficients)
        mass = bands.cases * expected
        return np.vstack([(bands.positives - mass) @ basis, (basis.T * (mass * (1 - expected))) @ basis])

    fit = newton(sums, np.zeros(basis.shape[1]))
    return fit if fit and np.linalg.cond(fit.information) < 1e12 else None


def _covariance(influences: list[Floats], bands: _Bands, tally: Tally, sample: Sample, settings: Settings) -> Floats:
    """Of some means, from the influence of a positive and of a negative in each band."""
    design, scaled = sample.design, []
    for values, shares, mass in zip(
        influences, (bands.positives, bands.negatives), (tally.positives, tally.negatives), strict=True
    ):
        centre = shares @ values / shares.sum() if settings.prevalence else 0  # a given prevalence does not vary
        scaled.append((values - centre) * shares.sum() / mass)
    table = np.vstack(scaled)
    if sample.is_simple:
        squares = np.concatenate([np.diff(mass[bands.cuts]) for mass in (tally.tp, tally.fp)])
        return np.asarray((table.T * squares) @ table)

    def cells(scores: slice) -> tuple[Floats, Floats]:
        band = np.searchsorted(bands.cuts, np.arange(scores.start, scores.stop), "right").astype(float)
        return band - 1, band - 1 + len(bands.logits)

    cell, weight = tally.to_rows(cells).astype(np.intp), 1.0 if design.mass is None else design.mass
    if design.clusters is None:
        assert design.weights is not None
        return np.asarray((table.T * np.bincount(cell, weight * design.weights, len(table))) @ table)
    totals = np.array([np.bincount(design.clusters, column[cell] * weight) for column in table.T])
    return np.asarray(totals @ totals.T * totals.shape[1] / max(1, totals.shape[1] - 1))


def _curve_error(slopes: Floats, spread: Floats, level: float) -> float:
    """How far the fitted curve may lie from the true one, on average over the cases.

    By the triangle inequality the ICI errs by no more, so its interval holds even at zero, where the estimate is
    all noise.
    """
    variances, axes = np.linalg.eigh(spread)
    root = (axes * np.sqrt(variances.clip(0))) @ axes.T
    draws = root @ np.random.default_rng(_SEED).standard_normal((len(spread), _DRAWS))
    merged = np.add.reduceat(slopes, np.arange(0, len(slopes), -(-len(slopes) // 256)))
    return float(np.quantile(np.abs(merged @ draws).sum(axis=0), (1 + level) / 2))


def _expit(logits: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))
