"""The faults that have a meaning in one task only."""

from collections.abc import Iterator
from functools import singledispatch

from evalreport.findings.checks.grades import grade_checks
from evalreport.findings.checks.tags import tag_checks
from evalreport.findings.claims import model as claims
from evalreport.findings.claims.comparison import CurvesCross
from evalreport.findings.claims.data import NeverTrue
from evalreport.findings.faults import Check, found
from evalreport.measures.binary.risk import RiskMeasurements
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.measures.multiclass.task import MulticlassMeasurements
from evalreport.measures.multilabel.task import TagMeasurements
from evalreport.settings import Settings


@singledispatch
def task_checks(measured: object, settings: Settings) -> Iterator[Check]:
    raise TypeError(measured)


@task_checks.register
def _binary(measured: BinaryMeasurements, settings: Settings) -> Iterator[Check]:
    if cross := measured.crossing:
        yield found("curves_cross", None, CurvesCross(cross.early, cross.late, cross.early_fpr, cross.late_fpr))
    for model in measured.models:
        point = model.operating_point
        if not point.flagged:
            yield found("no_positive_predictions", model.name, claims.FlagsNothing(model.name))
        if model.choice.tuned_on == "test" and point.flagged and point.unflagged:
            yield found("threshold_tuned_on_test", model.name, claims.Tuned(model.name))
    yield from _scored(measured, settings)


@task_checks.register(RiskMeasurements)
def _scored(measured: RiskMeasurements | BinaryMeasurements, settings: Settings) -> Iterator[Check]:
    for model in measured.models:
        if not (model.is_probability or model.is_labels):
            yield found("not_probabilities", model.name, claims.NotProbabilities(model.name))
    yield from grade_checks(measured.models)


@task_checks.register
def _multilabel(measured: TagMeasurements, settings: Settings) -> Iterator[Check]:
    for model in measured.models:
        if labels := tuple(tag.label for tag in model.tags if tag.positives and not tag.operating_point.flagged):
            yield found("class_never_predicted", model.name, claims.NeverPredicts(model.name, labels))
        if model.is_tuned:
            yield found("threshold_tuned_on_test", model.name, claims.Tuned(model.name))
    yield from tag_checks(measured, settings)


@task_checks.register
def _multiclass(measured: MulticlassMeasurements, settings: Settings) -> Iterator[Check]:
    if labels := tuple(measured.data.never_true):
        yield found("class_never_true", None, NeverTrue(labels))
    for model in measured.models if measured.data.true_classes > 1 else ():
        if labels := tuple(entry.label for entry in model.classes if entry.n and entry.precision.value is None):
            yield found("class_never_predicted", model.name, claims.NeverPredicts(model.name, labels))
