"""What the sections on two classes at a threshold see."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from typing import cast

from evalreport.documents.content.binary_portrait import flagged_when
from evalreport.documents.content.contrast import moved_point
from evalreport.documents.content.counts import counted
from evalreport.documents.content.money import prices
from evalreport.documents.content.scored import scale, scored_context
from evalreport.findings.claim import Claim
from evalreport.findings.claims.model import Errs, Trades
from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.thresholds.costs import NEARLY
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.metrics import AT_THRESHOLD
from evalreport.results.run import Results
from evalreport.settings import Settings

_LONGEST_LIST = 21  # thresholds for each model
_A_STEP = 0.03  # of recall; a threshold nearer than this to the operating point shows no trade-off
_CHOSEN_BY = {
    "number": "rule.number",
    "youden": "rule.youden",
    "top": "rule.top",
    "labels": "rule.labels",
    "f1": "rule.f1",
    "fbeta": "rule.fbeta",
    "cost": "rule.cost",
    "capacity": "rule.capacity",
    "expected": "rule.expected",
    "recall": "rule.recall",
    "precision": "rule.precision",
    "specificity": "rule.specificity",
}


def context(results: Results) -> dict[str, object]:
    models = cast(tuple[BinaryModel, ...], tuple(results.shown.values()))
    ranked, settings = sorted(models, key=lambda model: results.verdict.ranking.index(model.name)), results.settings
    thresholded = [model for model in models if not model.is_labels]
    focus, matrices = models[0], {m.name: counted([m.operating_point.cells])[0] for m in models}
    own = matrices[focus.name]
    positives, alarms = statement("count.positives", count=own.positives), statement("count.false_alarms", count=own.fp)
    return scored_context(results) | {
        "thresholded": thresholded,
        "marked": next((model for model in models if model.auc.value is not None), None),
        "descriptions": [_description(model, results) for model in ranked],
        "listed": [row for model in ranked if not model.is_labels for row in _listed(model, results)],
        "is_selection": any(len(model.thresholds) > _LONGEST_LIST for model in models),
        "matrices": matrices,
        "trade": _trade(thresholded[0]) if thresholded else None,
        "errors": Errs(focus.name, own.tp, positives, alarms),
        "cheapest": tuple(_cheapest(thresholded[0], settings)) if thresholded and not settings.refer else (),
        "is_about_the_top": any(model.choice.rule.name == "top" for model in models),
        "metrics": _margins(focus, settings),
        "prices": tuple(prices(settings)) if settings.has_costs else (),
    }


def _margins(model: BinaryModel, settings: Settings) -> list[str]:
    if settings.sections:
        return [name for name in AT_THRESHOLD if name != "share_flagged"]  # the matrix's own margin shows that
    has_beta = settings.beta != Settings().beta or model.choice.rule.name == "fbeta"
    return ["recall", "specificity", "precision", "npv", "accuracy", "fbeta" if has_beta else "f1"]


def _cheapest(model: BinaryModel, settings: Settings) -> Iterator[Statement]:
    """The first is a heading. A report has one saving, and that is the first page's."""
    if (costs := model.costs) is None:
        return
    key = "policy.cheapest" if settings.policy_flag else "decisions.cheapest"
    yield statement(
        "policy.cheapest_fitting" if settings.most_flagged else key,
        model=model.name,
        threshold=costs.cheapest_threshold,
    )
    if (ends := _rounded_inwards(*costs.nearly_as_cheap, costs.cheapest_threshold))[0] < ends[1]:
        yield statement("decisions.nearly", low=ends[0], high=ends[1], share=NEARLY)
    if model.threshold is not None and model.threshold != costs.cheapest_threshold:
        yield statement("decisions.in_report", threshold=model.threshold)


def _rounded_inwards(low: float, high: float, within: float) -> tuple[float, float]:
    """With the fewest digits, from two up, that still leave `within` between them."""
    for digits in range(2, 7):
        start, end = (
            float(Context(digits, way).create_decimal(repr(float(x))))
            for x, way in ((low, ROUND_CEILING), (high, ROUND_FLOOR))
        )
        if start <= within <= end:
            return start, end
    return low, high


def _description(model: BinaryModel, results: Results) -> dict[str, object]:
    choice = model.choice
    rule = statement("rule.default" if choice.is_arbitrary else _CHOSEN_BY[choice.rule.name], target=choice.rule.target)
    rule = statement("rule.on_validation", rule=rule) if choice.tuned_on == "validation" else rule
    return {
        "model": model.name,
        "scale": scale(model),
        "flagged_when": flagged_when(model, model.threshold, results),
        "chosen_by": results.translator().translate(rule),
    }


def _listed(model: BinaryModel, results: Results) -> list[dict[str, object]]:
    """The listed thresholds, or an even selection of a long list, with the operating point in its place."""
    listed, operating = model.thresholds, model.operating_point
    step = -(-(len(listed) - 1) // (_LONGEST_LIST - 1)) or 1
    others = [point for point in listed[::step] if point.threshold != model.threshold]
    if model.name == results.settings.baseline and (moved := moved_point(results)):
        others = [moved, *(point for point in others if point.threshold != moved.threshold)]
    own = [] if model.threshold is None else [operating]
    points: Sequence[Point] = sorted([*others, *own], key=lambda point: point.threshold or 0)
    return [
        {
            "model": model.name,
            "threshold": point.threshold,
            "is_marked": point is operating,
            **vars(counts),
            **point.in_use,
        }
        for point, counts in zip(points, counted([point.cells for point in points]), strict=True)
    ]


def _trade(model: BinaryModel) -> Claim | None:
    """Between the operating point and the nearest listed threshold that changes both counts."""
    here = model.operating_point
    others = [point for point in model.thresholds if point.tp != here.tp and point.fp != here.fp]
    others = [point for point in others if abs(point.tp - here.tp) >= _A_STEP * here.positives] or others
    if not others or model.threshold is None:
        return None
    there = min(others, key=lambda point: (point.flagged < here.flagged, abs(point.flagged - here.flagged)))
    strict, wide = sorted((here, there), key=lambda point: point.flagged)
    few, many = counted([strict.cells, wide.cells])
    found, alarms = (
        statement("count.further_positives", count=many.tp - few.tp),
        statement("count.more_false_alarms", count=many.fp - few.fp),
    )
    return Trades(model.name, strict.threshold or 0, wide.threshold or 0, found, alarms)
