"""What the section on segments says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalreport.findings.checks.segments import in_words, quotes_probabilities, weakness
from evalreport.findings.claim import Words
from evalreport.findings.statement import Statement, statement
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.segments.segment import Part, Regression, Search
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

_LISTED = "condition.listed"


@dataclass(frozen=True)
class Row:
    """A segment or a neighbour: a rate or an AUC, against what was expected of it."""

    label: Statement
    conditions: tuple[Statement, ...]  # one for each line, where the label is too long
    n: int
    expected: float | None
    observed: Estimate
    surplus: float  # events beyond those expected


@dataclass(frozen=True)
class Exhibit:
    """One segment in full."""

    figure: str  # "predicted", "expected", "errors" or "auc"
    model: str
    rows: tuple[Row, ...]  # the cases at fault first


@dataclass(frozen=True)
class SegmentSection:
    exhibit: Exhibit | None
    others: tuple[Words, ...]
    scope: tuple[Statement, ...]  # what was searched, and what could have been missed
    rival: str | None
    regressions: tuple[tuple[Statement, Regression], ...]


def segment_section(models: Sequence[ModelEvaluation], settings: Settings) -> SegmentSection | None:
    """`models` has the one in focus first."""
    if (search := models[0].search) is None:
        return None
    weak = [model for model in models if model.segments]
    rival = next((model for model in models if model.regressions), None)
    return SegmentSection(
        _exhibit(weak[0], settings) if weak else None,
        tuple(
            weakness(model, one, settings)
            for model in (weak if settings.sections else weak[:1])
            for one in model.segments
        ),
        tuple(_scope(models[0], search, weak[0].segments[0].kind if weak else None, settings)),
        rival.name if rival else None,
        tuple((in_words(one.conditions, _LISTED), one) for one in (rival.regressions if rival else None) or ()),
    )


def _exhibit(model: ModelEvaluation, settings: Settings) -> Exhibit:
    segment = model.segments[0]
    assert model.search
    is_stated = quotes_probabilities(segment, settings)
    usual = "errors" if model.search.counts_errors else "predicted" if is_stated else "expected"
    figure = "auc" if segment.kind == "uninformative" else usual
    parts = (segment.rest, segment) if segment.kind == "off_elsewhere" else (segment, *segment.neighbours)
    return Exhibit(figure, model.name, tuple(_row(part, figure, is_stated=is_stated) for part in parts))


def _row(part: Part, figure: str, *, is_stated: bool) -> Row:
    rate = (part.predicted or 0) if is_stated else part.expected
    expected, observed = (None, part.auc) if figure == "auc" else (rate, part.observed)
    label = in_words(part.conditions, _LISTED) if part.conditions else statement("segments.rest")
    lines = tuple(in_words([condition]) for condition in part.conditions) or (label,)
    return Row(label, lines, part.n, expected, observed, part.n * ((part.observed.value or 0) - rate))


def _scope(focus: ModelEvaluation, search: Search, kind: str | None, settings: Settings) -> Iterator[Statement]:
    total, reach = len(search.columns), search.reach
    if reach is None:
        yield statement("segments.nothing_to_search", columns=search.columns, least=search.least_cases)
        return
    yield statement("segments.searched", count=total, columns=search.columns, least=search.least_cases)
    if search.paired_columns < total:
        yield statement("segments.some_pairs", count=search.paired_columns)
    if kind:
        if kind != "off_elsewhere" or not search.has_scores:  # that one was picked as the best
            yield statement("segments.picked" if search.has_scores else "segments.harder")
    elif noticed := reach.above or reach.below:
        yield statement("segments.missed", share=reach.share, rate=reach.rate, noticed=noticed)
    else:
        yield statement("segments.missed_any", share=reach.share)
    if not (kind or search.counts_errors):
        yield statement("segments.honest", model=focus.name)
    if settings.prevalence:
        yield statement("segments.sample_rates")
