"""The validated arrays that `inputs` hands to `measures`. Every array has one entry for each row."""

from collections.abc import Callable, Iterator, Mapping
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
MAX_CLASSES = 1000
MAX_FEATURES = 500
NO_ANSWER = -1  # in place of a class's index, for an invalid answer
MAX_LEVELS = 200  # of a group, fold or split column
MAX_PERIODS = 1000


@dataclass(frozen=True)
class InputFile:
    name: str  # without its folder: a report holds no local path
    role: str  # "predictions" or "labels"
    sha256: str


@dataclass(frozen=True)
class Note:
    """Something that reading inferred. It may quote cells, so only the terminal shows it."""

    code: str  # a key under `[terminal.reading]`
    values: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Gap:
    """Cases that were dropped for every model, although only some models lacked them."""

    model: str
    cases: int
    is_labels: bool


@dataclass(frozen=True)
class UnknownAnswers:
    """How many of a model's answers are no class, or are missing. Each counts as an error, and none is kept."""

    model: str
    cases: int


@dataclass(frozen=True)
class RepeatedIds:
    column: str
    ids: int
    rows: int


@dataclass(frozen=True)
class LostSlice:
    """A group, period or fold whose reported rows were all dropped."""

    kind: str  # "groups", "periods" or "folds"
    column: str
    label: str


@dataclass(frozen=True)
class Origin:
    """What was read, so that the report can say it. Counts are of the test rows."""

    files: tuple[InputFile, ...] = ()
    truth_column: str = ""
    dropped: int = 0
    options: Mapping[str, object] = field(default_factory=dict)  # the data options that read it
    paths: tuple[Path, ...] = ()  # of the files, so that no output replaces one
    gaps: tuple[Gap, ...] = ()  # the largest first
    unknown_answers: tuple[UnknownAnswers, ...] = ()
    repeated_ids: RepeatedIds | None = None
    notes: tuple[Note, ...] = ()
    decimals: int | None = None  # to which the scores were rounded, so that a cluster could count the rows
    places: tuple[Callable[[Array], dict[str, list[object]]], ...] = ()  # for each model, some rows' lines and ids
    lost_slices: tuple[LostSlice, ...] = ()
    dropped_by_class: tuple[int, ...] = ()  # of those whose true class is known
    as_read: Mapping[str, object] = field(default_factory=dict)  # the data options that leave nothing to infer
    cluster_column: str | None = None  # given, or the id that repeats
    thresholds: Mapping[str, float] = field(default_factory=dict)  # of estimators that decide at one of their own


@dataclass(frozen=True, eq=False)
class Model:
    """One model's output.

    With two classes, `scores` has one number a row: 1 or 0 when the model gives only labels. With more, it has
    a column of probabilities for each class, or, when the model gives only labels, the index of a class.
    One past the last class stands for no valid answer.
    """

    name: str
    scores: Array  # finite; float32 stays float32, since thresholds are compared in its precision
    column: str = ""
    lower_is_positive: bool = False
    is_labels: bool = False
    confidence: Floats | None = None  # with more than two classes: the probability that it states for each label
    is_reversible: bool = False  # nothing in the file says which way its scores run
    invalid: Flags | None = None  # where it gives labels: the rows whose answer is no class
    overheads: Mapping[str, Floats] = field(default_factory=dict)  # by column; NaN where missing
    savings: Floats | None = None  # under `--at expected`: what flagging each case is expected to save
    is_savings: bool = False  # its scores are those

    @property
    def deciding(self) -> "Model":
        """With the scores to which its operating threshold applies."""
        return self if self.savings is None else Model(self.name, self.savings, self.column, is_savings=True)

    @cached_property
    def is_probability(self) -> bool:
        return not (self.is_labels or self.is_savings) and bool(self.scores.min() >= 0 and self.scores.max() <= 1)

    def probabilities(self, scores: Array) -> Floats:
        """Some of its scores as probabilities of the positive class."""
        return np.subtract(1, scores, dtype=float) if self.lower_is_positive else np.asarray(scores, dtype=float)

    def of_cases(self, rows: Array | slice) -> Self:
        """For choosing the cases, which alone decide whether its scores are probabilities."""
        confidence = None if self.confidence is None else self.confidence[rows]
        savings = None if self.savings is None else self.savings[rows]
        invalid = None if self.invalid is None else self.invalid[rows]
        overheads = {column: values[rows] for column, values in self.overheads.items()}
        return replace(
            self, scores=self.scores[rows], confidence=confidence, invalid=invalid, overheads=overheads, savings=savings
        )

    def take(self, rows: Array) -> Self:
        part = self.of_cases(rows)
        # A few rows of a raw score may all lie within [0, 1]; that does not make them probabilities.
        vars(part)["is_probability"] = self.is_probability
        return part


@dataclass(frozen=True, eq=False)
class Prices:
    """What each outcome costs: one number, or one for each row."""

    fp: float | Floats
    fn: float | Floats
    tp: float | Floats
    columns: Mapping[str, str] = field(default_factory=dict)  # by option

    def spent(self, flagged: Flags | bool, truth: Flags) -> Floats:
        """On each row."""
        return np.where(flagged, np.where(truth, self.tp, self.fp), np.where(truth, self.fn, 0.0))

    def take(self, rows: Array) -> "Prices":
        fp, fn, tp = (one[rows] if isinstance(one, np.ndarray) else one for one in (self.fp, self.fn, self.tp))
        return Prices(fp, fn, tp, self.columns)


