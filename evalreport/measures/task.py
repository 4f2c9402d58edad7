"""What differs between two classes and more. Everything else is written once, against `Task`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from evalreport.measures.binary.curves import Curve
from evalreport.measures.binary.tally import Tally
from evalreport.measures.comparison import Comparison
from evalreport.measures.data import DataSummary
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import Slice
from evalreport.measures.slices.stability import Reference
from evalreport.predictions import Model, Predictions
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

    def model(self, name: str) -> M:
        return next(model for model in self.models if model.name == name)

    def in_order(self, names: Iterable[str]) -> tuple[M, ...]:
        return tuple(map(self.model, names))

    def comparison(self, one: str, other: str) -> Comparison:
        """Of two models, whichever of them is `a`."""
        return next(pair for pair in self.comparisons if {pair.a, pair.b} == {one, other})


class Task(ABC):
    """Its metrics, its paired tests and its sections. It holds no state."""

    name: ClassVar[str]
    main_metric: ClassVar[str]
    key_metrics: ClassVar[tuple[str, ...]]  # beside the main one, in a short table
    gap_metrics: ClassVar[tuple[str, ...]]  # in which groups are compared
    section_folders: ClassVar[tuple[str, ...]]  # where its templates are looked for, in order
    locale_prefix: ClassVar[str]  # of the sentences that each task words for itself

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
    def reference(self, rows: Predictions, model: Model) -> Reference | None:
        """The scores that those of other periods and splits are held against."""

    @abstractmethod
    def curve(self, rows: Predictions, model: Model, label: str | None, settings: Settings) -> Curve:
        """Exact, and so as large as the data. `label` is the class to set against the rest."""
