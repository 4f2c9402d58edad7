"""Every figure of an evaluation with more than two classes."""

from dataclasses import dataclass

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.multiclass.comparison import AccuracyComparison, compare
from evalreport.measures.multiclass.model import MulticlassModel, measure_model
from evalreport.measures.variance import effective_size
from evalreport.predictions import InputFile, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class MulticlassData:
    n: int
    classes: tuple[str, ...]
    cases: tuple[int, ...]  # of each class
    commonest: str
    commonest_share: float
    effective_size: float | None  # with weights
    clusters: int | None
    truth_column: str
    dropped: int
    split_label: str | None  # of the rows that are reported
    shared_ids: int
    files: tuple[InputFile, ...]

    @property
    def never_true(self) -> list[str]:
        return [label for label, cases in zip(self.classes, self.cases, strict=True) if not cases]

    @property
    def true_classes(self) -> int:
        return len(self.classes) - len(self.never_true)


@dataclass(frozen=True)
class MulticlassFigures:
    data: MulticlassData
    models: tuple[MulticlassModel, ...]
    comparisons: tuple[AccuracyComparison, ...]

    def model(self, name: str) -> MulticlassModel:
        return next(model for model in self.models if model.name == name)

    def comparison(self, one: str, other: str) -> AccuracyComparison:
        """Of two models, whichever of them is `a`."""
        return next(pair for pair in self.comparisons if {pair.a, pair.b} == {one, other})


def measure_multiclass(predictions: Predictions, settings: Settings) -> MulticlassFigures:
    names = [model.name for model in predictions.models]
    if settings.baseline is not None and settings.baseline not in names:
        raise InputError("unknown_model", flag="--baseline", name=settings.baseline, models=names)
    test = predictions.test_rows()
    measured = [measure_model(index, test, predictions, settings) for index in range(len(names))]
    return MulticlassFigures(
        _summarise(test),
        tuple(model for model, _ in measured),
        compare({model.name: is_right for model, is_right in measured}, test.design, settings.level),
    )


def _summarise(test: Predictions) -> MulticlassData:
    design = test.design
    cases, mass = (np.bincount(test.truth, values, len(test.classes)) for values in (design.counts, design.mass))
    return MulticlassData(
        n=int(cases.sum()),
        classes=test.classes,
        cases=tuple(map(int, cases)),
        commonest=test.classes[mass.argmax()],
        commonest_share=float(mass.max() / mass.sum()),
        effective_size=None if design.weights is None else effective_size(design, np.ones(len(test.truth), bool)),
        clusters=design.cluster_count,
        truth_column=test.origin.truth_column,
        dropped=test.origin.dropped,
        split_label=test.split.labels[test.split.test] if test.split else None,
        shared_ids=test.split.shared_ids if test.split else 0,
        files=test.origin.files,
    )
