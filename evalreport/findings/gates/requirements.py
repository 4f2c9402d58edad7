"""Pass or fail, for each requirement and model."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from evalreport.errors import InputError, nearest
from evalreport.findings.checks.data import unmeasured
from evalreport.findings.claim import Words
from evalreport.findings.faults import Check
from evalreport.findings.gates.forbidden import AGAINST_BASELINE, check_prohibition
from evalreport.findings.gates.outcome import FailedSlice, Outcome
from evalreport.findings.previous import Previous
from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.model import NEED_THRESHOLD, BinaryModel, ScoredModel, ScoredSlice
from evalreport.measures.binary.ranking import gini
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.task import Measured
from evalreport.predictions import LostSlice
from evalreport.settings import Settings
from evalreport.settings.requirements import SLICES, Requirement

_SIDES = {"<": (-1,), "≤": (-1, 0), "≥": (0, 1), ">": (1,)}  # of the bound, on which each sign passes
_TUNED = {  # the figures that a rule of `--at` sets, where they are not named as it is
    "specificity": ("specificity", "fpr"),
    "youden": ("balanced_accuracy",),
    "top": ("share_flagged",),
}
_MULTIPLES = {"gini": ("auc", 2), "specificity": ("fpr", -1)}  # whose change is that of another figure, so many times
_DEMANDS = {"value": "requirements.demand.value", "low": "requirements.demand.low", "high": "requirements.demand.high"}
_IN_EVERY = {
    "groups": "requirements.every.groups",
    "periods": "requirements.every.periods",
    "folds": "requirements.every.folds",
}


def check_requirements(
    measured: Measured, checks: Sequence[Check], previous: Previous | None, settings: Settings
) -> tuple[Outcome, ...]:
    def models(name: str | None, flag: str) -> list[ModelEvaluation]:
        if name is not None and name not in (names := [model.name for model in measured.models]):
            raise InputError("unknown_model", flag=flag, name=name, models=names)
        return [model for model in measured.models if name in (None, model.name)]

    outcomes: list[Outcome] = []
    for required in dict.fromkeys(settings.require):
        _refuse_what_cannot_be_checked(required, previous, settings)
        gate, exempt = _Gate(required, measured, previous, settings), required.is_change and settings.baseline
        outcomes += [gate.outcome(model) for model in models(required.model, "--require") if model.name != exempt]
    for forbidden in dict.fromkeys(settings.forbid):
        lost = measured.data.origin.lost_slices
        exempt = forbidden.code in AGAINST_BASELINE and not forbidden.model and settings.baseline
        held = [model for model in models(forbidden.model, "--forbid") if model.name != exempt]
        outcomes += check_prohibition(forbidden, held, checks, lost, settings)
    return tuple(outcomes)


@dataclass(frozen=True)
class _Reading:
    """The figure that a requirement names, of a whole model or of one slice."""

    value: float | None
    reason: str | None
    part: Slice | LostSlice | None


@dataclass(frozen=True)
class _Gate:
    """One requirement, and all that it may be held against."""

    required: Requirement
    measured: Measured
    previous: Previous | None
    settings: Settings

    def outcome(self, model: ModelEvaluation) -> Outcome:
        required, readings = self.required, self._readings(model)
        self._refuse_a_foregone_result(model)
        failed = [reading.part for reading in readings if not self._passes(reading)]
        worst = min(readings, key=self._slack)
        threshold = model.threshold if required.figure in NEED_THRESHOLD else None
        details: list[Words] = self._thresholds(model.name, threshold) if required.figure in NEED_THRESHOLD else []
        if part := worst.part:
            values = {"column": part.column, "label": part.label, "count": len(failed), "total": len(readings)}
            details.append(Statement("requirements.slice.fails" if failed else "requirements.slice.nearest", values))
        lost = [part for part in failed if isinstance(part, LostSlice)]
        return Outcome(
            required.text,
            model.name,
            not failed,
            self._demand(),
            None if worst.value is None else _rounded(worst.value, required.bound),
            worst.reason,
            (*details, *(unmeasured(lost) if len(failed) > 1 else ())),
            threshold,
            tuple(FailedSlice(part.column, part.label) for part in failed if part) if worst.part else None,
        )

    def _readings(self, model: ModelEvaluation) -> list[_Reading]:
        kind = self.required.slices
        parts: Sequence[Slice] = getattr(model, kind) if kind else ()
        # Rows without a group are a group; rows without a date are no period.
        parts = [part for part in parts if part.label or kind == "groups"] or parts
        readings = [self._read(model, part) for part in parts] or [self._read(model, None)]
        if self.required.figure == "psi" and not any(part.role == "train" for part in model.splits):
            # The first period is what the others are held against.
            readings = readings[1:] or [_Reading(None, "one_period", readings[0].part)]
        lost = self.measured.data.origin.lost_slices
        return readings + [_Reading(None, "all_dropped", part) for part in lost if part.kind == kind]

    def _thresholds(self, name: str, now: float | None) -> list[Words]:
        """A change is between two thresholds, and both are said where they differ."""
        said: list[Words] = [] if now is None else [statement("requirements.at", threshold=now)]
        baseline, match = self.settings.baseline, self.previous.matches.get(name) if self.previous else None
        then = self.measured.model(baseline).threshold if baseline else match.threshold if match else None
        if self.required.is_change and then not in (None, now):
            key = "requirements.other_threshold.baseline" if baseline else "requirements.other_threshold.previous"
            said.append(statement(key, threshold=then, baseline=baseline))
        return said

    def _passes(self, reading: _Reading) -> bool:
        return reading.value is not None and _side(reading.value, self.required.bound) in _SIDES[self.required.sign]

    def _slack(self, reading: _Reading) -> tuple[bool, float]:
        """A figure that fails says more than one that is missing, so it comes first."""
        if reading.value is None:
            return False, math.inf
        return self._passes(reading), reading.value * sum(_SIDES[self.required.sign])

    def _demand(self) -> Statement:
        required, baseline = self.required, self.settings.baseline
        figure = statement("requirements.figure", name=required.figure)
        if required.is_change:
            key = "requirements.change.baseline" if baseline else "requirements.change.previous"
            figure = statement(key, figure=figure, baseline=baseline)
        demand = statement(_DEMANDS[required.end], figure=figure, sign=required.sign, bound=required.bound)
        return statement(_IN_EVERY[required.slices], demand=demand) if required.slices else demand

    def _read(self, model: ModelEvaluation, part: Slice | None) -> _Reading:
        required, estimate = self.required, self._figure(model, part)
        if required.is_change and self.settings.baseline:
            estimate = self._over_baseline(model, part, estimate)
        elif required.is_change and self.previous:
            place = (required.slices or "", part.column, part.label) if part else None
            if part and required.figure == "gini":
                estimate = self.previous.change(model.name, "auc", part.auc, place).change.times(2)
            else:
                estimate = self.previous.change(model.name, required.figure, estimate, place).change
        value = getattr(estimate, required.end)
        if value is None and not estimate.reason:
            raise InputError("requirement.no_interval", value=required.text, figure=required.figure)
        return _Reading(value, estimate.reason if value is None else None, part)

    def _figure(self, model: ModelEvaluation, part: Slice | None) -> Estimate:
        required, known = self.required, _of_slice(part) if part else model.all_metrics
        if required.figure in known:
            return known[required.figure]
        if required.figure == "cost" and isinstance(model, ScoredModel):
            raise InputError("requirement.needs_costs", value=required.text)
        choices = [name for name in known if self.settings.has_threshold or name not in NEED_THRESHOLD]
        match = nearest(required.figure, choices)
        key = "requirement.misspelt_figure" if match else "requirement.unknown_figure"
        raise InputError(key, value=required.text, figure=required.figure, nearest=match, choices=choices)

    def _over_baseline(self, model: ModelEvaluation, part: Slice | None, own: Estimate) -> Estimate:
        """Paired. Where no paired test measures it, there is the plain difference, and no interval."""
        required, baseline = self.required, self.measured.model(self.settings.baseline or "")
        pair = self.measured.comparison(model.name, baseline.name)
        tested, times = _MULTIPLES.get(required.figure, (required.figure, 1))
        if part is None and tested in pair.tests:
            return pair.lead(model.name, tested).times(times)
        if required.end != "value":
            paired = [name for name in model.all_metrics if _MULTIPLES.get(name, [name])[0] in pair.tests]
            key = "requirement.no_paired_slices" if part else "requirement.no_paired_test"
            raise InputError(key, value=required.text, choices=paired)
        twins = getattr(baseline, required.slices) if part and required.slices else ()
        twin = next((one for one in twins if part and (one.column, one.label) == (part.column, part.label)), None)
        other = self._figure(baseline, twin)
        if own.value is None or other.value is None:
            return own if own.value is None else other
        return Estimate(own.value - other.value)

    def _refuse_a_foregone_result(self, model: ModelEvaluation) -> None:
        required = self.required
        if required.figure in METRICS and METRICS[required.figure].bounds[1] == 1 and abs(required.bound) > 1:
            raise InputError("requirement.out_of_range", value=required.text, figure=required.figure)
        allows_for_tuning = required.is_change and self.settings.baseline and required.figure == "cost"
        if isinstance(model, BinaryModel) and not (required.slices or allows_for_tuning):
            choice, rule = model.choice, model.choice.rule.name
            on_these_rows = choice.tuned_on == "test" or (rule == "top" and choice.tuned_on is None)
            if on_these_rows and required.figure in _TUNED.get(rule, (rule,)):
                raise InputError("requirement.tuned", value=required.text, figure=required.figure, rule=rule)


def _of_slice(part: Slice) -> Mapping[str, Estimate]:
    extras = {"gini": gini(part.auc)} if isinstance(part, ScoredSlice) else {}
    return {**part.in_use.all_metrics, **extras, **({} if part.psi is None else {"psi": Estimate(part.psi)})}


def _refuse_what_cannot_be_checked(required: Requirement, previous: Previous | None, settings: Settings) -> None:
    if required.is_change and not (settings.baseline or previous):
        raise InputError("requirement.needs_reference", value=required.text)
    if required.is_change and required.model and required.model == settings.baseline:
        raise InputError("requirement.of_baseline", value=required.text)
    if required.is_change and required.figure == "psi":
        raise InputError("requirement.psi_change", value=required.text)
    if required.slices and not getattr(settings, required.slices.removesuffix("s")):
        raise InputError("requirement.needs_slices", value=required.text, option=SLICES[required.slices])
    if required.figure in NEED_THRESHOLD and not settings.has_threshold:
        raise InputError("risk.needs_threshold", flag=f'--require "{required.text}"')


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
