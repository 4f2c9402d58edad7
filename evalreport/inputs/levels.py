"""A column of few values, as a code for each row. Text is handled once for each value, never for each row."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from evalreport.inputs.cells import as_texts, distinct
from evalreport.predictions import Array

Spelling = tuple[str, str]  # a value's key, which all of its spellings share, and the text to show


@dataclass(frozen=True, eq=False)
class Levels:
    shown: Mapping[str, str]  # by key, in the order of the codes
    codes: Array  # -1 where missing

    def recoded(self, keys: Sequence[str]) -> Array:
        """Each row's position among other keys; -1 where it has none."""
        positions = {key: position for position, key in enumerate(keys)}
        return _mapped(self.codes, [positions.get(key, -1) for key in self.shown])

    def counts(self) -> Array:
        return np.bincount(self.codes[self.codes >= 0], minlength=len(self.shown))

    def renamed(self, spell: Callable[[str], Spelling | None]) -> Self:
        return self.spelt([spell(text) for text in self.shown.values()])

    def spelt(self, spellings: Sequence[Spelling | None]) -> Self:
        """Values that get one key become one level, and those that get none become missing."""
        shown = dict(sorted(filter(None, spellings), reverse=True))
        positions = {key: position for position, key in enumerate(shown)}
        return type(self)(shown, _mapped(self.codes, [positions[s[0]] if s else -1 for s in spellings]))


def levels_of(cells: pl.Series, limit: int) -> Levels | None:
    """The values as they are written, or None when there are far more than `limit`."""
    if not cells.dtype.is_numeric() and cells.dtype not in (pl.Categorical, pl.Enum, pl.Boolean, pl.String):
        cells = as_texts(cells)
    most = 10 * limit  # some will turn out to be spellings of one value
    if cells.head(100 * most).n_unique() > most or len(values := cells.unique().drop_nulls().sort()) > most:
        return None
    return Levels({str(position): text for position, text in enumerate(as_texts(values))}, distinct(cells, values))


def are_one_to_one(ours: Array, theirs: Array) -> bool:
    """Whether two columns of codes say the same in other words, wherever both say something."""
    rows = (ours >= 0) & (theirs >= 0)
    pairs = np.unique(ours[rows].astype(np.int64) << 32 | theirs[rows])
    return 0 < len(pairs) == len(np.unique(pairs >> 32)) == len(np.unique(pairs & 0xFFFFFFFF))


def untyped(text: str) -> str:
    """Without a closing full stop, and in letters of the usual width. It counts where that label exists as well."""
    narrow = (unicodedata.normalize("NFKC", c) if unicodedata.east_asian_width(c) == "F" else c for c in text)
    return re.sub(r"(?<=[^\W\d])\.$", "", "".join(narrow))


def natural_order(texts: Iterable[str]) -> list[str]:
    """Numbers as numbers, also inside words: fold2 comes before fold10."""

    def key(text: str) -> tuple[bool, float, list[str], str]:
        is_number = bool(re.fullmatch(r"[+-]?\d+(\.\d+)?", text))
        parts = [part.zfill(30) if part.isdigit() else part for part in re.split(r"(\d+)", text.casefold())]
        return not is_number, float(text) if is_number else 0, parts, text

    return sorted(texts, key=key)


def _mapped(codes: Array, targets: Sequence[int]) -> Array:
    if list(targets) == list(range(len(targets))):
        return codes
    mapped: Array = np.array([*targets, -1], np.min_scalar_type(-max(targets) - 2))[codes]
    return mapped
