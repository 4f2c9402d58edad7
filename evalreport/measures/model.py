"""What is known of a model, whatever the task."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from evalreport.measures.answers.records import Example, Overhead
from evalreport.measures.binary.calibration.summary import Calibration
from evalreport.measures.binary.thresholds.costs import Costs
from evalreport.measures.metrics import Metrics
from evalreport.measures.referral import Referral
from evalreport.measures.slices.disparities import Disparity
from evalreport.measures.slices.segments.segment import Regression, Search, Segment
from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.estimate import Estimate


@dataclass(frozen=True, kw_only=True, repr=False)
class ModelEvaluation(Metrics, ABC):
    """One model on the test rows, and on each slice."""

    name: str
    column: str
    is_labels: bool
    metrics: dict[str, Estimate]
    calibration: Calibration | None
    groups: tuple[Slice, ...] = ()
    folds: tuple[Slice, ...] = ()
    splits: tuple[Slice, ...] = ()
    periods: tuple[Slice, ...] = ()
    disparities: tuple[Disparity, ...] = ()
    referral: Referral | None = None
    search: Search | None = None  # None without feature columns
    segments: tuple[Segment, ...] = ()
    regressions: tuple[Regression, ...] | None = None  # None unless it was searched against a baseline
    overheads: tuple[Overhead, ...] | None = None
    examples: tuple[Example, ...] | None = None  # None without `--text`

    @property
    def threshold(self) -> float | None:
        """That of its operating point, if it has one."""
        return None

    @property
    def finds_too_little(self) -> bool:
        """Whether a threshold that nobody chose hides what it can do."""
        return False

    @property
    def skill_metric(self) -> str:
        """Not the AUC of many classes: most of the rest are easy, and sound models pass 0.995."""
        return "auc" if self.main_metric == "auc" else "balanced_accuracy"

    @property
    def costs(self) -> Costs | None:
        return None

    @property
    @abstractmethod
    def main_metric(self) -> str:
        """What it is judged by: its AUC where a threshold can be moved, and else its accuracy."""

    @property
    @abstractmethod
    def recalls(self) -> tuple[float | None, ...]:
        """The share of each class that it gets right."""

    @property
    @abstractmethod
    def skill(self) -> Estimate:
        """On a scale where chance gets 0 and perfection 1, whatever the shares of the classes."""
