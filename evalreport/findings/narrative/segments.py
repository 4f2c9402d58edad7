"""What the section on segments says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalreport.findings.segments import in_words, quotes_probabilities, segment_values, weak_segment, wording
from evalreport.findings.statement import Check, Statement, statement
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.segments.segment import Part, Regression, Search, Segment
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

_FEW_NEIGHBOURS = 30


@dataclass(frozen=True)
class Row:
    """A segment or a neighbour: a rate or an AUC, against what was expected of it."""

    label: Statement
    n: int
    expected: float | None
    observed: Estimate
    surplus: float  # events beyond those expected


@dataclass(frozen=True)
class Exhibit:
    """One segment in full."""

    figure: str  # "predicted", "expected", "errors" or "auc"
    lead: tuple[Statement, ...]
    rows: tuple[Row, ...]  # the cases at fault first


@dataclass(frozen=True)
class Regressions:
    heading: Statement
    lead: tuple[Statement, ...]
    rows: tuple[tuple[Statement, Regression], ...]
    model: str


@dataclass(frozen=True)
class SegmentSection:
    heading: Statement
    exhibit: Exhibit | None
    others: tuple[Statement, ...]
    scope: tuple[Statement, ...]  # what was searched, and what could have been missed
    regressions: Regressions | None


def segment_section(
    models: Sequence[ModelEvaluation], checks: Sequence[Check], settings: Settings
) -> SegmentSection | None:
    """`models` has the one in focus first."""
    focus = models[0]
    if focus.search is None:
        return None
    weak = [model for model in models if model.segments]
    rival = next((model for model in models if model.regressions is not None), None)
    found = [weak_segment(model, segment, settings).statement for model in weak for segment in model.segments]
    return SegmentSection(
        _heading(focus, weak, rival, checks, settings),
        _exhibit(weak[0], settings) if weak else None,
        tuple(found[1:]),
        tuple(_scope(models, focus.search, settings)),
        _regressions(rival, models, settings) if rival else None,
    )


def _heading(
    focus: ModelEvaluation,
    weak: Sequence[ModelEvaluation],
    rival: ModelEvaluation | None,
    checks: Sequence[Check],
    settings: Settings,
) -> Statement:
    if weak:
        segment = weak[0].segments[0]
        is_relative = segment.kind.endswith("estimated") and not quotes_probabilities(segment, settings)
        kind = wording(weak[0], segment, settings) if segment.kind == "off_elsewhere" else segment.kind
        key = f"segments.heading.{kind}" + "_relative" * is_relative
        return statement(key, model=weak[0].name, segment=in_words(segment.conditions))
    if rival and rival.regressions:
        segment_words = in_words(rival.regressions[0].conditions)
        return statement("segments.heading.worse", model=rival.name, baseline=settings.baseline, segment=segment_words)
    status = next(check.status for check in checks if (check.code, check.model) == ("weak_segment", focus.name))
    return statement(f"segments.heading.{status}", model=focus.name)


def _exhibit(model: ModelEvaluation, settings: Settings) -> Exhibit:
    segment = model.segments[0]
    assert model.search
    is_stated, is_right = quotes_probabilities(segment, settings), segment.kind == "off_elsewhere"
    usual = "errors" if model.search.counts_errors else "predicted" if is_stated else "expected"
    figure = "auc" if segment.kind == "uninformative" else usual
    parts = (segment.rest, segment) if is_right else (segment, *segment.neighbours)
    rows = tuple(_row(part, figure, is_stated=is_stated) for part in parts)
    values = {"model": model.name, "n": rows[0].n, "surplus": abs(rows[0].surplus), **segment_values(segment, settings)}
    lead = [
        Statement(f"segments.lead.{wording(model, segment, settings)}", values),
        statement("segments.share", share=parts[0].share),
    ]
    if isinstance(model, BinaryModel) and figure == "auc" and (extra := round(segment.extra_errors * segment.n)) > 0:
        lead.append(statement("segments.extra_errors", count=extra, threshold=model.operating_point.threshold))
    if _is_combination(segment, rows):
        lead.append(statement("segments.combination"))
    if not model.search.has_scores:
        lead.append(statement("segments.harder"))
    if settings.prevalence:
        lead.append(statement("segments.sample_rates"))
    return Exhibit(figure, tuple(lead), rows)


def _row(part: Part, figure: str, *, is_stated: bool) -> Row:
    rate = (part.predicted or 0) if is_stated else part.expected
    expected, observed = (part.expected_auc, part.auc) if figure == "auc" else (rate, part.observed)
    label = in_words(part.conditions, "listed") if part.conditions else statement("segments.rest")
    return Row(label, part.n, expected, observed, part.n * ((part.observed.value or 0) - rate))


def _is_combination(segment: Segment, rows: Sequence[Row]) -> bool:
    """Whether the cases that meet only one of its conditions are shown to have under half of its gap."""
    if len({condition.column for condition in segment.conditions}) < 2 or len(rows) < 4:
        return False
    gap = (rows[0].observed.value or 0) - (rows[0].expected or 0)
    ends = [(row.observed.high if gap > 0 else row.observed.low, row) for row in rows[1:3]]
    return all(
        end is not None and row.n >= _FEW_NEIGHBOURS and (end - (row.expected or 0)) / gap < 0.5 for end, row in ends
    )


def _scope(models: Sequence[ModelEvaluation], search: Search, settings: Settings) -> Iterator[Statement]:
    focus, total, reach = models[0], len(search.columns), search.reach
    if reach is None:
        yield statement("segments.nothing_to_search", columns=search.columns, least=search.least_cases)
        return
    yield statement("segments.searched", count=total, columns=search.columns, least=search.least_cases)
    if search.paired_columns < total:
        yield statement("segments.some_pairs", count=search.paired_columns)
    if focus.segments:
        yield statement("segments.only_one" if len(focus.segments) == 1 else "segments.several")
    shown = next((model.segments[0] for model in models if model.segments), None)
    if shown and shown.kind != "off_elsewhere":
        yield statement("segments.picked")
    if sound := [model.name for model in models if not model.segments]:
        yield statement("segments.none_for", models=sound) if len(models) > 1 else statement("segments.none")
    if focus.segments:
        return
    ends = "both" if reach.above and reach.below else "above" if reach.above else "below" if reach.below else "any"
    key = f"segments.missed.{'errors_' * search.counts_errors}{ends}"
    yield statement(key, model=focus.name, share=reach.share, rate=reach.rate, above=reach.above, below=reach.below)
    if settings.prevalence and ends != "any":
        yield statement("segments.sample_rates")
    if not search.counts_errors:
        yield statement("segments.honest", model=focus.name)


def _regressions(model: ModelEvaluation, models: Sequence[ModelEvaluation], settings: Settings) -> Regressions:
    found, names = model.regressions or (), {"model": model.name, "baseline": settings.baseline}
    lead = [statement(f"segments.worse.{'found' if found else 'none'}" + "_cost" * settings.has_costs, **names)]
    lead += [
        statement("segments.worse.threshold", model=one.name, threshold=one.operating_point.threshold)
        for one in models
        if one.name in names.values() and isinstance(one, BinaryModel) and not one.is_labels
    ]
    if settings.prevalence and found:
        lead.append(statement("segments.worse.restated", share=settings.prevalence))
    rows = tuple((in_words(one.conditions, "listed"), one) for one in found)
    return Regressions(statement("segments.worse.heading", **names), tuple(lead), rows, model.name)
