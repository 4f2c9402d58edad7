"""Pass or fail, for each requirement and model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from evalreport.errors import InputError, nearest
from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.task import Measurements
from evalreport.settings import Settings
from evalreport.settings.requirements import Requirement

_SIDES = {"<": (-1,), "≤": (-1, 0), "≥": (0, 1), ">": (1,)}  # of the bound, on which each sign passes
_TUNED = {  # the figures that a rule of `--at` sets, where they are not named as it is
    "specificity": ("specificity", "fpr"),
    "youden": ("balanced_accuracy",),
    "top": ("share_flagged",),
}


@dataclass(frozen=True)
class Outcome:
    """One requirement, checked for one model."""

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


def check_requirements(measured: Measurements[ModelEvaluation], settings: Settings) -> tuple[Outcome, ...]:
    models = {model.name: model for model in measured.models}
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


def requirements_heading(outcomes: Sequence[Outcome]) -> Statement:
    failed = sum(not outcome.passed for outcome in outcomes)
    wording = "met" if not failed else "unmet" if len(outcomes) > 1 else "only_unmet"
    return statement(f"requirements.heading.{wording}", count=failed or len(outcomes), total=len(outcomes))


def _check(required: Requirement, model: ModelEvaluation) -> Outcome:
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


def _figure(required: Requirement, model: ModelEvaluation) -> Estimate:
    known = model.all_metrics
    if required.figure in known:
        return known[required.figure]
    if required.figure == "cost" and isinstance(model, BinaryModel):
        raise InputError("requirement.needs_costs", value=required.text)
    match = nearest(required.figure, known)
    key = "requirement.misspelt_figure" if match else "requirement.unknown_figure"
    raise InputError(key, value=required.text, figure=required.figure, nearest=match, choices=list(known))


def _refuse_a_foregone_result(required: Requirement, model: ModelEvaluation) -> None:
    if METRICS[required.figure].bounds[1] == 1 and abs(required.bound) > 1:
        raise InputError("requirement.out_of_range", value=required.text, figure=required.figure)
    if isinstance(model, BinaryModel):
        choice, rule = model.choice, model.choice.rule.name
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
