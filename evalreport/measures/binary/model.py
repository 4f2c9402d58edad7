"""All the figures of one model."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from evalreport.measures.binary import curves, ranking
from evalreport.measures.binary.calibration.summary import CALIBRATION, calibrate
from evalreport.measures.binary.curves import Curve, Histogram
from evalreport.measures.binary.ranking import Area
from evalreport.measures.binary.tally import Tally, tally
from evalreport.measures.binary.thresholds import operating
from evalreport.measures.binary.thresholds.confusion import Confusion
from evalreport.measures.binary.thresholds.costs import Costs, costs
from evalreport.measures.binary.thresholds.gains import Decile, NetBenefit, deciles, net_benefit
from evalreport.measures.binary.thresholds.operating import Choice
from evalreport.measures.binary.thresholds.point import Point, confusion_at, point_at
from evalreport.measures.binary.thresholds.rules import top_cut
from evalreport.measures.binary.thresholds.tuning import Optimism, optimism
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.estimate import Estimate, undefined
from evalreport.measures.statistics.variance import Sample
from evalreport.measures.task import DefaultThresholds
from evalreport.predictions import Model, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class PlotData:
    """What charts and sentences need beyond the published figures, at the prevalence in use. Always small."""

    curve: Curve
    histogram: Histogram
    top_tenth: Point
    deciles: tuple[Decile, ...]
    net_benefit: NetBenefit | None
    costs: Costs | None


@dataclass(frozen=True, kw_only=True, repr=False)
class BinarySlice(Slice):
    """A slice of two classes, at the model's one threshold."""

    prevalence: float
    operating_point: Point

    @property
    def positives(self) -> int:
        return self.cases[1]

    @property
    def negatives(self) -> int:
        return self.cases[0]

    @property
    def rarer_class(self) -> int:
        return min(self.cases)

    @property
    def all_metrics(self) -> Mapping[str, Estimate]:
        return {**self.metrics, **self.operating_point.metrics}

    def cases_behind(self, metric: str) -> int:
        return {"recall": self.positives, "fpr": self.negatives, "accuracy": self.n}.get(metric, self.rarer_class)


@dataclass(frozen=True, kw_only=True, repr=False)
class BinaryModel(ModelEvaluation):
    """A model of two classes. It also answers for its operating point and its calibration: `model.recall`."""

    is_probability: bool
    lower_is_positive: bool
    thresholds: tuple[Point, ...]
    operating_point: Point
    choice: Choice
    optimism: Optimism
    restated: Mapping[str, Estimate]  # of its own metrics, those that `--prevalence` changes
    plot_data: PlotData = field(compare=False)
    groups: tuple[BinarySlice, ...] = ()
    folds: tuple[BinarySlice, ...] = ()
    splits: tuple[BinarySlice, ...] = ()
    periods: tuple[BinarySlice, ...] = ()

    @property
    def at_prevalence(self) -> Mapping[str, Estimate] | None:
        return {**self.operating_point.restated, **self.restated} or None

    @property
    def all_metrics(self) -> Mapping[str, Estimate]:
        """At the prevalence in use."""
        lacking = undefined("one_class" if self.is_probability else "not_probabilities")
        fitted = self.calibration.metrics if self.calibration else dict.fromkeys(CALIBRATION, lacking)
        return {**self.metrics, **self.restated, **self.operating_point.in_use, **fitted}

    @property
    def main_metric(self) -> str:
        return "accuracy" if self.is_labels else "auc"

    @property
    def recalls(self) -> tuple[float | None, ...]:
        return self.specificity.value, self.recall.value

    @property
    def skill(self) -> Estimate:
        return ranking.gini(self.balanced_accuracy if self.is_labels else self.auc)

    @property
    def sketch(self) -> PlotData:
        """The name that templates know."""
        return self.plot_data


def measure_model(
    model: Model,
    predictions: Predictions,
    sample: Sample,
    settings: Settings,
    choice: Choice | None,
    defaults: DefaultThresholds | None,
) -> tuple[BinaryModel, Area]:
    """`choice` is a threshold chosen on other rows. The tally is as large as the data, so it ends with this call."""
    tallied = tally(model, sample.truth, sample.design)
    choice = choice or operating.choose(tallied, settings)
    calibration = calibrate(tallied, sample, settings)
    area = ranking.area(tallied, sample, settings.level)
    listed = operating.listed_thresholds(tallied, predictions.models, settings, defaults)
    precision = ranking.average_precision(tallied, sample, area, settings.level)
    restated = ranking.restated_average_precision(tallied, sample, precision, settings)
    matrix = confusion_at(choice.threshold, tallied, sample, settings)
    flattery = optimism(
        tallied, choice, matrix.unit(METRICS["cost" if settings.has_costs else "accuracy"], settings), settings
    )
    evaluation = BinaryModel(
        name=model.name,
        column=model.column,
        is_probability=model.is_probability,
        is_labels=model.is_labels,
        lower_is_positive=model.lower_is_positive,
        metrics={
            "auc": area.auc,
            "gini": ranking.gini(area.auc),
            "average_precision": precision,
            "ks": ranking.ks(tallied),
        },
        thresholds=tuple(point_at(threshold, tallied, sample, settings) for threshold in listed),
        operating_point=point_at(choice.threshold, tallied, sample, settings),
        choice=choice,
        optimism=flattery,
        restated={"average_precision": restated} if settings.prevalence else {},
        calibration=calibration,
        plot_data=_plot_data(tallied, sample, matrix, flattery, settings),
    )
    return evaluation, area


def _plot_data(tallied: Tally, sample: Sample, matrix: Confusion, flattery: Optimism, settings: Settings) -> PlotData:
    shown, rate, both = curves.visible_cuts(tallied), sample.prevalence(settings), sample.has_both_classes
    top_tenth = tallied.threshold(top_cut(tallied, 0.1, settings), settings.inclusive)
    return PlotData(
        curve=curves.curve(tallied, settings, shown, restate=True),
        histogram=curves.histogram(tallied, min(sample.positives, sample.negatives), settings.inclusive),
        top_tenth=point_at(top_tenth, tallied, sample, settings),
        deciles=deciles(tallied, rate, settings) if both else (),
        net_benefit=net_benefit(tallied, rate, settings) if both and tallied.model.is_probability else None,
        costs=costs(
            tallied, shown, matrix, flattery.of_loss(rate, settings.cost_fp or 0, settings.cost_fn or 0), settings
        )
        if both and settings.has_costs
        else None,
    )
