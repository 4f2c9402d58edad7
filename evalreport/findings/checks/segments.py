"""The checks that rest on the search for segments, and the words for a segment."""

from collections.abc import Iterator, Sequence

from evalreport.findings.checks.rivals import MATERIAL
from evalreport.findings.claim import Claim, Figure
from evalreport.findings.claims import slices as claims
from evalreport.findings.claims.comparison import WorseOnSegment
from evalreport.findings.faults import Check
from evalreport.findings.names import short_names
from evalreport.findings.statement import Statement, statement
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.segments.segment import Condition, Segment
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.statistics.gaps import Side, Status, exceeds, side
from evalreport.measures.task import Measured
from evalreport.settings import Settings

_LARGE_FAULT = 1.5  # in log odds; the check is clear only where the search would have noticed that
_CONDITIONS = {
    "=": "condition.is",
    "!=": "condition.is_not",
    "<=": "condition.at_most",
    ">": "condition.above",
    "missing": "condition.missing",
    "present": "condition.present",
}
_OF_DATES = {"<=": "condition.at_most_date", ">": "condition.above_date"}


def segment_checks(model: ModelEvaluation, measured: Measured, settings: Settings) -> Iterator[Check]:
    if model.search is None:
        return
    reach = model.search.reach
    could_tell = reach and reach.log_odds and reach.log_odds <= _LARGE_FAULT
    absent: Status = "clear" if could_tell and measured.data.dropped < model.search.least_cases else "untested"
    weak = tuple(weakness(model, segment, settings) for segment in model.segments[:1])
    yield Check("weak_segment", "found" if weak else absent, model.name, None, weak, "segments")
    more_errors, ranks_worse = tuple(_more_errors(model, settings)), tuple(_ranks_worse(model.name, measured, settings))
    if model.regressions is not None:
        yield Check("segment_regression", "found" if more_errors else absent, model.name, None, more_errors, "segments")
    if model.regressions is not None or ranks_worse:
        worse = more_errors or ranks_worse[:1]
        yield Check("worse_in_group", "found" if worse else absent, model.name, None, worse, "segments")


def _more_errors(model: ModelEvaluation, settings: Settings) -> Iterator[Claim]:
    for one in (model.regressions or ())[:1]:
        own, other = (
            Figure("cost", Estimate(x)) if settings.has_costs else Figure("accuracy", Estimate(1 - x))
            for x in (one.loss, one.baseline_loss)
        )
        yield WorseOnSegment(model.name, settings.baseline or "", _cases_with(one.conditions), own, other)


def _ranks_worse(name: str, measured: Measured, settings: Settings) -> Iterator[Claim]:
    for one in (one for one in measured.segment_comparisons if one.model == name):
        gain, auc = side(one.gain, settings.level, one.freedom), one.segment.auc
        if gain and exceeds(Side(0), gain, MATERIAL, one.tests) == "found":
            figures = Figure("auc", auc), Figure("auc", Estimate((auc.value or 0) - gain.value))
            yield WorseOnSegment(name, settings.baseline or "", _cases_with(one.segment.conditions), *figures)


def weakness(model: ModelEvaluation, segment: Segment, settings: Settings) -> Claim:
    assert model.search
    name, where = model.name, _cases_with(segment.conditions)
    if segment.kind == "uninformative":
        return claims.CannotRank(name, where, segment.rest.auc.value or 0, segment.auc.value or 0)
    part, is_stated = (
        segment.rest if segment.kind == "off_elsewhere" else segment,
        quotes_probabilities(segment, settings),
    )
    if segment.kind == "off_elsewhere":
        where = statement("condition.all_but", segment=in_words(segment.conditions))
    expected, observed = (part.predicted or 0) if is_stated else part.expected, part.observed.value or 0
    if model.search.counts_errors:
        return (claims.MoreErrors if observed > expected else claims.FewerErrors)(name, where, expected, observed)
    if is_stated:
        return (claims.Underestimates if observed > expected else claims.Overestimates)(name, where, expected, observed)
    return (claims.RanksTooLow if observed > expected else claims.RanksTooHigh)(name, where, expected, observed)


def quotes_probabilities(segment: Segment, settings: Settings) -> bool:
    """The model's own are easier to grasp than recalibrated ones, but mislead unless they hold on one side."""
    if segment.kind == "off_elsewhere":
        return True
    if segment.kind == "uninformative" or settings.prevalence:
        return False
    return segment.rest.holds_unlike(segment) and (segment.shift < 0) == (segment.kind == "overestimated")


def in_words(conditions: Sequence[Condition], joined: str = "condition.both") -> Statement:
    first, last = conditions[0], conditions[-1]
    if len(conditions) == 1:
        return _condition(first)
    if (first.column, first.op, last.op) == (last.column, ">", "<="):
        return statement("condition.between", column=_short(first.column), low=first.value, high=last.value)
    return statement(joined, first=_condition(first), second=_condition(last))


def _cases_with(conditions: Sequence[Condition]) -> Statement:
    return statement("condition.cases_with", segment=in_words(conditions))


def _condition(condition: Condition) -> Statement:
    value = _short(condition.value) if isinstance(condition.value, str) else condition.value
    keys = _CONDITIONS | _OF_DATES if isinstance(value, str) else _CONDITIONS
    words = statement(keys[condition.op], column=_short(condition.column), value=value)
    return statement("condition.or_missing", condition=words) if condition.or_missing else words


def _short(name: str) -> str:
    return short_names(frozenset([name]))[name]
