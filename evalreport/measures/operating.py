"""Which thresholds a model is measured at: the list, and the operating point."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.lesson import lesson_thresholds
from evalreport.measures.tally import JUST_OUTSIDE, Tally
from evalreport.predictions import Floats, Model
from evalreport.settings import Rule, Settings

_TENTHS = tuple(tenth / 10 for tenth in range(1, 10))


@dataclass(frozen=True)
class Choice:
    """An operating threshold, and how it came about."""

    threshold: float
    rule: Rule
    is_default: bool
    tuned_on: str | None = None  # "test" when the rule saw the truth of the rows that are reported


def check_thresholds(models: Sequence[Model], settings: Settings) -> None:
    """Refuse thresholds and rules that fit no model."""
    names = [model.name for model in models]
    for rule in settings.at:
        if rule.model is not None and rule.model not in names:
            raise InputError("unknown_model", flag="--at", name=rule.model, models=names)
    if all(model.is_probability for model in models):
        for threshold in settings.thresholds:
            if not 0 <= threshold <= 1:
                raise InputError("threshold_not_a_probability", flag="--thresholds", value=threshold)


def listed_thresholds(tally: Tally, models: Sequence[Model], settings: Settings) -> tuple[float, ...]:
    """The user's list, else nine defaults. Where scales are mixed, each model takes those on its own scale."""
    listed = settings.thresholds
    if len({model.is_probability for model in models}) > 1:
        ends = (0, 1) if tally.model.is_probability else sorted((tally.scores[0], tally.scores[-1]))
        listed = tuple(threshold for threshold in listed if ends[0] <= threshold <= ends[1])
    if not listed and settings.kind == "handout":
        return lesson_thresholds(tally, settings)
    if listed or tally.model.is_probability:
        return listed or _TENTHS
    cuts = {top_cut(tally, share) for share in _TENTHS}
    return tuple(sorted(tally.threshold(cut, settings.inclusive) for cut in cuts))


def choose(tally: Tally, settings: Settings) -> Choice:
    """The model's own `--at` rule, else the one for all models, else the default."""
    model = tally.model
    rules = {rule.model: rule for rule in settings.at}
    given = rules.get(model.name) or rules.get(None)
    rule = given or (Rule("number", 0.5) if model.is_probability else Rule("youden"))
    if rule.name == "number" and rule.target is not None:
        if model.is_probability and not (0 <= rule.target <= 1 or rule.target in JUST_OUTSIDE):
            raise InputError("operating_point_not_a_probability", value=rule.target, name=model.name)
        return Choice(rule.target, rule, given is None)
    if not (tally.positives and tally.negatives):
        if given:
            raise InputError("rule_needs_both_classes", rule=str(rule))
        return Choice(tally.threshold(top_cut(tally, 0.5), settings.inclusive), Rule("top", 0.5), True)
    cut = _first_best(tally.tp / tally.positives - tally.fp / tally.negatives)
    return Choice(tally.threshold(cut, settings.inclusive), rule, given is None, "test")


def top_cut(tally: Tally, share: float) -> int:
    """The cut that flags the most cases without exceeding a share of them, and so without splitting a tie."""
    limit = share * (tally.positives + tally.negatives) * (1 + 1e-14)
    low, high = 0, len(tally.scores)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if tally.tp[middle] + tally.fp[middle] <= limit else (low, middle - 1)
    return low


def _first_best(merit: Floats) -> int:
    """Among cuts that are equally good, but for rounding, the one that flags the fewest cases."""
    return int(np.argmax(merit >= merit.max() - 1e-14 * max(1, abs(merit.max()))))
