"""Headers as people type them: below a title, padded, repeated or blank."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import polars as pl

from evalreport.inputs import names
from evalreport.inputs.cells import MISSING

FIRST_ROWS = 120  # enough for the longest title, and for the rows that show what each column holds
_LONGEST_TITLE = 40
_EDGE = 150  # columns at each end of a very wide table, which are enough to tell its header
_NUMBER = re.compile(r"[+−-]?[\d.,]*\d([eE][+-]?\d+)?\s*%?")


@dataclass(frozen=True)
class Header:
    row: int
    usual_names: int  # how many of its cells have one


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


def find_header(records: Sequence[Sequence[str]], asked: Collection[str]) -> Header | None:
    """Of the rows above the data that could name the columns, the one with the most usual names."""
    ends = (record if len(record) <= 2 * _EDGE else [*record[:_EDGE], *record[-_EDGE:]] for record in records)
    rows = [[cell.strip() for cell in record] for record in ends]
    filled = [sum(map(bool, row)) for row in rows]
    body = [count for count in filled if count][-FIRST_ROWS // 2 :]
    if not body:
        return None
    typical = sorted(body)[len(body) // 2]
    wanted = {name.casefold() for name in asked}
    found: dict[tuple[int, int, bool, int], Header] = {}
    has_numbers = any(_NUMBER.fullmatch(cell) for row in rows[-5:] for cell in row)
    data_rows = 0
    for index, row in enumerate(rows[:_LONGEST_TITLE]):
        if 2 * filled[index] <= typical:
            data_rows = 0
            continue
        below = list(zip_longest(*(other for other in rows[index + 1 :] if other != row), fillvalue=""))
        cells = [(cell, below[at] if at < len(below) else ()) for at, cell in enumerate(row) if cell]
        usual = sum(cell not in column and (cell.casefold() in wanted or _is_usual(cell)) for cell, column in cells)
        usual = usual or int(index == 0 and any(cell.casefold() in wanted for cell, _ in cells))
        has_fraction = any(_is_fraction(cell) and cell.casefold() not in wanted for cell, _ in cells)
        has_words = any(not _NUMBER.fullmatch(cell) for cell, _ in cells)
        is_clean = (usual and (not has_fraction or index == 0)) or (has_words and all(_may_name(*c) for c in cells))
        if is_clean or (not has_fraction and any(_tops_numbers(*pair) for pair in cells)):
            # Where all is text, the first row of data looks like a header too.
            found[usual, filled[index], bool(is_clean), index if has_numbers and is_clean else -index] = Header(
                index, usual
            )
        elif found and filled[index] >= typical and found[max(found)].usual_names:
            break
        else:
            data_rows += 1
        if data_rows > 2:
            break
    return found[max(found)] if found else None


def _is_usual(cell: str) -> bool:
    """A title may speak of predictions too, but at greater length."""
    return (
        len(names.words(cell)) <= 3
        and (names.is_truth(cell) or names.is_output(cell) or names.is_id(cell))
        and not (re.search(r"\d{3}|:", cell))
    )


def _is_fraction(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell)) and not re.fullmatch(r"-?\d+([.,]0)?", cell)


def _tops_numbers(cell: str, column: Sequence[str]) -> bool:
    """A word above nothing but numbers heads them, even if its neighbours are called `fraud` or `1400`."""
    below = [other for other in column if other.casefold() not in MISSING]
    is_word = not _NUMBER.fullmatch(cell) and cell.casefold() not in (*MISSING, "none")
    return is_word and len(below) > 1 and all(map(_NUMBER.fullmatch, below))


def _may_name(cell: str, column: Sequence[str]) -> bool:
    """A whole number may name a class, above that class's probabilities."""
    if _NUMBER.fullmatch(cell):
        return not _is_fraction(cell) and any(map(_is_fraction, column))
    return cell.casefold() not in MISSING and cell not in column
