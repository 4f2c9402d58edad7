"""The truth and the models, or a frame, joined with what else Python gave: arrays for options, and `X`."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.formats.frames import TRUTH, array_table, columns_table, frame_table, refuse_reordered
from evalreport.inputs.formats.headers import tidy
from evalreport.inputs.labels import canonical, class_of
from evalreport.inputs.objects.estimators import outputs_of, own_thresholds, refuse_taggers
from evalreport.inputs.objects.roles import ROLES
from evalreport.inputs.objects.taggers import dense, with_tag_names
from evalreport.inputs.reading import read
from evalreport.inputs.table import Table
from evalreport.predictions import Predictions
from evalreport.settings import DATA, OPTIONS, Settings
from evalreport.settings.policies import COSTS

Arrays = Mapping[str, Sequence[str | tuple[str, Any]]]  # as `given_arrays` finds them
_MODEL_FLAGS = ("--truth", "--score", "--predicted", "--confidence")


def read_arrays(
    truth: Any, scores: Any, settings: Settings, arrays: Arrays | None = None, features: Any = None
) -> Predictions:
    """`scores` may be or hold fitted estimators, which are asked about `features`."""
    _refuse_other_cases([(TRUTH, truth), *([] if features is None else [("X", features)]), *_named(arrays or {})])
    given, (scores, positions) = scores, outputs_of(scores, features)
    each = scores.items() if isinstance(scores, Mapping) else [("scores", scores)]
    refuse_reordered([*((str(name), one) for name, one in each), ("X", features), *_named(arrays or {})])
    table, settings = array_table(dense(truth), scores), with_tag_names(truth, settings)
    truth_column, *models = table.columns
    table = replace(table, positions=dict(zip(tidy([*positions]), positions.values(), strict=True)))
    table, settings = _with_arrays(table, arrays or {}, settings)
    if features is not None and any(getattr(settings, role) for role in (*ROLES, "id", "feature", "cost_columns")):
        table = _with_features(table, features, models)
    is_chosen = settings.score or settings.predicted
    chosen = replace(settings, truth=truth_column, score=settings.score if is_chosen else tuple(models), labels=None)
    try:
        predictions = read([table], chosen)
    except InputError as error:
        for one in (error, *error.others):
            if one.key == "input.unnamed_positions":
                one.key = "input.two_unnamed_columns" if one.values["last"] == 1 else "input.unnamed_columns"
        raise
    if not predictions.is_multilabel:
        refuse_taggers(given)
    own, thresholds = own_thresholds(given, scores, features), {}
    for model in (model for model in predictions.models if model.column in own):
        threshold, above = own[model.column]
        is_turned = class_of(above, [*map(canonical, predictions.classes)]) != canonical(predictions.classes[1])
        thresholds[model.name] = round(int(model.is_probability) - threshold, 15) if is_turned else threshold
    origin = replace(predictions.origin, options=settings.stored(DATA), thresholds=thresholds)
    return replace(predictions, origin=origin)


def read_with_arrays(sources: Sequence[Any], settings: Settings, arrays: Arrays) -> Predictions:
    """Beside a file they are refused: its report could not be made again from the file."""
    if len(sources) != 1 or isinstance(sources[0], str | os.PathLike):
        raise InputError("input.array_beside_files", option=next(iter(arrays)))
    _refuse_other_indexes([("data", sources[0]), *_named(arrays)])
    if not settings.id:
        refuse_reordered([("data", sources[0]), ("labels", settings.labels)])
    table, settings = _with_arrays(frame_table(sources[0], "data"), arrays, settings)
    return read([table], settings)


def _named(arrays: Arrays) -> list[tuple[str, Any]]:
    return [item for items in arrays.values() for item in items if isinstance(item, tuple)]


def _refuse_other_cases(inputs: Sequence[tuple[str, Any]]) -> None:
    lengths = [(name, length) for name, given in inputs if (length := _length(given)) is not None]
    _refuse_other_lengths(lengths)
    _refuse_other_indexes(inputs)


def _length(given: Any) -> int | None:
    """A sparse matrix has only a shape. What an estimator takes may have neither."""
    if shape := getattr(given, "shape", None):
        return int(shape[0])
    return len(given) if isinstance(given, list | tuple) else None


def _refuse_other_lengths(lengths: Sequence[tuple[str, int]]) -> None:
    for name, length in lengths[1:]:
        if length != lengths[0][1]:
            raise InputError("input.other_length", name=name, count=length, first=lengths[0][0], rows=lengths[0][1])


def _refuse_other_indexes(inputs: Sequence[tuple[str, Any]]) -> None:
    indexes = [(name, given.index) for name, given in inputs if hasattr(given, "iloc")]
    _refuse_other_lengths([(name, len(index)) for name, index in indexes])
    for name, index in indexes[1:]:
        if not index.equals(indexes[0][1]):
            raise InputError("input.other_index", name=name, first=indexes[0][0])


@dataclass(frozen=True, eq=False)
class _Joined(Table):
    renamed: Mapping[str, str] = field(default_factory=dict)  # columns of `X` that have a model's name

    def column(self, wanted: str, flag: str) -> str:
        return super().column(wanted if flag in _MODEL_FLAGS else self.renamed.get(wanted, wanted), flag)


def _joined(table: Table, other: Table, headers: Mapping[str, str]) -> _Joined:
    """With some of the other's columns: `headers` has the new header for each."""
    fetchers: dict[str, Callable[[], pl.Series]] = {new: partial(other.fetch, old) for old, new in headers.items()}
    return _Joined(
        table.name,
        table.head.hstack([other.head[old].alias(new) for old, new in headers.items()]),
        table.height,
        lambda header: fetchers[header]() if header in fetchers else table.fetch(header),
        repeated=table.repeated | {headers[old] for old in other.repeated if old in headers},
        positions=table.positions,
    )


