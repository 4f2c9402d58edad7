"""The validated arrays that `inputs` hands to `measures`. Every array has one entry for each row."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

MAX_MODELS = 50


@dataclass(frozen=True)
class InputFile:
    name: str  # without its folder: a report holds no local path
    role: str  # "predictions" or "labels"
    sha256: str


@dataclass(frozen=True)
class Origin:
    """What was read, so that the report can say it."""

    files: tuple[InputFile, ...] = ()
    truth_column: str = ""
    dropped: int = 0
    options: Mapping[str, object] = field(default_factory=dict)  # the data options that read it
    paths: tuple[Path, ...] = ()  # of the files, so that no output replaces one


@dataclass(frozen=True, eq=False)
class Model:
    """One model's output."""

    name: str
    scores: Array  # finite; float32 stays float32, since thresholds are compared in its precision
    column: str = ""
    lower_is_positive: bool = False

    @cached_property
    def is_probability(self) -> bool:
        return bool(self.scores.min() >= 0 and self.scores.max() <= 1)

    def take(self, rows: Array) -> Self:
        part = replace(self, scores=self.scores[rows])
        # A few rows of a raw score may all lie within [0, 1]; that does not make them probabilities.
        vars(part)["is_probability"] = self.is_probability
        return part


@dataclass(frozen=True, eq=False)
class Design:
    """How rows stand for cases. With nothing set, each row is one independent case."""

    counts: Floats | None = None  # whole and above zero
    weights: Floats | None = None  # above zero
    clusters: Array | None = None  # codes from 0 up

    @cached_property
    def mass(self) -> Floats | None:
        """What each row adds to a total."""
        if self.counts is None or self.weights is None:
            return self.weights if self.counts is None else self.counts
        return self.counts * self.weights

    def take(self, rows: Array) -> "Design":
        return Design(
            None if self.counts is None else self.counts[rows],
            None if self.weights is None else self.weights[rows],
            None if self.clusters is None else np.unique(self.clusters[rows], return_inverse=True)[1],
        )


@dataclass(frozen=True, eq=False)
class Predictions:
    """The true classes of some cases, and what each model said of the same cases."""

    truth: Array  # True for a positive
    classes: tuple[str, ...]  # the labels that `truth` indexes: (negative, positive); "" for one never seen
    models: tuple[Model, ...]
    design: Design = field(default_factory=Design)
    origin: Origin = field(default_factory=Origin)

    def take(self, rows: Array) -> Self:
        """The same predictions for some rows, given as a mask or as positions."""
        return replace(
            self,
            truth=self.truth[rows],
            models=tuple(model.take(rows) for model in self.models),
            design=self.design.take(rows),
        )
