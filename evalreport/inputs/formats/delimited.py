"""CSV and TSV, in one file or in parts. A large one keeps its fractions as floats, and its labels as codes."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import as_numbers, is_missing_number
from evalreport.inputs.formats.folders import Partition
from evalreport.inputs.formats.headers import named_frame, tidy
from evalreport.inputs.formats.rows import rows_of
from evalreport.inputs.formats.source import Source, reading
from evalreport.inputs.options import label_columns, named_columns
from evalreport.inputs.table import HEAD_ROWS, Table, has_few_values
from evalreport.settings import Settings

_NARROW = 24  # columns; a file with no more is kept whole


def delimited_table(name: str, sources: Mapping[Source, Partition], settings: Settings) -> Table:
    asked = {column.casefold() for column in (*named_columns(settings), *settings.feature)}
    parts = [rows for source in sources if (rows := rows_of(source, settings, asked))]
    if others := [part.source.name for part in parts if part.headers != parts[0].headers]:
        raise InputError("input.unlike_parts", file=others[0], first=parts[0].source.name)
    own = tidy(parts[0].headers) if parts else []
    keys = [*dict.fromkeys(key for partition in sources.values() for key in partition if key not in own)]
    headers, lines = [*own, *keys], list[Sequence[int]]()

    def blocks() -> Iterator[pl.DataFrame]:
        lines.clear()
        for part in parts:
            folders = [pl.lit(sources[part.source].get(key), pl.String).alias(f"/{key}") for key in keys]
            for numbers, frame in part.blocks():
                lines.append(numbers)
                yield frame.with_columns(folders) if keys else frame

    def line(row: int) -> int:
        for numbers in lines:
            if row < len(numbers):
                break
            row -= len(numbers)
        return numbers[row]

    def gathered(wanted: Collection[int], frames: Iterator[pl.DataFrame]) -> dict[int, pl.Series]:
        labels = {column.casefold() for column in label_columns(settings)}
        marks = {at: _decimal_mark(first[at], settings) for at in wanted if headers[at].casefold() not in labels}
        while isinstance(found := _compact(frames, {at: first[at] for at in wanted}, marks), int):
            marks[found], frames = None, blocks()  # as text, its faulty cell can be quoted
        return found

    def fetch(header: str) -> pl.Series:
        if (position := headers.index(header)) not in columns:
            # Each pass over the file doubles what is kept, so that there are few passes however many are asked for.
            nearest = sorted(set(range(len(headers))) - columns.keys(), key=lambda at: abs(at - position))
            with reading(name):
                columns.update(gathered(nearest[: max(_NARROW, len(columns))], blocks()))
        return columns[position]

    def is_likely(header: str) -> bool:
        return header.casefold() in asked or names.is_truth(header) or names.is_output(header) or names.is_id(header)

    start = list(islice(rest := blocks(), 2))
    if not start:
        raise InputError("input.no_rows", file=name)
    first = pl.concat(start).head(HEAD_ROWS).get_columns()
    if len(start) == 1:
        columns = dict(enumerate(start[0].get_columns()))
    else:  # a wide file's features are left until one is needed
        likely = [at for at, header in enumerate(headers) if is_likely(header) or has_few_values(first[at])]
        columns = gathered({0, *likely} if len(headers) > _NARROW else range(len(headers)), chain(start, rest))
    repeated = named_frame([headers[at] for at in columns], [*columns.values()])[1]
    decimal = settings.decimal or (None if parts[0].separator == ";" else ".")
    head, place = named_frame(headers, first)[0], line if len(sources) == 1 else None
    return Table(name, head, len(columns[0]), fetch, place, decimal, bool(settings.decimal), repeated)


def _decimal_mark(first: pl.Series, settings: Settings) -> str | None:
    """That of a column of fractions, which a cell such as 0,5 puts beyond doubt. 0.1 beside 0.10 may be two codes."""
    marks = [*set(re.findall(r"\n *-?0([.,])\d", "\n".join(["", *first.drop_nulls().to_list()])))]
    if len(marks) != 1 or settings.decimal not in (None, *marks):
        return None
    numbers = _floats(first, marks[0])
    is_exact = numbers is not None and numbers.drop_nulls().n_unique() == first.filter(numbers.is_not_null()).n_unique()
    return str(marks[0]) if is_exact else None


def _compact(
    frames: Iterator[pl.DataFrame], first: Mapping[int, pl.Series], marks: Mapping[int, str | None]
) -> dict[int, pl.Series] | int:
    """The columns of which these are the first rows, or else the position of one that is not all numbers after all."""
    floats = {at: bytearray() for at in first if marks.get(at)}  # it grows in place
    texts = {at: list[pl.Series]() for at in first if at not in floats}
    kinds = {at: pl.Categorical if has_few_values(first[at]) else pl.String for at in texts}
    for frame in frames:
        for at, pieces in texts.items():
            pieces.append(frame.to_series(at).cast(kinds[at]))
        for at, buffer in floats.items():
            if (numbers := _floats(frame.to_series(at), marks[at] or ".")) is None:
                return at
            buffer.extend(numbers.to_numpy().data)
    return {at: pl.Series(np.frombuffer(floats[at])) if at in floats else pl.concat(texts[at]) for at in sorted(first)}


def _floats(cells: pl.Series, mark: str) -> pl.Series | None:
    # Where a comma is the mark, a point is left for `as_numbers` to judge.
    plain = cells if mark == "." else cells.str.replace_many([",", "."], [".", "_"])
    if (numbers := plain.cast(pl.Float64, strict=False)).null_count() == cells.null_count():
        return numbers
    if not is_missing_number(cells.filter(numbers.is_null())).all():
        numbers = as_numbers(cells, mark, True)[0]
    return numbers if is_missing_number(cells.filter(numbers.is_null())).all() else None
