"""All the figures of one model."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from evalreport.measures import curves, operating, ranking
from evalreport.measures.calibration import Calibration, calibrate
from evalreport.measures.costs import Costs, costs
from evalreport.measures.curves import Curve, Histogram
from evalreport.measures.estimate import Estimate
from evalreport.measures.gains import Decile, NetBenefit, deciles, net_benefit
from evalreport.measures.operating import Choice
from evalreport.measures.point import Point, confusion_at, point_at
from evalreport.measures.ranking import Area
from evalreport.measures.rules import top_cut
from evalreport.measures.slices import Slice
from evalreport.measures.tally import Tally, tally
from evalreport.measures.variance import Sample
from evalreport.predictions import Model, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class Sketch:
    """What charts and sentences need beyond the published figures, at the prevalence in use. Always small."""

    curve: Curve
    histogram: Histogram
    top_tenth: Point
    deciles: tuple[Decile, ...]
    net_benefit: NetBenefit | None
    costs: Costs | None


@dataclass(frozen=True)
class ModelEvaluation:
    name: str
    column: str
    is_probability: bool
    is_labels: bool
    lower_is_positive: bool
    auc: Estimate
    gini: Estimate
    average_precision: Estimate
    ks: float | None
    thresholds: tuple[Point, ...]
    operating_point: Point
    choice: Choice
    calibration: Calibration | None
    sketch: Sketch = field(repr=False, compare=False)
    groups: tuple[Slice, ...] = ()
    folds: tuple[Slice, ...] = ()
    splits: tuple[Slice, ...] = ()
    periods: tuple[Slice, ...] = ()

    @property
    def at_prevalence(self) -> Mapping[str, Estimate] | None:
        return self.operating_point.restated or None


def measure_model(
    model: Model, predictions: Predictions, sample: Sample, settings: Settings, choice: Choice | None = None
) -> tuple[ModelEvaluation, Area]:
    """`choice` is a threshold chosen on other rows. The tally is as large as the data, so it ends with this call."""
    tallied = tally(model, sample.truth, sample.design)
    choice = choice or operating.choose(tallied, settings)
    calibration = calibrate(tallied, sample, settings)
    area = ranking.area(tallied, sample, settings.level)
    listed = operating.listed_thresholds(tallied, predictions.models, settings)
    evaluation = ModelEvaluation(
        name=model.name,
        column=model.column,
        is_probability=model.is_probability,
        is_labels=model.is_labels,
        lower_is_positive=model.lower_is_positive,
        auc=area.auc,
        gini=ranking.gini(area.auc),
        average_precision=ranking.average_precision(tallied, sample, area, settings.level),
        ks=ranking.ks(tallied),
        thresholds=tuple(point_at(threshold, tallied, sample, settings) for threshold in listed),
        operating_point=point_at(choice.threshold, tallied, sample, settings),
        choice=choice,
        calibration=calibration,
        sketch=_sketch(tallied, sample, choice, settings),
    )
    return evaluation, area


def _sketch(tallied: Tally, sample: Sample, choice: Choice, settings: Settings) -> Sketch:
    shown, rate, both = curves.visible_cuts(tallied), sample.prevalence(settings), sample.has_both_classes
    top_tenth = tallied.threshold(top_cut(tallied, 0.1, settings), settings.inclusive)
    return Sketch(
        curve=curves.curve(tallied, settings, shown, restate=True),
        histogram=curves.histogram(tallied, min(sample.positives, sample.negatives), settings.inclusive),
        top_tenth=point_at(top_tenth, tallied, sample, settings),
        deciles=deciles(tallied, rate, settings) if both else (),
        net_benefit=net_benefit(tallied, rate, settings) if both and tallied.model.is_probability else None,
        costs=costs(tallied, shown, confusion_at(choice.threshold, tallied, sample, settings), settings)
        if both and settings.has_costs
        else None,
    )
