"""A lesson from more than two classes: one class against the rest, and averages over all of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.predictions import Predictions

_LONGEST_TABLE = 10
_IN_EXERCISE = 3


@dataclass(frozen=True)
class ClassShare:
    """A class's recall or precision: its hits among its cases, or among those predicted to be of it."""

    label: str
    cases: int
    hits: int
    among: int

    @property
    def value(self) -> float:
        return self.hits / self.among


@dataclass(frozen=True)
class Averages:
    classes: tuple[ClassShare, ...]

    @property
    def cases(self) -> int:
        return sum(entry.cases for entry in self.classes)

    @property
    def macro(self) -> float:
        return sum(entry.value for entry in self.classes) / len(self.classes)

    @property
    def weighted(self) -> float:
        return sum(entry.value * entry.cases for entry in self.classes) / self.cases

    @property
    def shown(self) -> tuple[ClassShare, ...]:
        return self.classes[:_LONGEST_TABLE]


def recalls(model: MulticlassModel) -> Averages:
    """Of the classes in the truth, the largest first."""
    shares = _shares(model, model.confusion.sum(axis=1))
    return Averages(tuple(sorted(shares, key=lambda entry: -entry.cases)))


def some_precisions(model: MulticlassModel, random: np.random.Generator) -> Averages | None:
    """Of few enough classes to average by hand, the worst among them. None unless two are ever predicted."""
    shares = sorted(_shares(model, model.confusion.sum(axis=0)[: len(model.classes)]), key=lambda entry: entry.value)
    if len(shares) < 2:
        return None
    chosen = [0, *(1 + random.permutation(len(shares) - 1)[: _IN_EXERCISE - 1])]
    return Averages(tuple(shares[index] for index in random.permutation(chosen)))


def class_to_teach(model: MulticlassModel) -> int:
    """The hardest class that is common enough, and found often enough, to fill a confusion matrix."""

    def merit(index: int) -> tuple[bool, float]:
        entry = model.classes[index]
        fit = entry.n >= 20 and (entry.recall.value or 0) >= 0.3
        return fit, -(entry.f1.value or 0) if fit else entry.n

    return max(range(len(model.classes)), key=merit)


def against_the_rest(rows: Predictions, index: int) -> Predictions:
    """Of the models that give probabilities."""
    models = (replace(model, scores=model.scores[:, index].copy()) for model in rows.models if not model.is_labels)
    return Predictions(rows.truth == index, ("", rows.classes[index]), tuple(models), rows.design, rows.origin)


def _shares(model: MulticlassModel, among: Sequence[int]) -> list[ClassShare]:
    return [
        ClassShare(entry.label, entry.n, int(hits), int(total))
        for entry, hits, total in zip(model.classes, model.confusion.diagonal(), among, strict=True)
        if entry.n and total
    ]
