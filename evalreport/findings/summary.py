"""What the first page says."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.findings.changes import Block, against_baseline, worth
from evalreport.findings.frequencies import Crowd, crowd, in_hundreds
from evalreport.findings.headings import trade_off
from evalreport.findings.statement import Finding, Statement, statement
from evalreport.findings.verdict import Verdict, better_at_operating_point
from evalreport.measures.estimate import Estimate
from evalreport.measures.figures import Figures
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.point import Point
from evalreport.measures.prevalence import in_use
from evalreport.settings import Settings

_TOO_LITTLE = 0.2  # recall at which a default threshold says more about the threshold than about the model
_FOR_REVIEWERS = {"not_probabilities", "hard_labels"}  # findings that would not change a decision


@dataclass(frozen=True)
class KeyFigure:
    share: Estimate
    label: Statement
    note: Statement


@dataclass(frozen=True)
class Summary:
    model: ModelEvaluation  # the one that the page is about
    headline: Statement
    lead: tuple[Statement, ...]
    key_figures: tuple[KeyFigure, ...]
    crowd: Crowd
    blocks: tuple[Block, ...]
    cautions: tuple[Statement, ...]


def summarise(figures: Figures, verdict: Verdict, findings: Sequence[Finding], settings: Settings) -> Summary:
    leader = figures.model(verdict.ranking[0])
    upset = better_at_operating_point(figures, verdict, settings)
    model = upset or leader
    point = model.sketch.top_tenth if verdict.model and _default_finds_too_little(model) else model.operating_point
    if verdict.model is None:
        headline, lead = verdict.heading, verdict.statements
    elif upset:
        headline = statement("summary.headline.upset", model=leader.name, rival=upset.name)
        lead = (_in_brief(upset), _in_brief(leader), statement("summary.lead.shown", model=upset.name))
    else:
        headline, lead = _headline(model, point), _lead(model, point, verdict, settings)
    blocks = (worth(model, settings), against_baseline(model, figures, verdict, settings)) if verdict.model else ()
    return Summary(
        model,
        headline,
        lead,
        _key_figures(model, point, figures, settings),
        crowd(in_use(point.cells, settings)),
        tuple(filter(None, blocks)),
        _cautions(model, point, verdict, findings, settings),
    )


def _default_finds_too_little(model: ModelEvaluation) -> bool:
    recall = model.operating_point.recall.value or 0
    return model.choice.is_arbitrary and recall < min(_TOO_LITTLE, model.sketch.top_tenth.recall.value or 0)


def _headline(model: ModelEvaluation, point: Point) -> Statement:
    hits, base = in_hundreds(point.tp / point.positives)
    is_counted = isinstance(point.tp, int)
    if point is not model.operating_point:
        share = point.in_use["share_flagged"].value
        return statement("summary.headline.top", model=model.name, share=share, recall=point.recall.value)
    if not point.tp:
        return statement("summary.headline.none", model=model.name)
    if is_counted and not point.fn:
        return statement("summary.headline.all", model=model.name, count=point.positives)
    if is_counted and point.positives < 100:
        return statement("summary.headline.few", model=model.name, hits=point.tp, base=point.positives)
    return statement("summary.headline.share", model=model.name, hits=hits, base=base)


def _lead(model: ModelEvaluation, point: Point, verdict: Verdict, settings: Settings) -> tuple[Statement, ...]:
    wording = "top" if point is not model.operating_point else "flags" if point.tp else "flags_in_vain"
    return (
        statement(f"summary.lead.{wording}", share=point.in_use["share_flagged"].value),
        *([statement("summary.lead.is_baseline")] if model.name == settings.baseline else []),
        *(
            statement(f"summary.lead.{place}", rivals=names, count=len(names))
            for place, names in verdict.places.items()
            if names
        ),
    )


def _in_brief(model: ModelEvaluation) -> Statement:
    figures = model.operating_point.in_use
    return statement(
        "summary.lead.brief", model=model.name, recall=figures["recall"].value, share=figures["share_flagged"].value
    )


def _key_figures(model: ModelEvaluation, point: Point, figures: Figures, settings: Settings) -> tuple[KeyFigure, ...]:
    side = ("below" if model.lower_is_positive else "above") + ("_or_at" if settings.inclusive else "")
    hits, base = in_hundreds(point.in_use["precision"].value or 0)
    notes = {
        "recall": statement("summary.note.range", low=point.recall.low, high=point.recall.high),
        "precision": statement(
            "summary.note.chance", count=base - hits, base=base, share=figures.data.prevalence_in_use
        ),
        "share_flagged": statement(f"summary.note.{'labels' if model.is_labels else side}", threshold=point.threshold),
    }
    return tuple(
        KeyFigure(
            share := point.in_use[name],
            statement(f"summary.figure.{name}"),
            note if share.value is not None else statement(f"reason.{share.reason}"),
        )
        for name, note in notes.items()
    )


def _cautions(
    model: ModelEvaluation, point: Point, verdict: Verdict, findings: Sequence[Finding], settings: Settings
) -> tuple[Statement, ...]:
    """Those about the data, this model and the baseline that the page does not already say."""
    said = _FOR_REVIEWERS | ({verdict.code} - {"worse_than_chance"})
    about_threshold: list[Statement] = []
    if point is not model.operating_point:
        said |= {"no_positive_predictions", "accuracy_misleads"}
        usual = model.operating_point
        values = {"recall": usual.recall.value, "share": usual.in_use["share_flagged"].value}
        about_threshold = [statement("summary.caution.too_little", threshold=usual.threshold, **values)]
    elif model.choice.is_arbitrary and verdict.model:
        trade = trade_off(model)
        wording = "summary.caution.default_with_trade" if trade else "summary.caution.default"
        about_threshold = [statement(wording, threshold=point.threshold, trade=trade)]
    own = [found for found in findings if found.model in (None, model.name) and found.code not in said]
    said |= {"threshold_tuned_on_test", "accuracy_misleads"} & {found.code for found in own}
    of_baseline = [f for f in findings if f.model and f.model == settings.baseline != model.name and f.code not in said]
    return (*(found.statement for found in (*own, *of_baseline)), *about_threshold)
