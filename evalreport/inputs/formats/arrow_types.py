"""Arrow's less usual types, as the plain ones that the rest of `inputs` knows."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import polars as pl

# Without these, polars cannot open a file that has a zone such as +05:30 or a calendar interval, in any column.
_SWITCHES = ("POLARS_IGNORE_TIMEZONE_PARSE_ERROR", "POLARS_IMPORT_INTERVAL_AS_STRUCT")
_PERIOD_UNITS = {"Y": "Y", "Y-DEC": "Y", "A-DEC": "Y", "M": "M", "D": "D", "h": "h", "min": "m", "s": "s"}


@contextmanager
def any_type() -> Iterator[None]:
    added = [name for name in _SWITCHES if name not in os.environ]
    os.environ.update(dict.fromkeys(added, "1"))
    pl.Config.reload_env_vars()
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)
        pl.Config.reload_env_vars()


def opaque(name: str, height: int) -> pl.Series:
    """Stands for a column that holds neither numbers nor labels. Naming it in an option is refused."""
    return pl.repeat(True, height, eager=True).to_frame().to_struct(name)


def plain(cells: pl.Series) -> pl.Series:
    kind = cells.dtype
    if isinstance(kind, pl.Extension):
        stored = cells.ext.storage()
        if kind.ext_name() == "pandas.period":
            return _periods(stored, json.loads(kind.ext_metadata() or "{}").get("freq", ""))
        if kind.ext_name() == "pandas.interval":
            return _intervals(stored, json.loads(kind.ext_metadata() or "{}").get("closed", "right"))
        return plain(stored)
    if kind.is_decimal() or kind == pl.Float16:
        # Through text, 0.3 becomes the float that 0.3 is in any other file. Whole ones may be ids, and keep each digit.
        texts = cells.cast(pl.String)
        return texts if getattr(kind, "scale", None) == 0 else texts.cast(pl.Float64)
    if isinstance(kind, pl.Datetime) and (zone := re.fullmatch(r"([+-])(\d\d):?(\d\d)", kind.time_zone or "")):
        local = cells.to_physical().cast(pl.Datetime(kind.time_unit))
        return local.dt.offset_by(f"{zone[1].strip('+')}{zone[2]}h{zone[3]}m")
    return _of_bytes(cells) if kind == pl.Binary else cells


def _of_bytes(cells: pl.Series) -> pl.Series:
    """Text where it is text. A UUID is spelt as it is in a CSV file, so that the two match."""
    try:
        return cells.cast(pl.String)
    except pl.exceptions.PolarsError:
        return cells.bin.encode("hex").str.replace(r"^(.{8})(.{4})(.{4})(.{4})(.{12})$", "${1}-${2}-${3}-${4}-${5}")


def _periods(ordinals: pl.Series, frequency: str) -> pl.Series:
    """pandas counts them from 1970, and marks a missing one with the least integer."""
    values = ordinals.unique().drop_nulls()
    values = values.filter(values > np.iinfo(np.int64).min)
    if frequency == "Q-DEC":
        texts = [f"{1970 + value // 4}Q{value % 4 + 1}" for value in values]
    elif frequency in _PERIOD_UNITS:
        texts = values.to_numpy().astype(f"datetime64[{_PERIOD_UNITS[frequency]}]").astype(str).tolist()
    else:
        texts = [f"{frequency} {value}" for value in values]
    return ordinals.replace_strict(values, texts, default=None, return_dtype=pl.String)


def _intervals(ends: pl.Series, closed: str) -> pl.Series:
    left, right = (plain(end).cast(pl.String).str.strip_suffix(".0") for end in ends.struct.unnest())
    opening, closing = "[" if closed in ("left", "both") else "(", "]" if closed in ("right", "both") else ")"
    return (opening + left + ", " + right + closing).alias(ends.name)
