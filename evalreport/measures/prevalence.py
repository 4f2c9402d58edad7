"""Figures restated for a population with another share of positives.

Recall and specificity carry over from the sample; everything that mixes the two classes changes.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from evalreport.measures.metrics import METRICS, Cells, Metric
from evalreport.settings import Settings


def in_use(cells: Cells, settings: Settings) -> Cells:
    """The cells as shares of the population at `--prevalence`; without it, as they are."""
    if settings.prevalence is None:
        return cells
    with np.errstate(divide="ignore", invalid="ignore"):
        positive = np.divide(settings.prevalence, cells.tp + cells.fn)
        negative = np.divide(1 - settings.prevalence, cells.fp + cells.tn)
        return Cells(cells.tp * positive, cells.fp * negative, cells.fn * positive, cells.tn * negative)


def _restated(metric: Metric) -> Metric:
    def formula(cells: Cells, settings: Settings) -> Any:
        return metric.formula(in_use(cells, settings), settings)

    return Metric(formula, metric.undefined, metric.bounds)


RESTATED: Mapping[str, Metric] = {name: _restated(METRICS[name]) for name in ("precision", "npv", "share_flagged")}
