"""The results as flat tables, with every digit: every row for every model, and the exact curves."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from evalreport.measures.binary.curves import Curve
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.multilabel.model import TagModel
from evalreport.measures.statistics.estimate import Estimate
from evalreport.predictions import Flags
from evalreport.results.chart_tables import chart_rows
from evalreport.results.mistakes import worst_errors
from evalreport.results.records import PUBLISHED, record
from evalreport.results.run import Results
from evalreport.results.tag_tables import tag_thresholds, worst_taggings

_CURVE = ("threshold", "tp", "fp", "fpr", "recall", "precision")
_ROWS_AT_A_TIME = 100_000


class Sheet(NamedTuple):
    """A table. Its rows may be as many as the cases, so they are made as they are read."""

    header: Sequence[str]
    rows: Iterable[Sequence[object]]


def sheet(records: Sequence[Mapping[str, object]]) -> Sheet:
    """An estimate takes three columns: its value, `_low` and `_high`."""
    columns: dict[str, list[object]] = {}
    for name in records[0] if records else ():
        values = [row[name] for row in records]
        if any(isinstance(value, Estimate) for value in values):
            columns[name] = [getattr(value, "value", value) for value in values]
            columns |= {f"{name}_{end}": [getattr(value, end, None) for value in values] for end in ("low", "high")}
        else:
            columns[name] = values
    return Sheet(list(columns), zip(*columns.values(), strict=True))


def full_tables(results: Results) -> dict[str, Sheet]:
    """Each list that a model publishes is a table, and so is its operating point."""
    measured = results.measurements
    changes = results.previous.changes if results.previous else ()
    lists = {"comparisons": measured.comparisons, "changes": changes, "split_changes": results.split_changes}
    records = {name: list(map(record, items)) for name, items in lists.items()}
    for model in measured.models:
        published, own = record(model), {"model": model.name}
        records.setdefault(measured.task.main_metric, []).append(
            own | {name: published[name] for name in model.metrics}
        )
        for name, parts in published.items():
            name, parts = ("operating_points", (parts,)) if name == "operating_point" and parts else (name, parts)
            if isinstance(parts, tuple):
                records.setdefault(name, []).extend(own | _flat(part) for part in parts)
        for name, rows in [("thresholds", tag_thresholds(model))] if isinstance(model, TagModel) else chart_rows(model):
            records.setdefault(name, []).extend(own | row for row in rows)
    tables = {name: sheet(rows) for name, rows in records.items() if rows}
    errors = worst_taggings if results.predictions.is_multilabel else worst_errors
    return tables | dict(_of_each_model(results)) | {"errors": Sheet(*errors(results))}


def _flat(result: object) -> dict[str, object]:
    flat: dict[str, object] = {}
    for name, value in record(result).items():
        if name == "conditions" and isinstance(value, tuple):
            value = " & ".join(map(str, value))
        if not isinstance(value, tuple):  # a tag's thresholds have a table of their own
            flat |= _flat(value) if type(value) in PUBLISHED else {name: value}
    return flat


def _of_each_model(results: Results) -> Iterator[tuple[str, Sheet]]:
    classes = results.predictions.classes
    for number, model in enumerate(results.measurements.models, 1):
        suffix = f"{number}-" + re.sub(r"\W+", "-", model.name).strip("-")[:40]
        curves = Sheet(_CURVE, _whole_curve(results, model.name))
        if isinstance(model, MulticlassModel):
            rows = [[label, *row] for label, row in zip(classes, model.confusion.tolist(), strict=True)]
            yield f"confusion-{suffix}", Sheet(("actual", *classes, "no_valid_answer")[: len(rows[0])], rows)
        if isinstance(model, MulticlassModel | TagModel):
            curves = Sheet(("class", *_CURVE), _class_curves(results, model))
        if not model.is_labels:
            yield f"curve-{suffix}", curves


def _whole_curve(results: Results, name: str) -> Iterator[tuple[float, ...]]:
    yield from _rows(results.curve(name), slice(None))


def _class_curves(results: Results, model: MulticlassModel | TagModel) -> Iterator[tuple[object, ...]]:
    """Cuts that only add other classes' cases lie on a straight line, and would multiply the rows by the classes."""
    for entry in model.classes:
        if entry.n:
            curve = results.curve(model.name, entry.label)
            rises = np.diff(curve.tp) > 0
            corners = np.concatenate(([True], rises[:-1] | rises[1:], [True]))
            yield from ((entry.label, *row) for row in _rows(curve, corners))


def _rows(curve: Curve, cuts: slice | Flags) -> Iterator[tuple[float, ...]]:
    arrays = [getattr(curve, name)[cuts] for name in _CURVE]
    for start in range(0, len(arrays[0]), _ROWS_AT_A_TIME):
        yield from zip(*(array[start : start + _ROWS_AT_A_TIME].tolist() for array in arrays), strict=True)
