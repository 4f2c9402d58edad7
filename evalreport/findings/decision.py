"""Whether to replace the model in use."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.findings.basis import Basis
from evalreport.findings.statement import Statement, statement
from evalreport.findings.validation.outcome import Outcome
from evalreport.findings.verdict import UPSETS, Measured, Verdict, class_lost, depends, overtaken, place, reservation
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.thresholds.costs import NEARLY
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

_BRIER_MARGIN = 0.02  # of the score


@dataclass(frozen=True)
class Decision:
    """`replace`, `keep` or `undecided`."""

    code: str
    model: str  # the best rival
    baseline: str
    heading: Statement
    reasons: tuple[Statement, ...]
    difference: tuple[Statement, ...]  # with its interval, where it has one
    gain: Estimate  # of the rival, in the criterion; a cost is saved, for the page's unit of cases
    is_shown: bool

    @property
    def statements(self) -> tuple[Statement, ...]:
        """An amount of money is said once."""
        is_said = self.difference and self.reasons[0].key.startswith("decision.cost")
        return *self.reasons[bool(is_said) :], *self.difference


def gain_over(measured: Measured, model: str, other: str, basis: Basis) -> Estimate:
    scale = METRICS[basis.criterion].direction * (basis.unit if basis.criterion == "cost" else 1)
    return measured.comparison(model, other).lead(model, basis.criterion).times(scale)


def decide(
    measured: Measured, verdict: Verdict, basis: Basis, outcomes: Sequence[Outcome], settings: Settings
) -> Decision | None:
    model, baseline, criterion = basis.challenger, settings.baseline, basis.criterion
    if model is None or baseline is None:
        return None
    gain = gain_over(measured, model, baseline, basis)
    is_ahead = (gain.value or 0) > 0
    leader, other = (model, baseline) if is_ahead else (baseline, model)
    stands = place(measured, leader, other, criterion, settings)
    values = {
        "model": model,
        "baseline": baseline,
        "per": basis.unit,
        "margin": settings.margin,
        "level": settings.level,
    }
    values |= {"size": abs(gain.value or 0), "gain": gain, "value": gain.value, "low": gain.low, "high": gain.high}
    code, heading = "undecided", Statement("decision.heading.undecided", values)
    reasons = [Statement(f"decision.{criterion}.{'better' if is_ahead else 'worse'}", values)]
    doubt = None if other in verdict.unfit else reservation(measured, leader, other, criterion, settings)
    if verdict.model is None and verdict.code != "trade_off":
        heading, reasons, stands = (
            verdict.heading,
            [*verdict.statements, Statement("decision.no_ground", values)],
            "unresolved",
        )
    elif leader in verdict.unfit and stands != "unresolved":
        heading = Statement("decision.heading.unfit", values)
        reasons = [
            statement(f"verdict.{criterion}.aside", rivals=[leader], count=1),
            statement("decision.constant" + "_cost" * settings.has_costs, model=other),
        ]
    elif criterion == "accuracy" and other not in verdict.unfit and (lost := class_lost(measured, leader, other)):
        heading = statement("verdict.heading.trade_off", model=leader, rival=other)
        reasons = [lost, *depends(measured, leader, other)]
    elif stands == "unresolved":
        of_late = (overtaken(measured, a, b, criterion, settings) for a, b in ((model, baseline), (baseline, model)))
        reasons = [Statement(f"decision.{criterion}.unresolved", values)]
        reasons += [Statement("decision.of_late", one.values) for one in of_late if one]
    elif doubt and doubt.key in UPSETS:
        heading, reasons = Statement("decision.heading.unfit", values), [doubt]
    elif is_ahead and stands != "tied" and _fails_where_baseline_passes(outcomes, model, baseline):
        heading = Statement("decision.heading.fails", values)
        reasons += _next_that_qualifies(measured, verdict, outcomes, baseline, settings)
    else:
        code = "replace" if is_ahead and stands != "tied" else "keep"
        heading = Statement(f"decision.heading.{code}", values)
        reasons += [Statement(f"decision.{stands}", values)] if stands != "behind" else []
        if code == "replace" and verdict.model == model:
            peers = [name for name in (*verdict.places["unresolved"], *verdict.places["tied"]) if name != baseline]
            reasons += [statement("decision.peers", rivals=peers, count=len(peers))] * bool(peers)
        reasons += filter(None, [doubt])
    chosen, rejected = measured.in_order([model, baseline] if code == "replace" else [baseline, model])
    reasons += [*dearer_than_no_model(chosen, basis), *_cheaper_at_another_threshold(rejected, chosen)]
    if not settings.has_threshold and (closer := _closer_probabilities(measured, rejected, chosen, settings)):
        reasons.append(closer)
        if heading.key == "decision.heading.undecided":
            heading = Statement("decision.heading.undecided_ranking", values)
    elif not settings.has_threshold and code == "undecided":
        reasons += filter(None, [_closer_probabilities(measured, chosen, rejected, settings)])
    difference = []
    if gain.low is not None and gain.high is not None:
        difference.append(Statement(f"decision.{criterion}.difference", values))
        if reasons[0].key.endswith(".unresolved") and gain.low * gain.high > 0:
            difference.append(statement("decision.stricter"))
    return Decision(code, model, baseline, heading, tuple(reasons), tuple(difference), gain, stands != "unresolved")


def _cheaper_at_another_threshold(rejected: ModelEvaluation, chosen: ModelEvaluation) -> list[Statement]:
    costs = rejected.plot_data.costs if isinstance(rejected, BinaryModel) and not rejected.is_labels else None
    if not costs:
        return []
    own, other = (model.cost.value or 0 for model in (rejected, chosen))
    if own <= other or costs.lowest > min(own / (1 + NEARLY), other + 1e-12):
        return []
    values = {"model": rejected.name, "rival": chosen.name, "threshold": costs.cheapest_threshold}
    return [Statement("decision.other_threshold", values)]


def _closer_probabilities(
    measured: Measured, rejected: ModelEvaluation, chosen: ModelEvaluation, settings: Settings
) -> Statement | None:
    """The AUC does not see calibration, which is half of what a risk model is for."""
    p, own, other = measured.comparison(rejected.name, chosen.name).tests["brier"].p_holm, rejected.brier, chosen.brier
    if p is None or p >= 1 - settings.level or (own.value or 0) > (1 - _BRIER_MARGIN) * (other.value or 0):
        return None
    return statement("decision.closer", model=rejected.name, own=own.value, other=other.value)


def dearer_than_no_model(chosen: ModelEvaluation, basis: Basis) -> list[Statement]:
    costs = chosen.plot_data.costs if isinstance(chosen, BinaryModel) else None
    if not costs or ((saving := costs.savings[costs.best_without_model]).value or 0) > -1e-9:
        return []
    key = "decision.no_model" + "_unsure" * ((saving.high or 0) >= 0)
    alternative, loss = statement(f"worth.{costs.best_without_model}"), saving.times(-basis.unit).value
    return [statement(key, model=chosen.name, alternative=alternative, loss=loss, per=basis.unit)]


def _next_that_qualifies(
    measured: Measured, verdict: Verdict, outcomes: Sequence[Outcome], baseline: str, settings: Settings
) -> list[Statement]:
    barred = {baseline, *verdict.unfit, *(one.model for one in outcomes if not one.passed)}
    return [
        statement("decision.qualifies", model=name, baseline=baseline)
        for name in verdict.ranking
        if name not in barred
        and place(measured, name, baseline, verdict.basis, settings) == "behind"
        and not reservation(measured, name, baseline, verdict.basis, settings)
    ][:1]


def _fails_where_baseline_passes(outcomes: Sequence[Outcome], model: str, baseline: str) -> bool:
    own, theirs = ({one.text for one in outcomes if one.model == name and not one.passed} for name in (model, baseline))
    return bool(own - theirs)
