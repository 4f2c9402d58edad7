"""Which thresholds a model is measured at: the list, and the operating point."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from evalreport.errors import InputError
from evalreport.measures.binary.tally import JUST_OUTSIDE, Tally
from evalreport.measures.binary.thresholds.rules import cut_by_rule, share_flagged, top_cut
from evalreport.measures.task import DefaultThresholds
from evalreport.predictions import Model
from evalreport.settings import Rule, Settings

_TENTHS = tuple(tenth / 10 for tenth in range(1, 10))
_RARE = 0.05
_SMALL_STEPS = tuple(float(f"{digit}e-{power}") for power in range(4, 0, -1) for digit in (1, 2, 5))


@dataclass(frozen=True)
class Choice:
    """An operating threshold, and how it came about."""

    threshold: float
    rule: Rule
    is_default: bool
    tuned_on: str | None = None  # "validation", or "test" when the rule saw the truth of the reported rows

    @property
    def is_arbitrary(self) -> bool:
        """It is 0.5 only because nobody chose."""
        return self.is_default and self.rule.name == "number"

    @property
    def is_given(self) -> bool:
        return not self.is_default and self.rule.name == "number"


def listed_thresholds(
    tally: Tally, models: Sequence[Model], settings: Settings, defaults: DefaultThresholds | None
) -> tuple[float, ...]:
    """The user's list, else the defaults. Where scales are mixed, each model takes those on its own scale."""
    if tally.model.is_labels:
        return ()
    listed = settings.thresholds
    if len({model.is_probability for model in models if not model.is_labels}) > 1:
        ends = (0, 1) if tally.model.is_probability else sorted((tally.scores[0], tally.scores[-1]))
        listed = tuple(threshold for threshold in listed if ends[0] <= threshold <= ends[1])
    return listed or tuple((defaults or _where_the_decision_is)(tally, settings))


def tenths(tally: Tally, settings: Settings) -> tuple[float, ...]:
    """Of the probability; or, for another score, of the cases."""
    if tally.model.is_probability:
        return _TENTHS
    cuts = {top_cut(tally, share, replace(settings, prevalence=None)) for share in _TENTHS}
    return tuple(sorted(tally.threshold(cut, settings.inclusive) for cut in cuts))


def _where_the_decision_is(tally: Tally, settings: Settings) -> tuple[float, ...]:
    """Where positives are rare, sound probabilities are small, and most positives have one under a tenth or two."""
    rate, model = tally.positives / (tally.positives + tally.negatives), tally.model
    if not (model.is_probability and 0 < rate < _RARE) or model.lower_is_positive:
        return tenths(tally, settings)
    if tally.tp[tally.cut(0.3, settings.inclusive)] > tally.positives / 2:  # as after training with class weights
        return _TENTHS
    return tuple(step for step in _SMALL_STEPS if step >= rate / 2)[-len(_TENTHS) :]


def choose(tally: Tally, settings: Settings, rows: str = "test") -> Choice:
    """`rows` names the tally's. Under `expected`, its scores are the savings."""
    model, rule = tally.model, rule_for(tally, settings)
    if model.is_labels:
        return Choice(0.5, rule, True)
    given = rule if rule in settings.at else None
    has_both_classes = bool(tally.positives and tally.negatives)
    if rule.name == "expected":
        if tally.limit is None or tally.cut(0, settings.inclusive) <= tally.limit:
            return Choice(0.0, rule, False)
        return Choice(tally.threshold(tally.limit, settings.inclusive), rule, False)
    if rule.name == "capacity":
        return Choice(tally.threshold(cut_by_rule(rule, tally, settings), settings.inclusive), rule, False)
    if rule.name == "number" and rule.target is not None:
        if model.is_probability and not (0 <= rule.target <= 1 or rule.target in JUST_OUTSIDE):
            raise InputError("operating_point_not_a_probability", value=rule.target, name=model.name)
        return Choice(rule.target, rule, given is None)
    if not has_both_classes and (rule.name != "top" or settings.prevalence):
        raise InputError("rule_needs_both_classes" if rows == "test" else "validation_has_one_class", rule=str(rule))
    cut = cut_by_rule(rule, tally, settings)
    if given and rule.name == "top" and cut != tally.limit:
        _refuse_a_share_out_of_reach(rule, cut, tally, settings)
    threshold = tally.threshold(cut, settings.inclusive)
    return Choice(threshold, rule, given is None, None if (rule.name, rows) == ("top", "test") else rows)


def _refuse_a_share_out_of_reach(rule: Rule, cut: int, tally: Tally, settings: Settings) -> None:
    if share_flagged(tally, cut, settings) >= (rule.target or 0) / 2:
        return
    # Rounded up, so that each can be asked for.
    shares = [math.ceil(1000 * share_flagged(tally, near, settings) - 1e-9) / 10 for near in (cut, cut + 1) if near]
    raise InputError("top_out_of_reach", rule=str(rule), name=tally.model.name, rules=[f"top:{n:g}%" for n in shares])


def rule_for(tally: Tally, settings: Settings) -> Rule:
    """The model's own `--at` rule, else the one for all models, else the default."""
    model, has_both_classes = tally.model, bool(tally.positives and tally.negatives)
    if model.is_labels:
        return Rule("labels")
    rules = {rule.model: rule for rule in settings.at}
    if given := rules.get(model.name) or rules.get(None):
        return given
    if settings.has_costs and has_both_classes:
        return Rule("cost")
    if settings.most_flagged:
        return Rule("capacity")
    if model.is_probability:
        return Rule("number", 0.5)
    return Rule("youden") if has_both_classes else Rule("top", 0.5)
