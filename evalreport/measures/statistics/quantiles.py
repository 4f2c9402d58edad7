"""Quantiles at round numbers, which a reader can type into a filter."""

from collections.abc import Sequence

import numpy as np

from evalreport.predictions import Floats


def round_cuts(values: Floats, counts: Floats | None, shares: Sequence[float], slack: float = 0.01) -> list[float]:
    """Distinct and rising, each with some value above it and within `slack` of its share. NaN is no value."""
    is_known = ~np.isnan(values)
    if not is_known.any():
        return []
    wanted = np.add.outer(shares, [-slack, 0, slack]).clip(0, 1)
    if counts is None:
        ordered = np.sort(values[is_known])
        places = _ranks(wanted, len(ordered)).astype(int) - 1
    else:
        order = np.argsort(values[is_known])
        ordered, cases = values[is_known][order], np.cumsum(counts[is_known][order])
        places = np.searchsorted(cases, _ranks(wanted, cases[-1]))
    # Where the largest value is common, the cut goes under it.
    under_largest = int(np.searchsorted(ordered, ordered[-1])) - 1
    if under_largest < 0:
        return []
    spans = ordered[np.minimum(places, under_largest)]
    return sorted({_roundest(*span) for span in spans[np.isfinite(spans[:, 1])].tolist()})


def _ranks(shares: Floats, cases: float) -> Floats:
    return np.maximum(1, np.ceil(np.round(shares * cases, 6)))


def _roundest(low: float, value: float, high: float) -> float:
    rounded = (float(f"{value:.{digits}g}") + 0.0 for digits in range(1, 18))
    return next(number for number in rounded if low <= number <= high)
