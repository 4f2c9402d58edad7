"""Claims that advise a course, or report a gate or a change since last time."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from evalreport.findings.claim import Brief, Claim, Figure
from evalreport.findings.standings import Place
from evalreport.findings.statement import Statement

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


class Course(Claim):
    code: ClassVar[str]
    model: str
    baseline: str

    def holds(self, results: Conclusions) -> bool:
        decision = results.decision
        is_ahead = results.standings.of(self.model, self.baseline).place is Place.AHEAD
        return decision is not None and decision.code == self.code and is_ahead != (self.code in ("keep", "undecided"))


class Replace(Course):
    key, code = "claim.replace", "replace"


class ReplaceRecalibrated(Replace):
    key = "claim.replace_recalibrated"


class NotYet(Course):
    key, code = "claim.not_yet", "not_yet"
    reason: Brief


class MoveThreshold(Course):
    key, code = "claim.move_threshold", "move_threshold"
    threshold: float


class Keep(Course):
    key, code = "claim.keep", "keep"


class Undecided(Course):
    key, code = "claim.undecided", "undecided"


class NoLeadThere(MoveThreshold):
    key = "claim.no_lead_there"


class MovingSaves(Claim):
    key = "claim.moving_saves"
    baseline: str
    threshold: float
    amount: float
    per: int

    def holds(self, results: Conclusions) -> bool:
        moved = results.measurements.retuned
        return moved is not None and moved.point.threshold == self.threshold and (moved.present.difference.low or 0) > 0


class CheaperElsewhere(Claim):
    key = "claim.cheaper_elsewhere"
    model: str
    rival: str
    threshold: float

    def holds(self, results: Conclusions) -> bool:
        costs, other = results.model(self.model).costs, results.figure(self.rival, "cost").value
        return costs is not None and 1.05 * costs.lowest < other < results.figure(self.model, "cost").value


class _Required(Claim):
    model: str
    demands: tuple[Statement, ...]
    count: int


class Meets(_Required):
    key, brief_key = "claim.meets", "brief.meets"

    def holds(self, results: Conclusions) -> bool:
        return all(one.passed for one in results.outcomes(self.model) if one.demand in self.demands)


class Fails(_Required):
    key, brief_key = "claim.fails", "brief.fails"

    def holds(self, results: Conclusions) -> bool:
        return not any(one.passed for one in results.outcomes(self.model) if one.demand in self.demands)


class OthersFail(Claim):
    key = "claim.others_fail"
    models: tuple[str, ...]
    count: int

    def holds(self, results: Conclusions) -> bool:
        return all(any(not one.passed for one in results.outcomes(model)) for model in self.models)


class AllMet(Claim):
    key = "claim.all_met"

    def holds(self, results: Conclusions) -> bool:
        return results.passed


class WasAndIs(Claim):
    key = "claim.was_and_is"
    model: str
    then: Figure
    now: Figure

    def holds(self, results: Conclusions) -> bool:
        return results.previous is not None and results.previous.figures(self.model, self.now.metric) == (
            self.then,
            self.now,
        )


class Worsened(WasAndIs):
    key, brief_key = "claim.worsened", "brief.worsened"

    def holds(self, results: Conclusions) -> bool:
        return super().holds(results) and results.has("worse_than_previous", self.model)


class Bettered(WasAndIs):
    key = "claim.bettered"

    def holds(self, results: Conclusions) -> bool:
        is_shown = results.previous is not None and results.previous.has_risen(self.model)
        return super().holds(results) and is_shown and not results.has("worse_than_previous", self.model)
