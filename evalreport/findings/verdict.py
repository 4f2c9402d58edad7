"""Which model is best, and whether the data show it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from operator import gt

from evalreport.findings.statement import Finding, Statement, statement
from evalreport.measures.figures import Figures
from evalreport.measures.model import ModelEvaluation
from evalreport.settings import Settings

_FAILURES = ("one_class", "worse_than_chance", "no_better_than_chance")


@dataclass(frozen=True)
class Standing:
    """Each model's merit, and each rival's gap to the leader with its adjusted p-value."""

    basis: str  # what merit is: a key under `[verdict]`
    merits: Mapping[str, float]
    p_values: Mapping[frozenset[str], float | None]
    margin: float


@dataclass(frozen=True)
class Verdict:
    code: str
    model: str | None  # the leader; None when no model can be recommended
    ranking: tuple[str, ...]  # the best first
    heading: Statement
    statements: tuple[Statement, ...]
    basis: str = "auc"
    places: Mapping[str, Sequence[str]] = field(default_factory=dict)  # rivals "unresolved", "tied" and "behind"


def judge(figures: Figures, findings: Collection[Finding], settings: Settings) -> Verdict:
    standing = _standing(figures, settings)
    ranking = tuple(sorted(standing.merits, key=lambda name: -standing.merits[name]))
    leader = figures.model(ranking[0])
    failure = _failure(leader, {found.code for found in findings if found.model in (None, leader.name)})
    if failure and standing.basis != "auc":
        # The cheapest or most accurate choice may be to flag nobody, which says nothing of the other models.
        others = (
            _failure(model, {f.code for f in findings if f.model in (None, model.name)}) for model in figures.models
        )
        failure = failure if all(others) else None
    if len(ranking) > 1 and not failure:
        return among_rivals(standing, settings.level)
    code = failure or "single_model"
    values = {
        "model": leader.name,
        "auc": leader.auc,
        "accuracy": leader.operating_point.accuracy.value,
        "count": len(ranking),
    }
    sentence = Statement(f"verdict.{code}" + "_labels" * (leader.is_labels and not failure), values)
    heading = Statement(f"verdict.heading.{code}", values)
    return Verdict(code, None if failure else leader.name, ranking, heading, (sentence,), standing.basis)


def _failure(model: ModelEvaluation, codes: Collection[str]) -> str | None:
    """Why a model cannot be recommended."""
    if model.auc.reason == "too_few_cases":
        return "too_few_cases"
    found = next((code for code in _FAILURES if code in codes), None)
    if found or not model.is_labels:
        return found
    skill = model.operating_point.balanced_accuracy  # for labels, this is the AUC
    if skill.low is None or skill.high is None or skill.low > 0.5:
        return None
    return "worse_than_chance" if skill.high < 0.5 else "no_better_than_chance"


def among_rivals(standing: Standing, level: float) -> Verdict:
    """A model is "better" only when the adjusted test shows it, and by at least the margin."""
    leader, *rivals = sorted(standing.merits, key=lambda name: -standing.merits[name])
    places: dict[str, list[str]] = {"unresolved": [], "tied": [], "behind": []}
    for rival in rivals:
        p = standing.p_values[frozenset((leader, rival))]
        gap = standing.merits[leader] - standing.merits[rival]
        shown = p is not None and p < 1 - level
        places["unresolved" if not shown else "tied" if gap < standing.margin else "behind"].append(rival)
    code = (
        "no_detectable_difference" if places["unresolved"] else "practically_tied" if places["tied"] else "clear_winner"
    )
    nearest = places["unresolved"] or places["tied"]
    heading = f"verdict.heading.{code}" if nearest else f"verdict.{standing.basis}.clear_winner"
    sentences = [statement(f"verdict.{standing.basis}.leads", model=leader)] + [
        statement(f"verdict.{place}", model=leader, rivals=names, count=len(names), margin=standing.margin)
        for place, names in places.items()
        if names
    ]
    title = statement(heading, model=leader, models=[leader, *nearest])
    return Verdict(code, leader, (leader, *rivals), title, tuple(sentences), standing.basis, places)


def better_at_operating_point(figures: Figures, verdict: Verdict, settings: Settings) -> ModelEvaluation | None:
    """A rival that, at the thresholds in use, is right more often beyond noise, and not just by flagging less."""
    if verdict.model is None or verdict.basis != "auc":
        return None

    def merits(model: ModelEvaluation) -> tuple[float, float]:
        return model.operating_point.accuracy.value or 0, model.operating_point.balanced_accuracy.value or 0

    def is_shown(rival: ModelEvaluation) -> bool:
        p = figures.comparison(leader.name, rival.name).mcnemar_p_holm
        return p is not None and p < 1 - settings.level

    leader = figures.model(verdict.model)
    ahead = [m for m in figures.models if all(map(gt, merits(m), merits(leader))) and is_shown(m)]
    return max(ahead, key=merits, default=None)


def _standing(figures: Figures, settings: Settings) -> Standing:
    """By cost when costs are given; else by AUC, or by accuracy when a model has no AUC to compare."""
    models, pairs = figures.models, {frozenset((pair.a, pair.b)): pair for pair in figures.comparisons}
    if settings.has_costs:
        merits = {model.name: -(model.operating_point.cost.value or 0) for model in models}
        return Standing("cost", merits, {names: pair.cost_p_holm for names, pair in pairs.items()}, 0)
    if any(model.is_labels for model in models):
        merits = {model.name: model.operating_point.accuracy.value or 0 for model in models}
        return Standing("accuracy", merits, {names: pair.mcnemar_p_holm for names, pair in pairs.items()}, 0)
    merits = {model.name: model.auc.value or 0 for model in models}
    return Standing("auc", merits, {names: pair.p_holm for names, pair in pairs.items()}, settings.margin)
