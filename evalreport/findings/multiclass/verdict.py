"""Which model picks the right class most often, and whether the data show it."""

from collections.abc import Collection
from dataclasses import replace

from evalreport.findings.statement import Finding, Statement, statement
from evalreport.findings.verdict import Standing, Verdict, among_rivals
from evalreport.measures.multiclass.figures import MulticlassFigures
from evalreport.settings import Settings

_FAILURES = ("one_class", "worse_than_chance", "no_better_than_chance")


def judge_multiclass(figures: MulticlassFigures, findings: Collection[Finding], settings: Settings) -> Verdict:
    standing = Standing(
        "accuracy",
        {model.name: model.accuracy.value or 0 for model in figures.models},
        {frozenset((pair.a, pair.b)): pair.p_holm for pair in figures.comparisons},
        settings.margin,
    )
    ranking = tuple(sorted(standing.merits, key=lambda name: -standing.merits[name]))
    leader = ranking[0]
    failure = next((f.code for f in findings if f.code in _FAILURES and f.model in (None, leader)), None)
    if len(ranking) > 1 and not failure:
        verdict = among_rivals(standing, settings.level)
        return replace(verdict, statements=(*verdict.statements, *_against_baseline(figures, leader, settings)))
    code = failure or "single_model"
    # A heading speaks of every model only when it is true of every model.
    count = len(ranking) if sum(found.code == code for found in findings) == len(ranking) else 1
    values = {"model": leader, "count": count, "accuracy": standing.merits[leader], "n": figures.data.n}
    heading, sentence = Statement(f"verdict.heading.{code}", values), Statement(f"multiclass.verdict.{code}", values)
    return Verdict(code, None if failure else leader, ranking, heading, (sentence,), standing.basis)


def _against_baseline(figures: MulticlassFigures, leader: str, settings: Settings) -> tuple[Statement, ...]:
    baseline = settings.baseline
    if baseline is None:
        return ()
    if baseline == leader:
        return (statement("multiclass.baseline.leads", baseline=baseline),)
    pair = figures.comparison(leader, baseline)
    gain = abs(pair.accuracy_difference.value or 0)
    is_shown = pair.p_holm is not None and pair.p_holm < 1 - settings.level
    key = "unresolved" if not is_shown else "tied" if gain < settings.margin else "beaten"
    before, after = (figures.model(name).accuracy.value for name in (baseline, leader))
    return (statement(f"multiclass.baseline.{key}", model=leader, baseline=baseline, before=before, after=after),)
