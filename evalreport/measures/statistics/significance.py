"""P-values."""

import math
from collections.abc import Sequence

import numpy as np

from evalreport.measures.statistics.variance import freedom, standard_error_of_mean
from evalreport.predictions import Design, Flags


def two_sided_p(z: float, freedom: float | None = None) -> float:
    """From the normal distribution, or from Student's."""
    if freedom is None:
        return math.erfc(abs(z) / math.sqrt(2))
    from scipy.special import stdtr

    return 2 * float(stdtr(freedom, -abs(z)))


def sign_test(wins: int, losses: int) -> float:
    """The exact two-sided probability of so uneven a split of fair coin tosses."""
    fewer, tosses = min(wins, losses), wins + losses
    if tosses - 2 * fewer <= 1:
        return 1.0
    if tosses > 10**6:  # log-gamma loses digits here, and scipy is worth the time that it takes to import
        from scipy.special import betainc

        return min(1.0, 2 * float(betainc(tosses - fewer, fewer + 1, 0.5)))
    largest = math.lgamma(tosses + 1) - math.lgamma(fewer + 1) - math.lgamma(tosses - fewer + 1)
    heads = np.arange(fewer, 0, -1)
    smaller = np.cumprod(heads / (tosses - heads + 1)).sum()
    return min(1.0, 2 * math.exp(largest - tosses * math.log(2)) * (1 + float(smaller)))


def mcnemar(a_is_right: Flags, b_is_right: Flags, design: Design) -> float | None:
    """Whether two models are right equally often on the same cases (McNemar, 1947).

    Exact for independent cases. Weights and clusters have no exact test, and get the linearised one.
    """
    wins, losses = a_is_right & ~b_is_right, b_is_right & ~a_is_right
    if design.weights is None and design.clusters is None:
        if design.counts is None:
            return sign_test(int(np.count_nonzero(wins)), int(np.count_nonzero(losses)))
        return sign_test(round(design.counts.sum(where=wins)), round(design.counts.sum(where=losses)))
    difference = wins.astype(float) - losses
    if not difference.any():
        return 1.0
    # As independent cases, their spread is taken about zero, so that a few disagreements cannot look certain.
    # About zero, that of clusters would keep the statistic under the root of their number, however large the gap.
    mean = float(np.average(difference, weights=design.mass))
    se, least = (
        standard_error_of_mean(difference - mean, design),
        standard_error_of_mean(difference, Design(design.counts, design.weights)),
    )
    if se is None or least is None:
        return None
    return two_sided_p(mean / max(se, least), freedom(design))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Step-down adjustment for testing several hypotheses (Holm, 1979). Missing values are no tests."""
    ranked = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    floor = 0.0
    for rank, (p, index) in enumerate(ranked):
        adjusted[index] = floor = max(floor, min(1.0, (len(ranked) - rank) * p))
    return adjusted
