"""CSV and TSV. A large file keeps its fractions as floats, its labels as codes, and its features not at all."""

import csv
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import as_numbers, as_texts, decimal_marks, is_missing_number
from evalreport.inputs.formats.dialect import LONGEST_LINE, find_dialect
from evalreport.inputs.formats.headers import FIRST_ROWS, named_frame, tidy
from evalreport.inputs.formats.rows import Rows
from evalreport.inputs.formats.source import Source, reading
from evalreport.inputs.options import label_columns, named_columns
from evalreport.inputs.table import HEAD_ROWS, Table, has_few_values, plain_numbers
from evalreport.settings import Settings

NARROW = 12  # columns; a file with no more is kept whole
_CODE = re.compile(r"^0\d|\.\d*[1-9]")  # as 007 and 10.10


def delimited_table(source: Source, settings: Settings) -> Table:
    rows = _rows(source, settings)
    headers = tidy(rows.dialect.headers)
    blocks = list(islice(rows.blocks(), 2))
    if not blocks:
        raise InputError("input.no_rows", file=source.name)
    decimal = settings.decimal or (None if rows.dialect.separator == ";" else ".")
    first = pl.concat(blocks).head(HEAD_ROWS)
    if len(blocks) == 1:
        columns, marks = dict(enumerate(blocks[0].get_columns())), {}
    else:
        del blocks
        marks = _decimal_marks(first, headers, settings)
        columns = _gathered(rows, first, _likely(first, headers, marks, settings), marks)

    def fetch(header: str) -> pl.Series:
        if (position := headers.index(header)) not in columns:
            with reading(source.name):
                columns.update(_gathered(rows, first, set(range(len(headers))) - columns.keys(), marks))
        return columns[position]

    repeated = named_frame([headers[at] for at in columns], list(columns.values()))[1]
    head, height = named_frame(headers, first.get_columns())[0], len(next(iter(columns.values())))
    return Table(source.name, head, height, fetch, rows.line, decimal, bool(settings.decimal), repeated)


def _rows(source: Source, settings: Settings) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))  # a cell may hold a whole document
    lines: list[str] = []
    size = 0
    with source.text(settings.encoding) as stream:
        while size < LONGEST_LINE and len(lines) < 10 * FIRST_ROWS and (line := stream.readline(LONGEST_LINE)):
            if "\0" in line:  # UTF-16 without a byte order mark is valid UTF-8
                raise source.not_text(settings.encoding)
            if len(line) == LONGEST_LINE:
                raise InputError("input.endless_line", file=source.name)
            lines.append(line)
            size += len(line)
    return Rows(
        source, settings.encoding, find_dialect(lines, source.name, settings.separator, named_columns(settings))
    )


def _decimal_marks(first: pl.DataFrame, headers: Sequence[str], settings: Settings) -> dict[int, str]:
    """The columns of fractions, each with its mark. An id, a period or a class such as 10.10 stays as it is written."""
    labels = {name.casefold() for name in [*label_columns(settings), settings.truth or ""]}
    truths = [first.to_series(at) for at, h in enumerate(headers) if names.is_truth(h) or h == settings.truth]
    codes = {text for cells in truths if has_few_values(cells) for text in cells.drop_nulls() if _CODE.search(text)}
    marks = {}
    for position, (header, cells) in enumerate(zip(headers, first.get_columns(), strict=True)):
        if header.casefold() in labels or (codes and has_few_values(cells) and not codes.isdisjoint(cells)):
            continue
        if (values := plain_numbers(cells)) is not None and not names.is_output(header):
            found = ["."] if (values % 1).any() else []
        else:
            found = decimal_marks(as_texts(cells).str.strip_chars_end("% "))
        if len(found) == 1 and settings.decimal in (None, found[0]):
            marks[position] = found[0]
    return marks


def _likely(first: pl.DataFrame, headers: Sequence[str], marks: Mapping[int, str], settings: Settings) -> set[int]:
    """The columns to keep at the first pass. Should another be needed after all, the file is read again."""
    asked = {name.casefold() for name in (*named_columns(settings), *settings.feature)}
    is_chosen = settings.score or settings.predicted
    has_scores = is_chosen or any(names.is_output(headers[position]) for position in marks)
    has_truth = settings.truth or any(map(names.is_truth, headers))

    def is_likely(header: str, cells: pl.Series, is_fractions: bool) -> bool:
        if (
            header.casefold() in asked
            or names.is_truth(header)
            or names.is_model_column(header)
            or names.is_id(header)
            or names.is_index(header)
        ):
            return True
        if names.is_output(header) or names.is_model(header):
            return not is_chosen
        if is_fractions:
            return not has_scores and bool(as_numbers(cells, ".", False)[0].is_between(0, 1).all())
        if plain_numbers(cells) is not None:
            return bool(names.split_role(header)) or (not has_truth and cells.n_unique() <= 3)
        is_split = any(map(names.split_role, [header, *as_texts(cells).drop_nulls().unique().head(20)]))
        return is_split or (not has_truth and cells.n_unique() <= 3)

    columns = enumerate(zip(headers, first.get_columns(), strict=True))
    return {0} | {
        at for at, (header, cells) in columns if len(headers) <= NARROW or is_likely(header, cells, at in marks)
    }


def _gathered(
    rows: Rows, first: pl.DataFrame, wanted: Collection[int], marks: Mapping[int, str]
) -> dict[int, pl.Series]:
    floats = {position: bytearray() for position in wanted if position in marks}  # it grows in place
    texts: dict[int, list[pl.Series]] = {position: [] for position in wanted if position not in marks}
    kinds = {at: pl.Categorical if has_few_values(first.to_series(at)) else pl.String for at in texts}
    for block in rows.blocks([position for position in floats if marks[position] == "."]):
        for position, pieces in texts.items():
            pieces.append(block.to_series(position).cast(kinds[position]))
        for position, buffer in floats.items():
            numbers = _floats(block.to_series(position), marks[position])
            if numbers is None:  # as text, its faulty cell can be quoted
                return _gathered(rows, first, wanted, {at: mark for at, mark in marks.items() if at != position})
            buffer.extend(numbers.to_numpy().data)
    columns = {position: pl.Series(np.frombuffer(buffer)) for position, buffer in floats.items()}
    return dict(sorted((columns | {position: pl.concat(pieces) for position, pieces in texts.items()}).items()))


def _floats(cells: pl.Series, mark: str) -> pl.Series | None:
    if cells.dtype == pl.Float64:
        return cells
    numbers = cells.str.replace(mark, ".", literal=True).cast(pl.Float64, strict=False)
    if (mark == "," and cells.str.contains(".", literal=True).any()) or not _is_complete(cells, numbers):
        numbers = as_numbers(cells, mark, True)[0]
    return numbers if _is_complete(cells, numbers) else None


def _is_complete(cells: pl.Series, numbers: pl.Series) -> bool:
    return is_missing_number(cells.filter(numbers.is_null())).all()
