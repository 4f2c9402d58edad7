"""The logistic regression of the truth on the logit of the probability (Cox, 1958)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from evalreport.predictions import Floats

BLOCK = 1 << 15  # entries at a time: they stay in the processor's cache, and temporaries stay small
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


def fit(blocks: Sequence[Outcomes], *, free_slope: bool) -> Fit | None:
    """Maximum likelihood; None if it does not settle. Large data start from the fit to a coarse copy."""
    start: Floats = np.zeros(1 + free_slope)
    if len(blocks) > 1 and (rough := _newton(_derivatives([_coarse(blocks)]), start)):
        start = rough.coefficients
    return _newton(_derivatives(blocks), start)


def _expected(coefficients: Floats, logits: Floats) -> Floats:
    odds_against = logits * -(coefficients[1] if len(coefficients) > 1 else 1.0)
    odds_against -= coefficients[0]
    with np.errstate(over="ignore"):
        np.exp(odds_against, out=odds_against)
    odds_against += 1
    return np.reciprocal(odds_against, out=odds_against)


def _derivatives(blocks: Sequence[Outcomes]) -> Callable[[Floats], tuple[Floats, Floats]]:
    def gradient_and_information(coefficients: Floats) -> tuple[Floats, Floats]:
        size, sums = len(coefficients), np.zeros(5)
        for block in blocks:
            expected = _expected(coefficients, block.logits)
            mass = expected * block.cases
            residual, spread = block.positives - mass, mass * (1 - expected)
            sums[:2] += residual.sum(), spread.sum()
            if size > 1:
                spread *= block.logits
                sums[2:] += (
                    np.einsum("i,i", residual, block.logits),
                    spread.sum(),
                    np.einsum("i,i", spread, block.logits),
                )
        return sums[[0, 2]][:size], sums[[1, 3, 3, 4]].reshape(2, 2)[:size, :size]

    return gradient_and_information


def _newton(derivatives: Callable[[Floats], tuple[Floats, Floats]], coefficients: Floats) -> Fit | None:
    gradient, information = derivatives(coefficients)
    for _ in range(_MOST_STEPS):
        if not np.linalg.det(information) > 0:
            return None
        step = np.linalg.solve(information, gradient)
        if np.abs(step).max() < 1e-6:  # convergence is quadratic: this last step leaves an error near 1e-12
            return Fit(coefficients + step, information)
        step /= max(1, np.abs(step).max() / (5 + np.abs(coefficients).max()))
        ahead = derivatives(coefficients + step)
        while ahead[0] @ step < -0.5 * (gradient @ step):  # far past the summit
            step /= 2
            ahead = derivatives(coefficients + step)
        coefficients, (gradient, information) = coefficients + step, ahead
    return None


def _coarse(blocks: Sequence[Outcomes]) -> Outcomes:
    """Neighbours merged at their mean logit."""
    merged = []
    for block in blocks:
        starts = np.arange(0, len(block.logits), min(1024, 8 * len(blocks)))
        merged.append([np.add.reduceat(v, starts) for v in (block.logits * block.cases, block.positives, block.cases)])
    moments, positives, cases = np.concatenate(merged, axis=1)
    return Outcomes(moments / cases, positives, cases)
