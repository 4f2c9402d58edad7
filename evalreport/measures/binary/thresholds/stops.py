"""The thresholds that a slider stops at, and a model's figures at each."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from evalreport.measures.binary.curves import score_range
from evalreport.measures.binary.tally import Tally
from evalreport.measures.binary.thresholds.rules import cost_by_cut
from evalreport.measures.formulas import Cells
from evalreport.measures.metrics import METRICS, RESTATED
from evalreport.predictions import Array, Floats
from evalreport.settings import Settings

_SHOWN = ("recall", "fpr", "precision", "share_flagged")
COST_BASE = 1000  # cases


@dataclass(frozen=True, eq=False)
class Stops:
    """Each array has an entry for each threshold. An undefined figure is NaN."""

    thresholds: tuple[float, ...]  # rising
    start: int  # the operating point's place among them
    cells: Cells
    shares: Mapping[str, Floats]  # at the prevalence in use
    cost: Floats | None  # of `COST_BASE` cases


def stops(
    tally: Tally, operating_threshold: float, most: int, settings: Settings, named: Collection[float] = ()
) -> Stops:
    """Every cut where there are fewer than `most`; otherwise about that many, and never more.

    The operating threshold is a stop, and so is each of those `named`, which must be well under `most`.
    """
    thresholds = kept_thresholds(tally, {operating_threshold, *named}, most, settings.inclusive)
    cuts = [tally.cut(threshold, settings.inclusive) for threshold in thresholds]
    cells = tally.cells(cuts)
    metrics = {**METRICS, **RESTATED}
    return Stops(
        thresholds,
        thresholds.index(operating_threshold),
        cells,
        {name: metrics[name].of(cells, settings) for name in _SHOWN},
        cost_by_cut(tally, settings)[cuts] * COST_BASE if settings.has_costs else None,
    )


def kept_thresholds(tally: Tally, exact: Collection[float], most: int, inclusive: bool) -> tuple[float, ...]:
    # Between scores that lie further apart, the threshold with the fewest digits is a rounder one.
    thinned = replace(tally, scores=tally.scores[_kept_scores(tally, most - 1 - len(exact))])
    candidates = [thinned.threshold(cut, inclusive) for cut in range(len(thinned.scores) + 1)]
    cut_of = {threshold: tally.cut(threshold, inclusive) for threshold in (*candidates, *exact)}
    one_for_each_cut = {cut: threshold for threshold, cut in cut_of.items()}
    one_for_each_cut |= {cut_of[threshold]: threshold for threshold in exact}
    return tuple(sorted({*one_for_each_cut.values(), *exact}))


def _kept_scores(tally: Tally, most: int) -> Array:
    """Even steps through the positives, through the negatives and along the score, and both ends."""
    count = len(tally.scores)
    if count <= most:
        return np.arange(count)
    steps = (most - 2) // 3
    by_class = [np.searchsorted(mass, np.linspace(0, mass[-1], steps)) - 1 for mass in (tally.tp, tally.fp)]
    by_score = [tally.cut(score, False) for score in np.linspace(*score_range(tally), steps)]
    return np.unique(np.clip(np.concatenate([*by_class, by_score, [0, count - 1]]), 0, count - 1))
