"""The JSON of a binary evaluation's figures."""

from dataclasses import asdict
from typing import Any

from evalreport.measures.comparison import Comparison
from evalreport.measures.estimate import Estimate
from evalreport.measures.figures import DataSummary, Figures
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.point import Point

Json = dict[str, Any]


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
    return counts | {"files": [asdict(file) for file in data.files]}


def _model(model: ModelEvaluation) -> Json:
    return {
        "name": model.name,
        "auc": _auc(model.auc),
        "gini": estimate(model.gini),
        "average_precision": estimate(model.average_precision),
        "ks": model.ks,
        "thresholds": [_point(point) for point in model.thresholds],
        "operating_point": _point(model.operating_point),
    }


def _comparison(pair: Comparison) -> Json:
    return {name: estimate(value) if isinstance(value, Estimate) else value for name, value in vars(pair).items()}
