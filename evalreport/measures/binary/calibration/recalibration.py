"""The logistic regression of the truth on the logit of the probability (Cox, 1958)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from evalreport.measures.statistics.blocks import BLOCK, dot, in_blocks, summed
from evalreport.predictions import Floats

_MOST_STEPS = 200


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The mass of positives, and of all cases, at some logits."""

    logits: Floats
    positives: Floats
    cases: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    coefficients: Floats  # the intercept, and the slope if it is free
    information: Floats

    def expected(self, logits: Floats) -> Floats:
        return _expected(self.coefficients, logits)


class Regression:
    """`outcomes` gives them for a block of `length` entries, so that they need not all be held at once."""

    def __init__(self, length: int, outcomes: Callable[[slice], Outcomes]) -> None:
        self._length, self._outcomes = length, outcomes
        self._coarse = _coarse(length, outcomes) if length > BLOCK else None

    def fit(self, *, free_slope: bool) -> Fit | None:
        """Maximum likelihood; None if it does not settle. Large data start from the fit to a coarse copy."""
        start: Floats = np.zeros(1 + free_slope)
        if self._coarse and (rough := newton(partial(_sums, self._coarse), start)):
            start = rough.coefficients
        return newton(lambda at: summed(self._length, lambda block: _sums(self._outcomes(block), at)), start)


def _expected(coefficients: Floats, logits: Floats) -> Floats:
    odds_against = logits * -(coefficients[1] if len(coefficients) > 1 else 1.0)
    odds_against -= coefficients[0]
    with np.errstate(over="ignore"):
        np.exp(odds_against, out=odds_against)
    odds_against += 1
    return np.reciprocal(odds_against, out=odds_against)


def _sums(outcomes: Outcomes, coefficients: Floats) -> Floats:
    """The log-likelihood's gradient, and under it the information matrix."""
    logits, expected = outcomes.logits, _expected(coefficients, outcomes.logits)
    mass = expected * outcomes.cases
    residual, spread = outcomes.positives - mass, mass * (1 - expected)
    if len(coefficients) == 1:
        return np.array([[residual.sum()], [spread.sum()]])
    moment = spread * logits
    cross = moment.sum()
    return np.array([[residual.sum(), dot(residual, logits)], [spread.sum(), cross], [cross, dot(moment, logits)]])


def newton(sums: Callable[[Floats], Floats], coefficients: Floats) -> Fit | None:
    """`sums` gives the log-likelihood's gradient, and under it the information matrix."""
    here = sums(coefficients)
    for _ in range(_MOST_STEPS):
        gradient, information = here[0], here[1:]
        if not np.linalg.det(information) > 0:
            return None
        step = np.linalg.solve(information, gradient)
        if np.abs(step).max() < 1e-6:  # convergence is quadratic: this last step leaves an error near 1e-12
            return Fit(coefficients + step, information)
        step /= max(1, np.abs(step).max() / (5 + np.abs(coefficients).max()))
        ahead = sums(coefficients + step)
        while ahead[0] @ step < -0.5 * (gradient @ step):  # far past the summit
            step /= 2
            ahead = sums(coefficients + step)
        coefficients, here = coefficients + step, ahead
    return None


def _coarse(length: int, outcomes: Callable[[slice], Outcomes]) -> Outcomes:
    """Neighbours merged at their mean logit."""

    def merged(block: slice) -> list[Floats]:
        fine = outcomes(block)
        starts = np.arange(0, len(fine.logits), min(1024, 2 * length // BLOCK))
        return [np.add.reduceat(values, starts) for values in (fine.logits * fine.cases, fine.positives, fine.cases)]

    moments, positives, cases = np.concatenate(in_blocks(length, merged), axis=1)
    return Outcomes(moments / cases, positives, cases)
