"""Columns that sort cases into groups, folds and splits."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.cells import MISSING
from evalreport.inputs.levels import Levels, Spelling, levels_of, natural_order, untyped
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_LEVELS, Factor, Flags, LostSlice

_AS_NUMBER = {"true": "1", "false": "0"}


def read_levels(table: Table, column: str, cells: pl.Series | None = None) -> Levels:
    if (levels := few_levels(table.fetch(column) if cells is None else cells)) is None:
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


def lost_slices(factors: Mapping[str, Iterable[Factor]], is_reported: Flags, is_dropped: Flags) -> Iterator[LostSlice]:
    """Rows that lack the label as well, such as blank ones, name no slice."""
    for kind, each in factors.items():
        for one in each:
            lost = np.setdiff1d(one.codes[is_dropped], one.codes[is_reported])
            yield from (LostSlice(kind, one.column, one.labels[code]) for code in lost if one.labels[code])


def spelling(text: str) -> Spelling:
    shown = re.sub(r"^(-?\d+)\.0$", r"\1", unicodedata.normalize("NFC", text))
    return " ".join(shown.casefold().split()), shown


def _synonyms(texts: Collection[str]) -> dict[str, str]:
    """`True` beside `1`, and `North.` beside `North`."""
    keys = {spelling(text)[0] for text in texts}.difference(MISSING)
    if keys & {"0", "1"} and keys <= {"0", "1", *_AS_NUMBER}:
        return {text: _AS_NUMBER[text.casefold()] for text in texts if text.casefold() in _AS_NUMBER}
    return {text: plain for text in texts if (plain := untyped(text)) != text and spelling(plain)[0] in keys}


def few_levels(cells: pl.Series, limit: int = MAX_LEVELS) -> Levels | None:
    if (written := levels_of(cells, limit)) is None:
        return None
    # Among words, NA may be North America or Namibia.
    are_words = any(
        re.match(r"[^\W\d]", t) and t.casefold() not in (*MISSING, *_AS_NUMBER) for t in written.shown.values()
    )
    missing = {*MISSING} - {"na"} if are_words else {*MISSING}
    same = _synonyms(written.shown.values())
    levels = written.renamed(lambda t: None if t.casefold() in missing else spelling(same.get(t, t)))
    return levels if len(levels.shown) <= limit else None
