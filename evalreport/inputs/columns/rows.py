"""Rows that are not separate cases: those of several models or splits, counts, and cases that come more than once."""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np
import polars as pl

from evalreport.errors import Candidate, Question
from evalreport.inputs import names
from evalreport.inputs.cells import as_texts, is_opaque
from evalreport.inputs.columns.profile import Column, Profile
from evalreport.inputs.dataset.factors import few_levels
from evalreport.inputs.dataset.matching import Part, identities
from evalreport.inputs.labels import canonical, class_of, is_yes_or_no
from evalreport.inputs.levels import natural_order
from evalreport.inputs.names import Role
from evalreport.predictions import MAX_MODELS, Array, Flags, RepeatedIds
from evalreport.settings import Settings

_FEW_IDS = 20  # a column with no more values, and many rows for each, numbers regions or folds
_FEWEST_UNNAMED = 8  # fewer values may repeat with their truths by chance
_FIRST_COLUMNS = 50  # in which an id without a usual name is looked for
_MOST_COUNTED = 6  # columns; among more, a `count` is a feature
_SAS_PARTITION = "_PartInd_"  # 1 for training, 0 for validation and 2 for test


def ask_about_rows(profile: Profile, taken: Collection[str], settings: Settings) -> None:
    """Rows of different models, training and test rows, and a table of counts are never measured as cases unasked."""
    table = profile.table
    for column in profile.free(taken):
        header, about = column.header, {"file": table.name, "column": column.header}
        first = [] if column.numbers is not None else column.some_values(20)
        may_be_models = not settings.model_column and (names.is_model_column(header) or any(map(names.is_model, first)))
        may_be_splits = not settings.split and (
            header == _SAS_PARTITION or any(map(names.split_role, [header, *first]))
        )
        levels = few_levels(table.fetch(header)) if may_be_models or may_be_splits else None
        if levels and 1 < len(labels := natural_order(levels.shown.values())) <= 2 * MAX_MODELS:
            if may_be_models and (names.is_model_column(header) or all(map(names.is_model, labels))):
                keys = [] if settings.id else [*_keys_beside(profile, levels.codes)][:1]
                raise Question(
                    "input.pooled_models", "model_column", _models_or_groups(column, keys, settings), **about
                )
            if may_be_splits and (roles := _split_options(header, labels)) is not None:
                raise Question("input.pooled_splits", "split", [column.candidate(split=header, **roles)], **about)
        if names.is_count(header) and not (settings.count or settings.weight) and _counts_cases(column, profile):
            candidates = column.candidate(count=header), column.candidate(feature=[*settings.feature, header])
            raise Question("input.counts", "count", candidates, **about)


def repeated_ids(
    profile: Profile, part: Part, rows: Flags, truth: Array, taken: Collection[str], settings: Settings
) -> RepeatedIds | None:
    """Among some of the cases. `taken` columns have a part, so they neither are ids nor tell copies apart."""
    found, free = [], profile.free(taken)
    for column in [*(named := _id_columns(free)), *_unnamed_ids(free)]:
        if (cells := part.table.fetch(column.header)).n_unique() == len(cells):
            continue
        ids = np.unique(part.take(identities([cells])[0])[rows], return_inverse=True)[1]
        copies = np.bincount(ids)
        if not 1 < len(copies) < len(ids) or (len(copies) <= _FEW_IDS and len(copies) ** 2 < len(ids)):
            continue
        are_copies = _count(ids, truth[rows]) == len(copies)
        if are_copies and (column in named or _count(truth[rows]) > 1) and 2 * copies[copies > 1].sum() > len(ids):
            _ask_about_copies(column, free, part, rows, ids, settings)
        # Tables that were joined end to end each count their rows from the start.
        if column in named and (are_copies or column.role is Role.ID):
            found.append(RepeatedIds(column.header, len(copies), len(ids)))
    return max(found, key=lambda repeated: repeated.ids, default=None)


def ask_about_repeated_truths(profile: Profile, truth: Array, taken: Collection[str], settings: Settings) -> None:
    """Without an id, a stack still shows: for each value of some column, the truths come in the same order."""
    table = profile.table
    for copies in (count for count in range(2, MAX_MODELS + 1) if len(truth) % count == 0):
        for shape, axes in (((copies, -1), (0, 1)), ((-1, copies), (1, 0))):  # end to end, or case by case
            blocks = truth.reshape(shape).transpose(axes)
            if (blocks[:, :64] != blocks[0, :64]).any() or not _is_irregular(blocks[0]) or (blocks != blocks[0]).any():
                continue
            for column in profile.free(taken)[:_FIRST_COLUMNS]:
                if (levels := few_levels(table.fetch(column.header))) and len(levels.shown) == copies:
                    codes, about = levels.codes.reshape(shape).transpose(axes), {"column": column.header}
                    if (codes == codes[:, :1]).all():
                        candidates = _models_or_groups(column, [], settings)
                        raise Question("input.repeated_truths", "model_column", candidates, file=table.name, **about)


def _models_or_groups(column: Column, ids: Sequence[str], settings: Settings) -> list[Candidate]:
    matched = {"id": [*ids]} if ids else {}
    grouped = column.candidate(group=[*settings.group, column.header])
    return [column.candidate(model_column=column.header, **matched), grouped]


