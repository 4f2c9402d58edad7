"""Rows that are not separate cases: those of several models or splits, and cases that come more than once."""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import as_texts, is_opaque
from evalreport.inputs.commands import command
from evalreport.inputs.dataset.factors import few_levels
from evalreport.inputs.dataset.matching import Part, identities
from evalreport.inputs.dataset.splits import test_keys
from evalreport.inputs.labels import canonical, class_of, is_yes_or_no
from evalreport.inputs.levels import Levels, natural_order
from evalreport.inputs.table import Table, plain_numbers
from evalreport.predictions import MAX_MODELS, Array, Flags, RepeatedIds
from evalreport.settings import Settings

_FEW_IDS = 20  # a column with no more values, and many rows for each, numbers regions or folds
_FEWEST_UNNAMED = 8  # fewer values may repeat with their truths by chance
_FIRST_COLUMNS = 50  # in which an id without a usual name is looked for
_MOST_COUNTED = 6  # columns; among more, a `count` is a feature
_SAS_PARTITION = "_PartInd_"  # 1 for training, 0 for validation and 2 for test


def pooling_questions(table: Table, taken: Collection[str], settings: Settings) -> Iterator[InputError]:
    """Rows of different models, or training and test rows, are never measured together unasked."""
    for column in (column for column in table.columns if column not in taken):
        cells, first = table.head[column], []
        if not cells.dtype.is_numeric() and plain_numbers(cells) is None:
            first = as_texts(cells).drop_nulls().unique(maintain_order=True).head(20).to_list()
        may_be_models = not settings.model_column and (names.is_model_column(column) or any(map(names.is_model, first)))
        may_be_splits = not settings.split and (
            column == _SAS_PARTITION or any(map(names.split_role, [column, *first]))
        )
        levels = few_levels(table.fetch(column)) if may_be_models or may_be_splits else None
        if levels is None or not 1 < len(levels.shown) <= 2 * MAX_MODELS:
            continue
        labels = natural_order(levels.shown.values())
        about = {"file": table.name, "column": column, "labels": labels}
        if may_be_models and (names.is_model_column(column) or all(map(names.is_model, labels))):
            ids = [] if settings.id else _key_beside(table, levels.codes)
            flags = f"{command('--model-column', [column])} {command('--id', ids)}".strip()
            yield InputError("input.pooled_models", **about, command=flags)
        elif may_be_splits and (naming := _split_flags(column, levels)):
            yield InputError("input.pooled_splits", **about, command=naming)
            if "--test" not in naming and not settings.test and len(test_keys(levels)) != 1:
                yield InputError("input.no_test", **about)


def count_questions(table: Table, taken: Collection[str], settings: Settings) -> Iterator[InputError]:
    """A table of counts has few columns, and a row for each combination of their values."""
    columns = [column for column in table.columns if not names.is_index(column)]
    if settings.count or settings.weight or not 2 < len(columns) <= _MOST_COUNTED:
        return
    for column in (column for column in columns if names.is_count(column) and column not in taken):
        counts, others = table.peek(column), [other for other in columns if other != column]
        if counts is None or (counts % 1).any() or not (counts > 1).any() or any(map(is_opaque, table.head[others])):
            continue
        is_crossed = all(table.head[other].n_unique() < table.head.height for other in others)
        if is_crossed and table.head[others].n_unique() == table.head.height:
            flags = {"command": command("--count", [column]), "other": command("--feature", [column])}
            yield InputError("input.counts", file=table.name, column=column, **flags)


def repeated_ids(
    part: Part, rows: Flags, truth: Array, clusters: Array | None, taken: Collection[str]
) -> RepeatedIds | None:
    """Among some of the cases. `taken` columns have a role, so they neither are ids nor tell copies apart."""
    table, found = part.table, []
    named = list(_id_columns(table, taken))
    for column in [*named, *_unnamed_ids(table, taken)]:
        if table.fetch(column).n_unique() == table.height:
            continue
        ids = np.unique(part.take(identities([table.fetch(column)])[0])[rows], return_inverse=True)[1]
        copies = np.bincount(ids)
        if not 1 < len(copies) < len(ids) or (len(copies) <= _FEW_IDS and len(copies) ** 2 < len(ids)):
            continue
        is_clustered = clusters is not None and _count(ids, clusters[rows]) == len(copies)
        if clusters is not None and is_clustered and _count(clusters[rows]) == len(copies):
            continue
        are_copies = _count(ids, truth[rows]) == len(copies)
        is_telling = column in named or _count(truth[rows]) > 1
        if are_copies and is_telling and 2 * copies[copies > 1].sum() > len(ids):
            _refuse_told_apart(part, rows, column, ids, taken)
        # Tables that were joined end to end each count their rows from the start.
        if column in named and not is_clustered and (are_copies or names.is_id(column)):
            found.append(RepeatedIds(column, len(copies), len(ids)))
    return max(found, key=lambda repeated: repeated.ids, default=None)


def refuse_repeated_truths(table: Table, truth: Array, taken: Collection[str]) -> None:
    """Without an id, a stack still shows: for each value of some column, the truths come in the same order."""
    for copies in (count for count in range(2, MAX_MODELS + 1) if len(truth) % count == 0):
        for shape, axes in (((copies, -1), (0, 1)), ((-1, copies), (1, 0))):  # end to end, or case by case
            blocks = truth.reshape(shape).transpose(axes)
            if not (
                (blocks[:, :64] == blocks[0, :64]).all() and _is_irregular(blocks[0]) and (blocks == blocks[0]).all()
            ):
                continue
            for column in (
                c for c in table.columns[:_FIRST_COLUMNS] if c not in taken and not is_opaque(table.head[c])
            ):
                if (levels := few_levels(table.fetch(column))) and len(levels.shown) == copies:
                    codes = levels.codes.reshape(shape).transpose(axes)
                    if (codes == codes[:, :1]).all():
                        about = {"file": table.name, "column": column, "labels": natural_order(levels.shown.values())}
                        raise InputError("input.repeated_truths", **about, command=command("--model-column", [column]))


