"""A model at one threshold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from evalreport.measures.binary.tally import Tally, flagged
from evalreport.measures.binary.thresholds import confusion
from evalreport.measures.binary.thresholds.confusion import Confusion
from evalreport.measures.binary.thresholds.money import money_metrics
from evalreport.measures.formulas import Cells, Margins, in_use
from evalreport.measures.metrics import AT_THRESHOLD, METRICS, RESTATED, Metric, Metrics
from evalreport.measures.statistics.estimate import Estimate, undefined
from evalreport.measures.statistics.variance import Sample
from evalreport.settings import Settings


@dataclass(frozen=True, repr=False)
class Point(Metrics, Margins[float]):
    """A confusion matrix and its metrics, as the sample has them: `point.recall.value`."""

    threshold: float | None
    tp: float  # whole, unless cases are weighted
    fp: float
    fn: float
    tn: float
    metrics: Mapping[str, Estimate]
    restated: Mapping[str, Estimate] = field(default_factory=dict)  # at `--prevalence`
    benefit: Estimate | None = None  # read it as `net_benefit`; it is at the prevalence in use

    @property
    def all_metrics(self) -> Mapping[str, Estimate]:
        return {**self.metrics, "net_benefit": self.benefit or undefined("not_probabilities")}

    @property
    def in_use(self) -> Mapping[str, Estimate]:
        """The metrics at the prevalence in use."""
        return {**self.all_metrics, **self.restated}


def confusion_at(threshold: float, tally: Tally, sample: Sample, settings: Settings) -> Confusion:
    if sample.is_simple:
        return confusion.of_counts(tally.cells(tally.cut(threshold, settings.inclusive)))
    return confusion.of_rows(flagged(tally.model, threshold, settings.inclusive), sample.truth, sample.design)


def point_at(threshold: float, tally: Tally, sample: Sample, settings: Settings) -> Point:
    matrix = confusion_at(threshold, tally, sample, settings)
    tp, fp, fn, tn = (round(cell) if sample.design.weights is None else cell for cell in matrix.mass.tolist())
    prices, wanted = sample.design.prices, {name: METRICS[name] for name in AT_THRESHOLD}
    if settings.has_costs and prices is None:
        wanted["cost"] = METRICS["cost"]
    metrics, restated = (
        {name: matrix.estimate(metric, settings) for name, metric in declared.items()}
        for declared in (wanted, RESTATED if settings.prevalence else {})
    )
    if prices:
        metrics |= money_metrics(flagged(tally.model, threshold, settings.inclusive), sample, prices, settings.level)
    risk = 1 - threshold if tally.model.lower_is_positive else threshold
    benefit = _net_benefit(matrix, risk, settings) if tally.model.is_probability else None
    return Point(None if tally.model.is_labels else threshold, tp, fp, fn, tn, metrics, restated, benefit)


def _net_benefit(matrix: Confusion, risk: float, settings: Settings) -> Estimate:
    """True positives per case, less the false ones weighed by the threshold's odds (Vickers and Elkin, 2006)."""
    if not 0 <= risk < 1:
        return undefined("no_odds")

    def formula(cells: Cells, settings: Settings) -> object:
        cells = in_use(cells, settings)
        return (cells.tp - cells.fp * risk / (1 - risk)) / sum(cells)

    return matrix.estimate(Metric(formula, "one_class"), settings)
