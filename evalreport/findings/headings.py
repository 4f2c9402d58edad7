"""What each section of the review found, as its heading."""

from collections.abc import Mapping

from evalreport.findings.statement import Statement, statement
from evalreport.measures.figures import DataSummary
from evalreport.measures.model import ModelEvaluation


def headings(data: DataSummary, leader: ModelEvaluation) -> Mapping[str, Statement]:
    return {"thresholds": _thresholds(leader), "confusion": _confusion(leader)}


def _thresholds(model: ModelEvaluation) -> Statement:
    """The trade between the operating point and the nearest listed threshold that changes both counts."""
    here = model.operating_point
    others = [point for point in model.thresholds if point.tp != here.tp and point.fp != here.fp]
    if not others or not isinstance(here.tp, int):
        return statement("thresholds.heading.general")
    there = min(others, key=lambda point: (point.flagged < here.flagged, abs(point.flagged - here.flagged)))
    return statement(
        "thresholds.heading.wider" if there.flagged > here.flagged else "thresholds.heading.narrower",
        start=here.threshold,
        end=there.threshold,
        found=statement("count.positives", count=abs(there.tp - here.tp)),
        alarms=statement("count.false_alarms", count=abs(there.fp - here.fp)),
    )


def _confusion(model: ModelEvaluation) -> Statement:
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
