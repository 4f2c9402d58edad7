"""Headers as people type them: below a title, padded, repeated or blank."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import zip_longest
from statistics import median_high

import polars as pl

from evalreport.inputs import names
from evalreport.inputs.cells import MISSING

FIRST_ROWS = 120  # enough for the longest title, and for the rows that show what each column holds
_EDGE = 150  # columns at each end of a very wide table, which are enough to tell its header
NUMBER = re.compile(r"[+−-]?[\d.,]*\d([eE][+-]?\d+)?\s*%?")


def tidy(headers: Sequence[str]) -> list[str]:
    """A blank one is called what pandas calls it."""
    cleaned = (" ".join(re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFC", text)).split()) for text in headers)
    return [header or f"Unnamed: {position}" for position, header in enumerate(cleaned)]


def named_frame(headers: Sequence[str], columns: Sequence[pl.Series]) -> tuple[pl.DataFrame, frozenset[str]]:
    """A frame with the first column of each header, and the headers whose copies differ."""
    kept: dict[str, pl.Series] = {}
    repeated = set()
    for header, cells in zip(tidy(headers), columns, strict=True):
        if kept.setdefault(header, cells) is not cells and not kept[header].equals(cells):
            repeated.add(header)
    return pl.DataFrame(kept), frozenset(repeated)


def is_usual(name: str, asked: Collection[str]) -> bool:
    """`asked` is in lower case. A title may speak of predictions too, but at greater length."""
    is_short = len(name) <= 60 and len(names.words(name)) <= 3 and not re.search("[:#]", name)
    return name.casefold() in asked or (
        is_short and (names.is_truth(name) or names.is_output(name) or names.is_id(name))
    )


def find_header(records: Sequence[Sequence[str]], asked: Collection[str]) -> int | None:
    """Of the full rows above the data that could name the columns, the one with the most usual names."""
    rows = [[cell.strip() for cell in (*record[:_EDGE], *record[_EDGE:][-_EDGE:])] for record in records]
    filled = {at: sum(map(bool, row)) for at, row in enumerate(rows) if any(row)}
    typical = median_high([*filled.values()] or [0])
    ranks: dict[int, tuple[int, bool, bool, int]] = {}
    data_rows = 0
    for at in (at for at, count in filled.items() if 2 * count > typical and at < FIRST_ROWS // 3):
        below = zip_longest(rows[at], *(row for row in rows[at + 1 :] if row != rows[at]), fillvalue="")
        cells = [(cell, column) for cell, *column in below if cell]
        # `p1` and `id_2` are as likely to be ids in a row of data.
        usual = sum(cell not in column and not cell[-1].isdigit() and is_usual(cell, asked) for cell, column in cells)
        numbers = sum(bool(NUMBER.fullmatch(cell)) for cell, _ in cells)
        is_clean = numbers < len(cells) and all(_may_name(*pair) for pair in cells)
        tops_numbers = (is_clean and numbers > 0) or any(_tops_numbers(*pair) for pair in cells)
        if is_clean or tops_numbers or (usual and not ranks and not data_rows):
            # Where all is text, the first row of data looks like a header too.
            ranks[at] = usual, tops_numbers, is_clean, at if tops_numbers and is_clean else -at
        elif (data_rows := data_rows + 1) > 2 or any(rank[0] for rank in ranks.values()):
            break
    return max(ranks, key=ranks.__getitem__, default=None)


def _tops_numbers(cell: str, column: Sequence[str]) -> bool:
    """A word above nothing but numbers heads them, even if its neighbours are called `fraud` or `1400`."""
    below = [other for other in column if other.casefold() not in MISSING]
    is_word = any(map(str.isalpha, cell)) and not NUMBER.fullmatch(cell) and cell.casefold() not in (*MISSING, "none")
    return is_word and len(below) > 1 and all(map(NUMBER.fullmatch, below))


def _may_name(cell: str, column: Sequence[str]) -> bool:
    """A whole number may name a class, above that class's probabilities."""
    if NUMBER.fullmatch(cell):
        return _is_whole(cell) and any(NUMBER.fullmatch(other) and not _is_whole(other) for other in column)
    return cell.casefold() not in MISSING and cell not in column


def _is_whole(cell: str) -> bool:
    return bool(re.fullmatch(r"-?\d+([.,]0)?", cell))
