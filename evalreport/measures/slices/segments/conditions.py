"""The conditions that the search tries on each column."""

from dataclasses import dataclass

import numpy as np

from evalreport.measures.slices.segments.segment import Condition
from evalreport.measures.statistics.quantiles import round_cuts
from evalreport.predictions import Array, Feature, Flags, Floats

_CUTS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


@dataclass(frozen=True, eq=False)
class Binned:
    """A column in a few bins, so that each condition is a set of bins. The last bin holds the missing values."""

    codes: Array
    conditions: tuple[Condition, ...]
    members: Floats  # 1 where a condition (row) takes in a bin (column)
    has_missing: bool

    @property
    def bins(self) -> int:
        return int(self.members.shape[1])

    def meets(self, condition: int) -> Flags:
        return np.asarray(self.members[condition].astype(bool).take(self.codes))

    def ranges(self) -> list[tuple[int, int]]:
        """The pairs of its own conditions that bound a number on both sides."""
        above, below = ([at for at, c in enumerate(self.conditions) if c.op == op] for op in (">", "<="))
        return [(a, b) for a in above for b in below if self.members[a] @ self.members[b]]


def binned(feature: Feature, counts: Floats | None, least: int) -> Binned:
    """With the conditions that at least `least` cases meet, and as many do not."""
    codes, tried, bins = _numbers(feature, counts) if feature.labels is None else _categories(feature, counts, least)
    tried[Condition(feature.column, "missing")] = slice(bins - 1, bins)
    sizes = np.bincount(codes, counts, bins)
    kept = {c: span for c, span in tried.items() if least <= sizes[span].sum() <= sizes.sum() - least}
    members = np.zeros((len(kept), bins))
    for row, span in zip(members, kept.values(), strict=True):
        row[span] = 1
    return Binned(codes.astype(np.uint8), tuple(kept), members, bool(sizes[-1]))


def _numbers(feature: Feature, counts: Floats | None) -> tuple[Array, dict[Condition, slice], int]:
    cuts = round_cuts(feature.values, counts, _CUTS)
    codes = np.zeros(len(feature.values), np.uint8)
    tried = {}
    for at, cut in enumerate(cuts, 1):
        codes += feature.values > cut
        tried[Condition(feature.column, "<=", feature.shown(cut))] = slice(0, at)
        tried[Condition(feature.column, ">", feature.shown(cut))] = slice(at, len(cuts) + 1)
    codes[np.isnan(feature.values)] = len(cuts) + 1
    return codes, tried, len(cuts) + 2


def _categories(feature: Feature, counts: Floats | None, least: int) -> tuple[Array, dict[Condition, slice], int]:
    """Those that are too rare to be a segment share a bin."""
    labels = feature.labels or ()
    common = np.flatnonzero(np.bincount(feature.values + 1, counts, len(labels) + 1)[1:] >= least)
    places = np.full(len(labels) + 1, len(common), np.uint8)
    places[common], places[-1] = np.arange(len(common)), len(common) + 1
    tried = {Condition(feature.column, "=", labels[code]): slice(at, at + 1) for at, code in enumerate(common)}
    return places[feature.values], tried, len(common) + 2
