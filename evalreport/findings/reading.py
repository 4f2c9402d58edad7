"""Warnings about what was read: cases that were dropped or come twice, and answers that are no class."""

from collections.abc import Iterator

from evalreport.findings.statement import Finding, Statement, finding, statement
from evalreport.measures.data import BinaryData, DataSummary
from evalreport.predictions import Gap


def reading_findings(data: DataSummary) -> Iterator[Finding]:
    yield from filter(None, (rows_dropped(data), repeated_ids(data)))
    yield from unknown_answers(data)


def rows_dropped(data: DataSummary) -> Finding | None:
    """It is about a model where that model alone lacked cases."""
    if not data.dropped:
        return None
    gaps, values = data.origin.gaps, {"count": data.dropped, "total": data.n + data.dropped}
    if not gaps:
        return finding("rows_dropped", wording="", metric="", **values)
    worst, *others = gaps
    return finding(
        "rows_dropped",
        None if others else worst.model,
        wording="labels" if any(gap.is_labels for gap in gaps) else "scores",
        dropped=Statement("finding.rows_dropped", values),
        whose=statement("finding.gaps", first=_gap(worst), models=[gap.model for gap in others])
        if others
        else _gap(worst),
    )


def repeated_ids(data: DataSummary) -> Finding | None:
    found = data.origin.repeated_ids
    return finding("repeated_ids", column=found.column, ids=found.ids, rows=found.rows) if found else None


def unknown_answers(data: DataSummary) -> Iterator[Finding]:
    for said in data.origin.unknown_answers:
        counted = statement("finding.counted_binary" if isinstance(data, BinaryData) else "finding.counted_multiclass")
        wording = "" if said.labels else "missing"
        yield finding(
            "unknown_answers",
            said.model,
            wording=wording,
            count=said.cases,
            labels=[label[:40] for label in said.labels[:3]],
            counted=counted,
        )


def _gap(gap: Gap) -> Statement:
    return statement(
        "finding.gap_in_file" if gap.file else "finding.gap", model=gap.model, count=gap.cases, file=gap.file
    )
