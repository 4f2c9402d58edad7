"""Faults in the cases: too few, dropped, or met twice."""

import math
from collections.abc import Iterator, Sequence

from evalreport.findings.claims import data as claims
from evalreport.findings.claims.model import InvalidAnswers
from evalreport.findings.claims.tags import FewOfTag
from evalreport.findings.faults import Check, found
from evalreport.measures.data import DataSummary
from evalreport.measures.multilabel.task import TagData
from evalreport.measures.statistics.variance import FEW_CLUSTERS
from evalreport.predictions import LostSlice
from evalreport.settings import Settings

FEW_CASES = 30
MANY_DROPPED = 0.05  # of the cases that were kept
_FEWEST_DROPPED, _UNLIKE = 10, 0.1


def data_checks(data: DataSummary, settings: Settings) -> Iterator[Check]:
    yield found("one_class", None, claims.OneClass()) if data.true_classes < 2 else Check("one_class", "clear")
    yield _few_cases(data)
    yield _rows_dropped(data)
    if data.clusters:
        count = min(data.clusters, round((data.freedom or 0) + 1))
        is_few = (data.freedom or 0) + 1 < FEW_CLUSTERS
        yield found("few_clusters", None, claims.FewClusters(count)) if is_few else Check("few_clusters", "clear")
    if data.shared_ids:
        yield found("ids_in_two_splits", None, claims.InTwoSplits(data.shared_ids))
    elif settings.split and settings.id:
        yield Check("ids_in_two_splits", "clear")
    if (repeats := data.origin.repeated_ids) and data.clusters:
        yield Check("repeated_ids", "found", None, repeats.column, (claims.Repeats(repeats.column, data.clusters),))
    for said in data.origin.unknown_answers:
        yield found("unknown_answers", said.model, InvalidAnswers(said.model, said.cases))


def _few_cases(data: DataSummary) -> Check:
    few = [(n, label) for n, label in zip(data.cases, data.classes, strict=True) if 0 < n < FEW_CASES]
    if not few or data.true_classes == 1:
        return Check("few_cases", "clear")
    count, label = min(reversed(few), key=lambda entry: entry[0])
    of_class = FewOfTag if isinstance(data, TagData) else claims.FewOfClass
    return found("few_cases", None, (claims.FewPositives if data.is_positive(label) else of_class)(label, count))


def _rows_dropped(data: DataSummary) -> Check:
    """It is about a model where that model alone lacked cases."""
    if not data.dropped:
        return Check("rows_dropped", "clear")
    gaps, total = data.origin.gaps, data.n + data.dropped
    return found(
        "rows_dropped",
        gaps[0].model if len(gaps) == 1 else None,
        claims.Dropped(data.dropped, total, data.n / total),
        *(claims.Unscored(gap.model, gap.cases) for gap in gaps[:2]),
        *filter(None, [dropped_unevenly(data)]),
        *unmeasured(data.origin.lost_slices),
    )


def dropped_unevenly(data: DataSummary) -> claims.DroppedUnlike | None:
    """Where a class plainly has another share of the dropped cases than of those that stayed."""
    counts = data.origin.dropped_by_class
    if (known := sum(counts)) < _FEWEST_DROPPED:
        return None
    shares = [(label, a / known, b / data.n) for label, a, b in zip(data.classes, counts, data.cases, strict=True)]
    label, among, kept = max(shares, key=lambda entry: (round(abs(entry[1] - entry[2]), 9), data.is_positive(entry[0])))
    if abs(among - kept) < max(_UNLIKE, 1.5 * math.sqrt(1 / known + 1 / data.n)):  # three standard errors, at the most
        return None
    return claims.DroppedUnlike(label, among, kept)


def unmeasured(lost: Sequence[LostSlice]) -> list[claims.Unmeasured]:
    columns = dict.fromkeys(one.column for one in lost)
    return [claims.Unmeasured(name, tuple(one.label for one in lost if one.column == name)) for name in columns]
