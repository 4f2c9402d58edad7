"""Headers as people type them: padded, repeated or blank."""

import unicodedata
from collections.abc import Sequence

import polars as pl


def tidy(header: str) -> str:
    return " ".join(unicodedata.normalize("NFC", header).replace("\ufeff", "").split())


def named_frame(headers: Sequence[str], columns: Sequence[pl.Series]) -> tuple[pl.DataFrame, frozenset[str]]:
    """A frame with the first column of each header, and the headers whose copies differ."""
    kept: dict[str, pl.Series] = {}
    repeated = set()
    for header, cells in zip(map(tidy, headers), columns, strict=True):
        if not kept.setdefault(header, cells).equals(cells):
            repeated.add(header)
    return pl.DataFrame(kept), frozenset(repeated)
