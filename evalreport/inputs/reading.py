"""Files and frames to `Predictions`."""

import os
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from evalreport.errors import InputError, MachineError, Question
from evalreport.inputs.columns.profile import Profile
from evalreport.inputs.columns.settle import settle
from evalreport.inputs.columns.tags import are_tags
from evalreport.inputs.dataset.assemble import assemble
from evalreport.inputs.dataset.tags import read_tags
from evalreport.inputs.dataset.totals import refuse_totals
from evalreport.inputs.formats.files import file_table, listed_parts_table
from evalreport.inputs.formats.folders import are_parts
from evalreport.inputs.formats.frames import frame_table, refuse_reordered
from evalreport.inputs.questions import later_questions
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_MODELS, Predictions
from evalreport.settings import DATA, Settings

_CELLS_TO_TRY = 5_000_000  # that may be read again, to find the questions that follow one
_FEWEST_TRIES, _MOST_TRIES = 3, 100


@cache
def _first_reader() -> int:
    return os.getpid()


def _refuse_after_fork() -> None:
    """polars' threads do not survive a fork, and a child that used them would wait for ever."""
    if _first_reader() != os.getpid():
        raise MachineError("forked")


def read(sources: Sequence[Any], settings: Settings) -> Predictions:
    _refuse_after_fork()
    if not sources:
        raise InputError("input.no_input")
    paths = [Path(source) for source in sources if isinstance(source, str | os.PathLike)]
    if len(paths) == len(sources) and are_parts(paths):
        tables = [_filled(listed_parts_table(paths, settings))]
    elif len(sources) > MAX_MODELS:
        raise InputError("input.too_many_models", count=len(sources), limit=MAX_MODELS)
    else:
        names = ["data"] if len(sources) == 1 else [f"data {number + 1}" for number in range(len(sources))]
        tables = [_open(source, name, "predictions", settings) for source, name in zip(sources, names, strict=True)]
    labels = None if settings.labels is None else _open(settings.labels, "labels", "labels", settings)
    if not settings.id:
        refuse_reordered([*zip((table.name for table in tables), sources, strict=False), ("labels", settings.labels)])
    predictions = _read_or_ask(tables, labels, settings)
    return predictions if len(paths) == len(sources) else _with_own_scores(predictions)


def _read_or_ask(tables: Sequence[Table], labels: Table | None, settings: Settings) -> Predictions:
    profiles, of_labels = [*map(Profile, tables)], Profile(labels) if labels else None

    def attempt(answered: Settings) -> Predictions:
        if are_tags([of_labels] if of_labels else profiles, answered):
            return read_tags(profiles, of_labels, answered)
        return assemble(*settle(profiles, of_labels, answered))

    try:
        predictions = attempt(settings)
    except InputError as error:
        for table in [*tables, labels] if labels else tables:
            refuse_totals(table, None, is_thorough=True)
        if isinstance(error, Question):
            tries = _CELLS_TO_TRY // sum(table.height + 100 * len(table.columns) for table in tables)
            error.others = [
                *later_questions(attempt, settings, error, iter(range(min(_FEWEST_TRIES + tries, _MOST_TRIES))))
            ]
        raise
    return replace(predictions, origin=replace(predictions.origin, options=settings.stored(DATA)))


def _with_own_scores(predictions: Predictions) -> Predictions:
    """They may share the caller's memory, and are read again for curves and the slider."""
    models = (replace(m, scores=m.scores.copy(), confidence=copy(m.confidence)) for m in predictions.models)
    return replace(predictions, models=tuple(models))


def _open(source: Any, name: str, role: str, settings: Settings) -> Table:
    if isinstance(source, str | os.PathLike):
        return _filled(file_table(os.fspath(source), role, settings))
    return _filled(source if isinstance(source, Table) else frame_table(source, name))


def _filled(table: Table) -> Table:
    if not table.height:
        raise InputError("input.no_rows", file=table.name)
    return table