def _is_irregular(truth: Array) -> bool:
    """Sorted classes, or classes that take turns, repeat by design."""
    first = truth[:5000]
    return all(np.count_nonzero(first[step:] != first[:-step]) > _FEWEST_UNNAMED for step in range(1, 13))


def _split_flags(column: str, levels: Levels) -> str | None:
    flags, labels = command("--split", [column]), [*levels.shown.values()]
    if column == _SAS_PARTITION and "1" in labels:
        return f"{flags} --train 1 --test " + ("2 --validation 0" if len(labels) > 2 else "2" if "2" in labels else "0")
    if len(labels) == 2 and (names.split_role(column) == "train" or names.words(column) == ["is", "test"]):
        keys = {canonical(label): label for label in labels}
        if not is_yes_or_no(keys):
            return flags
        yes, no = (keys[str(class_of(side, keys))] for side in ("1", "0"))
        train, test = (yes, no) if names.split_role(column) == "train" else (no, yes)
        return f"{flags} {command('--train', [train])} {command('--test', [test])}"
    roles = set(map(names.split_role, labels)) - {None}
    # A department may be called Development too.
    is_telling = roles == {"train"} or (roles == {"development"} and (len(labels) == 2 or names.is_cohort(column)))
    return flags if len(roles) > 1 or is_telling else None


def _id_columns(table: Table, taken: Collection[str]) -> Iterator[str]:
    for column in table.columns:
        if (
            column not in taken
            and column not in table.passive
            and (names.is_id(column) or names.is_index(column))
            and not is_opaque(table.head[column])
            and (names.is_id(column) or not _has_fractions(table, column))
        ):
            first = as_texts(table.head[column].drop_nulls().head(1)).to_list()
            if first and not re.match(r"fold|rep|resample|boot", first[0], re.I):  # tidymodels calls its folds `id`
                yield column


def _unnamed_ids(table: Table, taken: Collection[str]) -> Iterator[str]:
    """Columns of many words or whole numbers that, with a column of few values, tell the first rows apart.

    The first rows of a long stack are all one model's. So that features are not read whole, such a column must
    then be named like a run, or hold one word.
    """
    head = table.head
    columns = [c for c in table.columns[:_FIRST_COLUMNS] if c not in taken and not is_opaque(head[c])]
    sizes = {column: head[column].n_unique() for column in columns if not names.is_output(column)}
    few = [column for column, size in sizes.items() if size <= 2 * MAX_MODELS]
    runs = [c for c in few if names.is_run(c) or (sizes[c] == 1 and head[c].count() and table.peek(c) is None)]
    for column, size in sizes.items():
        if size < max(_FEWEST_UNNAMED, head.height / (2 * MAX_MODELS)) or names.is_id(column) or names.is_index(column):
            continue
        others = runs if size > 0.9 * head.height else few
        is_key = any(other != column and head.select(column, other).n_unique() == head.height for other in others)
        if is_key and not _has_fractions(table, column):
            yield column


def _has_fractions(table: Table, column: str) -> bool:
    return bool(as_texts(table.head[column]).str.contains(r"^\W?\d*[.,]\d*[1-9]\d*$").any())


def _key_beside(table: Table, models: Array) -> list[str]:
    """A column that has each case once for each model, and the same cases for several."""
    for column in _id_columns(table, ()):
        ids = identities([table.fetch(column)])[0]
        is_key = names.is_id(column) or "row" in names.words(column)
        if is_key and _count(ids) < _count(ids, models) == table.height:
            return [column]
    for column in _unnamed_ids(table, ()):
        ids = identities([table.fetch(column)])[0]
        if 1.5 * _count(ids) < _count(ids, models) == table.height:
            return [column]
    return []


def _refuse_told_apart(part: Part, rows: Flags, column: str, ids: Array, taken: Collection[str]) -> None:
    table, copies = part.table, np.bincount(ids)
    varying: dict[str, Array] = {}
    for other in table.columns:
        if (
            other in taken
            or other == column
            or names.is_output(other)
            or table.head[other].n_unique() > 2 * copies.max()
        ):
            continue
        if levels := few_levels(table.fetch(other)):
            codes = part.take(levels.codes)[rows]
            if _count(codes) <= 2 * copies.max() and _count(ids, codes) > len(copies):
                varying[other] = codes
    about = {"file": table.name, "column": column, "cluster": command("--cluster", [column])}
    for other in sorted(varying, key=lambda other: _count(varying[other])):
        if _count(ids, varying[other]) == len(ids):
            flags = f"{command('--model-column', [other])} {command('--id', [column])}"
            raise InputError("input.repeated_cases", **about, other=other, command=flags)
    if varying and _count(ids, *varying.values()) == len(ids) and _count(*varying.values()) <= 2 * copies.max():
        raise InputError("input.repeated_cases_grid", **about, others=[*varying])


def _count(*columns: Sequence[int] | Array) -> int:
    """How many different rows they have."""
    return pl.DataFrame({str(at): codes for at, codes in enumerate(columns)}).n_unique()
