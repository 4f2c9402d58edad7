"""A model on some of the rows: a subgroup, a fold, a period or a split."""

import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from evalreport.measures.metrics import METRICS, Metrics
from evalreport.measures.slices.stability import Shift
from evalreport.measures.statistics.estimate import Estimate

KINDS = ("groups", "folds", "splits", "periods")
FEWEST_FOR_A_RATE = 5  # cases. Wilson's interval holds on so few, so a glaring gap can still be found


@dataclass(frozen=True, kw_only=True, repr=False)
class Slice(Metrics):
    """The rows that have one label in a column."""

    column: str
    label: str  # "" for the rows where the column is missing
    cases: tuple[int, ...]  # of each class
    freedom: float | None  # where rows come in clusters
    role: str  # of a split: "train", "validation" or "test"
    metrics: Mapping[str, Estimate] = field(default_factory=dict)
    shift: Shift | None = None
    recalls: Mapping[int, Estimate] = field(default_factory=dict)  # by class, for a model that is judged by accuracy
    restated: "Slice | None" = None  # the same rows, weighted to `--prevalence`

    @property
    def in_use(self) -> "Slice":
        return self.restated or self

    @property
    def at_prevalence(self) -> Mapping[str, Estimate] | None:
        """The figures that `--prevalence` changes."""
        if self.restated is None:
            return None
        figures = self.restated.all_metrics
        return {name: figures[name] for name in figures if METRICS[name].depends_on_prevalence or name == "cost"}

    @property
    def n(self) -> int:
        return sum(self.cases)

    @property
    def psi(self) -> float | None:
        return self.shift.psi if self.shift else None

    def cases_behind(self, metric: str) -> int:
        """How many cases a metric's precision depends on."""
        return self.n


@dataclass(frozen=True)
class Spread:
    """Of a figure over folds. There is no interval: folds share their training rows, so they are not independent."""

    mean: float
    sd: float
    low: float
    high: float


def spread(figures: Iterable[Estimate]) -> Spread | None:
    values = [figure.value for figure in figures if figure.value is not None]
    return (
        Spread(statistics.fmean(values), statistics.stdev(values), min(values), max(values))
        if len(values) > 1
        else None
    )
