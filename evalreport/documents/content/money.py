"""How the first page puts costs and savings."""

from collections.abc import Iterator

from evalreport.documents.content.portrait import KeyFigure
from evalreport.findings.conclusions import PER
from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.thresholds.money import HANDFUL
from evalreport.measures.statistics.estimate import Estimate
from evalreport.results.run import Results
from evalreport.settings import Settings
from evalreport.settings.policies import period_terms

COURSES = {"nobody": "worth.nobody", "everybody": "worth.everybody"}
_UNITS = {
    "day": "policy.unit.day",
    "week": "policy.unit.week",
    "month": "policy.unit.month",
    "quarter": "policy.unit.quarter",
    "year": "policy.unit.year",
    None: "policy.unit.period",
}


def period_unit(settings: Settings) -> Statement:
    return statement(_UNITS[period_terms(settings.period or "")[1]])


def saving_figure(saving: Estimate, results: Results, course: str | None = None) -> KeyFigure:
    """Against a `course` that needs no model, or else against the model in use."""
    is_loss = (saving.value or 0) < 0
    size, exact = saving.times(-1 if is_loss else 1), saving.in_money(PER)
    shown = size.in_money(PER)
    note = statement("summary.money_range", low=shown.low, high=shown.high)
    if (saving.low or 0) < 0 < (saving.high or 0):
        note = statement("summary.money_either", loss=-(exact.low or 0), saving=exact.high)
    label = statement("summary.figure.lost" if is_loss else "summary.figure.saved", per=PER)
    against = (statement("summary.against_course", course=statement(COURSES[course])),) if course else ()
    return KeyFigure(shown.value, label, (*against, note, *_per_period(size, results)), "money", is_loss)


def _per_period(size: Estimate, results: Results) -> Iterator[Statement]:
    """Weighted or restated cases do not say how many a period holds."""
    settings, periods = results.settings, results.model(results.focus).periods
    is_counted = not (settings.weight or settings.prevalence) and all(part.label for part in periods)
    if periods and is_counted and settings.policy_flag:
        amount = size.times(results.data.n / len(periods)).in_money(1).value
        yield statement("policy.per_period", amount=amount, unit=period_unit(settings))


def prices(settings: Settings) -> Iterator[Statement]:
    def written(cost: float | str | None) -> Statement:
        return statement("policy.own_amount" if isinstance(cost, str) else "policy.amount", cost=cost)

    if settings.cost_columns:
        yield statement("policy.prices", cost_fp=written(settings.cost_fp), cost_fn=written(settings.cost_fn))
    else:
        yield statement("summary.prices", cost_fp=settings.cost_fp, cost_fn=settings.cost_fn)
    if settings.cost_tp:
        yield statement("policy.price_of_acting", cost=written(settings.cost_tp))
    if settings.cost_refer is not None:
        yield statement("policy.price_of_referring", cost=settings.cost_refer)


def few_make_it(share: float | None, course: str) -> Iterator[Statement]:
    if share is not None and share > 0.5:
        yield statement("policy.handful", count=HANDFUL, course=statement(COURSES[course]))
