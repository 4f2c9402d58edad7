"""Claims about tags."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from evalreport.findings.claim import Claim, Figure
from evalreport.findings.claims.data import FewOfClass
from evalreport.measures.multilabel.model import TagModel

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


class FewOfTag(FewOfClass):
    key = "claim.tags.few"


class FindsTags(Claim):
    key = "claim.tags.finds"
    model: str
    figure: Figure

    def holds(self, results: Conclusions) -> bool:
        return results.figure(self.model, "micro_recall") == self.figure


class GivesRightTags(Claim):
    key = "claim.tags.gives"
    model: str
    figure: Figure

    def holds(self, results: Conclusions) -> bool:
        return results.figure(self.model, "micro_precision") == self.figure


class MeanAuc(Claim):
    key = "claim.tags.auc"
    model: str
    figure: Figure

    def holds(self, results: Conclusions) -> bool:
        return results.figure(self.model, "auc") == self.figure


class WeakestTag(Claim):
    key, brief_key = "claim.tags.weakest", "brief.tags.weakest"
    model: str
    label: str
    figure: Figure
    limit: int

    def holds(self, results: Conclusions) -> bool:
        tags = cast(TagModel, results.model(self.model)).tags
        judged = {tag.label: tag.f1.value or 0 for tag in tags if tag.positives >= self.limit}
        return judged.get(self.label) == self.figure.value == min(judged.values())


class SwapsTags(Claim):
    key = "claim.tags.swaps"
    model: str
    missed: str
    given: str
    share: float

    def holds(self, results: Conclusions) -> bool:
        swaps = cast(TagModel, results.model(self.model)).swaps
        return (self.missed, self.given, self.share) in ((one.missed, one.given, one.of_misses) for one in swaps)


class WorseOnTag(Claim):
    key, brief_key = "claim.tags.worse", "brief.tags.worse"
    model: str
    rival: str
    label: str
    own: Figure
    other: Figure

    def holds(self, results: Conclusions) -> bool:
        at = results.data.classes.index(self.label)
        own, other = (cast(TagModel, results.model(name)).tags[at].f1.value for name in (self.model, self.rival))
        return (own, other) == (self.own.value, self.other.value) and self.own.value < self.other.value