@dataclass(frozen=True, eq=False)
class Design:
    """How rows stand for cases. With nothing set, each row is one independent case."""

    counts: Floats | None = None  # whole and above zero
    weights: Floats | None = None  # above zero
    clusters: Array | None = None  # codes from 0 up
    prices: Prices | None = None  # where some cost is a column

    @cached_property
    def mass(self) -> Floats | None:
        """What each row adds to a total."""
        if self.counts is None or self.weights is None:
            return self.weights if self.counts is None else self.counts
        return self.counts * self.weights

    @cached_property
    def cluster_count(self) -> int | None:
        return None if self.clusters is None else int(self.clusters.max()) + 1

    def count(self, rows: Flags) -> int:
        """The cases that some rows stand for. A row without a count is one."""
        return int(np.count_nonzero(rows) if self.counts is None else np.nan_to_num(self.counts[rows], nan=1).sum())

    def take(self, rows: Array) -> "Design":
        return Design(
            None if self.counts is None else self.counts[rows],
            None if self.weights is None else self.weights[rows],
            None if self.clusters is None else np.unique(self.clusters[rows], return_inverse=True)[1],
            self.prices and self.prices.take(rows),
        )


@dataclass(frozen=True, eq=False)
class Factor:
    """A column that sorts rows into levels: groups, folds or periods."""

    column: str
    labels: tuple[str, ...]  # in the order in which to show them; "" stands for a missing value, and comes last
    codes: Array  # into `labels`

    def take(self, rows: Array) -> Self:
        return replace(self, codes=self.codes[rows])


@dataclass(frozen=True, eq=False)
class Split(Factor):
    """The part that each row played. The three roles are indexes into `labels`."""

    test: int
    train: int | None = None
    validation: int | None = None
    shared_ids: int = 0  # how many ids are in more than one split

    @property
    def roles(self) -> dict[str, str]:
        """By label."""
        places = {"train": self.train, "validation": self.validation, "test": self.test}
        return {self.labels[place]: role for role, place in places.items() if place is not None}


@dataclass(frozen=True, eq=False)
class Feature:
    """A column in which to search for segments."""

    column: str
    values: Array  # floats, NaN where missing; or codes into `labels`, −1 where missing
    labels: tuple[str, ...] | None = None
    is_date: bool = False  # the floats are days since 1970

    def shown(self, number: float) -> str | float:
        return str(np.datetime64(int(number // 1), "D")) if self.is_date else number

    def take(self, rows: Array | slice) -> Self:
        return replace(self, values=self.values[rows])


@dataclass(frozen=True, eq=False)
class Predictions:
    """The true classes of some cases, and what each model said of the same cases."""

    truth: Array  # with two classes, True for a positive; with more, a whole number
    classes: tuple[str, ...]  # the labels that `truth` indexes; two are (negative, positive), "" if never seen
    models: tuple[Model, ...]
    design: Design = field(default_factory=Design)
    origin: Origin = field(default_factory=Origin)
    groups: tuple[Factor, ...] = ()
    period: Factor | None = None
    fold: Factor | None = None
    split: Split | None = None
    features: tuple[Feature, ...] = ()
    grade: Factor | None = None
    case: Array | None = field(default=None, kw_only=True)  # with `--sample`: a code for the case that a row answers
    texts: Array | None = field(default=None, kw_only=True)  # with `--text`

    @property
    def is_multiclass(self) -> bool:
        return len(self.classes) > 2 and not self.is_multilabel

    @property
    def is_multilabel(self) -> bool:
        """Whether the classes are tags. The truth and each model's scores then have a column for each."""
        return self.truth.ndim == 2

    def test_rows(self) -> Self:
        """The rows that a report is about: those of the test split, or all where there are no splits."""
        return self.take(self.split.codes == self.split.test) if self.split else self

    def validation_rows(self) -> Self | None:
        split = self.split
        if split is None or split.validation is None or not (kept := split.codes == split.validation).any():
            return None
        return self.take(kept)

    def parts(self, factor: Factor) -> Iterator[tuple[str, Self]]:
        """Each level of one of its own factors that has rows, with those rows."""
        order = np.argsort(factor.codes, kind="stable")
        ends = np.cumsum(np.bincount(factor.codes, minlength=len(factor.labels)))
        for label, rows in zip(factor.labels, np.split(order, ends[:-1]), strict=True):
            if len(rows):
                yield label, self.take(rows)

    def take(self, rows: Array) -> Self:
        """The same predictions for some rows, given as a mask or as positions."""
        return replace(
            self,
            truth=self.truth[rows],
            models=tuple(model.take(rows) for model in self.models),
            design=self.design.take(rows),
            case=None if self.case is None else self.case[rows],
            texts=None if self.texts is None else self.texts[rows],
            groups=tuple(group.take(rows) for group in self.groups),
            period=self.period and self.period.take(rows),
            fold=self.fold and self.fold.take(rows),
            split=self.split and self.split.take(rows),
            features=tuple(feature.take(rows) for feature in self.features),
            grade=self.grade and self.grade.take(rows),
        )
