"""All the figures of one model."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from evalreport.measures.binary import curves, ranking
from evalreport.measures.binary.calibration.grades import BackTest, Grade
from evalreport.measures.binary.calibration.summary import CALIBRATION, calibrate
from evalreport.measures.binary.curves import Curve, Histogram
from evalreport.measures.binary.policy import Chooser, Room
from evalreport.measures.binary.ranking import Area
from evalreport.measures.binary.tally import Tally, flagged, priced, tally
from evalreport.measures.binary.thresholds import operating
from evalreport.measures.binary.thresholds.capacity import Queue, queue
from evalreport.measures.binary.thresholds.costs import Costs, costs
from evalreport.measures.binary.thresholds.gains import Decile, NetBenefit, deciles, net_benefit
from evalreport.measures.binary.thresholds.operating import Choice
from evalreport.measures.binary.thresholds.point import Point, point_at
from evalreport.measures.binary.thresholds.rules import top_cut
from evalreport.measures.binary.thresholds.tuning import Optimism, allowing_for_tuning
from evalreport.measures.metrics import AT_THRESHOLD
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.estimate import Estimate, undefined
from evalreport.measures.statistics.variance import Sample
from evalreport.measures.task import DefaultThresholds
from evalreport.predictions import Model, Predictions
from evalreport.settings import Rule, Settings

NEED_THRESHOLD = (*AT_THRESHOLD, "cost", "loss_avoided", "net_benefit")
_TOO_LITTLE = 0.2  # recall at which a default threshold says more about the threshold than about the model
_WITHOUT_THRESHOLD = dict.fromkeys((*AT_THRESHOLD, "net_benefit"), undefined("no_threshold"))


@dataclass(frozen=True)
class PlotData:
    """What charts and sentences need beyond the published figures, at the prevalence in use. Always small."""

    curve: Curve
    histogram: Histogram
    top_tenth: Point
    deciles: tuple[Decile, ...]
    net_benefit: NetBenefit | None
    costs: Costs | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class ScoredSlice(Slice):
    """A slice of two classes, as far as it needs no threshold."""

    prevalence: float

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
        return {**_WITHOUT_THRESHOLD, **self.metrics}

    def cases_behind(self, metric: str) -> int:
        return {"recall": self.positives, "fpr": self.negatives, "accuracy": self.n}.get(metric, self.rarer_class)


@dataclass(frozen=True, kw_only=True, repr=False)
class BinarySlice(ScoredSlice):
    """A slice of two classes, at the model's one threshold."""

    operating_point: Point

    @property
    def all_metrics(self) -> Mapping[str, Estimate]:
        return {**self.metrics, **self.operating_point.all_metrics}


@dataclass(frozen=True, kw_only=True, repr=False)
class ScoredModel(ModelEvaluation):
    """A model of two classes, as far as it needs no threshold. It also answers for its calibration: `model.slope`."""

    is_probability: bool
    lower_is_positive: bool
    restated: Mapping[str, Estimate]  # of its own metrics, those that `--prevalence` changes
    back_test: BackTest | None
    plot_data: PlotData = field(compare=False)

    @property
    def grades(self) -> tuple[Grade, ...] | None:
        return self.back_test.grades if self.back_test else None

    @property
    def grade_total(self) -> Grade | None:
        return self.back_test.total if self.back_test else None

    @property
    def at_prevalence(self) -> Mapping[str, Estimate] | None:
        return self.restated or None

    @property
    def all_metrics(self) -> Mapping[str, Estimate]:
        """At the prevalence in use."""
        lacking = undefined("one_class" if self.is_probability else "not_probabilities")
        fitted = self.calibration.metrics if self.calibration else dict.fromkeys(CALIBRATION, lacking)
        return {**self.metrics, **self.restated, **_WITHOUT_THRESHOLD, **fitted}

    @property
    def main_metric(self) -> str:
        return "accuracy" if self.is_labels else "auc"

    @property
    def recalls(self) -> tuple[float | None, ...]:
        return self.specificity.value, self.recall.value

    @property
    def skill(self) -> Estimate:
        return ranking.gini(self.balanced_accuracy if self.is_labels else self.auc)


