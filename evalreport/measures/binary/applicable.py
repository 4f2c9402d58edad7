"""Refuses settings that do not fit the predictions, before anything is measured."""

from evalreport.errors import InputError
from evalreport.predictions import Predictions
from evalreport.settings import Settings
from evalreport.settings.declaration import flag
from evalreport.settings.policies import COSTS

_NEED_THRESHOLD = ("beta", "cost_fp", "cost_fn", "cost_tp", "capacity")


def check_settings(predictions: Predictions, settings: Settings) -> None:
    ruled = [rule.model for rule in dict.fromkeys(settings.at)]
    if len(set(ruled)) < len(ruled):
        raise InputError("two_rules", rules=[str(rule) for rule in settings.at])
    if not settings.has_threshold:
        _check_risks(predictions, settings)
    _check_thresholds(predictions, settings)
    if predictions.grade and not any(model.is_probability for model in predictions.models):
        raise InputError("grades.need_probabilities")
    if predictions.grade and settings.prevalence:
        raise InputError("grades.beside_prevalence")
    some_cost = any(getattr(settings, name) is not None for name in COSTS)
    if (some_cost or any(rule.name == "cost" for rule in settings.at)) and not settings.has_costs:
        raise InputError("costs_missing")
    if settings.cost_fp == settings.cost_fn == 0:
        raise InputError("costs_are_zero")
    if (
        isinstance(settings.cost_tp, float)
        and isinstance(settings.cost_fn, float)
        and settings.cost_tp > settings.cost_fn
    ):
        raise InputError("policy.acting_costs_more")
    if settings.prevalence is not None and predictions.design.weights is not None:
        raise InputError("prevalence_beside_weights")
    if settings.prevalence is not None and (predictions.truth.all() or not predictions.truth.any()):
        raise InputError("prevalence_needs_both_classes")


def _check_risks(predictions: Predictions, settings: Settings) -> None:
    if len(set(settings.at)) > 1 or settings.at[0].model:
        raise InputError("risk.for_all_models")
    if settings.inclusive and not settings.thresholds:
        raise InputError("risk.needs_threshold", flag="--inclusive")
    for name in _NEED_THRESHOLD:
        if getattr(settings, name) != getattr(Settings(), name):
            raise InputError("risk.needs_threshold", flag=flag(name))
    for model in predictions.models:
        if model.is_labels:
            raise InputError("risk.labels", name=model.name)


def _check_thresholds(predictions: Predictions, settings: Settings) -> None:
    scored = [model for model in predictions.models if not model.is_labels]
    for model in predictions.models:
        has_own_rule = any(rule.model == model.name for rule in settings.at)
        if model.is_labels and (has_own_rule or (not scored and (settings.at or settings.thresholds))):
            raise InputError(
                "labels_have_no_threshold", flag="--at" if settings.at else "--thresholds", name=model.name
            )
    if all(model.is_probability for model in scored):
        for threshold in settings.thresholds:
            if not 0 <= threshold <= 1:
                raise InputError("threshold_not_a_probability", flag="--thresholds", value=threshold)
