"""Claims about the cases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from evalreport.findings.claim import Claim

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


class OneClass(Claim):
    key = "claim.one_class"

    def holds(self, results: Conclusions) -> bool:
        return results.data.true_classes == 1


class TooFewToJudge(Claim):
    key, brief_key = "claim.too_few_to_judge", "brief.too_few_to_judge"

    def holds(self, results: Conclusions) -> bool:
        return results.verdict.code == "too_few_cases"


class FewOfClass(Claim):
    key = "claim.few_of_class"
    label: str
    count: int

    def holds(self, results: Conclusions) -> bool:
        return results.data.cases[results.data.classes.index(self.label)] == self.count


class FewPositives(FewOfClass):
    key = "claim.few_positives"


class FewClusters(Claim):
    key = "claim.few_clusters"
    count: int  # their effective number

    def holds(self, results: Conclusions) -> bool:
        return self.count <= (results.data.clusters or 0)


class Repeats(Claim):
    key = "claim.repeats"
    column: str
    count: int

    def holds(self, results: Conclusions) -> bool:
        return self.count == results.data.clusters


class InTwoSplits(Claim):
    key, brief_key = "claim.in_two_splits", "brief.in_two_splits"
    count: int

    def holds(self, results: Conclusions) -> bool:
        return self.count == results.data.shared_ids


class Dropped(Claim):
    key, brief_key = "claim.dropped", "brief.dropped"
    count: int
    total: int
    judged: float

    def holds(self, results: Conclusions) -> bool:
        return (self.count, self.total) == (results.data.dropped, results.data.dropped + results.data.n)


class DroppedUnlike(Claim):
    key = "claim.dropped_unlike"
    label: str
    among: float
    kept: float

    def holds(self, results: Conclusions) -> bool:
        return self.kept == results.data.cases[results.data.classes.index(self.label)] / results.data.n


class Unscored(Claim):
    key = "claim.unscored"
    model: str
    count: int

    def holds(self, results: Conclusions) -> bool:
        return any((gap.model, gap.cases) == (self.model, self.count) for gap in results.data.origin.gaps)


class Unmeasured(Claim):
    key = "claim.unmeasured"
    column: str
    labels: tuple[str, ...]

    def holds(self, results: Conclusions) -> bool:
        return set(self.labels) == {
            lost.label for lost in results.data.origin.lost_slices if lost.column == self.column
        }


class NeverTrue(Claim):
    key = "claim.never_true"
    labels: tuple[str, ...]

    def holds(self, results: Conclusions) -> bool:
        return not set(self.labels) & set(results.data.true_labels)
