"""Which model is best, and whether the data show it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from evalreport.findings.statement import Finding, Statement, statement
from evalreport.measures.figures import Figures
from evalreport.settings import Settings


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


def judge(figures: Figures, findings: Collection[Finding], settings: Settings) -> Verdict:
    standing = _by_auc(figures, settings)
    ranking = tuple(sorted(standing.merits, key=lambda name: -standing.merits[name]))
    leader = figures.model(ranking[0])
    codes = {found.code for found in findings if found.model in (None, leader.name)}
    failures: list[str] = [
        code for code in ("one_class", "worse_than_chance", "no_better_than_chance") if code in codes
    ]
    if leader.auc.reason == "too_few_cases":
        failures = ["too_few_cases"]
    if len(ranking) > 1 and not failures:
        return among_rivals(standing, settings.level)
    code = failures[0] if failures else "single_model"
    values = {"model": leader.name, "auc": leader.auc, "count": len(ranking)}
    heading, sentence = Statement(f"verdict.heading.{code}", values), Statement(f"verdict.{code}", values)
    return Verdict(code, None if failures else leader.name, ranking, heading, (sentence,))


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
    return Verdict(code, leader, (leader, *rivals), title, tuple(sentences), standing.basis)


def _by_auc(figures: Figures, settings: Settings) -> Standing:
    return Standing(
        "auc",
        {model.name: model.auc.value or 0 for model in figures.models},
        {frozenset((pair.a, pair.b)): pair.p_holm for pair in figures.comparisons},
        settings.margin,
    )
