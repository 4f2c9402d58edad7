"""Every metric, declared once for both tasks. Its heading is under `[column]` in the locale files."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from evalreport.measures import formulas
from evalreport.measures.formulas import Cells, MatrixFormula, Proportion, in_use
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

METRICS: dict[str, "Metric"] = {}  # filled by the declarations in `Metrics`
_SIGNED, _POSITIVE, _ANY = (-1.0, 1.0), (0.0, math.inf), (-math.inf, math.inf)


@dataclass(frozen=True)
class Metric:
    """One with a formula is measured wherever there is a confusion matrix; the others have code of their own."""

    of_cells: Callable[[Cells, Settings], Any] | None = None  # a `Proportion` gets Wilson's interval
    undefined: str = ""  # the reason given when that formula divides by zero
    of_matrix: MatrixFormula | None = None  # for more than two classes
    bounds: tuple[float, float] = (0.0, 1.0)
    direction: Literal[1, 0, -1] = 1  # whether more is better, neither, or worse
    depends_on_prevalence: bool = False
    style: Literal["", "fine", "money"] = ""  # `fine` takes a digit more, where small differences matter
    is_share: bool = False  # a sentence gives it as a percentage
    name: str = ""

    def of(self, cells: Cells, settings: Settings) -> Any:
        """Its value; NaN where it is undefined."""
        assert self.of_cells
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.of_cells(cells, settings)

    def restated(self) -> "Metric":
        """The same metric for the population at `--prevalence`."""
        return replace(self, of_cells=lambda cells, settings: self.of(in_use(cells, settings), settings))

    def __set_name__(self, owner: type, name: str) -> None:
        object.__setattr__(self, "name", name.lstrip("_"))
        METRICS[self.name] = self

    def __get__(self, holder: "Metrics | None", owner: type) -> Estimate:
        if holder is None or self.name not in holder.all_metrics:
            raise AttributeError(f"{owner.__name__} has no {self.name}")
        return holder.metrics.get(self.name) or holder.all_metrics[self.name]


class Metrics:
    """Something measured. Each of its metrics is an attribute; one that it lacks raises `AttributeError`."""

    metrics: Mapping[str, Estimate]

    recall = Metric(Proportion(("tp",), ("tp", "fn")), "no_positives", is_share=True)
    specificity = Metric(Proportion(("tn",), ("tn", "fp")), "no_negatives", is_share=True)
    precision = Metric(Proportion(("tp",), ("tp", "fp")), "nothing_flagged", depends_on_prevalence=True, is_share=True)
    npv = Metric(Proportion(("tn",), ("tn", "fn")), "everything_flagged", depends_on_prevalence=True)
    accuracy = Metric(Proportion(("tp", "tn"), Cells._fields), depends_on_prevalence=True, style="fine", is_share=True)
    fpr = Metric(Proportion(("fp",), ("fp", "tn")), "no_negatives", direction=-1, is_share=True)
    f1 = Metric(
        Proportion(("tp",), ("tp", "fp", "fn"), lambda j: 2 * j / (1 + j)), "no_positives", depends_on_prevalence=True
    )
    fbeta = Metric(formulas.fbeta, "no_positives", depends_on_prevalence=True)
    balanced_accuracy = Metric(
        formulas.balanced_accuracy, "one_class", MatrixFormula(formulas.mean_recall), is_share=True
    )
    macro_f1 = Metric(of_matrix=MatrixFormula(formulas.macro_f1, bias=formulas.macro_f1_bias))
    micro_f1 = Metric()
    micro_precision = Metric(is_share=True)
    micro_recall = Metric(is_share=True)
    exact_match = Metric(is_share=True)
    hamming_loss = Metric(direction=-1, style="fine")
    weighted_f1 = Metric(of_matrix=MatrixFormula(formulas.weighted_f1))
    mcc = Metric(
        formulas.mcc,
        "empty_margin",
        MatrixFormula(formulas.gorodkin_mcc, lambda *margins: min(map(np.count_nonzero, margins)) > 1),
        _SIGNED,
        depends_on_prevalence=True,
    )
    kappa = Metric(of_matrix=MatrixFormula(formulas.kappa, lambda a, b: np.count_nonzero(a + b) > 1), bounds=_SIGNED)
    share_flagged = Metric(
        Proportion(("tp", "fp"), Cells._fields), direction=0, depends_on_prevalence=True, is_share=True
    )
    cost = Metric(formulas.cost, "one_class", bounds=_POSITIVE, direction=-1, style="money")  # it restates itself
    loss_avoided = Metric(is_share=True)
    net_benefit = Metric(bounds=(-math.inf, 1.0), depends_on_prevalence=True, style="fine")

    auc = Metric(style="fine")
    gini = Metric(bounds=_SIGNED)
    average_precision = Metric(depends_on_prevalence=True)
    _ks = Metric()

    invalid = Metric(direction=-1, is_share=True)
    consistency = Metric(is_share=True)

    brier = Metric(direction=-1, depends_on_prevalence=True, style="fine")
    log_loss = Metric(bounds=_POSITIVE, direction=-1, depends_on_prevalence=True)
    observed_expected = Metric(bounds=_POSITIVE, direction=0, depends_on_prevalence=True)
    intercept = Metric(bounds=_ANY, direction=0, depends_on_prevalence=True)
    slope = Metric(bounds=_ANY, direction=0)
    ici = Metric(direction=-1, depends_on_prevalence=True, style="fine")

    @property
    def ks(self) -> float | None:
        """A plain number, since it has no interval."""
        return self._ks.value

    @property
    def all_metrics(self) -> Mapping[str, Estimate]:
        """Its own, and those of its parts, such as its operating point."""
        return self.metrics

    def __repr__(self) -> str:
        names = [repr(name) for key in ("name", "label", "threshold") if (name := vars(self).get(key)) is not None]
        values = [f"{name}={figure.value:.3g}" for name, figure in self.metrics.items() if figure.value is not None]
        return f"<{type(self).__name__} {', '.join(names + values)}>"


AT_THRESHOLD = tuple(name for name, metric in METRICS.items() if metric.of_cells and name != "cost")
OF_MATRIX = tuple(name for name, metric in METRICS.items() if metric.of_matrix)
RESTATED = {name: METRICS[name].restated() for name in AT_THRESHOLD if METRICS[name].depends_on_prevalence}
