"""What the first page says."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.findings.frequencies import Crowd, crowd, in_hundreds
from evalreport.findings.statement import Finding, Statement, statement
from evalreport.findings.verdict import Verdict
from evalreport.measures.estimate import Estimate
from evalreport.measures.figures import Figures
from evalreport.measures.metrics import Cells
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.point import Point
from evalreport.settings import Settings


@dataclass(frozen=True)
class KeyFigure:
    share: Estimate
    label: Statement
    note: Statement


@dataclass(frozen=True)
class Summary:
    headline: Statement
    lead: tuple[Statement, ...]
    key_figures: tuple[KeyFigure, ...]
    crowd: Crowd
    cautions: tuple[Statement, ...]


def summarise(figures: Figures, verdict: Verdict, findings: Sequence[Finding], settings: Settings) -> Summary:
    model = figures.model(verdict.ranking[0])
    point = model.operating_point
    if verdict.model is None:
        headline, lead = verdict.heading, verdict.statements
    else:
        headline = _headline(model, point)
        lead = (statement("summary.lead.flags", share=point.share_flagged.value),)
    cautions = [found.statement for found in findings if found.model in (None, model.name)]
    return Summary(
        headline,
        lead,
        _key_figures(model, point, figures, settings),
        crowd(Cells(point.tp, point.fp, point.fn, point.tn)),
        tuple(cautions),
    )


def _headline(model: ModelEvaluation, point: Point) -> Statement:
    if not point.tp:
        return statement("summary.headline.none", model=model.name)
    if not point.fn:
        return statement("summary.headline.all", model=model.name, count=point.positives)
    if point.positives < 100:
        return statement("summary.headline.few", model=model.name, hits=point.tp, base=point.positives)
    hits, base = in_hundreds(point.tp / point.positives)
    return statement("summary.headline.share", model=model.name, hits=hits, base=base)


def _key_figures(model: ModelEvaluation, point: Point, figures: Figures, settings: Settings) -> tuple[KeyFigure, ...]:
    side = ("below" if model.lower_is_positive else "above") + ("_or_at" if settings.inclusive else "")
    notes = {
        "recall": statement("summary.note.range", low=point.recall.low, high=point.recall.high),
        "precision": statement("summary.note.chance", share=figures.data.prevalence),
        "share_flagged": statement(f"summary.note.{side}", threshold=point.threshold),
    }
    return tuple(
        KeyFigure(
            share := point.metrics[name],
            statement(f"summary.figure.{name}"),
            note if share.value is not None else statement(f"reason.{share.reason}"),
        )
        for name, note in notes.items()
    )
