"""Predictions to every figure of an evaluation."""

from dataclasses import replace

from evalreport.errors import InputError
from evalreport.measures.answers.figures import with_answers
from evalreport.measures.binary.risk import RiskTask
from evalreport.measures.binary.task import BinaryTask
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multiclass.task import MulticlassTask
from evalreport.measures.multilabel.task import TagTask
from evalreport.measures.policy_rules import check_policy
from evalreport.measures.referral import referral
from evalreport.measures.slices.slicing import with_slices
from evalreport.measures.task import DefaultThresholds, Measurements, Task
from evalreport.predictions import Predictions
from evalreport.settings import Settings


def measure(
    everything: Predictions, settings: Settings, listed: DefaultThresholds | None = None
) -> Measurements[ModelEvaluation]:
    """`listed` chooses the thresholds to tabulate where the user gives none."""
    _check_names([model.name for model in everything.models], settings)
    check_policy(everything, settings)
    task = _task(everything, settings)
    test = everything.test_rows()
    whole = with_answers(task.measure(test, everything, settings, listed), test, settings)
    if settings.refer:
        validation = everything.validation_rows()
        models = (replace(m, referral=referral(at, test, validation, settings)) for at, m in enumerate(whole.models))
        whole = replace(whole, models=tuple(models))
    return with_slices(whole, test, everything, settings)


def _task(rows: Predictions, settings: Settings) -> Task:
    if rows.is_multilabel:
        return TagTask()
    return MulticlassTask() if rows.is_multiclass else BinaryTask() if settings.has_threshold else RiskTask()


def _check_names(names: list[str], settings: Settings) -> None:
    for flag, name in (
        ("--baseline", settings.baseline),
        ("--focus", settings.focus),
        *(("--at", rule.model) for rule in settings.at),
    ):
        if name is not None and name not in names:
            raise InputError("unknown_model", flag=flag, name=name, models=names)
    if settings.baseline and len(names) == 1:
        raise InputError("baseline_alone", name=settings.baseline)
