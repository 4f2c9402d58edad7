"""Results that are too poor, or too good, to take at face value."""

from collections.abc import Iterator

from evalreport.findings.checks.data import FEW_CASES
from evalreport.findings.claim import Claim, Figure
from evalreport.findings.claims import model as claims
from evalreport.findings.faults import Check, found
from evalreport.findings.standings import against_chance, failure
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import Slice
from evalreport.measures.task import Measured
from evalreport.settings import Settings

_NEAR_PERFECT = 0.995
_ABOUT_AS_ACCURATE = 0.01


def model_checks(model: ModelEvaluation, measured: Measured, settings: Settings) -> Iterator[Check]:
    name, is_blind = model.name, failure(model, measured) in ("one_class", "too_few_cases")
    said = dict(_faults(model, measured)) if measured.data.true_classes > 1 else {}
    for code in ("worse_than_chance", "no_better_than_chance", "near_perfect", "accuracy_misleads"):
        if code in said:
            yield found(code, name, *said[code])
        elif code == "near_perfect" and (part := _perfect_slice(model)):
            claim = claims.NearPerfectIn(
                name, part.column, part.label, Figure(model.main_metric, part.all_metrics[model.main_metric])
            )
            yield Check(code, "found", name, part.column, (claim,))
        elif code != "accuracy_misleads" or (settings.has_threshold and "accuracy" in model.all_metrics):
            yield Check(code, "untested" if is_blind else "clear", name)
    if model.is_labels:
        yield found("hard_labels", name, claims.OnlyLabels(name))


def skill_figure(model: ModelEvaluation) -> Figure:
    return Figure(model.skill_metric, model.all_metrics[model.skill_metric])


def chance_claim(model: ModelEvaluation) -> Claim:
    is_worse = against_chance(model) == "worse_than_chance"
    return (claims.WorseThanChance if is_worse else claims.MayBeChance)(model.name, skill_figure(model))


def _perfect_slice(model: ModelEvaluation) -> Slice | None:
    """A group or period in which it is clearly near perfect, though it is far from that in another."""
    metric, parts = model.main_metric, (*model.groups, *model.periods)
    for part in parts:
        own, others = part.all_metrics[metric], (one for one in parts if one.column == part.column)
        is_perfect = (own.value or 0) > _NEAR_PERFECT and (own.low or own.value or 0) > 0.98
        is_enough = part.cases_behind(metric) >= FEW_CASES and sorted(part.cases)[-2] >= FEW_CASES
        if is_perfect and is_enough and any((one.all_metrics[metric].high or 1) < 0.9 for one in others):
            return part
    return None


def _faults(model: ModelEvaluation, measured: Measured) -> Iterator[tuple[str, tuple[Claim, ...]]]:
    name, figure, data = model.name, skill_figure(model), measured.data
    if code := against_chance(model):
        if (model.auc.low or 0) > 0.5:  # the top class may never change, while the probabilities order the cases well
            yield (
                "no_better_than_chance",
                (chance_claim(model), claims.ProbabilitiesInform(name, Figure("auc", model.auc))),
            )
        else:
            yield code, (chance_claim(model),)
    if figure.value > _NEAR_PERFECT:
        yield "near_perfect", (claims.NearPerfect(name, figure),)
    # With even classes a low accuracy looks low. Halving the errors is a real gain, however small it looks beside 99%.
    majority, accuracy = data.commonest_share, model.accuracy.value if "accuracy" in model.all_metrics else None
    real_gain = min((1 - majority) / 2, max(_ABOUT_AS_ACCURATE, (1 - majority) / 10))
    if (
        accuracy is not None
        and majority >= (0.7 if len(data.classes) == 2 else 0.5)
        and accuracy - majority <= real_gain
    ):
        yield "accuracy_misleads", (claims.AccuracyMisleads(name, Figure("accuracy", model.accuracy), majority),)
