"""The first page of two classes at a threshold."""

from collections.abc import Iterator, Sequence
from typing import cast

from evalreport.documents.content.counts import Counts, counted
from evalreport.documents.content.money import COURSES, few_make_it, prices, saving_figure
from evalreport.documents.content.policy import over_one_threshold, queue_exhibit, queue_lines
from evalreport.documents.content.portrait import Chart, Exhibit, KeyFigure, Portrait, likely
from evalreport.findings.claim import Claim, Figure, Words, holding
from evalreport.findings.claims import model as claims
from evalreport.findings.claims.comparison import WorseIn
from evalreport.findings.conclusions import PER, Decision
from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.model import BinaryModel, BinarySlice
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.data import BinaryData
from evalreport.measures.formulas import in_use
from evalreport.results.run import Results

_MOST_DOTS = 10_000
_RULES = {  # by whether lower scores are positive, and whether the threshold itself is
    (False, False): "rule.above",
    (False, True): "rule.above_or_at",
    (True, False): "rule.below",
    (True, True): "rule.below_or_at",
}


def portrait(results: Results) -> Portrait:
    model, decision = _model(results, results.focus), results.decision
    point, verdict = results.points[model.name], results.verdict
    catches = claims.Catches(model.name, *(Figure(name, point.in_use[name]) for name in ("recall", "share_flagged")))
    how_good, terms = (*worth(model, results), catches), tuple(_terms(results))
    if not (decision and verdict.is_judged):
        exhibit = queue_exhibit(model.name, model.queue, results) or _crowd(point, results)
        return Portrait(how_good, _own_figures(model, point, results), exhibit, terms, tuple(_policy(model, results)))
    caveats = tuple(_caveats(decision, results))
    if decision.model != model.name:
        return Portrait(how_good, _own_figures(model, point, results), None, terms, caveats)
    key = "summary.changes" if decision.threshold is None else "summary.changes_moved"
    values = {"threshold": decision.threshold, "present": results.points[decision.baseline].threshold}
    scope = statement(key, model=model.name, baseline=decision.baseline, **values)
    return Portrait(how_good, _changes(decision, results), None, terms, caveats, scope)


def _policy(model: BinaryModel, results: Results) -> Iterator[Words]:
    """The rule to put into production, and what qualifies its saving."""
    if not (results.settings.policy_flag and results.verdict.is_judged):
        return
    yield statement("policy.rule", rule=flagged_when(model, model.threshold, results))
    yield from over_one_threshold(model, results)
    if model.costs:
        yield from few_make_it(model.costs.handful, model.costs.best_without_model)


def _caveats(decision: Decision, results: Results) -> Iterator[Words]:
    old, new = _model(results, decision.baseline), _model(results, decision.model)
    if old.choice.rule.name == "cost":
        yield statement(
            "summary.both_cheapest" if new.choice.rule.name == "cost" else "summary.cheapest", model=old.name
        )
    if decision.code != "move_threshold":
        used = new if decision.code == "replace" else old
        yield from (claim for claim in worth(used, results) if isinstance(claim, claims.Loses))
        if old.queue and old.queue.busiest > old.queue.capacity:
            yield statement("policy.overruns", model=old.name, load=old.queue.busiest, capacity=old.queue.capacity)
        if used.costs:
            yield from few_make_it(used.costs.handful, used.costs.best_without_model)


def worth(model: BinaryModel, results: Results) -> tuple[Claim, ...]:
    if model.costs is None:
        return ()
    course = model.costs.best_without_model
    values = model.name, statement(COURSES[course]), abs(model.costs.savings[course].in_money(PER).value or 0), PER
    return holding(results, claims.Saves(*values), claims.Loses(*values), claims.MayNotPay(*values))


def flagged_when(model: BinaryModel, threshold: float | None, results: Results) -> Statement:
    if model.is_labels:
        return statement("rule.by_label")
    if model.choice.rule.name == "expected":
        return statement("rule.by_saving", least=model.choice.threshold)
    return statement(_RULES[model.lower_is_positive, results.settings.inclusive], threshold=threshold)


def _model(results: Results, name: str) -> BinaryModel:
    return cast(BinaryModel, results.model(name))


