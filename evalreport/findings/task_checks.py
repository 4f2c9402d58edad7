"""The warnings that have a meaning in one task only."""

from collections.abc import Iterator
from functools import singledispatch

from evalreport.findings.statement import Finding, finding
from evalreport.measures.binary.risk import RiskMeasurements
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.measures.multiclass.task import MulticlassMeasurements


@singledispatch
def task_findings(measured: object) -> Iterator[Finding]:
    raise TypeError(measured)


@task_findings.register
def _binary(measured: BinaryMeasurements) -> Iterator[Finding]:
    if measured.crossing:
        yield finding("curves_cross", **vars(measured.crossing))
    for model in measured.models:
        point = model.operating_point
        if not point.flagged:
            yield finding(
                "no_positive_predictions", model.name, wording="labels" * model.is_labels, threshold=point.threshold
            )
        if model.choice.tuned_on == "test" and point.flagged and point.unflagged:
            yield finding("threshold_tuned_on_test", model.name)
        if not (model.is_probability or model.is_labels):
            yield finding("not_probabilities", model.name)


@task_findings.register
def _risks(measured: RiskMeasurements) -> Iterator[Finding]:
    yield from (finding("not_probabilities", model.name) for model in measured.models if not model.is_probability)


@task_findings.register
def _multiclass(measured: MulticlassMeasurements) -> Iterator[Finding]:
    if labels := measured.data.never_true:
        yield finding("class_never_true", count=len(labels), labels=labels)
    for model in measured.models if measured.data.true_classes > 1 else ():
        if labels := [entry.label for entry in model.classes if entry.n and entry.precision.value is None]:
            yield finding("class_never_predicted", model.name, count=len(labels), labels=labels)
