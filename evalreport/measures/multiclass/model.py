"""All the figures of one model with more than two classes."""

from dataclasses import dataclass, field

from evalreport.measures.calibration import Calibration
from evalreport.measures.curves import Histogram
from evalreport.measures.estimate import Estimate
from evalreport.measures.multiclass.classes import ClassEvaluation, Mistake, commonest_mistakes, measure_classes
from evalreport.measures.multiclass.matrix import Matrix, predicted_classes, share_of
from evalreport.measures.multiclass.overall import OVERALL, overall
from evalreport.measures.multiclass.probabilities import log_loss, top_label
from evalreport.measures.multiclass.ranking import TopK, areas, tied_cases, top_k
from evalreport.measures.multiclass.slices import Slice, slices
from evalreport.predictions import Array, Flags, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class MulticlassModel:
    name: str
    column: str
    is_labels: bool
    accuracy: Estimate
    balanced_accuracy: Estimate
    macro_f1: Estimate
    weighted_f1: Estimate
    mcc: Estimate
    kappa: Estimate
    log_loss: Estimate
    auc: Estimate
    top_k: tuple[TopK, ...]
    ties: int
    calibration: Calibration | None  # of the top label; None where every answer is right, or none is
    confidences: Histogram | None = field(repr=False, compare=False)
    confusion: Array = field(repr=False, compare=False)  # actual classes in rows; whole, unless cases are weighted
    classes: tuple[ClassEvaluation, ...]
    mistakes: tuple[Mistake, ...]
    groups: tuple[Slice, ...]
    periods: tuple[Slice, ...]
    folds: tuple[Slice, ...]
    splits: tuple[Slice, ...]

    @property
    def weakest_first(self) -> list[ClassEvaluation]:
        """By F1, with the classes that are never true last."""
        return sorted(self.classes, key=lambda entry: (not entry.n, entry.f1.value or 0))


def measure_model(
    index: int, test: Predictions, every_split: Predictions, settings: Settings
) -> tuple[MulticlassModel, Flags]:
    """The model at `index`, and the test rows that it gets right."""
    model, truth, design = test.models[index], test.truth, test.design
    matrix = Matrix(truth, predicted_classes(model), design, len(test.classes))
    is_right = matrix.predicted == truth
    ranked = areas(model, truth, design, matrix.size, settings.level)
    calibration, confidences = top_label(model, matrix.predicted, is_right, design, settings)
    evaluation = MulticlassModel(
        name=model.name,
        column=model.column,
        is_labels=model.is_labels,
        accuracy=share_of(is_right, design, settings),
        **{name: overall(name, matrix, settings.level) for name in OVERALL},
        log_loss=log_loss(model, truth, design, settings.level),
        auc=ranked.macro,
        top_k=top_k(model, truth, design, settings),
        ties=tied_cases(model, matrix.predicted, design),
        calibration=calibration,
        confidences=confidences,
        confusion=matrix.mass.astype("int64") if design.weights is None else matrix.mass,
        classes=measure_classes(test.classes, matrix, ranked, settings),
        mistakes=commonest_mistakes(test.classes, matrix),
        groups=tuple(part for group in test.groups for part in slices(index, test, group, settings)),
        periods=slices(index, test, test.period, settings),
        folds=slices(index, test, test.fold, settings),
        splits=slices(index, every_split, every_split.split, settings),
    )
    return evaluation, is_right
