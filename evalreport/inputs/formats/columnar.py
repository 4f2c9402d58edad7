"""Parquet and Arrow, of which only the needed columns are ever read."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import polars as pl

from evalreport.inputs.formats.headers import named_frame, tidy
from evalreport.inputs.formats.source import Source, reading
from evalreport.inputs.table import HEAD_ROWS, Table, has_few_values


def parquet_table(source: Source) -> Table:
    return _table(source.name, pl.scan_parquet(source.whole, glob=False, hive_partitioning=False))


def parts_table(name: str, parts: Sequence[Path]) -> Table:
    """Folders such as `split=test` give the rows within them a column, as Spark means them to."""
    return _table(name, pl.scan_parquet(list(parts), glob=False, hive_partitioning=True))


def arrow_table(source: Source, *, is_stream: bool) -> Table:
    whole = source.whole
    if is_stream:
        return _table(
            source.name,
            pl.read_ipc_stream(io.BytesIO(whole if isinstance(whole, bytes) else whole.read_bytes())).lazy(),
        )
    return _table(source.name, pl.scan_ipc(whole, glob=False, hive_partitioning=False))


def _table(name: str, frame: pl.LazyFrame) -> Table:
    first = frame.head(HEAD_ROWS).collect()
    headers = tidy(first.columns)
    head, repeated = named_frame(headers, first.get_columns())

    @cache
    def fetch(header: str) -> pl.Series:
        column = pl.nth(headers.index(header))
        if head[header].dtype == pl.String and has_few_values(head[header]):
            column = column.cast(pl.Categorical)
        with reading(name):
            # In one piece, numpy can share its memory.
            return frame.select(column).collect(engine="streaming").to_series().rechunk()

    return Table(name, head, frame.select(pl.len()).collect().item(), fetch, repeated=repeated)
