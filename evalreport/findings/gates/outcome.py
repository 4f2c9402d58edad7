"""What came of one requirement, for one model."""

from dataclasses import dataclass

from evalreport.findings.claim import Words
from evalreport.findings.claims.decision import Fails, Meets
from evalreport.findings.statement import Statement, statement


@dataclass(frozen=True)
class FailedSlice:
    column: str
    label: str


@dataclass(frozen=True)
class Outcome:
    text: str
    model: str
    passed: bool
    demand: Statement  # the requirement in words
    measured: float | None  # rounded, but never onto the bound or across it; of several slices, the worst
    reason: str | None  # why there is no figure
    details: tuple[Words, ...] = ()  # at which threshold, and where it fails
    threshold: float | None = None
    failed: tuple[FailedSlice, ...] | None = None  # None unless every slice had to pass

    @property
    def evidence(self) -> tuple[Words, ...]:
        if self.measured is None:
            return statement("requirements.undefined", reason=self.reason), *self.details
        return statement("requirements.measured", measured=self.measured), *self.details

    @property
    def words(self) -> tuple[Words, ...]:
        return (Meets if self.passed else Fails)(self.model, (self.demand,), 1), *self.evidence
