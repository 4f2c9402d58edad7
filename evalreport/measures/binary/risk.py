"""The task of two classes where a model gives risks, and no threshold turns them into classes."""

from dataclasses import dataclass

from evalreport.measures.binary.applicable import check_settings
from evalreport.measures.binary.calibration.grades import back_tests
from evalreport.measures.binary.model import ScoredModel, ScoredSlice, measure_scores
from evalreport.measures.binary.paired import ScoredComparison, score_tests
from evalreport.measures.binary.tally import tally
from evalreport.measures.binary.task import ScoredTask, scored_slice
from evalreport.measures.binary.thresholds.operating import listed_thresholds
from evalreport.measures.binary.thresholds.point import Point, point_at
from evalreport.measures.comparison import NO_DIFFERENCE, compare
from evalreport.measures.data import BinaryData, summarise_data
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import KINDS, Slice
from evalreport.measures.slices.stability import Reference
from evalreport.measures.statistics.variance import Sample
from evalreport.measures.task import DefaultThresholds, Measurements
from evalreport.predictions import Model, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True, kw_only=True, repr=False)
class RiskSlice(ScoredSlice):
    operating_point: None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class RiskModel(ScoredModel):
    """Each of its figures that would need an operating point is undefined."""

    operating_point: None = None
    queue: None = None
    gain_over_threshold: None = None
    thresholds: tuple[Point, ...] = ()  # only those that the user listed
    groups: tuple[RiskSlice, ...] = ()
    folds: tuple[RiskSlice, ...] = ()
    splits: tuple[RiskSlice, ...] = ()
    periods: tuple[RiskSlice, ...] = ()


@dataclass(frozen=True)
class RiskMeasurements(Measurements[RiskModel]):
    data: BinaryData


class RiskTask(ScoredTask):
    key_metrics = ("brier", "observed_expected", "slope", "ici")
    gap_metrics = ("auc",)
    table_metrics = ("auc", "gini", "average_precision", "brier", "observed_expected", "intercept", "slope", "ici")
    slice_metrics = dict.fromkeys(KINDS, ("auc", "observed_expected", "slope", "brier"))
    section_folders = ("sections/risk", "sections")

    def measure(
        self, test: Predictions, everything: Predictions, settings: Settings, listed: DefaultThresholds | None
    ) -> RiskMeasurements:
        check_settings(test, settings)
        sample, graded = Sample(test.truth, test.design), back_tests(test, settings)
        each, points = {}, {}
        for model in test.models:
            tallied = tally(model, test.truth, test.design)
            each[model.name] = measure_scores(tallied, sample, graded.get(model.name), settings)
            thresholds = listed_thresholds(tallied, test.models, settings, defaults=lambda *_: ())
            points[model.name] = tuple(point_at(threshold, tallied, sample, settings) for threshold in thresholds)
        models = tuple(RiskModel(**vars(each[name].evaluation), thresholds=points[name]) for name in each)
        pairs = compare([*each], lambda a, b: score_tests(each[a], each[b], sample, settings), ScoredComparison)
        # Recalibrated copies of one model rank alike, and differ only in their probabilities.
        rank_alike = all(pair.tests["auc"].difference == NO_DIFFERENCE.difference for pair in pairs)
        criterion = "brier" if pairs and rank_alike and all(model.calibration for model in models) else "auc"
        return RiskMeasurements(self, BinaryData(**vars(summarise_data(test, settings))), models, pairs, criterion)

    def answers(self, model: Model, whole: ModelEvaluation, settings: Settings) -> None:
        return None

    def measure_slice(
        self,
        part: Slice,
        rows: Predictions,
        model: Model,
        whole: ModelEvaluation,
        reference: Reference | None,
        settings: Settings,
    ) -> RiskSlice:
        sample, tallied = Sample(rows.truth, rows.design), tally(model, rows.truth, rows.design)
        return RiskSlice(**vars(scored_slice(part, tallied, sample, reference, settings)))
