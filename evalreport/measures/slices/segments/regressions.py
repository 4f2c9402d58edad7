"""Where a model does worse than the baseline: a sign test, in each segment, of the cases on which they disagree."""

import numpy as np

from evalreport.measures.binary.thresholds.money import prices_of
from evalreport.measures.slices.segments.forecast import Forecast
from evalreport.measures.slices.segments.scan import Space
from evalreport.measures.slices.segments.search import Hit, Trial
from evalreport.measures.slices.segments.segment import Regression
from evalreport.predictions import Array, Flags, Floats, Predictions
from evalreport.settings import Settings

_LEAST_RISE = 1.1  # of the loss


def regressions(
    rows: Predictions, is_wrong: Flags, baseline_is_wrong: Flags, space: Space, settings: Settings
) -> tuple[Regression, ...]:
    """In the population of `--prevalence`, and by cost where there are costs, as the decision to replace is."""
    design = rows.design
    counts = np.ones(len(is_wrong)) if design.counts is None else design.counts
    weights = _weights(rows, counts, settings)
    own, other = (_losses(rows, wrong, settings) for wrong in (is_wrong, baseline_is_wrong))
    stakes = weights * np.abs(own - other)
    is_worse = np.where(own == other, is_wrong, own > other)  # a miss may cost less than acting does
    if not stakes.any():
        return ()
    stakes /= stakes.max()

    def forecast(kept: Array | slice) -> Forecast:
        clusters = None if design.clusters is None else design.clusters[kept]
        return Forecast(is_worse[kept], np.zeros_like(counts[kept]), counts[kept], stakes[kept], clusters, False)

    def described(hit: Hit) -> Regression:
        new, old = (
            float(np.average(losses[hit.rows], weights=(counts * weights)[hit.rows])) for losses in (own, other)
        )
        conditions = sorted(space.conditions(hit.terms), key=lambda condition: condition.op in ("<=", ">"))
        cases = round(counts.sum(where=hit.rows))
        return Regression(conditions=tuple(conditions), n=cases, loss=new, baseline_loss=old, p=hit.p)

    def merit(hit: Hit) -> int:
        found = described(hit)
        return 2 * (found.loss > _LEAST_RISE * found.baseline_loss)

    return tuple(map(described, Trial(space, ("more",), len(rows.models) - 1, counts, forecast, merit).hits()))


def _losses(rows: Predictions, is_wrong: Flags, settings: Settings) -> Floats:
    if not settings.has_costs:
        return is_wrong.astype(float)
    return prices_of(rows.design, settings).spent(is_wrong != rows.truth, rows.truth)


def _weights(rows: Predictions, counts: Floats, settings: Settings) -> Floats:
    if (wanted := settings.prevalence) is None:
        return np.ones(len(counts)) if rows.design.weights is None else rows.design.weights
    own = float(counts.sum(where=rows.truth) / counts.sum())
    return np.where(rows.truth, wanted / own, (1 - wanted) / (1 - own))
