"""The task of two classes."""

from dataclasses import dataclass, replace

from evalreport.errors import InputError
from evalreport.measures.binary import ranking
from evalreport.measures.binary.applicable import check_settings
from evalreport.measures.binary.calibration.grades import back_tests
from evalreport.measures.binary.calibration.summary import observed_expected, slice_calibration
from evalreport.measures.binary.crossing import Crossing, crossing
from evalreport.measures.binary.curves import Curve, curve
from evalreport.measures.binary.model import BinaryModel, BinarySlice, ScoredSlice, measure_model
from evalreport.measures.binary.paired import BinaryComparison, Contender, paired_tests
from evalreport.measures.binary.tally import Tally, flagged, tally
from evalreport.measures.binary.thresholds.operating import Choice, choose
from evalreport.measures.binary.thresholds.point import point_at
from evalreport.measures.comparison import PairedTest, class_tests, compare
from evalreport.measures.data import BinaryData, summarise_data
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import FEWEST_FOR_A_RATE, Slice
from evalreport.measures.slices.stability import Reference
from evalreport.measures.statistics.variance import Sample
from evalreport.measures.task import DefaultThresholds, Measurements, Task
from evalreport.predictions import Model, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class BinaryMeasurements(Measurements[BinaryModel]):
    data: BinaryData
    crossing: Crossing | None  # of the two best ROC curves


class ScoredTask(Task):
    """Two classes, with a threshold or without."""

    name = "binary"
    main_metric = "auc"
    locale_prefix = ""

    def reference(self, rows: Predictions, model: Model) -> Reference:
        return Reference(tally(model, rows.truth, rows.design), Sample(rows.truth, rows.design))

    def curve(self, rows: Predictions, model: Model, label: str | None, settings: Settings) -> Curve:
        if label is not None:
            raise InputError("curve_takes_no_class")
        return curve(tally(model, rows.truth, rows.design), settings)


class BinaryTask(ScoredTask):
    key_metrics = ("recall", "precision", "share_flagged", "cost")
    gap_metrics = ("auc", "recall", "fpr")
    section_folders = ("sections",)

    def measure(
        self, test: Predictions, everything: Predictions, settings: Settings, listed: DefaultThresholds | None
    ) -> BinaryMeasurements:
        check_settings(test, settings)
        sample, graded = Sample(test.truth, test.design), back_tests(test, settings)
        measured = [
            measure_model(model, test, sample, settings, choice, listed, graded.get(model.name))
            for model, choice in zip(test.models, _validation_choices(everything, settings), strict=True)
        ]
        each = {
            model.name: Contender(
                scores, flagged(model, evaluation.choice.threshold, settings.inclusive), evaluation.optimism
            )
            for model, (evaluation, scores) in zip(test.models, measured, strict=True)
        }
        by_accuracy = any(model.is_labels for model in test.models)

        def tests(a: str, b: str) -> dict[str, PairedTest]:
            found = paired_tests(each[a], each[b], sample, settings)
            if by_accuracy:
                found |= class_tests(each[a].flagged == test.truth, each[b].flagged == test.truth, test, settings.level)
            return found

        by_auc = sorted(
            ((model, scores.area) for model, scores in measured), key=lambda pair: -(pair[0].auc.value or 0)
        )
        return BinaryMeasurements(
            self,
            BinaryData(**vars(summarise_data(test, settings))),
            tuple(evaluation for evaluation, _ in measured),
            compare([*each], tests, BinaryComparison),
            crossing(by_auc[0], by_auc[1], sample) if len(by_auc) > 1 else None,
        )

    def measure_slice(
        self,
        part: Slice,
        rows: Predictions,
        model: Model,
        whole: ModelEvaluation,
        reference: Reference | None,
        settings: Settings,
    ) -> BinarySlice:
        assert isinstance(whole, BinaryModel)
        sample, tallied = Sample(rows.truth, rows.design), tally(model, rows.truth, rows.design)
        point = point_at(whole.choice.threshold, tallied, sample, settings)
        if model.is_labels:
            recalls = enumerate((point.specificity, point.recall))
            part = replace(part, recalls={at: one for at, one in recalls if part.cases[at] >= FEWEST_FOR_A_RATE})
        return BinarySlice(**vars(scored_slice(part, tallied, sample, reference, settings)), operating_point=point)


def scored_slice(
    part: Slice, tallied: Tally, sample: Sample, reference: Reference | None, settings: Settings
) -> ScoredSlice:
    metrics = {
        "auc": ranking.area(tallied, sample, settings.level).auc,
        "ks": ranking.ks(tallied),
        "observed_expected": observed_expected(tallied, sample, settings.level),
        **slice_calibration(tallied, sample, settings),
    }
    return ScoredSlice(
        **vars(replace(part, metrics=metrics, shift=reference.shift(tallied, sample) if reference else None)),
        prevalence=sample.prevalence(settings),
    )


def _validation_choices(everything: Predictions, settings: Settings) -> list[Choice | None]:
    """Each model's threshold, where there are validation rows to choose it on."""
    split = everything.split
    if split is None or split.validation is None or not (kept := split.codes == split.validation).any():
        return [None] * len(everything.models)
    rows = everything.take(kept)
    return [choose(tally(model, rows.truth, rows.design), settings, "validation") for model in rows.models]
