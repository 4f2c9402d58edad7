"""What the pages say of a capacity, of expected savings and of referred cases."""

from collections.abc import Iterator
from dataclasses import dataclass

from evalreport.documents.content.money import few_make_it, period_unit, prices, saving_figure
from evalreport.documents.content.portrait import Chart, Exhibit, KeyFigure, Portrait, likely
from evalreport.findings.claim import Figure, Words, holding
from evalreport.findings.claims.policy import Automates, BeatsOneThreshold, MayNotBeatOneThreshold
from evalreport.findings.conclusions import PER
from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.policy import Room
from evalreport.measures.binary.thresholds.capacity import Queue
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.referral import Referral
from evalreport.results.run import Results

_CHART = 70  # millimetres, with its heading
_FEATURED = 3  # models with a curve
_CHOSEN_ON = {"test": "policy.band_tuned", "validation": "policy.band_on_validation"}


@dataclass(frozen=True)
class PolicySection:
    heading: Words | None
    lines: tuple[Words, ...]
    exhibits: tuple[Exhibit, ...]
    rooms: tuple[dict[str, object], ...]  # the capacity, and larger ones
    referrals: tuple[dict[str, object], ...]


def policy_section(results: Results) -> PolicySection | None:
    model = results.model(results.focus)
    if found := model.referral:
        lines = (band_rule(model, found), *queue_lines(found.queue, results), statement("policy.elsewhere"))
        exhibits = (_automation(results), queue_exhibit(model.name, found.queue, results))
        return PolicySection(
            _automates(model, found, results), lines, tuple(filter(None, exhibits)), (), referrals(results)
        )
    if not isinstance(model, BinaryModel) or not (model.queue or model.gain_over_threshold):
        return None
    said = list(over_one_threshold(model, results))
    if gain := model.gain_over_threshold:
        if (ends := gain.in_money(PER)).low is not None:
            said.append(statement("policy.gain_range", low=ends.low, high=ends.high, per=PER))
        rule = statement("rule.by_saving", least=model.choice.threshold)
        said += statement("policy.rule", rule=rule), statement("policy.expected_saving")
    said += queue_lines(model.queue, results)
    rooms = (Room(model.queue.capacity, model.operating_point), *model.more_room) if model.queue else ()
    rows = tuple({"capacity": one.capacity, **vars(one.point), **one.point.metrics} for one in rooms)
    chart = queue_exhibit(model.name, model.queue, results)
    return PolicySection(said[0], tuple(said[1:]), (chart,) if chart else (), rows if model.more_room else (), ())


def referrals(results: Results) -> tuple[dict[str, object], ...]:
    return tuple({"model": model.name, **vars(model.referral)} for model in results.ranked if model.referral)


def over_one_threshold(model: BinaryModel, results: Results) -> tuple[Words, ...]:
    amount = model.gain_over_threshold.in_money(PER).value if model.gain_over_threshold else 0
    return holding(results, BeatsOneThreshold(model.name, amount or 0, PER), MayNotBeatOneThreshold(model.name))


def queue_lines(queue: Queue | None, results: Results) -> Iterator[Statement]:
    if queue is None:
        return
    if not results.settings.period:
        yield statement("policy.queue", load=queue.busiest, capacity=queue.capacity)
        return
    unit = period_unit(results.settings)
    yield statement("policy.queue_by_period", share=queue.mean_use, capacity=queue.capacity, unit=unit)
    if queue.busiest <= queue.capacity:
        yield statement("policy.busiest", load=queue.busiest, unit=unit)


def queue_exhibit(model: str, queue: Queue | None, results: Results) -> Exhibit | None:
    if queue is None or len(queue.loads) < 2:
        return None
    heading = statement("policy.queue_heading", unit=period_unit(results.settings))
    return Exhibit(heading, (Chart("queue", heading, {"model": model, "queue": queue}),), _CHART)


def band_rule(model: ModelEvaluation, found: Referral) -> Statement:
    if not isinstance(model, BinaryModel):
        return statement("policy.band_of_classes", high=found.high)
    key = "policy.band_lower" if model.lower_is_positive else "policy.band"
    return statement(key, low=found.low, high=found.high)


def referral_portrait(results: Results) -> Portrait:
    model, settings = results.model(results.focus), results.settings
    found = model.referral
    assert found
    share, accuracy = Figure("share_flagged", found.automated), Figure("accuracy", found.accuracy)
    total = statement("policy.referred_count", count=round(found.n))
    figures = [
        KeyFigure(share, statement("policy.figure.automated"), (total,)),
        KeyFigure(accuracy, statement("policy.figure.right"), (likely(accuracy),)),
        KeyFigure(round(found.errors), statement("policy.figure.errors"), tuple(_errors(found)), "count"),
    ]
    terms: list[Words] = [*queue_lines(found.queue, results), statement("policy.person_is_right")]
    if found.tuned_on:
        terms.append(statement(_CHOSEN_ON[found.tuned_on]))
    if found.saving:
        figures = [saving_figure(found.saving, results, found.course), *figures[:2]]
        terms = [*_errors(found), *terms, *prices(settings)]
    caveats = (band_rule(model, found), *few_make_it(found.handful, found.course))
    headline = _automates(model, found, results) or statement("policy.refers_all", model=model.name)
    return Portrait((headline,), tuple(figures), _automation(results), (*terms, statement("policy.elsewhere")), caveats)


def _errors(found: Referral) -> Iterator[Statement]:
    if found.fp is not None and found.fn is not None:
        yield statement("policy.error_kinds", fp=found.fp, fn=found.fn)


def _automates(model: ModelEvaluation, found: Referral, results: Results) -> Words | None:
    figures = Figure("share_flagged", found.automated), Figure("accuracy", found.accuracy)
    return next(iter(holding(results, Automates(model.name, *figures))), None)


def _automation(results: Results) -> Exhibit | None:
    ranked = results.measurements.in_order(results.focus_first)
    if not (models := [model for model in ranked if model.referral and model.referral.curve][:_FEATURED]):
        return None
    heading = statement("policy.automation_heading")
    chart = Chart("automation", heading, {"models": models})
    return Exhibit(heading, (chart,), _CHART + 5, (statement("policy.automation_caption"),))