def _counts_cases(column: Column, profile: Profile) -> bool:
    """A table of counts has few columns, and a row for each combination of their values."""
    head, counts = profile.table.head, column.numbers
    others = [other.header for other in profile.free([column.header]) if other.role is not Role.INDEX]
    if not 1 < len(others) < _MOST_COUNTED or counts is None or column.has_fractions or not (counts > 1).any():
        return False
    is_crossed = all(not is_opaque(cells) and cells.n_unique() < head.height for cells in head[others])
    return is_crossed and head[others].n_unique() == head.height


def _is_irregular(truth: Array) -> bool:
    """Sorted classes, or classes that take turns, repeat by design."""
    first = truth[:5000]
    return all(np.count_nonzero(first[step:] != first[:-step]) > _FEWEST_UNNAMED for step in range(1, 13))


def _split_options(header: str, labels: Sequence[str]) -> dict[str, str] | None:
    """The roles that its labels do not say by themselves; None if it is no split."""
    if header == _SAS_PARTITION and "1" in labels:
        validation = {"validation": "0"} if len(labels) > 2 else {}
        return {"train": "1", "test": "2" if "2" in labels else "0", **validation}
    if len(labels) == 2 and (names.split_role(header) == "train" or names.words(header) == ("is", "test")):
        if not is_yes_or_no(keys := {canonical(label): label for label in labels}):
            return {}
        yes, no = (keys[str(class_of(side, keys))] for side in ("1", "0"))
        return {"train": yes, "test": no} if names.split_role(header) == "train" else {"train": no, "test": yes}
    roles = set(map(names.split_role, labels)) - {None}
    # A department may be called Development too.
    is_telling = roles == {"train"} or (roles == {"development"} and (len(labels) == 2 or names.is_cohort(header)))
    return {} if len(roles) > 1 or is_telling else None


def _id_columns(free: Sequence[Column]) -> list[Column]:
    """tidymodels calls its folds `id`."""
    named = (c for c in free if c.role is Role.ID or (c.role is Role.INDEX and not c.has_fractions))
    firsts = ((c, as_texts(c.table.head[c.header].drop_nulls().head(1)).to_list()) for c in named if not c.is_nested)
    return [column for column, first in firsts if first and not re.match(r"fold|rep|resample|boot", first[0], re.I)]


def _unnamed_ids(free: Sequence[Column]) -> Iterator[Column]:
    """Columns of many words or whole numbers that, with a column of few values, tell the first rows apart.

    The first rows of a long stack are all one model's. So that features are not read whole, such a column must
    then be named like a run, or hold one word.
    """
    cells = {c: c.table.head[c.header] for c in free[:_FIRST_COLUMNS] if c.role not in (Role.OUTPUT, Role.LOOSE_OUTPUT)}
    sizes = {column: own.n_unique() for column, own in cells.items() if not is_opaque(own)}
    few = [column for column, size in sizes.items() if size <= 2 * MAX_MODELS]
    runs = [c for c in few if names.is_run(c.header) or (sizes[c] == 1 and cells[c].count() and c.numbers is None)]
    for column, size in sizes.items():
        height = len(cells[column])
        if size >= max(_FEWEST_UNNAMED, height / (2 * MAX_MODELS)) and column.role not in (Role.ID, Role.INDEX):
            others = (cells[other] for other in (runs if size > 0.9 * height else few) if other is not column)
            if not column.has_fractions and any(_count(cells[column], other) == height for other in others):
                yield column


def _keys_beside(profile: Profile, models: Array) -> Iterator[str]:
    """The columns that have each case once for each model, and the same cases for several."""
    free = profile.free(())
    named = [c for c in _id_columns(free) if c.role is Role.ID or "row" in names.words(c.header)]
    for column in (*named, *_unnamed_ids(free)):
        ids = identities([profile.table.fetch(column.header)])[0]
        if (1 if column in named else 1.5) * _count(ids) < _count(ids, models) == len(ids):
            yield column.header


def _ask_about_copies(
    column: Column, free: Sequence[Column], part: Part, rows: Flags, ids: Array, settings: Settings
) -> None:
    """Where other columns tell the copies of a case apart, they may be several models'."""
    table, copies, varying = part.table, np.bincount(ids), {}
    for other in (other for other in free if other is not column and other.role is not Role.OUTPUT):
        if table.head[other.header].n_unique() <= 2 * copies.max() and (
            levels := few_levels(table.fetch(other.header))
        ):
            codes = part.take(levels.codes)[rows]
            if _count(codes) <= 2 * copies.max() and _count(ids, codes) > len(copies):
                varying[other] = codes
    about = {"file": table.name, "column": column.header}
    clustered = [] if settings.cluster else [column.candidate(cluster=column.header)]
    for other in sorted(varying, key=lambda other: _count(varying[other])):
        if _count(ids, varying[other]) == len(ids) and not settings.model_column:
            compared, grouped = _models_or_groups(other, [column.header], settings)
            candidates = [compared, *(clustered or [grouped])]
            raise Question("input.repeated_cases", "model_column", candidates, **about, other=other.header)
    is_grid = varying and _count(ids, *varying.values()) == len(ids) and _count(*varying.values()) <= 2 * copies.max()
    if clustered and is_grid:
        raise Question("input.repeated_cases_grid", "cluster", clustered, **about, others=[c.header for c in varying])


def _count(*columns: Array | pl.Series) -> int:
    """How many different rows they have."""
    return pl.DataFrame({str(at): codes for at, codes in enumerate(columns)}).n_unique()
