"""The ends that a band's handles stop at, and the figures of each band between two of them."""

from dataclasses import dataclass

import numpy as np

from evalreport.measures.binary.tally import tally
from evalreport.measures.binary.thresholds.capacity import Workload
from evalreport.measures.binary.thresholds.money import prices_of
from evalreport.measures.binary.thresholds.stops import COST_BASE, kept_thresholds
from evalreport.measures.referral import Referral, cost_changes
from evalreport.measures.statistics.amounts import massed
from evalreport.predictions import Flags, Floats, Model, Predictions
from evalreport.settings import Settings

_STOPS = 60  # the page holds every pair


@dataclass(frozen=True, eq=False)
class Bands:
    """Each matrix has the lower end in rows and the upper in columns, and is alike on both sides of its diagonal."""

    ends: tuple[float, ...]  # rising
    share: Floats  # referred
    accuracy: Floats  # of the rest; NaN where there are none
    fp: Floats
    fn: Floats
    cost: Floats | None  # of `COST_BASE` cases
    fits: Flags | None  # the capacity


def bands(model: Model, found: Referral, rows: Predictions, settings: Settings) -> Bands:
    tallied, inclusive = tally(model, rows.truth, rows.design), model.lower_is_positive
    ends = kept_thresholds(tallied, {found.low, found.high}, _STOPS, inclusive)
    cuts = np.array([tallied.cut(end, inclusive) for end in ends])
    first, last = np.minimum.outer(cuts, cuts), np.maximum.outer(cuts, cuts)
    above, below, total = tallied.cells(first), tallied.cells(last), tallied.positives + tallied.negatives
    right, wrong = above.tp + below.tn, above.fp + below.fn
    cost = None
    if settings.has_costs:
        flagging, referring = (tallied.running(massed(one, rows.design)) for one in cost_changes(rows, settings))
        base = massed(prices_of(rows.design, settings).spent(False, rows.truth), rows.design).sum()
        cost = (base + flagging[first] + referring[last]) / total * COST_BASE
    with np.errstate(invalid="ignore"):
        accuracy = right / (right + wrong)
    fits = last <= Workload(tallied, rows).reach(settings.capacity)[first] if settings.capacity else None
    return Bands(ends, (below.tp + below.fp - above.tp - above.fp) / total, accuracy, above.fp, below.fn, cost, fits)
