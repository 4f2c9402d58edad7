"""What the errors cost, per case, at the prevalence in use."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evalreport.measures import formulas
from evalreport.measures.binary.tally import Tally, first_best
from evalreport.measures.binary.thresholds import confusion, money
from evalreport.measures.binary.thresholds.rules import cost_by_cut
from evalreport.measures.formulas import Cells
from evalreport.measures.metrics import Metric
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.statistics.variance import Sample
from evalreport.predictions import Array, Flags, Floats
from evalreport.settings import Settings

NEARLY = 0.05  # above the lowest cost


def _saving_on_nobody(c: Cells, settings: Settings) -> Any:
    return formulas.cost(Cells(0 * c.tp, 0 * c.fp, c.tp + c.fn, c.fp + c.tn), settings) - formulas.cost(c, settings)


def _saving_on_everybody(c: Cells, settings: Settings) -> Any:
    return formulas.cost(Cells(c.tp + c.fn, c.fp + c.tn, 0 * c.fn, 0 * c.tn), settings) - formulas.cost(c, settings)


_SAVINGS = {"nobody": Metric(_saving_on_nobody), "everybody": Metric(_saving_on_everybody)}


@dataclass(frozen=True, eq=False)
class Costs:
    """A model's cost over all thresholds, beside the two courses that need no model."""

    curve: Floats  # at the cuts that charts show
    cheapest_threshold: float
    lowest: float
    nearly_as_cheap: tuple[float, float]  # the unbroken stretch of thresholds around the cheapest
    without_model: Mapping[str, float]  # the cost of flagging "nobody" and "everybody"
    best_without_model: str  # the cheaper of the two, if a capacity allows it
    savings: Mapping[str, Estimate]  # against each of those, at the operating point, after the allowance
    allowance: float  # for a threshold tuned on these cases
    handful: float | None  # with each case's own prices, the part of the saving that its largest cases make


def costs(tally: Tally, shown: Array, flagged: Flags, sample: Sample, allowance: float, settings: Settings) -> Costs:
    """`flagged` are the rows at the operating point. The cheapest threshold is among those that a capacity allows."""
    cost = cost_by_cut(tally, settings)
    fitting = cost if tally.limit is None else cost[: tally.limit + 1]
    best = first_best(-fitting)
    dear = fitting > cost[best] * (1 + NEARLY)
    first = best - int(dear[best::-1].argmax()) + 1 if dear[:best].any() else 0
    last = best + int(dear[best:].argmax()) - 1 if dear[best:].any() else len(fitting) - 1
    low, high = sorted(tally.threshold(cut, settings.inclusive) for cut in (first, last))
    best_course = "everybody" if len(fitting) == len(cost) and cost[-1] < cost[0] else "nobody"
    handful = None
    if prices := sample.design.prices:
        spent = prices.spent(flagged, sample.truth)
        savings = {course: money.saving(spent, course, sample, prices, settings.level) for course in _SAVINGS}
        handful = money.share_from_a_handful(spent, best_course, sample, prices)
    else:
        matrix = confusion.of_rows(flagged, sample.truth, sample.design)
        savings = {course: matrix.estimate(metric, settings) for course, metric in _SAVINGS.items()}
    return Costs(
        curve=cost[shown],
        cheapest_threshold=tally.threshold(best, settings.inclusive),
        lowest=float(cost[best]),
        nearly_as_cheap=(low, high),
        allowance=allowance,
        without_model={"nobody": float(cost[0]), "everybody": float(cost[-1])},
        savings={course: saving.less(allowance) for course, saving in savings.items()},
        handful=handful,
        best_without_model=best_course,
    )
