"""Warnings about what was read: cases that were dropped or come twice, and answers that are no class."""

import math
from collections.abc import Iterator

from evalreport.findings.statement import Finding, Statement, finding, statement
from evalreport.findings.validation.outcome import unmeasured
from evalreport.measures.data import BinaryData, DataSummary
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.renumbering import renumberings
from evalreport.measures.task import Measurements
from evalreport.predictions import Gap

_FEWEST_DROPPED, _UNLIKE = 10, 0.1


def reading_findings(data: DataSummary) -> Iterator[Finding]:
    yield from filter(None, (rows_dropped(data), repeated_ids(data)))
    yield from unknown_answers(data)


def rows_dropped(data: DataSummary) -> Finding | None:
    """It is about a model where that model alone lacked cases."""
    if not data.dropped:
        return None
    gaps, values = data.origin.gaps, {"count": data.dropped, "total": data.n + data.dropped}
    dropped = dropped_unevenly(data) or Statement("finding.rows_dropped", values)
    for lost in unmeasured(data.origin.lost_slices):
        dropped = statement("requirements.joined", first=dropped, second=lost)
    if not gaps:
        return Finding("rows_dropped", dropped)
    worst, *others = gaps
    return finding(
        "rows_dropped",
        None if others else worst.model,
        wording="labels" if any(gap.is_labels for gap in gaps) else "scores",
        dropped=dropped,
        whose=statement("finding.gaps", first=_gap(worst), models=[gap.model for gap in others])
        if others
        else _gap(worst),
    )


def dropped_unevenly(data: DataSummary) -> Statement | None:
    """Where a class plainly has another share of the dropped cases than of those that stayed."""
    counts = data.origin.dropped_by_class
    if (known := sum(counts)) < _FEWEST_DROPPED:
        return None
    shares = [(label, a / known, b / data.n) for label, a, b in zip(data.classes, counts, data.cases, strict=True)]
    named = shares[1:] if isinstance(data, BinaryData) else shares
    label, among, kept = max(named, key=lambda entry: abs(entry[1] - entry[2]))
    if abs(among - kept) < max(_UNLIKE, 1.5 * math.sqrt(1 / known + 1 / data.n)):  # three standard errors, at the most
        return None
    values = {"count": data.dropped, "total": data.n + data.dropped, "label": label, "among": among, "kept": kept}
    return Statement("finding.rows_dropped_unlike", values)


def repeated_ids(data: DataSummary) -> Finding | None:
    found = data.origin.repeated_ids
    return finding("repeated_ids", column=found.column, ids=found.ids, rows=found.rows) if found else None


def unknown_answers(data: DataSummary) -> Iterator[Finding]:
    for said in data.origin.unknown_answers:
        counted = statement("finding.counted_binary" if isinstance(data, BinaryData) else "finding.counted_multiclass")
        yield finding("unknown_answers", said.model, count=said.cases, counted=counted)


def labels_permuted(measured: Measurements[ModelEvaluation]) -> Iterator[Finding]:
    for model, found in renumberings(measured).items():
        yield finding("labels_permuted", model, accuracy=found.accuracy)


def _gap(gap: Gap) -> Statement:
    return statement(
        "finding.gap_in_file" if gap.file else "finding.gap", model=gap.model, count=gap.cases, file=gap.file
    )
