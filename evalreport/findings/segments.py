"""The checks that rest on the search for segments, and the words for a segment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evalreport.findings.names import short_names
from evalreport.findings.statement import Check, Finding, Statement, finding, statement
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.segments.segment import Condition, Regression, Segment
from evalreport.settings import Settings

_LARGE_FAULT = 1.5  # in log odds; the check is clear only where the search would have noticed that
_WORDINGS = {"=": "is", "!=": "is_not", "<=": "at_most", ">": "above", "missing": "missing", "present": "present"}


def segment_checks(model: ModelEvaluation, dropped: int, settings: Settings) -> Iterator[Check]:
    if model.search is None:
        return
    reach = model.search.reach
    could_tell = bool(reach and reach.log_odds and reach.log_odds <= _LARGE_FAULT)
    could_tell &= dropped < model.search.least_cases  # or a whole segment may be among them
    if model.segments:
        yield Check("weak_segment", "found", model.name, None, weak_segment(model, model.segments[0], settings))
    else:
        yield Check("weak_segment", "clear" if could_tell else "untested", model.name)
    if model.regressions:
        yield Check("segment_regression", "found", model.name, None, _regression(model, model.regressions[0], settings))
    elif model.regressions is not None:
        yield Check("segment_regression", "clear" if could_tell else "untested", model.name)


def weak_segment(model: ModelEvaluation, segment: Segment, settings: Settings) -> Finding:
    is_ranking = segment.kind == "uninformative"
    found = finding(
        "weak_segment",
        model.name,
        wording=wording(model, segment, settings),
        metric="auc" * is_ranking,
        **segment_values(segment, settings),
    )
    if settings.prevalence and not is_ranking:  # the rest of the first page is about the population
        return replace(found, statement=statement("finding.weak_segment_in_sample", finding=found.statement))
    return found


def _regression(model: ModelEvaluation, found: Regression, settings: Settings) -> Finding:
    return finding(
        "segment_regression",
        model.name,
        wording="cost" * settings.has_costs,
        segment=in_words(found.conditions),
        baseline=settings.baseline,
        loss=found.loss,
        baseline_loss=found.baseline_loss,
    )


def wording(model: ModelEvaluation, segment: Segment, settings: Settings) -> str:
    """Its kind, and what its rate is held against."""
    assert model.search
    if segment.kind == "more_errors" and not model.search.has_scores:
        return "more_errors_labels"
    if segment.kind == "off_elsewhere":
        side = "more" if segment.rest.shift > 0 else "fewer"
        return f"{side}_{'errors_' * model.search.counts_errors}elsewhere"
    return segment.kind + "_stated" * quotes_probabilities(segment, settings)


def quotes_probabilities(segment: Segment, settings: Settings) -> bool:
    """The model's own are easier to grasp than recalibrated ones, but mislead unless they hold on one side."""
    if segment.kind == "off_elsewhere":
        return True
    if segment.kind == "uninformative" or settings.prevalence:
        return False
    return segment.rest.holds_unlike(segment) and (segment.shift < 0) == (segment.kind == "overestimated")


def segment_values(segment: Segment, settings: Settings) -> dict[str, object]:
    values: dict[str, object] = {
        "segment": in_words(segment.conditions),
        "expected": segment.predicted if quotes_probabilities(segment, settings) else segment.expected,
        "observed": segment.observed.value,
        "auc": segment.auc.value,
        "elsewhere": segment.rest.auc.value,
    }
    if segment.kind == "off_elsewhere":
        values |= {"rest_predicted": segment.rest.predicted, "rest_observed": segment.rest.observed.value}
    return values


def in_words(conditions: Sequence[Condition], joined: str = "both") -> Statement:
    """`joined` is `both` within a sentence, and `listed` in a table or a chart."""
    first, last = conditions[0], conditions[-1]
    if len(conditions) == 1:
        return _condition(first)
    if (first.column, first.op, last.op) == (last.column, ">", "<="):
        return statement("condition.between", column=_short(first.column), low=first.value, high=last.value)
    return statement(f"condition.{joined}", first=_condition(first), second=_condition(last))


def _condition(condition: Condition) -> Statement:
    value = _short(condition.value) if isinstance(condition.value, str) else condition.value
    is_date = condition.op in ("<=", ">") and isinstance(value, str)
    words = statement(
        f"condition.{_WORDINGS[condition.op]}" + "_date" * is_date, column=_short(condition.column), value=value
    )
    return statement("condition.or_missing", condition=words) if condition.or_missing else words


def _short(name: str) -> str:
    return short_names(frozenset([name]))[name]
