"""What each section of the review found, as its heading."""

from collections.abc import Mapping, Sequence

from evalreport.findings.basis import PER
from evalreport.findings.narrative.changes import worth
from evalreport.findings.narrative.checked_headings import checked_headings
from evalreport.findings.narrative.frequencies import icon_array
from evalreport.findings.statement import Check, Statement, statement
from evalreport.measures.binary.model import BinaryModel, ScoredModel
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.formulas import in_use
from evalreport.measures.slices.slice import spread
from evalreport.settings import Settings

_A_STEP = 0.03  # of recall; a threshold nearer than this to the operating point shows no trade-off


def headings(ranked: Sequence[BinaryModel], checks: Sequence[Check], settings: Settings) -> Mapping[str, Statement]:
    """`ranked` open with the model that the pages are about."""
    focus = ranked[0]
    scored = next((model for model in ranked if not model.is_labels), focus)
    block = worth(scored, PER, settings)
    return {
        "thresholds": trade_off(scored, None, settings) or statement("thresholds.heading.general"),
        "confusion": _confusion(focus, settings),
        **scored_headings(ranked),
        **({"decisions": block.heading} if block else {}),
        **checked_headings(ranked, checks),
    }


def scored_headings(ranked: Sequence[ScoredModel]) -> dict[str, Statement]:
    """Those that need no threshold."""
    scored = next((model for model in ranked if not model.is_labels), ranked[0])
    return {"ranking": _ranking(ranked), "folds": _folds(ranked[0]), "decisions": _decisions(scored)}


def trade_off(model: BinaryModel, per: int | None, settings: Settings) -> Statement | None:
    """Between the operating point and the nearest listed threshold that changes both counts, for `per` cases."""
    here = model.operating_point
    others = [point for point in model.thresholds if point.tp != here.tp and point.fp != here.fp]
    if not others:
        return None
    others = [point for point in others if abs(point.tp - here.tp) >= _A_STEP * (here.tp + here.fn)] or others
    there = min(others, key=lambda point: (point.flagged < here.flagged, abs(point.flagged - here.flagged)))
    way, ends = (
        "wider" if there.flagged > here.flagged else "narrower",
        {"start": here.threshold, "end": there.threshold},
    )
    if _is_counted(here, settings) and per in (None, here.total):
        found = statement("count.further_positives", count=abs(there.tp - here.tp))
        alarms = statement(
            "count.more_false_alarms" if way == "wider" else "count.false_alarms", count=abs(there.fp - here.fp)
        )
        return statement(f"thresholds.heading.{way}", found=found, alarms=alarms, **ends)
    a, b = (in_use(point.cells, settings) for point in (here, there))
    per = per or icon_array(a, PER).total
    hits, misses = (abs(x - y) * per / sum(a) for x, y in ((a.tp, b.tp), (a.fp, b.fp)))
    return statement(f"thresholds.heading.{way}_per", per=per, found=hits, alarms=misses, **ends)


def _is_counted(point: Point, settings: Settings) -> bool:
    """Whether its cells are whole cases of the population in use."""
    return isinstance(point.tp, int) and not settings.prevalence


def _ranking(models: Sequence[ScoredModel]) -> Statement:
    best, *others = sorted(models, key=lambda model: -(model.auc.value or 0))
    leads = others and others[0].auc.value not in (None, best.auc.value)
    return statement("ranking.heading" if leads else "ranking.heading_alone", model=best.name, auc=best.auc)


def _folds(model: ScoredModel) -> Statement:
    found = spread(part.auc for part in model.folds)
    if not found:
        return statement("folds.heading_without_spread")
    return statement("folds.heading", model=model.name, low=found.low, high=found.high, count=len(model.folds))


def _confusion(model: BinaryModel, settings: Settings) -> Statement:
    point = model.operating_point
    if not point.fn and not point.fp:
        return statement("confusion.heading.flawless", model=model.name)
    cells = point.cells if _is_counted(point, settings) else icon_array(in_use(point.cells, settings), PER)
    return statement(
        "confusion.heading.errors" if _is_counted(point, settings) else "confusion.heading.errors_per",
        model=model.name,
        missed=statement("count.positives", count=cells.fn),
        alarms=statement("count.false_alarms", count=cells.fp),
        per=cells.tp + cells.fp + cells.fn + cells.tn,
    )


def _decisions(model: ScoredModel) -> Statement:
    first = model.plot_data.deciles[0] if model.plot_data.deciles else None
    return statement("decisions.heading", model=model.name, gain=first and first.gain, share=0.1)