def _own_figures(model: BinaryModel, point: Point, results: Results) -> tuple[KeyFigure, ...]:
    recall, precision, flagged = (Figure(name, point.in_use[name]) for name in ("recall", "precision", "share_flagged"))
    data, counts = cast(BinaryData, results.data), counted([point.cells])[0]

    def out_of(part: object, whole: object) -> tuple[Statement, ...]:
        return () if results.settings.prevalence else (statement("summary.out_of", part=part, whole=whole),)

    at_random = statement("summary.at_random", share=data.prevalence_in_use)
    figures = (
        KeyFigure(recall, statement("summary.figure.recall"), (*out_of(counts.tp, counts.positives), likely(recall))),
        KeyFigure(flagged, statement("summary.figure.share_flagged"), out_of(counts.flagged, counts.total)),
        KeyFigure(
            precision,
            statement("summary.figure.precision"),
            (*out_of(counts.tp, counts.flagged), at_random) if point.flagged else (likely(precision),),
        ),
    )
    if model.costs is None or not results.verdict.is_judged:
        return figures
    course = model.costs.best_without_model
    saved = saving_figure(model.costs.savings[course], results, course)
    if "cost_fn" not in results.settings.cost_columns:
        return saved, *figures[:2]
    avoided = Figure("loss_avoided", point.loss_avoided)
    return saved, KeyFigure(avoided, statement("policy.figure.loss_avoided"), (likely(avoided),)), figures[1]


def _changes(decision: Decision, results: Results) -> tuple[KeyFigure, ...]:
    """From the model in use to the rival; or, where that is the advice, to its own other threshold."""
    settings, old, new = results.settings, results.points[decision.baseline], results.points[decision.model]
    saving = results.standings.gain(decision.model, decision.baseline)
    if decision.code == "move_threshold" and (moved := results.measurements.retuned):
        new, saving = moved.point, moved.present.difference
    before, after = counted([in_use(point.cells, settings) for point in (old, new)], 100 if settings.prevalence else 0)
    unit = (statement("summary.unit", count=after.total),) if settings.prevalence else ()
    caught, alarms = _caught(before, after, statement("summary.figure.caught"), *unit), after.fp - before.fp
    note = statement("summary.against_count", new=after.fp, whole=after.negatives, old=before.fp)
    figures = [caught, KeyFigure(alarms, statement("summary.figure.alarms"), (note, *unit), "signed_count", alarms > 0)]
    if settings.has_costs:
        return saving_figure(saving, results), *figures
    for claim in (one.claim for one in decision.reasons if isinstance(one.claim, WorseIn) and not settings.prevalence):
        parts = [
            cast(BinarySlice, results.parts(name, claim.column)[claim.label]) for name in (claim.rival, claim.model)
        ]
        label = statement("summary.figure.caught_in", label=claim.label)
        first, second = counted([part.operating_point.cells for part in parts])
        return caught, _caught(first, second, label), figures[1]
    flagged, was = (Figure("share_flagged", point.in_use["share_flagged"]) for point in (new, old))
    write = results.translator().write
    note = statement("summary.same_share" if write(was) == write(flagged) else "summary.against_share", figure=was)
    return *figures, KeyFigure(flagged, statement("summary.figure.share_flagged"), (note,))


def _caught(before: Counts, after: Counts, label: Statement, *notes: Statement) -> KeyFigure:
    note = statement("summary.caught_against", new=after.tp, whole=after.positives, old=before.tp)
    return KeyFigure(after.tp - before.tp, label, (note, *notes), "signed_count", after.tp < before.tp)


def _crowd(point: Point, results: Results) -> Exhibit:
    (counts,) = counted([in_use(point.cells, results.settings)], 100)
    chart = Chart("crowd", statement("summary.crowd.alt", count=counts.total), {"crowd": counts, "width": 88})
    heading = statement("summary.crowd.heading", count=counts.total)
    return Exhibit(
        heading, (chart,) if counts.total <= _MOST_DOTS else (), 56 if counts.total > 100 else 36, counts=counts
    )


def _terms(results: Results) -> Iterator[Words]:
    settings = results.settings
    models: Sequence[BinaryModel] = [_model(results, name) for name in results.subjects]
    for model in models:
        point, is_today = results.points[model.name], model.name == settings.baseline and model.choice.is_given
        values = {
            "rule": flagged_when(model, point.threshold, results),
            "share": Figure("share_flagged", point.in_use["share_flagged"]),
        }
        yield statement("summary.flags_today" if is_today else "summary.flags", model=model.name, **values)
    if any(model.choice.rule.name == "expected" for model in models):
        yield statement("policy.expected_saving")
    if results.is_top_tenth:
        yield statement(
            "summary.too_little", threshold=models[0].threshold, recall=results.figure(results.focus, "recall")
        )
    elif defaults := [model for model in models if model.choice.is_arbitrary]:
        yield statement("summary.default", threshold=defaults[0].threshold)
    if not settings.baseline and models[0].choice.rule.name == "cost":
        yield statement("policy.at_cheapest" if settings.most_flagged else "summary.at_cheapest")
    if settings.has_costs:
        yield from prices(settings)
    if any(results.has("threshold_tuned_on_test", model.name) for model in models):
        yield statement("summary.tuned_costs" if settings.has_costs else "summary.tuned")
    elif models[0].choice.tuned_on == "validation":
        yield statement("summary.on_validation")
    yield from queue_lines(models[0].queue, results)
