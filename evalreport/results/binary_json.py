"""The JSON of a binary evaluation's figures."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from evalreport.measures.comparison import Comparison
from evalreport.measures.estimate import Estimate
from evalreport.measures.figures import DataSummary, Figures
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.point import Point
from evalreport.measures.slices import Slice

Json = dict[str, Any]

_CALIBRATION = ("brier", "log_loss", "observed_expected", "intercept", "slope")
_SLICES = {
    "groups": ("column", "label", "n", "positives", "auc", "operating_point"),
    "folds": ("label", "n", "auc"),
    "splits": ("label", "n", "auc", "operating_point", "psi"),
    "periods": ("label", "n", "auc", "ks", "observed_expected", "psi"),
}


def binary_figures(figures: Figures) -> Json:
    return {
        "data": _data(figures.data),
        "models": [_model(model) for model in figures.models],
        "comparisons": [_comparison(pair) for pair in figures.comparisons],
    }


def estimate(figure: Estimate) -> Json:
    reason = {"reason": figure.reason} if figure.reason else {}
    return {"value": figure.value, "low": figure.low, "high": figure.high, **reason}


def _auc(figure: Estimate) -> Json:
    return estimate(figure) | {"se": figure.se}


def _point(point: Point) -> Json:
    counts = {name: getattr(point, name) for name in ("threshold", "tp", "fp", "fn", "tn")}
    return counts | {name: estimate(figure) for name, figure in point.metrics.items()}


def _data(data: DataSummary) -> Json:
    counts = {name: getattr(data, name) for name in ("n", "positives", "negatives", "positive_label", "dropped")}
    design = {name: value for name in ("effective_size", "clusters") if (value := getattr(data, name)) is not None}
    return counts | design | {"files": [asdict(file) for file in data.files]}


def _model(model: ModelEvaluation) -> Json:
    restated = model.at_prevalence
    return {
        "name": model.name,
        "auc": _auc(model.auc),
        "gini": estimate(model.gini),
        "average_precision": estimate(model.average_precision),
        "ks": model.ks,
        "thresholds": [_point(point) for point in model.thresholds],
        "operating_point": _point(model.operating_point),
        "calibration": model.calibration
        and {name: estimate(getattr(model.calibration, name)) for name in _CALIBRATION},
        **{kind: [_slice(part, keys) for part in getattr(model, kind)] for kind, keys in _SLICES.items()},
        **({"at_prevalence": {name: estimate(figure) for name, figure in restated.items()}} if restated else {}),
    }


def _slice(part: Slice, keys: tuple[str, ...]) -> Json:
    writers: dict[str, Callable[[Any], Any]] = {"auc": _auc, "operating_point": _point, "observed_expected": estimate}
    return {key: writers[key](getattr(part, key)) if key in writers else getattr(part, key) for key in keys}


def _comparison(pair: Comparison) -> Json:
    shown = {name: value for name, value in vars(pair).items() if pair.cost_difference or not name.startswith("cost_")}
    return {name: estimate(value) if isinstance(value, Estimate) else value for name, value in shown.items()}
