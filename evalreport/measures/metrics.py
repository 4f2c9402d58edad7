"""The metrics of a confusion matrix. To add one, declare it here and name it under `[column]` in the locales."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from evalreport.settings import Settings


class Cells(NamedTuple):
    """A confusion matrix. Each cell is a number, or an array of them for many matrices at once."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any


@dataclass(frozen=True)
class Proportion:
    """Some cells as a share of others, which is what a Wilson interval needs."""

    hits: tuple[str, ...]
    among: tuple[str, ...]
    then: Callable[[Any], Any] = lambda share: share  # an increasing function from the share to the metric

    def share(self, cells: Cells) -> Any:
        return np.divide(_sum(cells, self.hits), _sum(cells, self.among))

    def __call__(self, cells: Cells, settings: Settings) -> Any:
        return self.then(self.share(cells))


@dataclass(frozen=True)
class Metric:
    """A `Proportion` gets a Wilson interval; any other formula gets one from Dirichlet draws."""

    formula: Callable[[Cells, Settings], Any]
    undefined: str = ""  # the reason given when the formula divides by zero
    bounds: tuple[float, float] = (0, 1)

    def of(self, cells: Cells, settings: Settings) -> Any:
        """The metric's value; NaN where it is undefined."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.formula(cells, settings)


def _sum(cells: Cells, names: tuple[str, ...]) -> Any:
    return sum(getattr(cells, name) for name in names)


def _fbeta(c: Cells, settings: Settings) -> Any:
    weight = settings.beta**2
    return np.divide((1 + weight) * c.tp, (1 + weight) * c.tp + weight * c.fn + c.fp)


def _balanced_accuracy(c: Cells, settings: Settings) -> Any:
    return (np.divide(c.tp, c.tp + c.fn) + np.divide(c.tn, c.tn + c.fp)) / 2


def _mcc(c: Cells, settings: Settings) -> Any:
    spread = np.sqrt((c.tp + c.fp) * (c.tn + c.fn)) * np.sqrt((c.tp + c.fn) * (c.tn + c.fp))
    return np.clip(np.divide(c.tp * c.tn - c.fp * c.fn, spread), -1, 1)


METRICS: Mapping[str, Metric] = {
    "recall": Metric(Proportion(("tp",), ("tp", "fn")), "no_positives"),
    "specificity": Metric(Proportion(("tn",), ("tn", "fp")), "no_negatives"),
    "precision": Metric(Proportion(("tp",), ("tp", "fp")), "nothing_flagged"),
    "npv": Metric(Proportion(("tn",), ("tn", "fn")), "everything_flagged"),
    "accuracy": Metric(Proportion(("tp", "tn"), Cells._fields)),
    "fpr": Metric(Proportion(("fp",), ("fp", "tn")), "no_negatives"),
    "f1": Metric(Proportion(("tp",), ("tp", "fp", "fn"), lambda j: 2 * j / (1 + j)), "no_positives"),
    "fbeta": Metric(_fbeta, "no_positives"),
    "balanced_accuracy": Metric(_balanced_accuracy, "one_class"),
    "mcc": Metric(_mcc, "empty_margin", bounds=(-1, 1)),
    "share_flagged": Metric(Proportion(("tp", "fp"), Cells._fields)),
}
