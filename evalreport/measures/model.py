"""All the figures of one model."""

from dataclasses import dataclass, field

from evalreport.measures import curves, operating, ranking
from evalreport.measures.curves import Curve, Histogram
from evalreport.measures.estimate import Estimate
from evalreport.measures.operating import Choice
from evalreport.measures.point import Point, point_at
from evalreport.measures.ranking import Area
from evalreport.measures.tally import tally
from evalreport.measures.variance import Sample
from evalreport.predictions import Model, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class Sketch:
    """What charts and sentences need beyond the published figures; small at any number of rows."""

    curve: Curve
    histogram: Histogram
    top_tenth: Point


@dataclass(frozen=True)
class ModelEvaluation:
    name: str
    column: str
    is_probability: bool
    lower_is_positive: bool
    auc: Estimate
    gini: Estimate
    average_precision: Estimate
    ks: float | None
    thresholds: tuple[Point, ...]
    operating_point: Point
    choice: Choice
    sketch: Sketch = field(repr=False, compare=False)


def measure_model(
    model: Model, predictions: Predictions, sample: Sample, settings: Settings
) -> tuple[ModelEvaluation, Area]:
    """The tally is as large as the data, so it does not outlive this call."""
    tallied = tally(model, sample.truth, sample.design)
    choice = operating.choose(tallied, settings)
    area = ranking.area(tallied, sample, settings.level)

    def at(threshold: float) -> Point:
        return point_at(threshold, tallied, sample, settings)

    sketch = Sketch(
        curve=curves.curve(tallied, settings, curves.visible_cuts(tallied)),
        histogram=curves.histogram(tallied, min(sample.positives, sample.negatives), settings.inclusive),
        top_tenth=at(tallied.threshold(operating.top_cut(tallied, 0.1), settings.inclusive)),
    )
    evaluation = ModelEvaluation(
        name=model.name,
        column=model.column,
        is_probability=model.is_probability,
        lower_is_positive=model.lower_is_positive,
        auc=area.auc,
        gini=ranking.gini(area.auc),
        average_precision=ranking.average_precision(tallied, sample, area, settings.level),
        ks=ranking.ks(tallied),
        thresholds=tuple(map(at, operating.listed_thresholds(tallied, predictions.models, settings))),
        operating_point=at(choice.threshold),
        choice=choice,
        sketch=sketch,
    )
    return evaluation, area
