"""What decisions cost, row by row."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from evalreport.measures.statistics.amounts import massed, mean_amount, share_of_amount, usual_size
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.statistics.variance import Sample
from evalreport.predictions import Design, Flags, Floats, Predictions, Prices
from evalreport.settings import Settings

HANDFUL = 5  # cases
COURSES = {"nobody": False, "everybody": True}  # that need no model, by whether they flag
_UNSEEN: WeakKeyDictionary[Sample, tuple[float, float]] = WeakKeyDictionary()


def prices_of(design: Design, settings: Settings) -> Prices:
    if design.prices:
        return design.prices
    return Prices(float(settings.cost_fp or 0), float(settings.cost_fn or 0), float(settings.cost_tp or 0))


def at_mean_prices(sample: Sample, settings: Settings) -> Settings:
    """With each cost as one number."""
    if (prices := sample.design.prices) is None:
        return settings
    fn, fp = sample.by_class(np.where(sample.truth, prices.fn, prices.fp))
    return replace(settings, cost_fp=fp, cost_fn=fn, cost_tp=sample.by_class(np.where(sample.truth, prices.tp, 0.0))[0])


def unseen_errors(sample: Sample, prices: Prices) -> tuple[float, float]:
    """The size of one more false alarm, and of one more miss."""
    if sample not in _UNSEEN:
        alarms, misses = np.where(sample.truth, 0.0, prices.fp), np.where(sample.truth, prices.fn, 0.0)
        _UNSEEN[sample] = usual_size(alarms, sample.design), usual_size(misses, sample.design)
    return _UNSEEN[sample]


def mean_cost(spent: Floats, sample: Sample, prices: Prices, level: float) -> Estimate:
    return mean_amount(spent, sample.design, level, (0, max(unseen_errors(sample, prices))))


def money_metrics(flagged: Flags, sample: Sample, prices: Prices, level: float) -> dict[str, Estimate]:
    at_stake = np.where(sample.truth, prices.fn, 0.0)
    caught = np.where(flagged, at_stake, 0.0)
    return {
        "cost": mean_cost(prices.spent(flagged, sample.truth), sample, prices, level),
        "loss_avoided": share_of_amount(caught, at_stake - caught, sample.design, level),
    }


def saving(spent: Floats, course: str, sample: Sample, prices: Prices, level: float) -> Estimate:
    """Per case, against one of `COURSES`."""
    alarm, miss = unseen_errors(sample, prices)
    unseen = (miss, alarm) if COURSES[course] else (alarm, miss)
    return mean_amount(prices.spent(COURSES[course], sample.truth) - spent, sample.design, level, unseen)


def share_from_a_handful(spent: Floats, course: str, sample: Sample, prices: Prices) -> float | None:
    """Of a net saving, the part that its largest cases make. None where nothing is saved."""
    saved = prices.spent(COURSES[course], sample.truth) - spent
    if (total := float(massed(saved, sample.design).sum())) <= 0 or len(saved) <= HANDFUL:
        return None
    each = saved if sample.design.weights is None else saved * sample.design.weights
    largest = np.argpartition(-each, HANDFUL)[:HANDFUL]
    counts = 1 if sample.design.counts is None else np.minimum(sample.design.counts[largest], HANDFUL).astype(int)
    return float(np.sort(np.repeat(each[largest], counts))[-HANDFUL:].clip(0).sum()) / total


def with_savings(predictions: Predictions, settings: Settings) -> Predictions:
    """Each model under `--at expected` gets what flagging each case is expected to save."""
    rules = {rule.model: rule.name for rule in settings.at}
    if "expected" not in rules.values() or predictions.is_multiclass or not settings.has_costs:
        return predictions
    prices, models = prices_of(predictions.design, settings), []
    for model in predictions.models:
        if model.is_probability and rules.get(model.name, rules.get(None)) == "expected":
            p = model.probabilities(model.scores)
            # Rounded, so that a case on which flagging only breaks even is at 0 exactly.
            model = replace(model, savings=np.round(p * (prices.fn - prices.tp) - (1 - p) * prices.fp, 12) + 0.0)
        models.append(model)
    return replace(predictions, models=tuple(models))
