"""The strongest segment, then the strongest among the cases outside it, and so on.

Setting a segment's cases aside, and forecasting again, keeps its copies and its echo in the other cases off the list.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evalreport.measures.slices.segments.forecast import Forecast
from evalreport.measures.slices.segments.scan import Candidate, Fault, Scan, Space, Terms
from evalreport.measures.slices.segments.surprise import surprise
from evalreport.measures.statistics.estimate import critical
from evalreport.predictions import Array, Flags, Floats

MOST_SEGMENTS = 5
FALSE_ALARMS = 0.05  # at most, in a report. Segments overlap, so Bonferroni's bound leaves the real rate well under it
_SHORTLIST = 8  # for each fault
_MIRRORED = 0.9  # of the cases, in one segment or the other
_PAIR_DISCOUNT = 0.95  # so that a strong segment does not take on a condition that only trims its edge


class Hit(NamedTuple):
    terms: Terms
    fault: Fault
    rows: Flags
    p: float


@dataclass(frozen=True, eq=False)
class Trial:
    """One search, of several in a report."""

    space: Space
    faults: Sequence[Fault]
    searches: int
    counts: Floats
    forecast: Callable[[Array | slice], Forecast]  # of some rows
    merit: Callable[[Hit], int]  # 0 rules a hit out, and a higher one goes before any lower

    def tests(self, conditions: int) -> int:
        """Single conditions and pairs each get half of the allowance, so a pair must earn its second condition."""
        return 2 * max(1, self.space.sizes[conditions]) * self.searches * (1 + ("flatter" in self.faults))

    def critical(self, freedom: float | None) -> float:
        return critical(1 - FALSE_ALARMS, self.tests(2), freedom)

    def hits(self) -> list[Hit]:
        """The strongest first."""
        found: list[Hit] = []
        aside = np.zeros(len(self.counts), bool)
        pairs = None
        for _ in range(MOST_SEGMENTS + 1):
            rows = np.flatnonzero(~aside) if aside.any() else slice(None)
            if len(found) == MOST_SEGMENTS or self.counts[rows].sum() < 2 * self.space.least:
                break
            forecast = self.forecast(rows)
            candidates = sorted(Scan(self.space, rows, forecast, self.faults).candidates(pairs), key=self._promise)
            if (hit := self._strongest(candidates, rows, forecast)) is None:
                break
            if pairs is None:  # later scans skip the pairs of columns that showed nothing in the first
                ends = {(candidate.terms[0][0], candidate.terms[-1][0]) for candidate in candidates}
                pairs = sorted((a, b) for a, b in ends if a != b)
            if 2 * self.counts.sum(where=hit.rows & aside) < self.counts.sum(where=hit.rows):
                found.append(hit)
            aside |= hit.rows
        return sorted(found, key=lambda hit: hit.p)

    def _strongest(self, candidates: Sequence[Candidate], rows: Array | slice, forecast: Forecast) -> Hit | None:
        tested = sorted(self._tested(candidates, rows, forecast), key=lambda entry: entry[0])
        best, best_merit = None, 0
        for _, hit in tested:
            if best and self.counts.sum(where=hit.rows != best.rows) < _MIRRORED * self.counts.sum():
                continue  # only its mirror image can take the blame from it
            if (merit := self.merit(hit)) > best_merit:
                best, best_merit = hit, merit
            if best_merit > 1:
                break
        return best

    def _tested(
        self, candidates: Sequence[Candidate], rows: Array | slice, forecast: Forecast
    ) -> Iterator[tuple[float, Hit]]:
        for fault in self.faults:
            own = [candidate for candidate in candidates if candidate.fault == fault]
            simplest = [candidate for candidate in own[_SHORTLIST:] if len(candidate.terms) == 1][:2]
            for candidate in own[:_SHORTLIST] + simplest:
                members, tests = self.space.meets(candidate.terms), self.tests(len(candidate.terms))
                deviance, p = surprise(forecast, np.flatnonzero(members[rows]), fault)
                if p * tests < FALSE_ALARMS:
                    hit = Hit(candidate.terms, fault, members, float(f"{p * tests:.4g}"))
                    z = math.sqrt(deviance) if forecast.is_fitted else candidate.z
                    yield self._promise(candidate._replace(z=z)), hit

    def _promise(self, candidate: Candidate) -> float:
        """About the logarithm of its adjusted p-value, which itself may be too small for a float."""
        conditions = len(candidate.terms)
        return round(math.log(self.tests(conditions)) - _PAIR_DISCOUNT ** (conditions - 1) * candidate.z**2 / 2, 3)
