"""Each tag as a task of two classes, and the threshold at which it is given."""

from dataclasses import replace

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.binary.tally import Tally, flagged, tally
from evalreport.measures.binary.thresholds.operating import Choice, choose
from evalreport.predictions import Flags, Model, Predictions
from evalreport.settings import Rule, Settings


def of_tag(model: Model, index: int, label: str) -> Model:
    one = Model(f"{model.name} ({label})", np.ascontiguousarray(model.scores[:, index]), is_labels=model.is_labels)
    vars(one)["is_probability"] = model.is_probability  # one tag's raw scores may all lie within [0, 1]
    return one


def tag_tally(rows: Predictions, model: Model, index: int) -> Tally:
    return tally(of_tag(model, index, rows.classes[index]), np.ascontiguousarray(rows.truth[:, index]), rows.design)


def rule_for(model: Model, settings: Settings) -> Rule | None:
    """Raw scores have no usual threshold, and one tuned unasked for each of many tags would flatter them."""
    rules = {rule.model: rule for rule in settings.at}
    rule = rules.get(model.name) or rules.get(None)
    if rule is None and not (model.is_probability or model.is_labels):
        raise InputError("tags.raw_scores", name=model.name)
    return rule and replace(rule, model=None)


def tag_choice(tallied: Tally, rule: Rule | None, settings: Settings, rows: str) -> Choice:
    """A tag that no case has, or that all have, gives a rule nothing to go by, and keeps the middle of the scale."""
    is_blind = not ((tallied.positives and tallied.negatives) or tallied.model.is_labels)
    if is_blind and rule and rule.name not in ("number", "top"):
        middle = 0.5 if tallied.model.is_probability else 0.0
        return Choice(middle, Rule("number", middle), True)
    return choose(tallied, replace(settings, at=(rule,) if rule else ()), rows)


def given_tags(model: Model, thresholds: list[float], settings: Settings) -> Flags:
    columns = (flagged(of_tag(model, at, ""), threshold, settings.inclusive) for at, threshold in enumerate(thresholds))
    return np.array([*columns]).T
