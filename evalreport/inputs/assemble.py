"""Tables to `Predictions`: the same cases for every model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.labels import canonical, positive_class
from evalreport.inputs.roles import score_columns, truth_column
from evalreport.inputs.table import Table, of_columns, open_table
from evalreport.predictions import MAX_MODELS, Model, Origin, Predictions
from evalreport.settings import DATA, Settings


def read(sources: Sequence[Any], settings: Settings) -> Predictions:
    if not sources:
        raise InputError("input.no_input")
    return _assemble([open_table(source) for source in sources], settings, settings)


def read_arrays(truth: Any, scores: Any, settings: Settings) -> Predictions:
    named = scores.to_dict() if isinstance(scores, pl.DataFrame) else scores
    named = dict(named.items()) if hasattr(named, "columns") or isinstance(named, dict) else {"score": scores}
    table = of_columns({"y_true": truth, **named})
    return _assemble([table], replace(settings, truth="y_true", score=tuple(map(str, named))), settings)


def _assemble(tables: Sequence[Table], settings: Settings, given: Settings) -> Predictions:
    models: list[Model] = []
    truths = []
    labels: dict[str, str] = {}
    for table in tables:
        if table.frame.is_empty():
            raise InputError("input.no_rows", file=table.name)
        column = truth_column(table, settings)
        texts = table.texts(column)
        spellings = {text: canonical(text) for text in texts.drop_nulls().unique().sort()}
        labels |= {key: key if key.lstrip("-").isdigit() else text for text, key in spellings.items()}
        truths.append(texts.replace(spellings))
        if not truths[-1].equals(truths[0]):
            raise InputError("input.different_cases", file=table.name, first=tables[0].name)
        columns = score_columns(table, column, settings)
        for score in columns:
            stem = Path(table.name).stem
            name = score if len(tables) == 1 else stem if len(columns) == 1 else f"{stem}: {score}"
            models.append(Model(name, table.numbers(score), score, settings.lower_is_positive))
    complete = truths[0].is_not_null().to_numpy() & ~np.any([np.isnan(model.scores) for model in models], axis=0)
    if not complete.any():
        raise InputError("input.no_complete_rows", file=tables[0].name)
    if len(labels) > 2:
        raise InputError("input.not_binary", file=tables[0].name, column=column, labels=sorted(labels.values()))
    positive = positive_class(labels, settings.positive, [model.column for model in models], tables[0].name)
    negative = next((shown for key, shown in labels.items() if key != positive), "")
    files = tuple(table.file for table in tables if table.file)
    paths = tuple(Path(table.name).absolute() for table in tables if table.file)
    return Predictions(
        (truths[0] == positive).fill_null(False).to_numpy()[complete],
        (negative, labels.get(positive, positive)),
        tuple(replace(model, scores=model.scores[complete]) for model in _named(models, settings.name)),
        origin=Origin(files, column, int((~complete).sum()), given.stored(DATA), paths),
    )


def _named(models: list[Model], names: Sequence[str]) -> list[Model]:
    if len(models) > MAX_MODELS:
        raise InputError("input.too_many_models", count=len(models), limit=MAX_MODELS)
    if names and len(names) != len(models):
        raise InputError("input.wrong_name_count", given=len(names), models=[model.name for model in models])
    names = list(names) or [model.name for model in models]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InputError("input.repeated_name", name=repeated)
    return [replace(model, name=name) for model, name in zip(models, names, strict=True)]
