"""What the first page says, with more than two classes."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.findings.basis import Basis
from evalreport.findings.decision import Decision
from evalreport.findings.narrative.class_headings import short_label
from evalreport.findings.narrative.contrast import Contrast, cautions, contrast, standing
from evalreport.findings.narrative.summary import KeyFigure
from evalreport.findings.statement import Finding, Statement, condensed, statement
from evalreport.findings.verdict import Verdict
from evalreport.measures.data import DataSummary
from evalreport.measures.multiclass.classes import ClassEvaluation
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.multiclass.task import MulticlassMeasurements
from evalreport.settings import Settings

_CLASSES_SHOWN = 10


@dataclass(frozen=True)
class MulticlassSummary:
    """The first page, for more than two classes."""

    headline: Statement
    lead: tuple[Statement, ...]
    key_figures: tuple[KeyFigure, ...]
    classes: tuple[ClassEvaluation, ...]  # the least often recognised first
    contrast: Contrast | None
    cautions: tuple[Statement, ...]
    explains_auc: bool


def summarise(
    measured: MulticlassMeasurements,
    verdict: Verdict,
    decision: Decision | None,
    basis: Basis,
    findings: Sequence[Finding],
    settings: Settings,
) -> MulticlassSummary:
    data, model = measured.data, measured.model(basis.focus)
    classes = sorted((entry for entry in model.classes if entry.n), key=lambda c: (c.recall.value or 0, -c.n))
    figures_of = [statement("summary.lead.shown", model=model.name)] if len(measured.models) > 1 else []
    if decision:
        is_plain = decision.code == "replace" and decision.model == model.name
        headline, lead = decision.heading, (*decision.reasons, *([] if is_plain else figures_of))
    elif verdict.model is None:
        headline, lead = verdict.heading, (*verdict.statements, *figures_of)
    else:
        values = {"count": data.true_classes, "label": data.commonest, "share": data.commonest_share}
        headline, lead = (
            _headline(model, data),
            (Statement("multiclass.summary.lead", values), *standing(verdict, basis)),
        )
    found = cautions(findings, verdict, basis, settings)
    return MulticlassSummary(
        headline,
        lead,
        _key_figures(model, classes),
        tuple(classes[:_CLASSES_SHOWN]),
        contrast(measured, verdict, decision, basis, settings),
        (*condensed(found), *(() if decision else verdict.reservations)),
        any(caution.metric == "auc" for caution in found),
    )


def _headline(model: MulticlassModel, data: DataSummary) -> Statement:
    if not model.mistakes:
        return statement("multiclass.summary.headline.all", model=model.name, base=data.n)
    if data.n < 100 and data.effective_size is None:
        return statement("multiclass.summary.headline.few", model=model.name, hits=model.confusion.trace(), base=data.n)
    return statement("multiclass.summary.headline.percent", model=model.name, share=model.accuracy.value)


def _key_figures(model: MulticlassModel, classes: Sequence[ClassEvaluation]) -> tuple[KeyFigure, ...]:
    accuracy, recall = model.accuracy, classes[0].recall
    hardest = [entry for entry in classes if entry.recall.value == recall.value]
    wording = "every" if len(hardest) == len(classes) else "hardest"
    # Picked from close rivals for being low, a class has an interval that is too low as well.
    stands_apart = len(hardest) == 1 < len(classes) and (recall.high or 1) < (classes[1].recall.low or 0)
    note = "summary.note.range" if stands_apart else f"multiclass.summary.note.{wording}"
    return (
        KeyFigure(
            accuracy,
            statement("multiclass.summary.figure.accuracy"),
            statement("summary.note.range", low=accuracy.low, high=accuracy.high),
        ),
        KeyFigure(
            model.balanced_accuracy,
            statement("multiclass.summary.figure.balanced"),
            statement("multiclass.summary.note.balanced"),
        ),
        KeyFigure(
            recall,
            statement(
                f"multiclass.summary.figure.{wording}", count=len(hardest), label=short_label(model, hardest[0].label)
            ),
            statement(note, count=sum(entry.n for entry in hardest), low=recall.low, high=recall.high),
        ),
    )
