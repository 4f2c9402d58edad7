"""Which model is best, and whether the data show it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from operator import gt

from evalreport.findings.checks import has_too_few_cases
from evalreport.findings.statement import Finding, Statement, statement
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.gaps import exceeds, side
from evalreport.measures.task import Measurements
from evalreport.settings import Settings

Measured = Measurements[ModelEvaluation]
UPSETS = ("verdict.upset", "verdict.overtaken")  # reservations that leave a decision open
_FAILURES = ("worse_than_chance", "no_better_than_chance")
_CODES = {
    "unresolved": "no_detectable_difference",
    "small": "small_lead",
    "tied": "practically_tied",
    "behind": "clear_winner",
}
_CLASS_LOSS = 0.1  # in recall; a leader that is shown to lose more on a class may not be the better model


@dataclass(frozen=True)
class Verdict:
    """What the comparison of the models comes to."""

    code: str
    model: str | None  # the leader; None when no model can be recommended
    ranking: tuple[str, ...]  # the best first
    heading: Statement
    statements: tuple[Statement, ...]
    basis: str  # the metric that decides
    places: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the rivals, by `place`, and those set "aside"
    unfit: Sequence[str] = ()  # models that cannot win: a constant answer, or one that may be chance
    reservations: tuple[Statement, ...] = ()  # the last of the statements


def judge(measured: Measured, findings: Collection[Finding], settings: Settings) -> Verdict:
    """By cost when costs are given; else by AUC, or by accuracy when some model is judged by that."""
    models = measured.models
    basis = "cost" if settings.has_costs else min(model.main_metric for model in models)
    failures = {model.name: _failure(model, measured, findings) for model in models}
    # The cheapest or most accurate course may be to give one answer to everybody, which takes no model.
    unfit = [
        m.name
        for m in models
        if basis != "auc" and (failures[m.name] or m.balanced_accuracy.value == 1 / max(2, measured.data.true_classes))
    ]
    merits = {model.name: _merit(model, measured, basis) for model in models}
    by_merit = sorted(merits, key=lambda name: (-merits[name], name != settings.baseline, name))
    first = min(by_merit, key=lambda name: (basis != "auc" and bool(failures[name]), name in unfit))
    ranking, failure = (first, *(name for name in by_merit if name != first)), failures[first]
    aside = by_merit[: by_merit.index(first)]
    if len(ranking) > 1 + len(aside) and not failure:
        return _among_rivals(measured, ranking, basis, aside, unfit, settings)
    code, leader, prefix = failure or "single_model", measured.model(first), measured.task.locale_prefix
    count = len(ranking) if set(failures.values()) == {code} else 1  # a heading speaks of all only if true of each
    values = {"model": first, "auc": leader.auc, "accuracy": leader.accuracy.value, "count": count}
    wording = "verdict.too_few_cases" if code == "too_few_cases" else f"{prefix}verdict.{code}"
    sentences = [
        Statement(wording + "_labels" * (leader.is_labels and not (failure or prefix)), values),
        *_set_aside(aside, basis),
    ]
    heading = Statement(f"verdict.heading.{code}", values)
    return Verdict(code, None if failure else first, ranking, heading, tuple(sentences), basis, {"aside": aside}, unfit)


def place(measured: Measured, leader: str, rival: str, basis: str, settings: Settings) -> str:
    """Where a rival stands: "behind" only when the adjusted test shows a lead of at least the margin."""
    pair, margin = measured.comparison(leader, rival), 0 if basis == "cost" else settings.margin
    lead, p = pair.lead(leader, basis).times(METRICS[basis].direction), pair.tests[basis].p_holm
    if p is None or p >= 1 - settings.level or (lead.value or 0) <= 0:
        return "unresolved"
    return "behind" if (lead.value or 0) >= margin else "tied" if (lead.high or lead.value or 0) < margin else "small"


def class_lost(measured: Measured, leader: str, rival: str) -> Statement | None:
    """A class on which the more accurate model clearly loses, by more than it gains on any other or on their mean."""
    pair = measured.comparison(leader, rival)
    best, worst = ("best_class", "worst_class")[:: 1 if pair.a == leader else -1]
    gain, loss = pair.lead(leader, best).value or 0, pair.lead(rival, worst).value or 0
    means = [measured.model(name).balanced_accuracy.value or 0 for name in (leader, rival)]
    return _class_behind(measured, leader, rival) if loss > gain or means[0] <= means[1] else None


def reservation(measured: Measured, leader: str, rival: str, basis: str, settings: Settings) -> Statement | None:
    """Where the model that leads by the criterion is still clearly behind: of late, on a class, or at its threshold."""
    if of_late := overtaken(measured, leader, rival, basis, settings):
        return of_late
    if basis == "accuracy":
        lost = _class_behind(measured, leader, rival)
        return lost and statement("verdict.even_so", rival=rival, figures=lost)
    if basis == "cost" or not settings.has_threshold:
        return None
    p, models = measured.comparison(leader, rival).accuracy_p_holm, measured.in_order([rival, leader])
    theirs, ours = ((model.accuracy.value or 0, model.balanced_accuracy.value or 0) for model in models)
    if p is None or p >= 1 - settings.level or not all(map(gt, theirs, ours)):  # and not just by flagging less
        return None
    rules = {model.choice.rule for model in models if isinstance(model, BinaryModel)}
    is_same_job = len(rules) == 1 and rules.pop().name != "number"  # so another threshold is no remedy
    return statement("verdict.upset" if is_same_job else "summary.caution.at_threshold", model=leader, rival=rival)


def depends(measured: Measured, leader: str, rival: str) -> list[Statement]:
    """What a trade-off between two models rests on."""
    movable = [m for m in measured.in_order([leader, rival]) if isinstance(m, BinaryModel) and m.choice.is_arbitrary]
    return [statement("verdict.depends"), *(statement("verdict.movable", model=model.name) for model in movable[:1])]


def overtaken(measured: Measured, leader: str, rival: str, basis: str, settings: Settings) -> Statement | None:
    """In the latest period. The two figures are taken as independent, which is cautious."""
    latest = [part for m in measured.in_order([rival, leader]) for part in [p for p in m.periods if p.label][-1:]]
    sides = [one for part in latest if (one := side(part.all_metrics[basis], settings.level, part.freedom))]
    if len(sides) < 2 or (basis == "cost" and settings.prevalence):  # a period's own rate is then unknown
        return None
    higher, lower = sides[:: METRICS[basis].direction]
    if exceeds(higher, lower, 0 if basis == "cost" else settings.margin, 1) != "found":
        return None
    values = {"label": latest[0].label, "theirs": sides[0].value, "ours": sides[1].value}
    return statement("verdict.overtaken", model=leader, rival=rival, metric=statement(f"column.{basis}"), **values)


def _class_behind(measured: Measured, leader: str, rival: str) -> Statement | None:
    pair = measured.comparison(leader, rival)
    worst = "worst_class" if pair.a == leader else "best_class"
    if (pair.lead(rival, worst).low or 0) <= _CLASS_LOSS:
        return None
    label = pair.tests[worst].label
    own, other = (measured.model(name).recalls[measured.data.classes.index(label)] for name in (leader, rival))
    return statement(
        "verdict.trade_off" + "_negative" * (not label), model=leader, rival=rival, label=label, own=own, other=other
    )


def _merit(model: ModelEvaluation, measured: Measured, basis: str) -> float:
    """Against any one model, since the paired difference is what allows for tuning."""
    anchor = min(other.name for other in measured.models)
    if model.name == anchor:
        return 0
    return round(
        METRICS[basis].direction * (measured.comparison(model.name, anchor).lead(model.name, basis).value or 0), 13
    )


def _failure(model: ModelEvaluation, measured: Measured, findings: Collection[Finding]) -> str | None:
    """Why a model cannot be recommended."""
    if measured.data.true_classes < 2:
        return "one_class"
    if has_too_few_cases(measured.data) or model.skill.reason == "too_few_cases":
        return "too_few_cases"
    return next((found.code for found in findings if found.code in _FAILURES and found.model == model.name), None)


def _set_aside(names: Sequence[str], basis: str) -> list[Statement]:
    return [statement(f"verdict.{basis}.aside", rivals=names, count=len(names))] if names else []


def _among_rivals(
    measured: Measured, ranking: tuple[str, ...], basis: str, aside: list[str], unfit: list[str], settings: Settings
) -> Verdict:
    leader, *rivals = (name for name in ranking if name not in aside)
    for rival in (name for name in rivals if basis == "accuracy" and name not in unfit):
        if lost := class_lost(measured, leader, rival):
            heading = statement("verdict.heading.trade_off", model=leader, rival=rival)
            said = (lost, *depends(measured, leader, rival))
            return Verdict("trade_off", None, ranking, heading, said, basis, {}, unfit)
    stands = {rival: place(measured, leader, rival, basis, settings) for rival in rivals}
    places = {kind: [rival for rival in rivals if stands[rival] == kind] for kind in _CODES}
    nearest = next(kind for kind in _CODES if places[kind])
    is_level = not measured.comparison(leader, rivals[0]).tests[basis].difference.value
    named = {kind: [name for name in names if not (is_level and name == rivals[0])] for kind, names in places.items()}
    sentences = [
        *_set_aside(aside, basis),
        statement(
            f"verdict.{basis}.{'level' if is_level else 'leads_rest' if aside else 'leads'}",
            model=leader,
            rival=rivals[0],
        ),
        *(
            statement(
                f"verdict.{basis}.behind" if kind == "behind" else f"verdict.{kind}",
                model=leader,
                rivals=names,
                count=len(names),
                margin=settings.margin,
            )
            for kind, names in named.items()
            if names
        ),
    ]
    key = f"verdict.heading.{_CODES[nearest]}"
    if nearest in ("unresolved", "behind"):
        key = "verdict.heading.best_of_rest" if aside and nearest == "behind" else f"verdict.{basis}.{_CODES[nearest]}"
    heading = statement(key, model=leader, models=[leader, *places[nearest]])
    fit = (rival for rival in rivals if rival not in unfit)
    doubts = tuple(filter(None, (reservation(measured, leader, rival, basis, settings) for rival in fit)))[:1]
    places["aside"] = aside
    return Verdict(_CODES[nearest], leader, ranking, heading, (*sentences, *doubts), basis, places, unfit, doubts)
