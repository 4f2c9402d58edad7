"""The results as JSON. The keys are a contract: add to them, and never rename or remove one."""

import json
from dataclasses import asdict
from typing import Any

from evalreport.measures.comparison import Comparison
from evalreport.measures.estimate import Estimate
from evalreport.measures.figures import DataSummary
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.point import Point
from evalreport.results.run import Results
from evalreport.settings import DATA, EVALUATION
from evalreport.version import __version__

FORMAT = 1

Json = dict[str, Any]


def to_json(results: Results) -> str:
    return json.dumps(to_dict(results), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def to_dict(results: Results) -> Json:
    speaker, verdict, figures = results.speaker(), results.verdict, results.figures
    return {
        "format": FORMAT,
        "version": __version__,
        "task": "binary",
        "settings": results.settings.stored(DATA, EVALUATION),
        "verdict": {
            "code": verdict.code,
            "model": verdict.model,
            "message": speaker.say_all(verdict.statements),
        },
        "data": _data(figures.data),
        "models": [_model(model) for model in figures.models],
        "comparisons": [_comparison(pair) for pair in figures.comparisons],
        "findings": [
            {"code": found.code, "message": speaker.say(found.statement)}
            | ({} if found.model is None else {"model": found.model})
            for found in results.findings
        ],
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
