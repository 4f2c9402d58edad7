"""What the first page says."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import gt

from evalreport.findings.narrative.changes import Block, against_baseline, worth
from evalreport.findings.narrative.frequencies import IconArray, icon_array, in_hundreds
from evalreport.findings.narrative.headings import trade_off
from evalreport.findings.statement import Finding, Statement, statement
from evalreport.findings.verdict import Verdict
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.formulas import in_use
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

_TOO_LITTLE = 0.2  # recall at which a default threshold says more about the threshold than about the model
_FOR_REVIEWERS = {"not_probabilities", "hard_labels"}  # findings that would not change a decision


@dataclass(frozen=True)
class KeyFigure:
    """A large number, with what it is and a note."""

    share: Estimate
    label: Statement
    note: Statement


@dataclass(frozen=True)
class Summary:
    """The first page, for two classes."""

    model: BinaryModel  # the one that the page is about
    headline: Statement
    lead: tuple[Statement, ...]
    key_figures: tuple[KeyFigure, ...]
    crowd: IconArray
    blocks: tuple[Block, ...]
    cautions: tuple[Statement, ...]
    measure: str  # by which the models are drawn side by side
    explains_auc: bool  # since a caution quotes it, and nothing else on the page does


def summarise(
    measured: BinaryMeasurements, verdict: Verdict, findings: Sequence[Finding], settings: Settings
) -> Summary:
    leader = measured.model(verdict.ranking[0])
    rival = _better_at_operating_point(measured, verdict, settings)
    model = rival or leader
    point = model.plot_data.top_tenth if verdict.model and _default_finds_too_little(model) else model.operating_point
    if verdict.model is None:
        headline, lead = verdict.heading, verdict.statements
    elif rival:
        headline = statement("summary.headline.upset", model=leader.name, rival=rival.name)
        lead = (_in_brief(rival), _in_brief(leader), statement("summary.lead.shown", model=rival.name))
    else:
        headline, lead = _headline(model, point), _lead(model, point, verdict, settings)
    blocks = (worth(model, settings), against_baseline(model, measured, verdict, settings)) if verdict.model else ()
    found, about_threshold = _cautions(model, point, verdict, findings, settings)
    measure = verdict.basis if len(measured.models) > 1 or leader.is_labels else "auc"
    return Summary(
        model,
        headline,
        lead,
        _key_figures(model, point, measured, settings),
        icon_array(in_use(point.cells, settings)),
        tuple(filter(None, blocks)),
        (*(caution.statement for caution in found), *about_threshold),
        measure,
        measure != "auc" and any(caution.metric == "auc" for caution in found),
    )


def _better_at_operating_point(
    measured: BinaryMeasurements, verdict: Verdict, settings: Settings
) -> BinaryModel | None:
    """A rival that, at the thresholds in use, is right more often beyond noise, and not just by flagging less."""
    if verdict.model is None or verdict.basis != "auc":
        return None

    def merits(model: BinaryModel) -> tuple[float, float]:
        return model.operating_point.accuracy.value or 0, model.operating_point.balanced_accuracy.value or 0

    def is_shown(rival: BinaryModel) -> bool:
        p = measured.comparison(leader.name, rival.name).mcnemar_p_holm
        return p is not None and p < 1 - settings.level

    leader = measured.model(verdict.model)
    ahead = [m for m in measured.models if all(map(gt, merits(m), merits(leader))) and is_shown(m)]
    return max(ahead, key=merits, default=None)


def _default_finds_too_little(model: BinaryModel) -> bool:
    recall = model.operating_point.recall.value or 0
    return model.choice.is_arbitrary and recall < min(_TOO_LITTLE, model.plot_data.top_tenth.recall.value or 0)


def _headline(model: BinaryModel, point: Point) -> Statement:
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


def _lead(model: BinaryModel, point: Point, verdict: Verdict, settings: Settings) -> tuple[Statement, ...]:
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


def _in_brief(model: BinaryModel) -> Statement:
    figures = model.operating_point.in_use
    return statement(
        "summary.lead.brief", model=model.name, recall=figures["recall"].value, share=figures["share_flagged"].value
    )


def _key_figures(
    model: BinaryModel, point: Point, measured: BinaryMeasurements, settings: Settings
) -> tuple[KeyFigure, ...]:
    side = ("below" if model.lower_is_positive else "above") + ("_or_at" if settings.inclusive else "")
    hits, base = in_hundreds(point.in_use["precision"].value or 0)
    notes = {
        "recall": statement("summary.note.range", low=point.recall.low, high=point.recall.high),
        "precision": statement(
            "summary.note.chance", count=base - hits, base=base, share=measured.data.prevalence_in_use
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
    model: BinaryModel, point: Point, verdict: Verdict, findings: Sequence[Finding], settings: Settings
) -> tuple[list[Finding], list[Statement]]:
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
    return own + of_baseline, about_threshold
