"""Pass or fail, for each requirement and model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

from evalreport.errors import InputError, nearest
from evalreport.findings.statement import Statement, statement
from evalreport.measures.estimate import Estimate, undefined
from evalreport.measures.metrics import METRICS
from evalreport.settings import Settings
from evalreport.settings.requirements import Requirement

_CALIBRATION = ("brier", "log_loss", "observed_expected", "intercept", "slope")
_UNBOUNDED = ("cost", *_CALIBRATION[1:], *(name for name, metric in METRICS.items() if metric.bounds[1] > 1))
_SIDES = {"<": (-1,), "≤": (-1, 0), "≥": (0, 1), ">": (1,)}  # of the bound, on which each sign passes
_TUNED = {  # the figures that a rule of `--at` sets, where they are not named as it is
    "specificity": ("specificity", "fpr"),
    "youden": ("balanced_accuracy",),
    "top": ("share_flagged",),
}


@dataclass(frozen=True)
class Outcome:
    text: str
    model: str
    passed: bool
    demand: Statement  # the requirement in words
    measured: float | None  # rounded, but never onto the bound or across it
    reason: str | None  # why there is no figure

    @property
    def statement(self) -> Statement:
        wording = "undefined" if self.measured is None else "met" if self.passed else "unmet"
        reason = statement(f"reason.{self.reason}")
        return statement(
            f"requirements.{wording}", model=self.model, demand=self.demand, measured=self.measured, reason=reason
        )


def check_requirements(figures: Any, settings: Settings) -> tuple[Outcome, ...]:
    """`figures` are those of two classes or of more."""
    models = {model.name: model for model in figures.models}
    outcomes: list[Outcome] = []
    for required in dict.fromkeys(settings.require):
        if required.model is not None and required.model not in models:
            raise InputError("unknown_model", flag="--require", name=required.model, models=list(models))
        outcomes += [_check(required, model) for name, model in models.items() if required.model in (None, name)]
    return tuple(outcomes)


def shortfall(outcomes: Sequence[Outcome]) -> Statement | None:
    """What the first page says when a requirement fails."""
    failed = [outcome for outcome in outcomes if not outcome.passed]
    if len(failed) < 2:
        return failed[0].statement if failed else None
    models = list(dict.fromkeys(outcome.model for outcome in failed))
    if len(models) == 1:
        return statement("requirements.shortfall_of_one", model=models[0], count=len(failed))
    return statement("requirements.shortfall", models=models)


def _check(required: Requirement, model: Any) -> Outcome:
    estimate = _figure(required, model)
    _refuse_a_foregone_result(required, model)
    value = getattr(estimate, required.end)
    label = statement(f"column.{required.figure}")
    demand = statement(f"requirements.demand.{required.end}", figure=label, sign=required.sign, bound=required.bound)
    if value is None:
        if not estimate.reason:
            raise InputError("requirement.no_interval", value=required.text, figure=required.figure)
        return Outcome(required.text, model.name, False, demand, None, estimate.reason)
    passed = _side(value, required.bound) in _SIDES[required.sign]
    return Outcome(required.text, model.name, passed, demand, _rounded(value, required.bound), None)


def _figure(required: Requirement, model: Any) -> Estimate:
    known = {name: value for name, value in vars(model).items() if isinstance(value, Estimate)}
    if point := getattr(model, "operating_point", None):
        known["ks"] = undefined(model.auc.reason) if model.ks is None else Estimate(model.ks)
        known |= point.in_use
        uncalibrated = undefined("one_class" if model.is_probability else "not_probabilities")
        known |= {name: getattr(model.calibration, name, uncalibrated) for name in _CALIBRATION}
    if required.figure in known:
        return known[required.figure]
    if point and required.figure == "cost":
        raise InputError("requirement.needs_costs", value=required.text)
    match = nearest(required.figure, known)
    key = "requirement.misspelt_figure" if match else "requirement.unknown_figure"
    raise InputError(key, value=required.text, figure=required.figure, nearest=match, choices=list(known))


def _refuse_a_foregone_result(required: Requirement, model: Any) -> None:
    if required.figure not in _UNBOUNDED and abs(required.bound) > 1:
        raise InputError("requirement.out_of_range", value=required.text, figure=required.figure)
    if choice := getattr(model, "choice", None):
        rule = choice.rule.name
        on_these_rows = choice.tuned_on == "test" or (rule == "top" and choice.tuned_on is None)
        if on_these_rows and required.figure in _TUNED.get(rule, (rule,)):
            raise InputError("requirement.tuned", value=required.text, figure=required.figure, rule=rule)


def _side(value: float, bound: float) -> int:
    """An F1 of exactly 4/5 may be computed as 0.7999999999999999, and still meets 0.8."""
    return 0 if math.isclose(value, bound, rel_tol=1e-13, abs_tol=1e-15) else 1 if value > bound else -1


def _rounded(value: float, bound: float) -> float:
    """To three decimals, or to as many as keep it on its side of the bound, of 0 and of 1."""
    for digits in range(3, 16):
        step = Decimal(1).scaleb(-digits)
        short = float(Decimal(repr(float(value))).quantize(step, context=Context(400, ROUND_HALF_UP)))
        if all(_side(short, mark) == _side(value, mark) for mark in (bound, 0, 1)):
            return short
    return value
