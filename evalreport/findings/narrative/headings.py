"""What each section of the review found, as its heading."""

from collections.abc import Mapping, Sequence

from evalreport.findings.narrative.changes import worth
from evalreport.findings.statement import Finding, Statement, statement
from evalreport.findings.tested import CALIBRATED
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.slices.slice import spread
from evalreport.settings import Settings


def headings(ranked: Sequence[BinaryModel], findings: Sequence[Finding], settings: Settings) -> Mapping[str, Statement]:
    def about(code: str) -> list[str]:
        return [model.name for model in ranked if any((f.code, f.model) == (code, model.name) for f in findings)]

    leader = ranked[0]
    scored = next((model for model in ranked if not model.is_labels), leader)
    return {
        "thresholds": trade_off(scored) or statement("thresholds.heading.general"),
        "confusion": _confusion(leader),
        "calibration": _calibration(ranked, about("miscalibrated")),
        "folds": _folds(leader),
        "decisions": _decisions(scored, settings),
        **{
            section: _naming(f"{section}.heading.found", names)
            if (names := about(code))
            else statement(f"{section}.heading.clear")
            for section, code in (("subgroups", "group_gap"), ("stability", "drift"), ("splits", "overfit"))
        },
    }


def trade_off(model: BinaryModel) -> Statement | None:
    """Between the operating point and the nearest listed threshold that changes both counts."""
    here = model.operating_point
    others = [point for point in model.thresholds if point.tp != here.tp and point.fp != here.fp]
    if not others or not isinstance(here.tp, int):
        return None
    there = min(others, key=lambda point: (point.flagged < here.flagged, abs(point.flagged - here.flagged)))
    return statement(
        "thresholds.heading.wider" if there.flagged > here.flagged else "thresholds.heading.narrower",
        start=here.threshold,
        end=there.threshold,
        found=statement("count.further_positives", count=abs(there.tp - here.tp)),
        alarms=statement("count.false_alarms", count=abs(there.fp - here.fp)),
    )


def _folds(model: BinaryModel) -> Statement:
    found = spread(part.auc for part in model.folds)
    if not found:
        return statement("folds.heading_without_spread")
    return statement("folds.heading", model=model.name, low=found.low, high=found.high, count=len(model.folds))


def _naming(key: str, names: Sequence[str]) -> Statement:
    return statement(key, model=names[0], models=names, count=len(names))


def _confusion(model: BinaryModel) -> Statement:
    point = model.operating_point
    if not point.fn and not point.fp:
        return statement("confusion.heading.flawless", model=model.name)
    return statement(
        "confusion.heading.errors" if isinstance(point.tp, int) else "confusion.heading.weighted",
        model=model.name,
        missed=statement("count.positives", count=point.fn),
        alarms=statement("count.false_alarms", count=point.fp),
        accuracy=point.accuracy.value,
    )


def _calibration(ranked: Sequence[BinaryModel], miscalibrated: Sequence[str]) -> Statement:
    """Good calibration is claimed only where the intervals rule out a fault."""
    if miscalibrated:
        return _naming("calibration.heading.off", miscalibrated)
    low, high = CALIBRATED
    good = [
        model.name
        for model in ranked
        if (c := model.calibration)
        and all(low <= (e.low or 0) and (e.high or 0) <= high for e in (c.slope, c.observed_expected))
    ]
    return _naming("calibration.heading.good", good) if good else statement("calibration.heading.unsure")


def _decisions(model: BinaryModel, settings: Settings) -> Statement:
    if block := worth(model, settings):
        return block.heading
    first = model.plot_data.deciles[0] if model.plot_data.deciles else None
    return statement("decisions.heading", model=model.name, gain=first and first.gain, share=0.1)
