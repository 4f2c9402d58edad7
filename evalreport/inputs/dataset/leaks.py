"""Whether a column all but gives the truth, as one that is filled in after the outcome does."""

import numpy as np

from evalreport.predictions import Array, Feature, Floats

_ERRORS_LEFT = 0.05  # of those of always answering the commonest class
_CASES_FOR_A_VALUE = 10  # with fewer, each value has one class by chance
_FEW_NUMBERS = 20  # may be codes. More, each with one class, may only tell whose rows they are
_SAMPLE = 2000  # rows of each class, which clear most columns of a large file


def gives_the_truth(feature: Feature, truth: Array, counts: Floats | None) -> bool:
    """By its values, or by one cut in them. Being missing is a value too."""
    if counts is None and feature.labels is None and truth.dtype == bool and len(truth) > 10 * _SAMPLE:
        sides = (np.flatnonzero(truth), np.flatnonzero(~truth))
        some = np.concatenate([np.resize(rows[:: 1 + len(rows) // _SAMPLE], _SAMPLE) for rows in sides if len(rows)])
        if not _leaves_under(0.5, feature.take(some), truth[some], np.ones(len(some))):
            return False
    return _leaves_under(_ERRORS_LEFT, feature, truth, np.ones(len(truth)) if counts is None else counts)


def _leaves_under(share: float, feature: Feature, truth: Array, counts: Floats) -> bool:
    truth = truth.astype(np.intp)
    classes = np.bincount(truth, counts)
    cases, unaided = classes.sum(), classes.sum() - classes.max()
    values, codes = np.unique(feature.values, return_inverse=True)
    right = 0.0
    is_few = feature.labels is not None or len(values) <= max(_FEW_NUMBERS, len(classes) + 1)
    if is_few and cases >= _CASES_FOR_A_VALUE * len(values):
        right = _by_class(codes, truth, counts, len(classes)).max(axis=1).sum()
    elif feature.labels is None and len(classes) == 2 and unaided >= _CASES_FOR_A_VALUE:
        right = _right_at_best_cut(_by_class(codes, truth, counts, 2), np.isnan(values))
    return bool(cases - right < share * unaided)


def _by_class(codes: Array, truth: Array, counts: Floats, classes: int) -> Floats:
    cells = np.bincount(codes * classes + truth, counts, (codes.max() + 1) * classes)
    return np.asarray(cells, float).reshape(-1, classes)


def _right_at_best_cut(cases: Floats, is_missing: Array) -> float:
    """`cases` has a row for each value, in order, and a column for each class."""
    under = cases[~is_missing].cumsum(axis=0)
    sides = under.max(axis=1) + (under[-1:] - under).max(axis=1)
    return float(sides.max(initial=0) + cases[is_missing].max(initial=0))
