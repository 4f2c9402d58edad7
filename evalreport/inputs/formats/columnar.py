"""Parquet and Arrow, of which only the needed columns are ever read."""

import io
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.formats.arrow_types import any_type, opaque, plain
from evalreport.inputs.formats.folders import Partition
from evalreport.inputs.formats.headers import named_frame, tidy
from evalreport.inputs.formats.source import Source, reading
from evalreport.inputs.table import HEAD_ROWS, Table, has_few_values


def parquet_table(source: Source) -> Table:
    return lazy_table(source.name, lambda: pl.scan_parquet(source.whole, glob=False, hive_partitioning=False))


def parts_table(name: str, parts: Mapping[Path, Partition]) -> Table:
    """A partition's value is text, as it is written, and never replaces a column that the parts hold."""

    def scan() -> pl.LazyFrame:
        frames = {part: pl.scan_parquet(part, glob=False, hive_partitioning=False) for part in parts}
        own = next(iter(frames.values())).collect_schema().names()
        keys = dict.fromkeys(key for partition in parts.values() for key in partition if key not in own)
        # Writers may give one column a narrower type in some parts.
        return pl.concat(
            [
                frame.select(
                    pl.selectors.by_name(own), *(pl.lit(parts[part].get(key), pl.String).alias(key) for key in keys)
                )
                for part, frame in frames.items()
            ],
            how="vertical_relaxed",
        )

    return lazy_table(name, scan)


def arrow_table(source: Source, *, is_stream: bool) -> Table:
    whole = source.whole
    if is_stream:
        stream = io.BytesIO(whole if isinstance(whole, bytes) else whole.read_bytes())
        return lazy_table(source.name, lambda: pl.read_ipc_stream(stream).lazy())
    return lazy_table(source.name, lambda: pl.scan_ipc(whole, glob=False, hive_partitioning=False))


def lazy_table(name: str, scan: Callable[[], pl.LazyFrame]) -> Table:
    with any_type():
        try:
            frame = scan()
            schema = frame.collect_schema()
        except pl.exceptions.PanicException:
            raise InputError("input.foreign_type", file=name) from None
        first = _first_rows(frame, schema)
        height = frame.select(pl.len()).collect().item()
    headers = tidy(schema.names())
    head, repeated = named_frame(headers, [plain(cells) for cells in first])

    @cache
    def fetch(header: str) -> pl.Series:
        position = headers.index(header)
        cells, column = first[position], pl.nth(position)
        if height <= HEAD_ROWS:
            return head[header]
        if cells.dtype != schema[cells.name]:
            return opaque(header, height)
        if cells.dtype == pl.String and has_few_values(cells):
            column = column.cast(pl.Categorical)
        with reading(name), any_type():
            # In one piece, numpy can share its memory.
            return plain(frame.select(column).collect(engine="streaming").to_series().rechunk())

    table = Table(name, head, height, fetch, repeated=repeated)
    return replace(
        table, recast=frozenset(h for h, kind in zip(headers, schema.values(), strict=True) if kind == pl.Binary)
    )


def _first_rows(frame: pl.LazyFrame, schema: pl.Schema) -> list[pl.Series]:
    """A column that polars cannot decode matters only if it is needed."""
    columns = schema.names()
    try:
        return frame.select(pl.nth(range(len(columns)))).head(HEAD_ROWS).collect().get_columns()
    except (pl.exceptions.PanicException, pl.exceptions.InvalidOperationError):
        if len(columns) == 1:
            return [opaque(columns[0], min(HEAD_ROWS, frame.select(pl.len()).collect().item()))]
    halves = (
        frame.select(pl.nth(range(len(columns))[half]))
        for half in (slice(len(columns) // 2), slice(len(columns) // 2, None))
    )
    return [cells for half in halves for cells in _first_rows(half, half.collect_schema())]
