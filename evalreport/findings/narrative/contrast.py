"""The part of the first page that says whether a difference could be chance."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.findings.basis import Basis
from evalreport.findings.decision import Decision, gain_over
from evalreport.findings.statement import Finding, Statement, statement
from evalreport.findings.verdict import Measured, Verdict
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

_MOST_RIVALS = 11
_FOR_REVIEWERS = {"not_probabilities", "hard_labels"}  # findings that would not change a decision


@dataclass(frozen=True)
class Contrast:
    """One model's gain over others. The tests are paired, so overlapping intervals of each would mislead."""

    heading: Statement
    explanation: Statement
    metric: str
    model: str
    rivals: tuple[str, ...]
    gains: tuple[Estimate, ...]
    notes: tuple[Statement, ...]


def contrast(
    measured: Measured, verdict: Verdict, decision: Decision | None, basis: Basis, settings: Settings
) -> Contrast | None:
    model, *rivals = (decision.model, decision.baseline) if decision else verdict.ranking
    if not rivals or (verdict.model is None and verdict.code != "trade_off"):
        return None
    gains = tuple(gain_over(measured, model, rival, basis) for rival in rivals[:_MOST_RIVALS])
    heading = verdict.heading if verdict.model else statement("summary.ranking")
    unresolved = verdict.places.get("unresolved", ())
    if decision:
        heading, unresolved = (
            statement("contrast.shown" if decision.is_shown else "contrast.unresolved"),
            [] if decision.is_shown else rivals,
        )
    notes = [statement("contrast.caption", level=settings.level)]
    if any(
        rival in unresolved and (gain.low or 0) * (gain.high or 0) > 0
        for rival, gain in zip(rivals, gains, strict=False)
    ):
        notes.append(statement("contrast.stricter"))
    if len(rivals) > _MOST_RIVALS:
        notes.append(statement("summary.best_shown", count=_MOST_RIVALS + 1, total=len(rivals) + 1))
    explanation = statement(f"contrast.{basis.criterion}", model=model, per=basis.unit)
    return Contrast(heading, explanation, basis.criterion, model, tuple(rivals[:_MOST_RIVALS]), gains, tuple(notes))


def standing(verdict: Verdict, basis: Basis) -> tuple[Statement, ...]:
    """How the page's model stands among the others."""
    places = {kind: names for kind, names in verdict.places.items() if names}
    if basis.focus != verdict.model:
        kinds = [kind for kind, names in places.items() if basis.focus in names]
        return tuple(_stands(kind, verdict, [basis.focus], "trails") for kind in kinds)
    return tuple(_stands(kind, verdict, names, "lead") for kind, names in places.items())


def _stands(kind: str, verdict: Verdict, names: Sequence[str], view: str) -> Statement:
    own = {"behind": f"summary.{view}.{verdict.basis}", "aside": f"verdict.{verdict.basis}.aside"}
    return statement(own.get(kind, f"summary.{view}.{kind}"), rivals=names, count=len(names), leader=verdict.model)


def cautions(findings: Sequence[Finding], verdict: Verdict, basis: Basis, settings: Settings) -> list[Finding]:
    """About the data and the models in question, or a rival that looks inverted, but for what the page already says."""
    models = (None, basis.focus, basis.challenger, settings.baseline or verdict.model)
    said = _FOR_REVIEWERS | ({"accuracy_misleads"} if settings.has_costs else set())
    if basis.is_top_tenth:
        said |= {"no_positive_predictions", "accuracy_misleads"}
    kept: list[Finding] = []
    codes = [found.code for found in findings]
    for found in sorted(findings, key=lambda found: (codes.index(found.code), found.model != basis.focus)):
        is_verdict = found.code == verdict.code and found.model in (None, verdict.ranking[0])
        at_other_threshold = basis.is_top_tenth and (
            found.metric in ("recall", "fpr") or found.code == "segment_regression"
        )
        is_repeat = any(
            (other.code == found.code and found.code in ("threshold_tuned_on_test", "accuracy_misleads"))
            or (other.code, found.code, other.model) == ("miscalibrated", "group_miscalibrated", found.model)
            for other in kept
        )
        is_about_them = found.model in models or found.code in ("worse_than_chance", "rows_dropped")
        if is_about_them and not (found.code in said or is_verdict or at_other_threshold or is_repeat):
            kept.append(found)
    return kept
