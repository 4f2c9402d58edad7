"""What differs between two classes and more. Everything else is written once, against `Task`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from evalreport.measures.binary.curves import Curve
from evalreport.measures.binary.tally import Tally
from evalreport.measures.comparison import Comparison, PairedTest
from evalreport.measures.data import DataSummary
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.rivalry import Matched, Retuned, SegmentComparison, SliceComparison
from evalreport.measures.slices.slice import Slice
from evalreport.measures.slices.stability import Reference
from evalreport.predictions import Array, Model, Predictions
from evalreport.settings import Settings

M = TypeVar("M", bound=ModelEvaluation, covariant=True)
DefaultThresholds = Callable[[Tally, Settings], Sequence[float]]


@dataclass(frozen=True)
class Measurements(Generic[M]):
    """Every figure of an evaluation."""

    task: "Task"
    data: DataSummary
    models: tuple[M, ...]
    comparisons: tuple[Comparison, ...]
    criterion: str  # the metric by which models are ranked
    _: KW_ONLY
    slice_comparisons: tuple[SliceComparison, ...] = ()
    segment_comparisons: tuple[SegmentComparison, ...] = ()
    matched: Mapping[str, Matched] = field(default_factory=dict)  # by rival
    retuned: Retuned | None = None

    def model(self, name: str) -> M:
        return next(model for model in self.models if model.name == name)

    def in_order(self, names: Iterable[str]) -> tuple[M, ...]:
        return tuple(map(self.model, names))

    def comparison(self, one: str, other: str) -> Comparison:
        """Of two models, whichever of them is `a`."""
        return self._pairs[frozenset((one, other))]

    @cached_property
    def _pairs(self) -> Mapping[frozenset[str], Comparison]:
        return {frozenset((pair.a, pair.b)): pair for pair in self.comparisons}


Measured = Measurements[ModelEvaluation]


class Task(ABC):
    """Its metrics, its paired tests and its sections. It holds no state."""

    name: ClassVar[str]
    main_metric: ClassVar[str]
    key_metrics: ClassVar[tuple[str, ...]]  # beside the main one, in a short table
    gap_metrics: ClassVar[tuple[str, ...]]  # in which groups are compared
    table_metrics: ClassVar[tuple[str, ...]]  # in the review's table of every model
    slice_metrics: ClassVar[Mapping[str, tuple[str, ...]]]  # in the table of each kind of slice
    tracked_metrics: ClassVar[tuple[str, ...]]  # from one report to the next
    section_folders: ClassVar[tuple[str, ...]]  # where its templates are looked for, in order

    @abstractmethod
    def measure(
        self, test: Predictions, everything: Predictions, settings: Settings, listed: DefaultThresholds | None
    ) -> Measurements[ModelEvaluation]:
        """The models and their comparisons on the test rows, without slices."""

    @abstractmethod
    def measure_slice(
        self,
        part: Slice,
        rows: Predictions,
        model: Model,
        whole: ModelEvaluation,
        reference: Reference | None,
        settings: Settings,
    ) -> Slice:
        """`part` with the metrics of a model on its rows."""

    @abstractmethod
    def compare_in_slice(
        self, rows: Predictions, a: Model, b: Model, whole: Measurements[ModelEvaluation], settings: Settings
    ) -> dict[str, PairedTest]:
        """Two models on some rows, each used as it is on all of them."""

    @abstractmethod
    def answers(self, model: Model, whole: ModelEvaluation, settings: Settings) -> Array | None:
        """The class that it gives each row. A risk model gives none."""

    @abstractmethod
    def reference(self, rows: Predictions, model: Model) -> Reference | None:
        """The scores that those of other periods and splits are held against."""

    @abstractmethod
    def curve(self, rows: Predictions, model: Model, label: str | None, settings: Settings) -> Curve:
        """Exact, and so as large as the data. `label` is the class to set against the rest."""
