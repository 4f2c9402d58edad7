"""All the figures of one model with more than two classes."""

from dataclasses import dataclass, field

from evalreport.measures.binary.curves import Histogram
from evalreport.measures.metrics import OF_MATRIX
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multiclass.classes import ClassEvaluation, Mistake, commonest_mistakes, measure_classes
from evalreport.measures.multiclass.matrix import Matrix, predicted_classes, share_of
from evalreport.measures.multiclass.overall import overall
from evalreport.measures.multiclass.probabilities import log_loss, top_label
from evalreport.measures.multiclass.ranking import TopK, areas, tied_cases, top_k
from evalreport.measures.statistics.estimate import Estimate
from evalreport.predictions import Array, Flags, Model, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True, kw_only=True, repr=False)
class MulticlassModel(ModelEvaluation):
    """A model of more than two classes. Its calibration is that of the top label."""

    top_k: tuple[TopK, ...]
    ties: int
    confidences: Histogram | None = field(compare=False)
    confusion: Array = field(compare=False)  # actual classes in rows; whole, unless cases are weighted
    classes: tuple[ClassEvaluation, ...]
    mistakes: tuple[Mistake, ...]

    @property
    def main_metric(self) -> str:
        return "accuracy"

    @property
    def recalls(self) -> tuple[float | None, ...]:
        return tuple(entry.recall.value for entry in self.classes)

    @property
    def skill(self) -> Estimate:
        return self.kappa

    @property
    def weakest_first(self) -> list[ClassEvaluation]:
        """By F1, with the classes that are never true last."""
        return sorted(self.classes, key=lambda entry: (not entry.n, entry.f1.value or 0))


def measure_model(model: Model, test: Predictions, settings: Settings) -> tuple[MulticlassModel, Flags]:
    """With the rows that it gets right."""
    truth, design = test.truth, test.design
    matrix = Matrix(truth, predicted_classes(model), design, len(test.classes))
    is_right = matrix.predicted == truth
    ranked = areas(model, truth, design, matrix.size, settings.level)
    calibration, confidences = top_label(model, matrix.predicted, is_right, design, settings)
    evaluation = MulticlassModel(
        name=model.name,
        column=model.column,
        is_labels=model.is_labels,
        metrics={
            "accuracy": share_of(is_right, design, settings),
            **{name: overall(name, matrix, settings.level) for name in OF_MATRIX},
            "auc": ranked.macro,
            "log_loss": log_loss(model, truth, design, settings.level),
        },
        top_k=top_k(model, truth, design, settings),
        ties=tied_cases(model, matrix.predicted, design),
        calibration=calibration,
        confidences=confidences,
        confusion=matrix.mass.astype("int64") if design.weights is None else matrix.mass,
        classes=measure_classes(test.classes, matrix, ranked, settings),
        mistakes=commonest_mistakes(test.classes, matrix),
    )
    evaluation.confusion.flags.writeable = False  # callers like to blank its diagonal
    return evaluation, is_right