def _free_header(table: Table, other: Table, header: str, whose: str) -> str | None:
    """None where the table already has this very column."""
    if (taken := table.find(header)) is None:
        return header
    if taken == header and table.fetch(taken).equals(other.fetch(header)):
        return None
    while table.find(header) is not None:
        header = f"{header} ({whose})"
    return header


def _with_arrays(table: Table, arrays: Arrays, settings: Settings) -> tuple[Table, Settings]:
    """Each becomes a column, which its option then names."""
    for role, items in arrays.items():
        headers = []
        for item in items:
            if isinstance(item, tuple):
                own = columns_table(table.name, [item])
                (header,) = own.columns
                _refuse_other_lengths([(table.name, table.height), (header, own.height)])
                if free := _free_header(table, own, header, role):
                    table = _joined(table, own, {header: free})
                item = free or header
            headers.append(item)
        if len(headers) > 1 and not OPTIONS[role].repeats:
            raise InputError("input.one_array", option=role)
        if role in COSTS:  # a header such as `5` is not to be read as a number
            settings = replace(settings, **{role: headers[0]})  # type: ignore[arg-type]
        else:
            settings = settings.updated({role: headers if OPTIONS[role].repeats else headers[0]})
    return table, settings


def _with_features(table: Table, features: Any, models: Sequence[str]) -> Table:
    """Options may name its columns. Nothing else looks at them."""
    own = _feature_table(features)
    if own is None or own.height != table.height:
        return table
    headers = {old: new for old in own.columns if (new := _free_header(table, own, old, "X"))}
    renamed = {old: new for old, new in headers.items() if old in (TRUTH, *models)}
    return replace(_joined(table, own, headers), passive=frozenset(headers.values()), renamed=renamed)


def _feature_table(features: Any) -> Table | None:
    """A matrix's columns are named as scikit-learn names them. Texts, images and sparse matrices have none."""
    try:
        if isinstance(features, np.ndarray | list | tuple):
            matrix = np.asarray(features, getattr(features, "dtype", object))
            features = {f"x{at}": matrix[:, at] for at in range(matrix.shape[1] if matrix.ndim == 2 else 0)}
        return frame_table(features, "X")
    except ValueError:  # as an InputError is too
        return None
