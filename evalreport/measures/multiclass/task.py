"""The task of more than two classes."""

from dataclasses import replace

from evalreport.errors import InputError
from evalreport.measures.binary.curves import Curve, curve
from evalreport.measures.comparison import PairedTest, accuracy_test, are_copies, class_tests, compare, of_identical
from evalreport.measures.data import summarise_data
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multiclass.matrix import Matrix, predicted_classes, share_of
from evalreport.measures.multiclass.model import MulticlassModel, measure_model
from evalreport.measures.multiclass.overall import overall
from evalreport.measures.multiclass.probabilities import top_label_in_slice
from evalreport.measures.multiclass.ranking import areas, class_tally
from evalreport.measures.slices.slice import FEWEST_FOR_A_RATE, KINDS, Slice
from evalreport.measures.slices.stability import Reference
from evalreport.measures.task import DefaultThresholds, Measurements, Task
from evalreport.predictions import Array, Model, Predictions
from evalreport.settings import Settings
from evalreport.settings.declaration import flag

_NEED_TWO_CLASSES = (
    "thresholds at inclusive beta cost_fp cost_fn cost_tp prevalence lower_is_positive lower_is_positive_for grade"
)


class MulticlassMeasurements(Measurements[MulticlassModel]):
    pass


class MulticlassTask(Task):
    name = "multiclass"
    main_metric = "accuracy"
    key_metrics = ("balanced_accuracy", "macro_f1", "mcc", "auc")
    tracked_metrics = ("accuracy", "balanced_accuracy", "macro_f1", "mcc", "auc", "log_loss")
    table_metrics = ("accuracy", "balanced_accuracy", "macro_f1", "mcc", "auc", "log_loss")
    slice_metrics = dict.fromkeys(KINDS, ("accuracy", "macro_f1", "auc", "observed_expected"))
    gap_metrics = ("accuracy",)
    section_folders = ("sections/multiclass", "sections")

    def measure(
        self, test: Predictions, everything: Predictions, settings: Settings, listed: DefaultThresholds | None
    ) -> MulticlassMeasurements:
        for name in _NEED_TWO_CLASSES.split():
            if getattr(settings, name) != getattr(Settings(), name):
                raise InputError("needs_two_classes", flag=flag(name), count=len(test.classes), labels=test.classes)
        measured = [measure_model(model, test, settings) for model in test.models]
        is_right = {model.name: rows for model, rows in measured}
        outputs = {model.name: model for model in test.models}

        def paired_tests(a: str, b: str) -> dict[str, PairedTest]:
            rows, one, other = (is_right[a], is_right[b]), outputs[a], outputs[b]
            tests = {
                "accuracy": accuracy_test(*rows, test.design, settings.level),
                **class_tests(*rows, test, settings.level),
            }
            if one.is_labels != other.is_labels:
                return of_identical(tests) if (predicted_classes(one) == predicted_classes(other)).all() else tests
            return of_identical(tests) if are_copies(one, other) else tests

        models, pairs = tuple(model for model, _ in measured), compare([*is_right], paired_tests)
        return MulticlassMeasurements(self, summarise_data(test, settings), models, pairs, "accuracy")

    def compare_in_slice(
        self, rows: Predictions, a: Model, b: Model, whole: Measurements[ModelEvaluation], settings: Settings
    ) -> dict[str, PairedTest]:
        own, other = (predicted_classes(model) == rows.truth for model in (a, b))
        return {"accuracy": accuracy_test(own, other, rows.design, settings.level)}

    def answers(self, model: Model, whole: ModelEvaluation, settings: Settings) -> Array:
        return predicted_classes(model)

    def measure_slice(
        self,
        part: Slice,
        rows: Predictions,
        model: Model,
        whole: ModelEvaluation,
        reference: Reference | None,
        settings: Settings,
    ) -> Slice:
        matrix = Matrix(rows.truth, predicted_classes(model), rows.design, len(rows.classes))
        metrics = {
            "accuracy": share_of(matrix.predicted == rows.truth, rows.design, settings),
            "macro_f1": overall("macro_f1", matrix, settings.level),
            "auc": areas(model, rows.truth, rows.design, matrix.size, settings.level).macro,
            **top_label_in_slice(model, matrix.predicted, matrix.predicted == rows.truth, rows.design, settings),
        }
        common = (at for at, cases in enumerate(part.cases) if cases >= FEWEST_FOR_A_RATE)
        recalls = {at: matrix.against_the_rest(at).estimate(METRICS["recall"], settings) for at in common}
        return replace(part, metrics=metrics, recalls=recalls)

    def reference(self, rows: Predictions, model: Model) -> None:
        return None

    def curve(self, rows: Predictions, model: Model, label: str | None, settings: Settings) -> Curve:
        if label not in rows.classes:
            raise InputError("curve_needs_a_class", labels=rows.classes)
        return curve(class_tally(model, rows.classes.index(label), rows.truth, rows.design), settings)
