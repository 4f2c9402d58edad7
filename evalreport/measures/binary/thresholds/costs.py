"""What the errors cost, per case, at the prevalence in use."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evalreport.measures import formulas
from evalreport.measures.binary.tally import Tally, first_best
from evalreport.measures.binary.thresholds.confusion import Confusion
from evalreport.measures.formulas import Cells
from evalreport.measures.metrics import METRICS, Metric
from evalreport.measures.statistics.estimate import Estimate
from evalreport.predictions import Array, Floats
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
    savings: Mapping[str, Estimate]  # against each of those, at the operating point, after the allowance
    allowance: float  # for a threshold tuned on these cases

    @property
    def best_without_model(self) -> str:
        return min(self.without_model, key=lambda name: self.without_model[name])


def costs(tally: Tally, shown: Array, operating_point: Confusion, allowance: float, settings: Settings) -> Costs:
    cost = tally.at_every_cut(lambda cells: METRICS["cost"].of(cells, settings))
    best = first_best(-cost)
    dear = cost > cost[best] * (1 + NEARLY)
    first = best - int(dear[best::-1].argmax()) + 1 if dear[:best].any() else 0
    last = best + int(dear[best:].argmax()) - 1 if dear[best:].any() else len(cost) - 1
    low, high = sorted(tally.threshold(cut, settings.inclusive) for cut in (first, last))
    return Costs(
        curve=cost[shown],
        cheapest_threshold=tally.threshold(best, settings.inclusive),
        lowest=float(cost[best]),
        nearly_as_cheap=(low, high),
        allowance=allowance,
        without_model={"nobody": float(cost[0]), "everybody": float(cost[-1])},
        savings={name: operating_point.estimate(metric, settings).less(allowance) for name, metric in _SAVINGS.items()},
    )
