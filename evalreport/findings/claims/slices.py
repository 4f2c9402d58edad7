"""Claims about groups, periods, splits, folds and segments."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from evalreport.findings.claim import Claim, Figure
from evalreport.findings.statement import Statement
from evalreport.measures.metrics import METRICS

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


Span = tuple[str, ...]  # one slice's label, or those of a stretch of periods


class Between(Claim):
    model: str
    column: str
    better_in: Span
    worse_in: Span
    better: Figure
    worse: Figure

    def holds(self, results: Conclusions) -> bool:
        metric, label = self.better.metric, self.better.label
        a, b = (results.in_slices(self.model, self.column, at, metric, label) for at in (self.better_in, self.worse_in))
        return (a - b) * (METRICS[metric].direction or 1) > 0


class GroupGap(Between):
    key, brief_key = "claim.group_gap", "brief.group_gap"


class FoldGap(Between):
    key, brief_key = "claim.fold_gap", "brief.fold_gap"


class Declined(Between):
    key, brief_key = "claim.declined", "brief.declined"


class Overfits(Between):
    key, brief_key = "claim.overfits", "brief.overfits"


class OutcomesFell(Between):
    """Of the intercept, which is no better for being higher."""

    key, brief_key = "claim.outcomes_fell", "brief.outcomes_moved"


class OutcomesRose(Between):
    key, brief_key = "claim.outcomes_rose", "brief.outcomes_moved"


class RatesDiffer(Claim):
    key = "claim.rates_differ"
    column: str
    high_in: str
    low_in: str
    high: float
    low: float

    def holds(self, results: Conclusions) -> bool:
        return self.high > self.low


class FromMix(Claim):
    key = "claim.from_mix"

    def holds(self, results: Conclusions) -> bool:
        return results.measurements.criterion != "auc"


class Shifted(Claim):
    key, brief_key = "claim.shifted", "brief.shifted"
    model: str
    column: str
    label: str
    psi: float

    def holds(self, results: Conclusions) -> bool:
        return (results.parts(self.model, self.column)[self.label].psi or 0) > 0.25


class _Pooling(Claim):
    model: str
    column: str
    pooled: Figure
    within: Figure


class OnlyBetween(_Pooling):
    key, brief_key = "claim.only_between", "brief.only_between"

    def holds(self, results: Conclusions) -> bool:
        return (self.within.estimate.low or 0) < 0.52 < results.figure(self.model, "auc").value


class BetterWithin(_Pooling):
    key, brief_key = "claim.better_within", "brief.better_within"

    def holds(self, results: Conclusions) -> bool:
        return self.within.value > results.figure(self.model, "auc").value


class _InSegment(Claim):
    model: str
    segment: Statement
    expected: float
    observed: float

    def holds(self, results: Conclusions) -> bool:
        return bool(results.model(self.model).segments) and self.observed > self.expected


class Underestimates(_InSegment):
    key, brief_key = "claim.underestimates", "brief.underestimates"


class RanksTooLow(_InSegment):
    key, brief_key = "claim.ranks_too_low", "brief.ranks_too_low"


class MoreErrors(_InSegment):
    key, brief_key = "claim.more_errors", "brief.more_errors"


class Overestimates(_InSegment):
    key, brief_key = "claim.overestimates", "brief.overestimates"

    def holds(self, results: Conclusions) -> bool:
        return bool(results.model(self.model).segments) and self.observed < self.expected


class RanksTooHigh(Overestimates):
    key, brief_key = "claim.ranks_too_high", "brief.ranks_too_high"


class FewerErrors(Overestimates):
    key, brief_key = "claim.fewer_errors", "brief.fewer_errors"


class CannotRank(Overestimates):
    key, brief_key = "claim.cannot_rank", "brief.cannot_rank"


class AllClear(Claim):
    """The reassurance of a heading or a row."""

    section: ClassVar[str]
    models: tuple[str, ...]
    column: str | None

    def holds(self, results: Conclusions) -> bool:
        return results.status(self.section, self.models, self.column) == "clear"


class GroupsAlike(AllClear):
    key, section = "claim.groups_alike", "subgroups"


class Steady(AllClear):
    key, section = "claim.steady", "stability"


class FoldsAlike(AllClear):
    key, section = "claim.folds_alike", "folds"


class NoOverfit(AllClear):
    key, section = "claim.no_overfit", "splits"

    def holds(self, results: Conclusions) -> bool:
        return super().holds(results) and any(part.role == "train" for part in results.model(self.models[0]).splits)


class NoWeakSegment(AllClear):
    key, section = "claim.no_weak_segment", "segments"


class GradesHold(AllClear):
    key, section = "claim.grades_hold", "grades"


class CannotRuleOut(Claim):
    key = "claim.cannot_rule_out"
    codes: tuple[str, ...]

    def holds(self, results: Conclusions) -> bool:
        return set(self.codes) <= {check.code for check in results.checks if check.status == "untested"}


class AlsoFound(Claim):
    key = "claim.also_found"
    code: str
    models: tuple[str, ...]
    count: int

    def holds(self, results: Conclusions) -> bool:
        return all(results.has(self.code, model) for model in self.models)


class SameFor(AlsoFound):
    key = "claim.same_for"
