"""What `--export` writes beside the tables on the pages: every row for every model, and the exact curves."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from evalreport.documents.tables import Column, Table, table
from evalreport.measures.curves import Curve
from evalreport.measures.multiclass.overall import OVERALL
from evalreport.results.run import Results

Sheet = tuple[str, Sequence[str], Iterable[Iterable[Any]]]  # a name, a header, and more rows than a `Table` should hold

_CURVE = ("threshold", "tp", "fp", "fpr", "recall", "precision")
_SLICES = ("groups", "folds", "splits", "periods")
_ROWS_AT_A_TIME = 100_000


def full_tables(results: Results) -> Iterator[Table]:
    """Pages leave out rows of long tables, so one that has the name of a page's table replaces it."""
    models = results.figures.models
    yield from _multiclass(models) if results.predictions.is_multiclass else _binary(models)
    if pairs := results.figures.comparisons:
        names = [name for name in vars(pairs[0]) if results.settings.has_costs or not name.startswith("cost_")]
        yield table("comparisons", pairs, [Column(name) for name in names])


def sheets(results: Results) -> Iterator[Sheet]:
    classes = results.predictions.classes
    for number, model in enumerate(results.figures.models, 1):
        suffix = f"{number}-" + re.sub(r"\W+", "-", model.name).strip("-")[:40]
        if results.predictions.is_multiclass:
            rows = ([label, *row] for label, row in zip(classes, model.confusion.tolist(), strict=True))
            yield f"confusion-{suffix}", ("actual", *classes), rows
            if not model.is_labels:
                yield f"curve-{suffix}", ("class", *_CURVE), _class_curves(results, model)
        elif not model.is_labels:
            yield f"curve-{suffix}", _CURVE, _rows(results.curve(model.name), slice(None))


def _binary(models: Sequence[Any]) -> Iterator[Table]:
    point = ("threshold", "tp", "fp", "fn", "tn", *models[0].operating_point.metrics)
    yield from _by_model("thresholds", [(m.name, entry) for m in models for entry in m.thresholds], point)
    yield from _by_model("operating_points", [(m.name, m.operating_point) for m in models], point)
    own = ("column", "label", "n", "positives", "auc", "ks", "observed_expected", "psi")
    for kind in _SLICES:
        rows = [(m.name, part) for m in models for part in getattr(m, kind)]
        yield from _by_model(kind, rows, (*own, *(f"operating_point.{name}" for name in point)))


def _multiclass(models: Sequence[Any]) -> Iterator[Table]:
    yield from _by_model("accuracy", [(m.name, m) for m in models], ("accuracy", *OVERALL, "auc", "log_loss"))
    rows = [(m.name, entry) for m in models for entry in m.classes]
    yield from _by_model("classes", rows, ("label", "n", "precision", "recall", "f1", "auc"))
    for kind in _SLICES:
        rows = [(m.name, part) for m in models for part in getattr(m, kind)]
        yield from _by_model(kind, rows, ("column", "label", "n", "accuracy", "macro_f1", "auc"))


def _by_model(name: str, rows: Sequence[tuple[str, Any]], paths: Sequence[str]) -> Iterator[Table]:
    if rows:
        columns = [Column(path.rpartition(".")[2], of=f"1.{path}") for path in paths]
        yield table(name, rows, [Column("model", of="0"), *columns])


def _class_curves(results: Results, model: Any) -> Iterator[tuple[Any, ...]]:
    """Cuts that only add other classes' cases lie on a straight line, and would multiply the rows by the classes."""
    for entry in model.classes:
        if entry.n:
            curve = results.curve(model.name, entry.label)
            rises = np.diff(curve.tp) > 0
            corners = np.concatenate(([True], rises[:-1] | rises[1:], [True]))
            yield from ((entry.label, *row) for row in _rows(curve, corners))


def _rows(curve: Curve, cuts: Any) -> Iterator[tuple[float, ...]]:
    arrays = [getattr(curve, name)[cuts] for name in _CURVE]
    for start in range(0, len(arrays[0]), _ROWS_AT_A_TIME):
        yield from zip(*(array[start : start + _ROWS_AT_A_TIME].tolist() for array in arrays), strict=True)
