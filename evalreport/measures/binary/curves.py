"""A tally as curves: exact for the API and exports, thinned for charts."""

from dataclasses import dataclass

import numpy as np

from evalreport.measures.binary.tally import Tally
from evalreport.measures.formulas import in_use
from evalreport.measures.metrics import METRICS
from evalreport.predictions import Array, Floats
from evalreport.settings import Settings

_STEPS = 100  # along each of the ways in which charts walk a curve


@dataclass(frozen=True, eq=False)
class Curve:
    """One entry for each cut, from flagging nothing to flagging everything. An undefined value is NaN.

    `threshold` is the score that makes the cut, or an infinity at the end where no score does.
    """

    threshold: Floats
    tp: Floats
    fp: Floats
    recall: Floats
    fpr: Floats
    precision: Floats
    f1: Floats
    share_flagged: Floats


def curve(tally: Tally, settings: Settings, cuts: Array | None = None, *, restate: bool = False) -> Curve:
    """The exact curve, or its points at some cuts. `restate` puts its shares at the prevalence in use."""
    last = len(tally.scores)
    cuts = np.arange(last + 1) if cuts is None else cuts
    places = cuts - 1 if settings.inclusive else cuts
    threshold = tally.scores[np.clip(places, 0, last - 1)].astype(float)
    most_positive = -np.inf if tally.model.lower_is_positive else np.inf
    threshold[places < 0], threshold[places == last] = most_positive, -most_positive
    cells = tally.cells(cuts)
    shares = in_use(cells, settings) if restate else cells
    names = ("recall", "fpr", "precision", "f1", "share_flagged")
    return Curve(threshold, cells.tp, cells.fp, *(METRICS[name].of(shares, settings) for name in names))


def visible_cuts(tally: Tally) -> Array:
    """The cuts that an eye can tell apart: even steps in recall, in FPR and in the score, and the first few."""
    last = len(tally.scores)
    if last <= 3 * _STEPS:
        return np.arange(last + 1)
    steps = np.linspace(0, 1, _STEPS)
    by_class = [np.searchsorted(mass, steps * mass[-1]) for mass in (tally.tp, tally.fp)]
    by_score = [tally.cut(score, False) for score in np.linspace(*score_range(tally), _STEPS)]
    first = np.geomspace(1, last, 40).astype(int)
    cuts = np.unique(np.concatenate([*by_class, by_score, first, [0, last]]))
    # A step over many cases is a tie: keep the cut before it too, or the line would cut its corner.
    before = np.maximum(cuts - 1, 0)
    step = sum((mass[cuts] - mass[before]) / (mass[-1] or 1) for mass in (tally.tp, tally.fp))
    return np.union1d(cuts, before[np.asarray(step) > 1 / _STEPS])


def score_range(tally: Tally) -> tuple[float, float]:
    """The stretch of scores worth drawing: 0 to 1 for probabilities, unless they all crowd near 0."""
    low, high = sorted((float(tally.scores[0]), float(tally.scores[-1])))
    if tally.model.is_probability:
        return 0.0, high if 0 < high < 0.25 else 1.0
    return (low, high) if low < high else (low - max(1, abs(low)), high + max(1, abs(high)))


@dataclass(frozen=True, eq=False)
class Histogram:
    """The share of each class in each bin of the score."""

    edges: Floats
    positives: Floats
    negatives: Floats
    cases: Floats  # of both classes together


def histogram(tally: Tally, cases: int, inclusive: bool) -> Histogram:
    """Bins are closed on the side that a threshold on their edge leaves unflagged."""
    low, high = score_range(tally)
    bins = 10 if cases < 100 else 20 if cases < 5000 else 40
    edges = low + (high - low) * np.arange(bins + 1) / bins
    inner = sorted(tally.cut(edge, inclusive) for edge in edges[1:-1])
    cuts = np.array([0, *inner, len(tally.scores)])
    direction = 1 if tally.model.lower_is_positive else -1
    positives, negatives = (np.diff(mass[cuts])[::direction] / (mass[-1] or 1) for mass in (tally.tp, tally.fp))
    together = (positives * tally.positives + negatives * tally.negatives) / (tally.positives + tally.negatives)
    return Histogram(edges, positives, negatives, together)


def as_probabilities(shown: Histogram) -> Histogram:
    """For scores that are probabilities of the negative class."""
    return Histogram(1 - shown.edges[::-1], shown.positives[::-1], shown.negatives[::-1], shown.cases[::-1])
