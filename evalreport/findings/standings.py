"""How one model stands against another. The verdict, the decision and every heading read this, and no test."""

import math
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from evalreport.measures.comparison import NO_DIFFERENCE, PairedTest
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.estimate import Estimate, critical
from evalreport.measures.task import Measured
from evalreport.settings import Settings

FEWEST_TO_JUDGE = 5  # cases, in each of two classes
_CLASS_LOSS = 0.1  # in recall
_POWER = 0.8416  # the normal quantile of 80%


class Place(Enum):
    AHEAD = "ahead"
    BEHIND = "behind"
    LEVEL = "level"
    UNRESOLVED = "unresolved"


@dataclass(frozen=True)
class Standing:
    place: Place
    gain: Estimate  # in the criterion, turned so that more is better
    is_small: bool = False  # under the margin, though its interval reaches past it
    is_trade_off: bool = False
    is_set_aside: bool = False  # the one that is ahead is unfit
    cases_needed: int | None = None


def failure(model: ModelEvaluation, measured: Measured) -> str | None:
    """Why a model cannot be recommended, as the verdict's code."""
    skill = model.skill
    if measured.data.true_classes < 2:
        return "one_class"
    if sorted(measured.data.cases)[-2] < FEWEST_TO_JUDGE or skill.reason == "too_few_cases":
        return "too_few_cases"
    return against_chance(model)


def against_chance(model: ModelEvaluation) -> str | None:
    skill = model.skill
    if skill.value == -1 or (skill.high is not None and skill.high < 0):
        return "worse_than_chance"
    return "no_better_than_chance" if skill.value == 0 or (skill.low is not None and skill.low <= 0) else None


@dataclass(frozen=True)
class Standings:
    measured: Measured
    settings: Settings

    @cached_property
    def unfit(self) -> frozenset[str]:
        """The cheapest or most accurate course may be one answer for everybody, or chance. That takes no model."""
        measured = self.measured
        if measured.criterion not in ("cost", "accuracy", "micro_f1"):
            return frozenset()
        constant = 1 / max(2, measured.data.true_classes)
        balanced = {m.name: m.all_metrics.get("balanced_accuracy", Estimate(None)).value for m in measured.models}
        return frozenset(m.name for m in measured.models if failure(m, measured) or balanced[m.name] == constant)

    def gain(self, model: str, rival: str) -> Estimate:
        criterion = self.measured.criterion
        return self.measured.comparison(model, rival).lead(model, criterion).times(METRICS[criterion].direction)

    def of(self, model: str, rival: str) -> Standing:
        gain, pair = self.gain(model, rival), self.measured.comparison(model, rival)
        size, margin = abs(gain.value or 0), self._margin(model, rival)
        leader, other = (model, rival) if (gain.value or 0) > 0 else (rival, model)
        if gain == NO_DIFFERENCE.difference:
            return Standing(Place.LEVEL, gain)
        # Whatever is in use, a rival that costs more is no improvement.
        is_kept = self.settings.has_costs and leader == self.settings.baseline
        if leader in self.unfit and other not in self.unfit and not is_kept:
            return Standing(Place.UNRESOLVED, gain, is_set_aside=True)
        if self._trades(leader, other) or (not size and self._trades(other, leader)):
            return Standing(Place.UNRESOLVED, gain, is_trade_off=True)
        is_inside = gain.low is not None and gain.high is not None and -margin < gain.low <= gain.high < margin
        if is_inside and self.better_class(model, rival) is None and self.better_class(rival, model) is None:
            return Standing(Place.LEVEL, gain)
        if size and self._is_shown(pair.tests[self.measured.criterion]):
            return Standing(Place.AHEAD if leader == model else Place.BEHIND, gain, is_small=size < margin)
        return Standing(Place.UNRESOLVED, gain, cases_needed=self._cases_needed(gain, model, rival))

    def better_class(self, model: str, rival: str) -> str | None:
        """Where accuracy decides, a class in which one model is clearly and far better."""
        pair = self.measured.comparison(model, rival)
        best = "best_class" if pair.a == model else "worst_class"
        is_far = self.measured.criterion == "accuracy" and (pair.lead(model, best).low or 0) > _CLASS_LOSS
        return pair.tests[best].label if is_far else None

    def _is_shown(self, test: PairedTest) -> bool:
        return test.p_holm is not None and test.p_holm < 1 - self.settings.level

    def _trades(self, leader: str, other: str) -> bool:
        """Whether the more accurate loses more on one class than it gains on any other, or on their mean."""
        if other in self.unfit or self.better_class(other, leader) is None:
            return False
        pair = self.measured.comparison(leader, other)
        best, worst = ("best_class", "worst_class") if pair.a == leader else ("worst_class", "best_class")
        means = [model.balanced_accuracy.value or 0 for model in self.measured.in_order((leader, other))]
        return (pair.lead(other, worst).value or 0) > (pair.lead(leader, best).value or 0) or means[0] <= means[1]

    def _margin(self, *models: str) -> float:
        """Any saving counts. With a rare class, a point of accuracy can be all that there is to gain."""
        margin, criterion = self.settings.margin, self.measured.criterion
        if criterion == "accuracy":
            return min(margin, (1 - self.measured.data.commonest_share) / 10)
        return {"cost": 0, "brier": self._relative_margin(models)}.get(criterion, margin)

    def _relative_margin(self, models: tuple[str, ...]) -> float:
        figures = (model.all_metrics[self.measured.criterion] for model in self.measured.in_order(models))
        return self.settings.margin * max(figure.value or 0 for figure in figures)

    def _cases_needed(self, gain: Estimate, *models: str) -> int | None:
        """For 80% power at the larger of the gap and the margin. The error falls with the root of the cases."""
        gap = max(abs(gain.value or 0), self._margin(*models) or self._relative_margin(models))
        if gain.low is None or gain.high is None or not gap:
            return None
        data, level = self.measured.data, self.settings.level
        error = (gain.high - gain.low) / 2 / critical(level, 1, data.freedom)
        z = critical(level, len(self.measured.comparisons)) + _POWER
        return max(data.n + 1, math.ceil(data.n * (z * error / gap) ** 2))
