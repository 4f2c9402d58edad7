"""Counts, weights and clusters."""

import numpy as np

from evalreport.inputs.dataset.cases import Cases
from evalreport.inputs.dataset.matching import identities
from evalreport.inputs.table import Table
from evalreport.predictions import Array, Design
from evalreport.settings import Settings
from evalreport.settings.options import NO_CLUSTER

MAX_COUNT = 2**53  # above it, a float no longer holds every whole number
_SMALLEST = 1e-50  # products of a few such weights must still be floats


def read_design(cases: Cases, settings: Settings) -> Design:
    """For every case, also those that will be dropped: a missing count or weight is still NaN."""
    return Design(
        cases.numbers(cases.holders(settings.count, "--count"), _counts) if settings.count else None,
        cases.numbers(cases.holders(settings.weight, "--weight"), _weights) if settings.weight else None,
        read_clusters(cases, settings.cluster) if settings.cluster and settings.cluster != NO_CLUSTER else None,
    )


def _weights(table: Table, column: str) -> Array:
    values = table.numbers(column).astype(np.float64, copy=False)
    table.refuse("input.negative_amount", column, values < 0)
    table.refuse("input.huge_amount", column, values > MAX_COUNT)
    table.refuse("input.tiny_amount", column, (values > 0) & (values < _SMALLEST))
    return values


def _counts(table: Table, column: str) -> Array:
    values = _weights(table, column)
    table.refuse("input.fractional_count", column, values % 1 > 0)
    return values


def read_clusters(cases: Cases, name: str) -> Array:
    """A row without a cluster is a cluster of its own."""
    holders = cases.holders(name, "--cluster")
    codes = dict(zip(holders, identities([table.fetch(column) for table, column in holders.items()]), strict=True))
    clusters = np.full(cases.parts[0].height, -1)
    for part in cases.parts:
        if part.table in codes:
            clusters = np.where(clusters < 0, part.take(codes[part.table]), clusters)
    return clusters
