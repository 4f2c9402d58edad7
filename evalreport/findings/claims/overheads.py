"""Claims about the model that is cheapest to run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from evalreport.findings.claim import Claim, Figure
from evalreport.findings.claims.comparison import CasesNeeded
from evalreport.findings.standings import Place

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


class Cheapest(Claim):
    key = "claim.cheapest"
    model: str
    column: str

    def holds(self, results: Conclusions) -> bool:
        leader = results.verdict.ranking[0]
        trails = self.model != leader and results.standings.of(leader, self.model).place is Place.AHEAD
        return self.model == results.verdict.cheapest and not trails


class Spends(Claim):
    key = "claim.spends"
    model: str
    rival: str
    column: str
    own: float
    other: float

    def holds(self, results: Conclusions) -> bool:
        means = [(results.model(name).overheads or ())[0].rounded for name in (self.model, self.rival)]
        return means == [self.own, self.other]


class CouldTrail(Claim):
    key = "claim.could_trail"
    model: str
    rival: str
    gap: Figure  # the rival's gain
    level: float

    def holds(self, results: Conclusions) -> bool:
        gain = results.standings.gain(self.rival, self.model)
        return gain == self.gap.estimate and (gain.high or 0) > 0


class LabelsNeeded(CasesNeeded):
    """Its `cases` are those to add, each with as many answers as the others have."""

    key = "claim.labels_needed"

    def holds(self, results: Conclusions) -> bool:
        return results.standings.of(self.model, self.rival).place is Place.UNRESOLVED and self.cases > 0
