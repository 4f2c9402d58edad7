"""Refuses a policy that does not fit the predictions or the other settings, before anything is measured."""

from evalreport.errors import InputError
from evalreport.measures.metrics import AT_THRESHOLD, OF_MATRIX
from evalreport.predictions import Predictions
from evalreport.settings import Settings
from evalreport.settings.declaration import flag

_OF_DECISIONS = (*AT_THRESHOLD, *OF_MATRIX, "cost", "loss_avoided", "net_benefit")


def check_policy(everything: Predictions, settings: Settings) -> None:
    if settings.cost_refer is not None and not settings.refer:
        raise InputError("policy.needs", flag="--cost-refer", other="--refer")
    if settings.cost_columns and everything.design.prices is None:
        raise InputError("policy.amounts_not_read")
    for name in settings.cost_columns:
        _refuse_beside(f"{flag(name)} {getattr(settings, name)}", settings, "prevalence")
    if settings.capacity:
        _refuse_beside("--capacity", settings, "prevalence", "weight", "sample")
        if everything.is_multiclass and not settings.refer:
            raise InputError("policy.needs", flag="--capacity", other="--refer")
        period = everything.test_rows().period
        if period and period.labels[-1] == "" and (period.codes == len(period.labels) - 1).any():
            raise InputError("policy.undated", column=period.column)
    if not everything.is_multiclass:
        _check_expected(everything, settings)
    if settings.refer:
        _check_referral(everything, settings)


def _refuse_beside(own: str, settings: Settings, *others: str) -> None:
    for name in others:
        if getattr(settings, name):
            raise InputError("policy.beside", flag=own, other=flag(name))


def _check_expected(everything: Predictions, settings: Settings) -> None:
    rules = {rule.model: rule.name for rule in settings.at}
    for model in everything.models:
        if rules.get(model.name, rules.get(None)) == "expected":
            _refuse_beside("--at expected", settings, "prevalence", "previous")
            if not settings.has_costs:
                raise InputError("costs_missing")
            if not model.is_probability:
                raise InputError("policy.needs_probabilities", flag="--at expected", name=model.name)


def _check_referral(everything: Predictions, settings: Settings) -> None:
    rule, own = settings.refer, f"--refer {settings.refer}"
    assert rule
    _refuse_beside("--refer", settings, "at", "inclusive", "prevalence", "baseline", "previous", "sample", "overhead")
    if gate := next((one for one in settings.require if one.figure in _OF_DECISIONS), None):
        raise InputError("policy.beside", flag="--refer", other=f'--require "{gate}"')
    if everything.is_multiclass and (rule.name == "cost" or rule.low or settings.cost_refer is not None):
        raise InputError("policy.referral_of_classes")
    if (rule.name == "cost" or settings.cost_refer is not None) and not settings.has_costs:
        raise InputError("costs_missing")
    if settings.has_costs and settings.cost_refer is None and not everything.is_multiclass:
        raise InputError("policy.needs", flag=own, other="--cost-refer")
    if settings.has_costs and len(everything.models) > 1 and not everything.is_multiclass:
        raise InputError("policy.referral_of_one")
    for model in everything.models:
        if everything.is_multiclass:
            is_probability = is_ranked = not model.is_labels or model.confidence is not None
        else:
            is_probability, is_ranked = model.is_probability, not model.is_labels
        if not is_ranked or (rule.name == "accuracy" and not is_probability):
            raise InputError("policy.needs_probabilities", flag=own, name=model.name)
        if is_probability and not -0.001 <= rule.low <= rule.high <= 1.001:
            raise InputError(
                "threshold_not_a_probability", flag="--refer", value=rule.low if rule.low < 0 else rule.high
            )