@dataclass(frozen=True, kw_only=True, repr=False)
class BinaryModel(ScoredModel):
    """A model of two classes. It also answers for its operating point and its calibration: `model.recall`."""

    thresholds: tuple[Point, ...]
    operating_point: Point
    choice: Choice
    optimism: Optimism
    queue: Queue | None = None
    more_room: tuple[Room, ...] = ()
    gain_over_threshold: Estimate | None = None  # per case, of `--at expected` over the cheapest single threshold
    groups: tuple[BinarySlice, ...] = ()
    folds: tuple[BinarySlice, ...] = ()
    splits: tuple[BinarySlice, ...] = ()
    periods: tuple[BinarySlice, ...] = ()

    @property
    def at_prevalence(self) -> Mapping[str, Estimate] | None:
        return {**self.operating_point.restated, **self.restated} or None

    @property
    def all_metrics(self) -> Mapping[str, Estimate]:
        return {**super().all_metrics, **self.operating_point.in_use}

    @property
    def threshold(self) -> float | None:
        """On its scores. Under `--at expected` there is none, and the operating point's is in money."""
        return None if self.choice.rule.name == "expected" else self.operating_point.threshold

    @property
    def costs(self) -> Costs | None:
        return self.plot_data.costs

    @property
    def at_top_tenth(self) -> "BinaryModel":
        """In place of a default threshold. Its slices keep that one."""
        point = self.plot_data.top_tenth
        if not self.choice.is_default or self.is_labels or point.threshold is None:
            return self
        return replace(self, operating_point=point, choice=Choice(point.threshold, Rule("top", 0.1), is_default=True))

    @property
    def finds_too_little(self) -> bool:
        least = min(_TOO_LITTLE, self.plot_data.top_tenth.recall.value or 0)
        return self.choice.is_arbitrary and (self.recall.value or 0) < least


@dataclass(frozen=True, eq=False)
class Scores:
    """A model's figures that need no threshold, and what paired tests need of its rows."""

    evaluation: ScoredModel
    model: Model
    area: Area


def measure_scores(tallied: Tally, sample: Sample, back_test: BackTest | None, settings: Settings) -> Scores:
    model, calibration = tallied.model, calibrate(tallied, sample, settings)
    area = ranking.area(tallied, sample, settings.level)
    precision = ranking.average_precision(tallied, sample, area, settings.level)
    restated = ranking.restated_average_precision(tallied, sample, precision, settings)
    evaluation = ScoredModel(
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
        restated={"average_precision": restated} if settings.prevalence else {},
        calibration=calibration,
        back_test=back_test,
        plot_data=_plot_data(tallied, sample, settings),
    )
    return Scores(evaluation, model, area)


def measure_model(
    model: Model,
    test: Predictions,
    validation: Predictions | None,
    sample: Sample,
    settings: Settings,
    defaults: DefaultThresholds | None,
    back_test: BackTest | None,
) -> tuple[BinaryModel, Scores]:
    """The tally is as large as the data, so it ends with this call."""
    tallied = priced(tally(model, sample.truth, sample.design), sample.truth, sample.design)
    on_scores = Chooser(tallied, test, validation, settings)
    chooser = on_scores
    if model.savings is not None:
        chooser = Chooser(tally(model.deciding, sample.truth, sample.design), test, None, settings)
    chooser.refuse_an_empty_queue(settings)
    choice, deciding = chooser.choose(settings), chooser.within(settings)
    scores = measure_scores(tallied, sample, back_test, settings)
    listed = operating.listed_thresholds(tallied, test.models, settings, defaults)
    flattery = allowing_for_tuning(deciding, choice, sample, settings)
    scored, rows = scores.evaluation, flagged(model.deciding, choice.threshold, settings.inclusive)
    if sample.has_both_classes and settings.has_costs:
        found = costs(on_scores.within(settings), curves.visible_cuts(tallied), rows, sample, flattery.cost, settings)
        scored = replace(scored, plot_data=replace(scored.plot_data, costs=found))
    evaluation = BinaryModel(
        **vars(scored),
        thresholds=tuple(point_at(threshold, tallied, sample, settings) for threshold in listed),
        operating_point=point_at(choice.threshold, deciding, sample, settings),
        choice=choice,
        optimism=flattery,
        queue=queue(rows, test, settings.most_flagged) if settings.most_flagged else None,
        more_room=chooser.more_room(choice, sample, settings),
    )
    return evaluation, scores


def _plot_data(tallied: Tally, sample: Sample, settings: Settings) -> PlotData:
    rate, both = sample.prevalence(settings), sample.has_both_classes
    top_tenth = tallied.threshold(top_cut(tallied, 0.1, settings), settings.inclusive)
    return PlotData(
        curve=curves.curve(tallied, settings, curves.visible_cuts(tallied), restate=True),
        histogram=curves.histogram(tallied, min(sample.positives, sample.negatives), settings.inclusive),
        top_tenth=point_at(top_tenth, tallied, sample, settings),
        deciles=deciles(tallied, rate, settings) if both else (),
        net_benefit=net_benefit(tallied, rate, settings) if both and tallied.model.is_probability else None,
    )
