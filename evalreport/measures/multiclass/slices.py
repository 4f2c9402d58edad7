"""A model on part of the cases: a subgroup, a period, a fold or a split."""

from dataclasses import dataclass

from evalreport.measures.estimate import Estimate
from evalreport.measures.multiclass.matrix import Matrix, predicted_classes, share_of
from evalreport.measures.multiclass.overall import overall
from evalreport.measures.multiclass.ranking import areas
from evalreport.predictions import Factor, Predictions, Split
from evalreport.settings import Settings


@dataclass(frozen=True)
class Slice:
    column: str
    label: str
    n: int
    accuracy: Estimate
    macro_f1: Estimate
    auc: Estimate
    clusters: int | None
    role: str  # of a split: "train", "validation" or "test"


def slices(index: int, predictions: Predictions, factor: Factor | None, settings: Settings) -> tuple[Slice, ...]:
    """Of the model at `index`, for each level of a factor."""
    if factor is None:
        return ()
    model = predictions.models[index]
    alone = Predictions(predictions.truth, predictions.classes, (model,), predictions.design)
    roles = factor.roles if isinstance(factor, Split) else {}
    return tuple(
        _slice(factor.column, label, roles.get(label, ""), part, settings) for label, part in alone.parts(factor)
    )


def _slice(column: str, label: str, role: str, part: Predictions, settings: Settings) -> Slice:
    model = part.models[0]
    matrix = Matrix(part.truth, predicted_classes(model), part.design, len(part.classes))
    return Slice(
        column,
        label,
        n=int(matrix.cases.sum()),
        accuracy=share_of(matrix.predicted == part.truth, part.design, settings),
        macro_f1=overall("macro_f1", matrix, settings.level),
        auc=areas(model, part.truth, part.design, matrix.size, settings.level).macro,
        clusters=part.design.cluster_count,
        role=role,
    )
