"""The JSON of the figures for more than two classes."""

from dataclasses import asdict
from typing import Any

from evalreport.measures.estimate import Estimate
from evalreport.measures.multiclass.figures import MulticlassData, MulticlassFigures
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.multiclass.overall import OVERALL
from evalreport.results.binary_json import Json, estimate

_CALIBRATION = ("mean_probability", "brier", "observed_expected", "intercept", "slope")
_SLICE = ("label", "n", "accuracy", "macro_f1", "auc")


def multiclass_figures(figures: MulticlassFigures) -> Json:
    return {
        "data": _data(figures.data),
        "models": [_model(model) for model in figures.models],
        "comparisons": [_fields(pair, *vars(pair)) for pair in figures.comparisons],
    }


def _data(data: MulticlassData) -> Json:
    design = [name for name in ("effective_size", "clusters") if getattr(data, name) is not None]
    lists = {"classes": list(data.classes), "files": [asdict(file) for file in data.files]}
    return _fields(data, "n", *design, "dropped") | lists


def _model(model: MulticlassModel) -> Json:
    return _fields(model, "name", "accuracy", *OVERALL, "log_loss", "ties") | {
        "auc": estimate(model.auc) | {"se": model.auc.se},
        "top_k": [_fields(top, "k", "accuracy") for top in model.top_k],
        "calibration": model.calibration and _fields(model.calibration, *_CALIBRATION),
        "confusion": model.confusion.tolist(),
        "classes": [_fields(entry, "label", "n", "precision", "recall", "f1", "auc") for entry in model.classes],
        "groups": [_fields(part, "column", *_SLICE) for part in model.groups],
        **{kind: [_fields(part, *_SLICE) for part in getattr(model, kind)] for kind in ("folds", "splits", "periods")},
    }


def _fields(source: Any, *names: str) -> Json:
    return {name: estimate(value) if isinstance(value := getattr(source, name), Estimate) else value for name in names}
