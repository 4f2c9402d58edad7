"""Which model is best, and whether the data show it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from evalreport.findings.statement import Finding, Statement, statement
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.task import Measurements
from evalreport.settings import Settings

_FAILURES = ("one_class", "worse_than_chance", "no_better_than_chance")


@dataclass(frozen=True)
class Verdict:
    """What the comparison of the models comes to."""

    code: str
    model: str | None  # the leader; None when no model can be recommended
    ranking: tuple[str, ...]  # the best first
    heading: Statement
    statements: tuple[Statement, ...]
    basis: str  # the metric that decides
    places: Mapping[str, Sequence[str]] = field(default_factory=dict)  # rivals "unresolved", "tied" and "behind"


def judge(measured: Measurements[ModelEvaluation], findings: Collection[Finding], settings: Settings) -> Verdict:
    """By cost when costs are given; else by AUC, or by accuracy when some model is judged by that."""
    models = measured.models
    basis = "cost" if settings.has_costs else min(model.main_metric for model in models)
    ranked = sorted(models, key=lambda model: -METRICS[basis].direction * (model.all_metrics[basis].value or 0))
    leader, ranking = ranked[0], tuple(model.name for model in ranked)
    failures = [_failure(model, findings) for model in ranked]
    # The cheapest or most accurate choice may be to flag nobody, which says nothing of the other models.
    failure = failures[0] if basis == measured.task.main_metric or all(failures) else None
    if len(ranking) > 1 and not failure:
        return _among_rivals(measured, ranking, basis, settings)
    code = failure or "single_model"
    count = len(ranking) if set(failures) == {code} else 1  # a heading speaks of every model only if true of each
    values = {"model": leader.name, "auc": leader.auc, "accuracy": leader.accuracy.value, "count": count}
    prefix = measured.task.locale_prefix
    sentence = Statement(f"{prefix}verdict.{code}" + "_labels" * (leader.is_labels and not (failure or prefix)), values)
    heading = Statement(f"verdict.heading.{code}", values)
    return Verdict(code, None if failure else leader.name, ranking, heading, (sentence,), basis)


def _failure(model: ModelEvaluation, findings: Collection[Finding]) -> str | None:
    """Why a model cannot be recommended."""
    if model.skill.reason == "too_few_cases":
        return "too_few_cases"
    return next(
        (found.code for found in findings if found.code in _FAILURES and found.model in (None, model.name)), None
    )


def _among_rivals(
    measured: Measurements[ModelEvaluation], ranking: tuple[str, ...], basis: str, settings: Settings
) -> Verdict:
    """A model is "better" only when the adjusted test shows it, and by at least the margin."""
    leader, *rivals = ranking
    margin = 0 if basis == "cost" else settings.margin
    places: dict[str, list[str]] = {"unresolved": [], "tied": [], "behind": []}
    for rival in rivals:
        test = measured.comparison(leader, rival).tests[basis]
        is_shown = test.p_holm is not None and test.p_holm < 1 - settings.level
        place = "unresolved" if not is_shown else "tied" if abs(test.difference.value or 0) < margin else "behind"
        places[place].append(rival)
    code = (
        "no_detectable_difference" if places["unresolved"] else "practically_tied" if places["tied"] else "clear_winner"
    )
    nearest = places["unresolved"] or places["tied"]
    heading = f"verdict.heading.{code}" if nearest else f"verdict.{basis}.clear_winner"
    sentences = [statement(f"verdict.{basis}.leads", model=leader)] + [
        statement(f"verdict.{place}", model=leader, rivals=names, count=len(names), margin=margin)
        for place, names in places.items()
        if names
    ]
    if settings.baseline and basis == "accuracy":
        place = next((place for place, names in places.items() if settings.baseline in names), "leads")
        before, after = (measured.model(name).accuracy.value for name in (settings.baseline, leader))
        key = f"multiclass.baseline.{'beaten' if place == 'behind' else place}"
        sentences.append(statement(key, model=leader, baseline=settings.baseline, before=before, after=after))
    title = statement(heading, model=leader, models=[leader, *nearest])
    return Verdict(code, leader, ranking, title, tuple(sentences), basis, places)
