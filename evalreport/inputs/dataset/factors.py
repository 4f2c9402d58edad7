"""Columns that sort cases into groups, folds and splits."""

import re
from collections.abc import Callable, Collection, Iterable

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import MISSING, as_texts
from evalreport.inputs.commands import command
from evalreport.inputs.levels import Levels, Spelling, levels_of, natural_order
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_LEVELS, MAX_MODELS, Array, Factor, Flags, Split


def read_levels(table: Table, column: str, cells: pl.Series | None = None) -> Levels:
    levels = _levels(table.fetch(column) if cells is None else cells)
    if levels is None:
        raise InputError("input.too_many_levels", file=table.name, column=column, limit=MAX_LEVELS)
    return levels


def factor(
    column: str, levels: Levels, kept: Flags | slice, order: Callable[[Iterable[str]], list[str]] = natural_order
) -> Factor:
    codes = levels.codes[kept]
    is_seen = np.zeros(len(levels.shown) + 1, bool)
    is_seen[codes] = True
    keys = {text: key for (key, text), seen in zip(levels.shown.items(), is_seen, strict=False) if seen}
    labels = order(keys)
    codes = Levels(levels.shown, codes).recoded([keys[label] for label in labels]).astype(np.int16)
    codes[codes < 0] = len(labels)
    return Factor(column, (*labels, "") if is_seen[-1] else tuple(labels), codes)


def test_key(levels: Levels, asked: str | None, file: str, column: str) -> str:
    """The level that the report is about."""
    labels = natural_order(levels.shown.values())
    if asked is not None:
        if (key := _spelling(asked)[0]) not in levels.shown:
            raise InputError("input.unknown_test", file=file, column=column, value=asked, labels=labels)
        return key
    found = _with_role(levels.shown, "test") or _with_role(levels.shown, "holdout")
    if len(found) != 1:
        raise InputError("input.no_test", file=file, column=column, labels=labels)
    return found[0]


def split(column: str, levels: Levels, test: str, kept: Flags | slice, ids: Array | None) -> Split:
    others = [text for key, text in levels.shown.items() if key != test]
    train, validation = (next(iter(natural_order(_with_role(others, role))), None) for role in ("train", "validation"))
    first = [train, validation, levels.shown[test]]

    def order(labels: Iterable[str]) -> list[str]:
        return sorted(natural_order(labels), key=lambda label: first.index(label) if label in first else len(first))

    found = factor(column, levels, kept, order)
    positions: dict[str | None, int] = {label: position for position, label in enumerate(found.labels)}
    shared = 0 if ids is None else int((np.bincount(ids[kept]) > 1).sum())
    test_position = positions[levels.shown[test]]
    return Split(
        column, found.labels, found.codes, test_position, positions.get(train), positions.get(validation), shared
    )


def refuse_pooling(table: Table, taken: Collection[str], *, has_models: bool, has_splits: bool) -> None:
    """Rows of different models, or training and test rows, are never measured together unasked."""
    for column in table.columns:
        if column in taken:
            continue
        cells = table.head[column]
        first = (
            []
            if cells.dtype.is_numeric()
            else as_texts(cells).drop_nulls().unique(maintain_order=True).head(20).to_list()
        )
        may_be_models = not has_models and (names.is_model_column(column) or any(map(names.is_model, first)))
        may_be_splits = not has_splits and any(map(names.split_role, [column, *first]))
        levels = _levels(table.fetch(column)) if may_be_models or may_be_splits else None
        if levels is None or not 1 < len(levels.shown) <= 2 * MAX_MODELS:
            continue
        labels = natural_order(levels.shown.values())
        if may_be_models and (names.is_model_column(column) or all(map(names.is_model, labels))):
            flags = command("--model-column", [column])
            raise InputError("input.pooled_models", file=table.name, column=column, labels=labels, command=flags)
        roles = set(map(names.split_role, labels)) - {None}
        is_flag = len(labels) == 2 and (names.split_role(column) == "train" or names.words(column) == ["is", "test"])
        if may_be_splits and (len(roles) > 1 or roles == {"train"} or is_flag):
            flags = command("--split", [column])
            raise InputError("input.pooled_splits", file=table.name, column=column, labels=labels, command=flags)


def _with_role(labels: Iterable[str], role: str) -> list[str]:
    return [label for label in labels if names.split_role(label) == role]


def _spelling(text: str) -> Spelling:
    shown = re.sub(r"^(-?\d+)\.0$", r"\1", text)
    return " ".join(shown.casefold().split()), shown


def _levels(cells: pl.Series) -> Levels | None:
    written = levels_of(cells, MAX_LEVELS)
    if written is None:
        return None
    # Among codes such as EU and APAC, NA is North America.
    are_codes = all(re.fullmatch(r"[A-Z]{2,5}|", text) for text in written.shown.values())
    missing = {*MISSING} - {"na"} if are_codes else {*MISSING}
    levels = written.renamed(lambda text: None if text.casefold() in missing else _spelling(text))
    return levels if len(levels.shown) <= MAX_LEVELS else None
