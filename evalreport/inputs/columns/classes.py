"""The true class of each row, and what its spellings leave open."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from evalreport.errors import Candidate, InputError, Question
from evalreport.inputs.cells import as_texts, is_opaque
from evalreport.inputs.columns.nested import as_vectors
from evalreport.inputs.columns.profile import Column, Profile
from evalreport.inputs.columns.tag_cells import refuse_tags_as_classes
from evalreport.inputs.labels import as_labels, canonical, class_of, is_fraction, is_number, is_yes_or_no
from evalreport.inputs.levels import Levels, levels_of
from evalreport.predictions import MAX_CLASSES, Flags
from evalreport.settings import Settings

_MOST_CODES = 50  # fractions such as 10.1 may name classes, if they are few and each has several rows
NA_IS_A_CLASS = "NA=NA"


def read_truth(column: Column, profile: Profile, said: Sequence[Column], settings: Settings) -> tuple[Levels, Settings]:
    """With the settings, which now say whether case matters and whether `NA` is a class."""
    table, about = column.table, {"file": column.table.name, "column": column.header}
    written = levels_of(cells := _cells(column), MAX_CLASSES)
    refuse_tags_as_classes(column, [*written.shown.values()] if written else column.texts, settings)
    merged = written and as_labels(written)
    seen = merged.shown if merged else [canonical(str(cell)) for cell in table.sample(column.header)]
    is_varied = len(seen) > _MOST_CODES or (len(seen) > max(2, table.height / 2) and all(map(is_number, seen)))
    if is_varied and sum(map(is_fraction, seen)) > len(seen) / 4:
        raise InputError("input.regression", **about)
    if written is None or merged is None or len(merged.shown) > MAX_CLASSES:
        raise InputError("input.too_many_classes", **about, limit=MAX_CLASSES)
    spelt = [*as_labels(written, keeps_case=True).shown.values()]
    if (twins := case_twins(spelt)) and not settings.letter_case:
        if profile.has_column_for_each(spelt):
            settings = replace(settings, letter_case="keep")
        elif len(merged.shown) > 2:
            candidates = (Candidate(rule, (), {"letter_case": rule}) for rule in ("keep", "merge"))
            raise Question("input.letter_case", "letter_case", candidates, **about, labels=twins)
    is_open = "NA" in written.shown.values() and "NA" not in settings.ignore and NA_IS_A_CLASS not in settings.map
    if is_open and not is_yes_or_no(merged.shown) and not all(map(is_number, merged.shown)):
        if profile.has_column_for_each([*spelt, "NA"]):
            settings = replace(settings, map=(*settings.map, NA_IS_A_CLASS))
        elif any(_is_na(one.table.fetch(one.header))[merged.codes >= 0].any() for one in _worded(said, cells)):
            options = ({"map": [*settings.map, NA_IS_A_CLASS]}, {"ignore": [*settings.ignore, "NA"]})
            raise Question("input.maybe_class", "ignore", (column.candidate(**one) for one in options), **about)
    if twins and settings.letter_case != "keep":
        table.note("letter_case", column=column.header, labels=twins)
    labels = as_labels(written, keeps_case=settings.letter_case == "keep", keeps_na=NA_IS_A_CLASS in settings.map)
    if keys := {class_of(label, labels.shown) for label in settings.ignore} & labels.shown.keys():
        kept = labels.spelt([None if key in keys else (key, text) for key, text in labels.shown.items()])
        count = int(labels.counts().sum() - kept.counts().sum())
        table.note("ignored", count=count, labels=[text for key, text in labels.shown.items() if key in keys])
        labels = kept
    return labels, settings


def case_twins(texts: Iterable[str]) -> list[str]:
    """The spellings that differ from another only in case."""
    alike = defaultdict(set)
    for text in texts:
        alike[text.casefold()].add(text)
    return [text for key in sorted(alike) if len(alike[key]) > 1 for text in sorted(alike[key])]


def _cells(column: Column) -> pl.Series:
    """A row of zeros and a single one is the class at that position."""
    table, cells = column.table, column.table.fetch(column.header)
    is_written = column.is_nested and all(re.fullmatch(r"\[[01.]+([\s,]+[01.]+)+\]", text) for text in column.texts)
    if is_written or cells.dtype in (pl.List, pl.Array):
        matrix = np.column_stack(as_vectors(table, column.header))
        if np.isin(matrix, (0, 1)).all() and (matrix.sum(axis=1) == 1).all():
            return pl.Series(matrix.argmax(axis=1))
    if is_opaque(cells):
        raise InputError("input.not_values", file=table.name, column=column.header, flag="--truth")
    return cells


def _worded(said: Iterable[Column], cells: pl.Series) -> list[Column]:
    return [one for one in said if one.numbers is None and one.labels and one.table.height == len(cells)]


def _is_na(cells: pl.Series) -> Flags:
    return (as_texts(cells) == "NA").fill_null(False).to_numpy()
