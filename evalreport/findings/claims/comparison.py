"""Claims about one model beside others."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from evalreport.findings.claim import Claim, Figure
from evalreport.findings.standings import Place
from evalreport.findings.statement import Statement
from evalreport.measures.metrics import METRICS

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


class _Stands(Claim):
    place: ClassVar[Place]
    model: str
    rivals: tuple[str, ...]
    criterion: str

    def holds(self, results: Conclusions) -> bool:
        return all(results.standings.of(self.model, rival).place is self.place for rival in self.rivals)


class Beats(_Stands):
    key, place = "claim.beats", Place.AHEAD


class Leads(Beats):
    key = "claim.leads"


class BeatsNarrowly(Beats):
    key = "claim.beats_narrowly"

    def holds(self, results: Conclusions) -> bool:
        return all(results.standings.of(self.model, rival).is_small for rival in self.rivals) and super().holds(results)


class Level(_Stands):
    key, place = "claim.level", Place.LEVEL


class Unresolved(_Stands):
    key, place = "claim.unresolved", Place.UNRESOLVED


class _Pair(Claim):
    model: str
    rival: str


class Identical(_Pair):
    key = "claim.identical"

    def holds(self, results: Conclusions) -> bool:
        return results.measurements.comparison(self.model, self.rival).is_identical


class TradeOff(_Pair):
    key = "claim.trade_off"

    def holds(self, results: Conclusions) -> bool:
        return results.standings.of(self.model, self.rival).is_trade_off


class CasesNeeded(_Pair):
    key = "claim.cases_needed"
    cases: int

    def holds(self, results: Conclusions) -> bool:
        return results.standings.of(self.model, self.rival).place is Place.UNRESOLVED and self.cases > results.data.n


class SetAside(Claim):
    key = "claim.set_aside"
    models: tuple[str, ...]
    count: int

    def holds(self, results: Conclusions) -> bool:
        return set(self.models) <= results.standings.unfit


class Differs(_Pair):
    key = "claim.differs"
    difference: Figure
    level: float

    def holds(self, results: Conclusions) -> bool:
        return results.standings.gain(self.model, self.rival) == self.difference.estimate and self.difference.value > 0


class CostsLess(_Pair):
    key = "claim.costs_less"
    amount: float
    low: float
    high: float
    per: int
    level: float

    def holds(self, results: Conclusions) -> bool:
        return (results.standings.gain(self.model, self.rival).value or 0) > 0


class CloserProbabilities(_Pair):
    key = "claim.closer_probabilities"
    own: Figure
    other: Figure

    def holds(self, results: Conclusions) -> bool:
        p = results.measurements.comparison(self.model, self.rival).tests["brier"].p_holm
        return p is not None and p < 1 - results.settings.level and self.own.value < 0.98 * self.other.value


class BetterOnClass(_Pair):
    key = "claim.better_on_class"
    label: str
    own: float
    other: float

    def holds(self, results: Conclusions) -> bool:
        at = results.data.classes.index(self.label)
        return (results.model(self.model).recalls[at] or 0) > (results.model(self.rival).recalls[at] or 0)


class CurvesCross(_Pair):
    key, brief_key = "claim.curves_cross", "brief.curves_cross"
    early: float
    late: float

    def holds(self, results: Conclusions) -> bool:
        return getattr(results.measurements, "crossing", None) is not None and self.early < self.late


class WorseIn(_Pair):
    key, brief_key = "claim.worse_in", "brief.worse_in"
    column: str
    label: str
    own: Figure
    other: Figure

    def holds(self, results: Conclusions) -> bool:
        metric = self.own.metric
        own, other = (results.in_slices(name, self.column, (self.label,), metric) for name in (self.model, self.rival))
        return (own - other) * METRICS[metric].direction < 0


class WorseLately(WorseIn):
    key, brief_key = "claim.worse_lately", "brief.worse_lately"


class WorseOnSegment(_Pair):
    key, brief_key = "claim.worse_on_segment", "brief.worse_on_segment"
    segment: Statement
    own: Figure
    other: Figure

    def holds(self, results: Conclusions) -> bool:
        is_worse = (self.own.value - self.other.value) * METRICS[self.own.metric].direction < 0
        return is_worse and results.has("worse_in_group", self.model) and self.rival == results.settings.baseline


class CatchesFewer(_Pair):
    key, brief_key = "claim.catches_fewer", "brief.catches_fewer"
    flagged: Figure
    own: Figure
    other: Figure

    def holds(self, results: Conclusions) -> bool:
        return (results.measurements.matched[self.model].gain.high or 0) < 0


class CatchesMore(CatchesFewer):
    key, brief_key = "claim.catches_more", ""

    def holds(self, results: Conclusions) -> bool:
        matched = results.measurements.matched[self.model]
        is_even = (matched.point.in_use["share_flagged"].value or 0) < 1.02 * self.flagged.value
        return is_even and (matched.gain.low or 0) > 0
