"""Claims about one model, on all the cases."""

from __future__ import annotations

from typing import TYPE_CHECKING

from evalreport.findings.claim import Claim, Figure
from evalreport.findings.statement import Statement
from evalreport.measures.statistics.estimate import Estimate

if TYPE_CHECKING:
    from evalreport.findings.conclusions import Conclusions


class _OfModel(Claim):
    model: str
    figure: Figure


class Has(_OfModel):
    key = "claim.has"

    def holds(self, results: Conclusions) -> bool:
        return results.figure(self.model, self.figure.metric) == self.figure


class HasBeside(Has):
    key = "claim.has_beside"
    rival: str
    other: Figure

    def holds(self, results: Conclusions) -> bool:
        return super().holds(results) and results.figure(self.rival, self.other.metric) == self.other


class BeatsChance(_OfModel):
    key, brief_key = "claim.beats_chance", "brief.beats_chance"

    def holds(self, results: Conclusions) -> bool:
        skill = results.model(self.model).skill
        return (skill.low or skill.value or 0) > 0


class MayBeChance(_OfModel):
    key, brief_key = "claim.may_be_chance", "brief.may_be_chance"

    def holds(self, results: Conclusions) -> bool:
        skill = results.model(self.model).skill
        return (skill.low or skill.value or 0) <= 0


class WorseThanChance(_OfModel):
    key, brief_key = "claim.worse_than_chance", "brief.worse_than_chance"

    def holds(self, results: Conclusions) -> bool:
        skill = results.model(self.model).skill
        return (skill.high or skill.value or 0) < 0


class ProbabilitiesInform(_OfModel):
    key = "claim.probabilities_inform"

    def holds(self, results: Conclusions) -> bool:
        return (results.model(self.model).auc.low or 0) > 0.5


class NearPerfect(_OfModel):
    key, brief_key = "claim.near_perfect", "brief.near_perfect"

    def holds(self, results: Conclusions) -> bool:
        return results.figure(self.model, self.figure.metric).value > 0.99


class NearPerfectIn(Claim):
    key, brief_key = "claim.near_perfect_in", "brief.near_perfect_in"
    model: str
    column: str
    label: str
    figure: Figure

    def holds(self, results: Conclusions) -> bool:
        return results.in_slices(self.model, self.column, (self.label,), self.figure.metric) > 0.99


class AccuracyMisleads(_OfModel):
    key = "claim.accuracy_misleads"
    majority: float

    def holds(self, results: Conclusions) -> bool:
        return results.figure(self.model, "accuracy").value < (1 + results.data.commonest_share) / 2 + 1e-9


class Catches(_OfModel):
    key = "claim.catches"
    flagged: Figure

    def holds(self, results: Conclusions) -> bool:
        return results.points[self.model].recall == self.figure.estimate


class Errs(Claim):
    key = "claim.errs"
    model: str
    caught: float
    positives: Statement
    alarms: Statement

    def holds(self, results: Conclusions) -> bool:
        return (self.caught == self.positives.values["count"]) == (not results.points[self.model].fn)


class Trades(Claim):
    key = "claim.trades"
    model: str
    start: float
    end: float
    found: Statement
    alarms: Statement

    def holds(self, results: Conclusions) -> bool:
        return results.shown[self.model].threshold in (self.start, self.end)


class Weakest(Claim):
    key = "claim.weakest"
    model: str
    label: str
    figure: Figure

    def holds(self, results: Conclusions) -> bool:
        return self.figure.value == min(
            one.f1.value or 0 for one in getattr(results.model(self.model), "classes", ()) if one.n
        )


class Confuses(Claim):
    key = "claim.confuses"
    model: str
    actual: str
    predicted: str
    of_class: float
    of_errors: float

    def holds(self, results: Conclusions) -> bool:
        return (
            results.model(self.model).recalls[results.data.classes.index(self.actual)] or 0
        ) <= 1 - self.of_class + 1e-9


class PicksRight(Has):
    key = "claim.picks_right"


class FlagsNothing(Claim):
    key = "claim.flags_nothing"
    model: str

    def holds(self, results: Conclusions) -> bool:
        return results.figure(self.model, "share_flagged").value == 0


class NeverPredicts(Claim):
    key = "claim.never_predicts"
    model: str
    labels: tuple[str, ...]

    def holds(self, results: Conclusions) -> bool:
        recalls = dict(zip(results.data.classes, results.model(self.model).recalls, strict=True))
        return all(recalls[label] == 0 for label in self.labels)


class Renumbered(Claim):
    key, brief_key = "claim.renumbered", "brief.renumbered"
    model: str
    accuracy: float

    def holds(self, results: Conclusions) -> bool:
        return self.accuracy > results.figure(self.model, "accuracy").value


class InvalidAnswers(Claim):
    key = "claim.invalid_answers"
    model: str
    count: int

    def holds(self, results: Conclusions) -> bool:
        return any((one.model, one.cases) == (self.model, self.count) for one in results.data.origin.unknown_answers)


class OnlyLabels(Claim):
    key = "claim.only_labels"
    model: str

    def holds(self, results: Conclusions) -> bool:
        return results.model(self.model).is_labels


class NotProbabilities(Claim):
    key = "claim.not_probabilities"
    model: str

    def holds(self, results: Conclusions) -> bool:
        return results.figure(self.model, "brier").estimate.reason == "not_probabilities"


class Tuned(Claim):
    key = "claim.tuned"
    model: str

    def holds(self, results: Conclusions) -> bool:
        return results.has("threshold_tuned_on_test", self.model)


class _Worth(Claim):
    """Against the cheaper of flagging nobody and flagging everybody."""

    model: str
    course: Statement
    amount: float
    per: int

    def saving(self, results: Conclusions) -> Estimate:
        costs = results.model(self.model).costs
        assert costs
        return costs.savings[costs.best_without_model]


class Saves(_Worth):
    key = "claim.saves"

    def holds(self, results: Conclusions) -> bool:
        return (self.saving(results).low or 0) > 0


class Loses(_Worth):
    key = "claim.loses"

    def holds(self, results: Conclusions) -> bool:
        return (self.saving(results).high or 0) < 0


class MayNotPay(_Worth):
    key = "claim.may_not_pay"

    def holds(self, results: Conclusions) -> bool:
        return (self.saving(results).low or 0) <= 0 <= (self.saving(results).high or 0)
