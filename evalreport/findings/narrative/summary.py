"""What the first page says, with two classes."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.findings.basis import Basis
from evalreport.findings.decision import Decision
from evalreport.findings.narrative.changes import Block, ChangeRow, against_baseline, change_rows, worth
from evalreport.findings.narrative.contrast import Contrast, cautions, contrast, standing
from evalreport.findings.narrative.frequencies import IconArray, icon_array
from evalreport.findings.narrative.headings import trade_off
from evalreport.findings.statement import Finding, Statement, condensed, statement
from evalreport.findings.verdict import Verdict
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.measures.formulas import in_use
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

_WIDE = 0.15  # an interval of precision that the reader must be told of


@dataclass(frozen=True)
class KeyFigure:
    """A large number, with what it is and a note."""

    share: Estimate
    label: Statement
    note: Statement
    form: str = "percent"


@dataclass(frozen=True)
class Replacement:
    """What takes the place of the icon array, where there is a model in use."""

    key_figures: tuple[KeyFigure, ...]
    rows: tuple[ChangeRow, ...]
    notes: tuple[Statement, ...]


@dataclass(frozen=True)
class Summary:
    """The first page."""

    model: BinaryModel  # the one that the page is about
    headline: Statement
    lead: tuple[Statement, ...]
    key_figures: tuple[KeyFigure, ...]
    crowd: IconArray
    blocks: tuple[Block, ...]
    replacement: Replacement | None
    contrast: Contrast | None
    cautions: tuple[Statement, ...]
    measure: str  # by which models are drawn, where there is no contrast
    explains_auc: bool  # since a caution quotes it, and nothing else on the page does


def summarise(
    measured: BinaryMeasurements,
    verdict: Verdict,
    decision: Decision | None,
    basis: Basis,
    findings: Sequence[Finding],
    settings: Settings,
) -> Summary:
    model = measured.model(basis.focus)
    is_judged = bool(verdict.model) or verdict.code == "trade_off"
    figures_of = [statement("summary.lead.shown", model=model.name)] if len(measured.models) > 1 else []
    if decision:
        is_plain = decision.code == "replace" and decision.model == model.name
        headline, lead = decision.heading, (*decision.reasons, *([] if is_plain else figures_of))
    elif verdict.model is None:
        headline, lead = verdict.heading, (*verdict.statements, *figures_of)
    else:
        headline, lead = _headline(model, basis), (_flagging(model, basis), *standing(verdict, basis))
    key_figures = _key_figures(model, basis, measured, settings)
    block = against_baseline(measured, basis, settings) if decision else worth(model, basis.unit, settings)
    found = cautions(findings, verdict, basis, settings)
    measure = verdict.basis if len(measured.models) > 1 or model.is_labels else "auc"
    return Summary(
        model,
        headline,
        lead,
        key_figures,
        icon_array(in_use(basis.points[model.name].cells, settings), basis.unit),
        (block,) if block and is_judged else (),
        _replacement(measured, decision, basis, key_figures, settings) if decision and is_judged else None,
        contrast(measured, verdict, decision, basis, settings),
        (
            *condensed(found),
            *(() if decision or basis.is_top_tenth else verdict.reservations),
            *(_about_thresholds(model, decision, basis, settings) if verdict.model else ()),
        ),
        measure,
        measure != "auc" and any(caution.metric == "auc" for caution in found),
    )


def _headline(model: BinaryModel, basis: Basis) -> Statement:
    point = basis.points[model.name]
    values = {"model": model.name, "recall": point.recall.value, "share": point.in_use["share_flagged"].value}
    if basis.is_top_tenth:
        return Statement("summary.headline.top", values)
    if not point.tp:
        return Statement("summary.headline.none", values)
    if isinstance(point.tp, int) and not point.fn:
        return statement("summary.headline.all", model=model.name, count=point.positives)
    if basis.unit == point.total < 100:
        return statement("summary.headline.few", model=model.name, hits=point.tp, base=point.positives)
    return Statement("summary.headline.percent", values)


def _flagging(model: BinaryModel, basis: Basis) -> Statement:
    point = basis.points[model.name]
    wording = "top" if basis.is_top_tenth else "flags" if point.tp else "flags_in_vain"
    return statement(f"summary.lead.{wording}", share=point.in_use["share_flagged"].value)


def _rule(model: BinaryModel, basis: Basis, settings: Settings) -> tuple[str, float | None]:
    side = ("below" if model.lower_is_positive else "above") + ("_or_at" if settings.inclusive else "")
    return "labels" if model.is_labels else side, basis.points[model.name].threshold


def _key_figures(
    model: BinaryModel, basis: Basis, measured: BinaryMeasurements, settings: Settings
) -> tuple[KeyFigure, ...]:
    point, (side, threshold) = basis.points[model.name], _rule(model, basis, settings)
    precision = point.in_use["precision"]
    notes = {
        "recall": statement("summary.note.range", low=point.recall.low, high=point.recall.high),
        "precision": statement(
            "summary.note.random" + "_unsure" * ((precision.high or 0) - (precision.low or 0) > _WIDE),
            share=measured.data.prevalence_in_use,
            low=precision.low,
            high=precision.high,
        ),
        "share_flagged": statement(f"summary.note.{side}", threshold=threshold),
    }
    return tuple(
        KeyFigure(
            share := point.in_use[name],
            statement(f"summary.figure.{name}"),
            note if share.value is not None else statement(f"reason.{share.reason}"),
        )
        for name, note in notes.items()
    )


def _replacement(
    measured: BinaryMeasurements, decision: Decision, basis: Basis, usual: tuple[KeyFigure, ...], settings: Settings
) -> Replacement:
    old, new, gain = measured.model(decision.baseline), measured.model(decision.model), decision.gain
    notes = [
        statement(f"decision.rule.{side}", model=model.name, threshold=threshold)
        for model in (old, new)
        for side, threshold in [_rule(model, basis, settings)]
    ]
    if settings.has_costs:
        notes.append(statement("decision.prices", cost_fp=settings.cost_fp, cost_fn=settings.cost_fn))
    if basis.criterion == "cost" and basis.focus == new.name and gain.low is not None and gain.high is not None:
        way, size = ("saved", gain) if (gain.value or 0) >= 0 else ("lost", gain.times(-1))
        values = {
            "per": basis.unit,
            "baseline": old.name,
            "low": size.low,
            "high": size.high,
            "loss": -gain.low,
            "saving": gain.high,
        }
        reach = "either" if gain.low < 0 < gain.high else "range" if decision.is_shown else "near"
        note = Statement(f"decision.note.{reach}", values)
        label = Statement(f"decision.figure.{way}" + "_perhaps" * (not decision.is_shown), values)
        recall = KeyFigure(usual[0].share, usual[0].label, _flagging(new, basis))
        usual = KeyFigure(size, label, note, "money"), recall, usual[1]
    return Replacement(usual, change_rows(old, new, basis, settings), tuple(notes))


def _about_thresholds(
    model: BinaryModel, decision: Decision | None, basis: Basis, settings: Settings
) -> list[Statement]:
    point, lines = model.operating_point, []
    if basis.is_top_tenth:
        values = {"recall": model.recall.value, "share": model.share_flagged.value}
        return [statement("summary.caution.too_little", threshold=point.threshold, **values)]
    if model.finds_too_little:
        lines.append(statement("summary.caution.little", model=model.name, threshold=point.threshold))
    elif model.choice.is_arbitrary:
        trade = None if decision else trade_off(model, basis.unit, settings)
        lines.append(
            statement("summary.caution.default" + "_with_trade" * bool(trade), threshold=point.threshold, trade=trade)
        )
    return lines + [statement("decision.costs_given")] * bool(decision and settings.has_costs)
