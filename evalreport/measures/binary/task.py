"""The task of two classes."""

from dataclasses import dataclass, replace
from types import MappingProxyType

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.binary import ranking
from evalreport.measures.binary.applicable import check_settings
from evalreport.measures.binary.baseline import gain_over_threshold, matched, retuned
from evalreport.measures.binary.calibration.grades import back_tests
from evalreport.measures.binary.calibration.summary import observed_expected, slice_calibration
from evalreport.measures.binary.crossing import Crossing, crossing
from evalreport.measures.binary.curves import Curve, curve
from evalreport.measures.binary.model import BinaryModel, BinarySlice, ScoredSlice, measure_model
from evalreport.measures.binary.paired import BinaryComparison, Decisions, decision_tests, delong, score_tests
from evalreport.measures.binary.tally import Tally, flagged, tally
from evalreport.measures.binary.thresholds.point import point_at
from evalreport.measures.comparison import PairedTest, are_copies, class_tests, compare, of_identical
from evalreport.measures.data import BinaryData, summarise_data
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import FEWEST_FOR_A_RATE, Slice
from evalreport.measures.slices.stability import Reference
from evalreport.measures.statistics.variance import Sample
from evalreport.measures.task import DefaultThresholds, Measurements, Task
from evalreport.predictions import Flags, Model, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class BinaryMeasurements(Measurements[BinaryModel]):
    data: BinaryData
    crossing: Crossing | None  # of the two best ROC curves


class ScoredTask(Task):
    """Two classes, with a threshold or without."""

    name = "binary"
    main_metric = "auc"
    tracked_metrics = (
        *("auc", "average_precision", "recall", "specificity", "precision", "share_flagged", "cost"),
        *("brier", "observed_expected", "slope"),
    )

    def compare_in_slice(
        self, rows: Predictions, a: Model, b: Model, whole: Measurements[ModelEvaluation], settings: Settings
    ) -> dict[str, PairedTest]:
        sample = Sample(rows.truth, rows.design)
        first, second = (ranking.area(tally(m, rows.truth, rows.design), sample, settings.level) for m in (a, b))
        tests = {"auc": delong(first, second, sample, settings.level)}
        own, other = (self.answers(model, whole.model(model.name), settings) for model in (a, b))
        if own is not None and other is not None:
            tests |= decision_tests(Decisions(own), Decisions(other), sample, settings)
        return tests

    def reference(self, rows: Predictions, model: Model) -> Reference:
        return Reference(tally(model, rows.truth, rows.design), Sample(rows.truth, rows.design))

    def curve(self, rows: Predictions, model: Model, label: str | None, settings: Settings) -> Curve:
        if label is not None:
            raise InputError("curve_takes_no_class")
        return curve(tally(model, rows.truth, rows.design), settings)


class BinaryTask(ScoredTask):
    key_metrics = ("recall", "precision", "share_flagged", "cost")
    gap_metrics = ("auc", "recall", "fpr")
    table_metrics = (
        *("auc", "average_precision", "threshold", "recall", "specificity", "precision", "share_flagged", "cost"),
        *("loss_avoided", "brier", "observed_expected", "slope"),
    )
    slice_metrics = MappingProxyType(
        {
            "groups": ("auc", "share_flagged", "recall", "fpr", "precision", "observed_expected"),
            "periods": ("auc", "recall", "precision", "observed_expected"),
            "splits": ("auc", "recall", "precision", "observed_expected"),
            "folds": ("auc", "recall", "precision"),
        }
    )
    section_folders = ("sections",)

    def measure(
        self, test: Predictions, everything: Predictions, settings: Settings, listed: DefaultThresholds | None
    ) -> BinaryMeasurements:
        check_settings(test, settings)
        sample, graded = Sample(test.truth, test.design), back_tests(test, settings)
        validation = everything.validation_rows()
        measured = [
            measure_model(model, test, validation, sample, settings, listed, graded.get(model.name))
            for model in test.models
        ]
        scored = {evaluation.name: scores for evaluation, scores in measured}
        decided = {
            model.name: Decisions(self.answers(scores.model, model, settings), model.optimism)
            for model, scores in measured
        }
        for at, (model, scores) in enumerate(measured):
            if model.choice.rule.name == "expected" and sample.has_both_classes:
                gain = gain_over_threshold(scores.model, decided[model.name], test, validation, settings)
                measured[at] = replace(model, gain_over_threshold=gain), scores
        by_accuracy = any(model.is_labels for model in test.models)
        criterion = "cost" if settings.has_costs else "accuracy" if by_accuracy else "auc"

        def tests(a: str, b: str) -> dict[str, PairedTest]:
            own, other, models = decided[a].flagged, decided[b].flagged, (scored[a].model, scored[b].model)
            found = decision_tests(decided[a], decided[b], sample, settings)
            if by_accuracy:
                found |= class_tests(own == test.truth, other == test.truth, test, settings.level)
            if (are_copies(*models) or any(model.is_labels for model in models)) and np.array_equal(own, other):
                found = of_identical(found)
            return score_tests(scored[a], scored[b], sample, settings) | found

        by_auc = sorted(
            ((model, scores.area) for model, scores in measured), key=lambda pair: -(pair[0].auc.value or 0)
        )
        whole = BinaryMeasurements(
            self,
            BinaryData(**vars(summarise_data(test, settings))),
            tuple(evaluation for evaluation, _ in measured),
            compare([*scored], tests, BinaryComparison),
            criterion,
            crossing(by_auc[0], by_auc[1], sample) if len(by_auc) > 1 else None,
        )
        if settings.baseline is None:
            return whole
        baseline, rivals = whole.model(settings.baseline), [m for m in test.models if m.name != settings.baseline]
        # A rule such as `top:10%` is a constraint, which the baseline must keep to.
        if criterion != "auc" and baseline.choice.rule.name == "number" and sample.has_both_classes:
            moved = retuned(scored[baseline.name].model, decided, criterion, test, validation, settings)
            whole = replace(whole, retuned=moved)
        return replace(whole, matched=matched(rivals, baseline, decided[baseline.name], sample, settings))

    def answers(self, model: Model, whole: ModelEvaluation, settings: Settings) -> Flags:
        assert isinstance(whole, BinaryModel)
        return flagged(model.deciding, whole.choice.threshold, settings.inclusive)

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
        deciding = tallied if model.savings is None else tally(model.deciding, rows.truth, rows.design)
        point = point_at(whole.choice.threshold, deciding, sample, settings)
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
