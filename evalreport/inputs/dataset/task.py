"""The classes of a report, and each model's scores for them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.columns.class_columns import is_within_unit
from evalreport.inputs.columns.outputs import Answers, ClassScores, Score
from evalreport.inputs.dataset.entries import Entry, lower_is_positive
from evalreport.inputs.dataset.matching import Part
from evalreport.inputs.dataset.scoring import binary_model, multiclass_model
from evalreport.inputs.labels import Classes, is_number, positive_class
from evalreport.inputs.levels import Levels, natural_order
from evalreport.predictions import MAX_CLASSES, Array, Model
from evalreport.settings import Settings


@dataclass(frozen=True, eq=False)
class TaskData:
    """The truth and the models, before incomplete cases are dropped."""

    truth: Array  # for each case
    classes: tuple[str, ...]
    models: tuple[Model, ...]  # for each row of a model's own table


def build_task(
    truth: Levels, column: str, entries: Sequence[Entry], parts: Sequence[Part], settings: Settings
) -> TaskData:
    file = parts[0].table.name
    classes = _all_classes(truth, entries)
    if len(classes) > MAX_CLASSES:
        raise InputError("input.too_many_classes", file=file, column=column, limit=MAX_CLASSES)
    tables = [parts[entry.part].table for entry in entries]
    lower = lower_is_positive(entries, settings)
    if len(classes) > 2 and settings.positive is None:
        estimates = [entry.output.values for entry in entries if isinstance(entry.output, Score)]
        if all(map(is_number, classes)) and not all(map(is_within_unit, estimates)):
            raise InputError("input.regression", file=file, column=column)
        models = (
            multiclass_model(t, e.output, e.name, classes, [*truth.shown]) for t, e in zip(tables, entries, strict=True)
        )
        return TaskData(truth.recoded([*classes]).astype(np.int32), tuple(classes.values()), tuple(models))
    named = [entry.output.named_for if isinstance(entry.output, Score) else None for entry in entries]
    positive = positive_class(classes, settings.positive, [] if any(lower) else named, file)
    classes = {**classes, positive: classes.get(positive, positive)}
    others = [shown for key, shown in classes.items() if key != positive]
    models = (
        binary_model(table, entry.output, entry.name, classes, positive, is_lower=is_lower)
        for table, entry, is_lower in zip(tables, entries, lower, strict=True)
    )
    code = [*truth.shown, positive].index(positive)
    return TaskData(truth.codes == code, (others[0] if len(others) == 1 else "", classes[positive]), tuple(models))


def _all_classes(truth: Levels, entries: Sequence[Entry]) -> Classes:
    """Those that are true, predicted, or given a probability, with numbers in the order of numbers."""
    shown: dict[str, str] = {}
    for output in (entry.output for entry in entries):
        if isinstance(output, ClassScores | Answers):
            shown |= output.shown if isinstance(output, ClassScores) else output.labels.shown
    shown |= truth.shown
    return {key: shown[key] for key in natural_order(shown)}
