"""A model at one threshold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from evalreport.measures.binary.tally import Tally, flagged
from evalreport.measures.binary.thresholds import confusion
from evalreport.measures.binary.thresholds.confusion import Confusion
from evalreport.measures.formulas import Margins
from evalreport.measures.metrics import AT_THRESHOLD, METRICS, RESTATED, Metrics
from evalreport.measures.statistics.estimate import Estimate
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

    @property
    def in_use(self) -> Mapping[str, Estimate]:
        """The metrics at the prevalence in use."""
        return {**self.metrics, **self.restated}


def confusion_at(threshold: float, tally: Tally, sample: Sample, settings: Settings) -> Confusion:
    if sample.is_simple:
        return confusion.of_counts(tally.cells(tally.cut(threshold, settings.inclusive)))
    return confusion.of_rows(flagged(tally.model, threshold, settings.inclusive), sample.truth, sample.design)


def point_at(threshold: float, tally: Tally, sample: Sample, settings: Settings) -> Point:
    matrix = confusion_at(threshold, tally, sample, settings)
    tp, fp, fn, tn = (round(cell) if sample.design.weights is None else cell for cell in matrix.mass.tolist())
    wanted = {name: METRICS[name] for name in AT_THRESHOLD + ("cost",) * settings.has_costs}
    metrics, restated = (
        {name: matrix.estimate(metric, settings) for name, metric in declared.items()}
        for declared in (wanted, RESTATED if settings.prevalence else {})
    )
    return Point(None if tally.model.is_labels else threshold, tp, fp, fn, tn, metrics, restated)
