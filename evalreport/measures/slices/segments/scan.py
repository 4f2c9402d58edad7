"""A quick trial of every condition and pair, from sums over bins. It only shortlists; `surprise` tests."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from evalreport.measures.slices.segments.conditions import Binned
from evalreport.measures.slices.segments.forecast import Forecast
from evalreport.measures.slices.segments.segment import SMALLEST_SHIFT, Condition
from evalreport.measures.statistics.blocks import dot
from evalreport.predictions import Array, Flags, Floats

# More events than expected; fewer; or scores that say less than they should.
Fault = Literal["more", "fewer", "flatter"]
Terms = tuple[tuple[int, int], ...]  # each condition, as a column and a place among that column's conditions

_SMALLEST_FLATTENING = 0.3  # of the calibration slope
_ALL_PAIRS = 190  # those of 20 columns
_PAIRS_PER_COLUMN = 4  # beyond that
_LEAST_Z = 2.5


class Candidate(NamedTuple):
    terms: Terms
    fault: Fault
    z: float


@dataclass(frozen=True, eq=False)
class Space:
    """The segments that can be formed."""

    columns: Sequence[Binned]
    least: int  # cases in a segment

    @cached_property
    def sizes(self) -> dict[int, int]:
        """How many there are, by their number of conditions. Pairs that the scan skips count too, as it chose."""
        each = [len(column.conditions) for column in self.columns]
        ranges = sum(len(column.ranges()) for column in self.columns)
        return {1: sum(each), 2: (sum(each) ** 2 - sum(n * n for n in each)) // 2 + ranges}

    @property
    def anchors(self) -> int:
        """How many columns are paired with all the others, so that time grows only in step with the columns."""
        total = len(self.columns)
        budget = max(_ALL_PAIRS, _PAIRS_PER_COLUMN * total)
        return max(k for k in range(total + 1) if k * total - k * (k + 1) // 2 <= budget)

    def conditions(self, terms: Terms) -> tuple[Condition, ...]:
        return tuple(self.columns[column].conditions[at] for column, at in terms)

    def meets(self, terms: Terms) -> Flags:
        return np.asarray(np.logical_and.reduce([self.columns[column].meets(at) for column, at in terms]))

    def complement(self, terms: Terms) -> Terms | None:
        """The condition that all the other cases meet, and only they, if there is one."""
        if len(terms) > 1:
            return None
        index, others = terms[0][0], ~self.meets(terms)
        column = self.columns[index]
        return next(
            (((index, at),) for at in range(len(column.conditions)) if (column.meets(at) == others).all()), None
        )


class Scan:
    """`forecast` is of the `rows` that are still in the search."""

    def __init__(self, space: Space, rows: Array | slice, forecast: Forecast, faults: Sequence[Fault]) -> None:
        self._space, self._faults, self._is_fitted = space, faults, forecast.is_fitted
        self._codes = [column.codes[rows] for column in space.columns]
        mass, logits = forecast.counts * forecast.weights, forecast.logits
        residuals, information = mass * forecast.residuals, mass * forecast.variances
        self._amounts = [forecast.counts, residuals, information]
        if "flatter" in faults:
            self._amounts += [residuals * logits, information * logits, information * logits**2]
        self._information = float(information.sum())
        self._unit = dot(information, forecast.weights) / (self._information or 1)  # the variance of a unit of it
        # Cases with nothing at stake must count against a segment, or any larger one around it would do as well.
        self._dilution = 0 if self._is_fitted else self._information * self._unit / float(forecast.counts.sum())

    def candidates(self, pairs: Iterable[tuple[int, int]] | None) -> Iterator[Candidate]:
        """The best of each column, and of each pair of columns, for each fault. `pairs` narrows the pairs."""
        columns, strengths = self._space.columns, []
        for at, column in enumerate(columns):
            sums = self._sums(self._codes[at].astype(np.intp), column.bins)
            alone = self._z(sums @ column.members.T)
            strengths.append(max(z.max() for z in self._z(sums @ column.members.T, any_size=True)))
            yield from (Candidate(((at, place),), fault, z) for place, fault, z in self._best(alone))
            if ranges := column.ranges():
                both = np.array([column.members[a] * column.members[b] for a, b in ranges])
                for place, fault, z in self._best(self._z(sums @ both.T)):
                    yield Candidate(tuple((at, end) for end in ranges[place]), fault, z)
        order = sorted(range(len(columns)), key=lambda at: -strengths[at])
        if pairs is None:
            pairs = ((a, b) for rank, a in enumerate(order[: self._space.anchors]) for b in order[rank + 1 :])
        for pair in pairs:
            yield from self._pair(*sorted(pair))

    def _pair(self, first: int, second: int) -> Iterator[Candidate]:
        a, b = self._space.columns[first], self._space.columns[second]
        cells = (self._codes[first] * np.uint16(b.bins) + self._codes[second]).astype(np.intp)
        sums = a.members @ self._sums(cells, a.bins * b.bins).reshape(-1, a.bins, b.bins) @ b.members.T
        for place, fault, z in self._best(self._z(sums.reshape(len(sums), -1))):
            of_a, of_b = divmod(place, len(b.conditions))
            yield Candidate(((first, of_a), (second, of_b)), fault, z)

    def _sums(self, codes: Array, bins: int) -> Floats:
        return np.array([np.bincount(codes, amounts, bins) for amounts in self._amounts])

    def _z(self, sums: Floats, *, any_size: bool = False) -> list[Floats]:
        """For each fault, score statistics; 0 where the segment is too small or, unless `any_size`, the fault is."""
        cases, surplus, information = sums[0], sums[1], sums[2] + 1e-9
        absorbed = np.minimum(0.5, information / (self._information + 1e-9)) * self._is_fitted
        smallest = SMALLEST_SHIFT * (1 - absorbed)
        tests = {"more": (surplus, information, smallest), "fewer": (-surplus, information, smallest)}
        if "flatter" in self._faults:
            centre = sums[4] / information
            spread = np.maximum(sums[5] - centre * sums[4], 1e-6 * information)
            tests["flatter"] = centre * surplus - sums[3], spread, _SMALLEST_FLATTENING * (1 - absorbed)
        statistics = []
        for score, variance, least in (tests[fault] for fault in self._faults):
            counts = (cases >= self._space.least) & (any_size | (score >= least * variance))
            # Rounded, so that the order of the rows breaks no tie.
            statistics.append(
                (counts * score / np.sqrt(variance * self._unit + cases * self._dilution + 1e-9)).round(5)
            )
        return statistics

    def _best(self, statistics: Sequence[Floats]) -> Iterator[tuple[int, Fault, float]]:
        for fault, z in zip(self._faults, statistics, strict=True):
            if z.max() > _LEAST_Z:
                yield int(z.argmax()), fault, float(z.max())
