"""A delimited file's header, and then its rows a block at a time, so that a large file is never held as text."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import IO

import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.formats.headers import FIRST_ROWS, NUMBER, find_header, is_usual
from evalreport.inputs.formats.source import Source
from evalreport.settings import Settings

BLOCK = 2**22  # characters, for each thousand columns
_LONGEST_LINE = 2**25
_MOST_LINES_IN_A_CELL = 10_000
_SEPARATORS = "\t;|, "  # a comma and a space also occur inside the cells of the others


@dataclass(frozen=True, eq=False)
class Rows:
    source: Source
    encoding: str | None
    separator: str
    headers: Sequence[str]  # one for each field of a row
    header_line: int
    keeps_empty: bool = False  # a row of empty cells, which may be a case with no tags

    def blocks(self) -> Iterator[tuple[Sequence[int], pl.DataFrame]]:
        """The rows that are not empty, as text, and the line of each as an editor counts it."""
        schema = dict.fromkeys(map(str, range(len(self.headers))), pl.String)
        with self.source.text(self.encoding) as stream:
            above = len(list(islice(stream, self.header_line)))
            while text := stream.read(BLOCK * (1 + len(schema) // 1000)):
                text = _to_end_of_record(text, stream, self.source).removesuffix("\n") + "\n"
                height = text.count("\n")
                if (frame := self._plain(text, height, schema)) is not None:
                    yield range(above + 1, above + 1 + height), frame
                elif rows := dict(self._checked(text, above)):
                    yield [*rows], pl.DataFrame([*rows.values()], schema, orient="row")
                above += height

    def _plain(self, text: str, height: int, schema: dict[str, type[pl.String]]) -> pl.DataFrame | None:
        """polars pads short rows without a word, so its result stands only if each line is one whole row."""
        has_quotes = '"' in text
        if self.separator == " " or (has_quotes and f'{self.separator} "' in text):
            return None
        try:
            frame = pl.read_csv(text.encode(), has_header=False, separator=self.separator, schema=schema)
        except pl.exceptions.PolarsError:
            return None
        is_full = not frame.to_series(-1).has_nulls() or (
            not has_quotes and text.count(self.separator) == height * (frame.width - 1)
        )
        doubtful = frame.filter(pl.first().fill_null("").str.strip_chars() == "")
        has_blank = not all("".join(filter(None, row)).strip() for row in doubtful.iter_rows())
        return frame if frame.height == height and is_full and not has_blank else None

    def _checked(self, text: str, above: int) -> Iterator[tuple[int, list[str | None]]]:
        width, line = len(self.headers), above + 1
        # In a lone column, an empty line between others is a missing value.
        lines = io.StringIO(text.rstrip("\n") if len(text) < BLOCK else text).readlines()
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        try:
            for record in reader:
                last = above + reader.line_num
                if any(map(str.strip, record)) or width == 1 or (self.keeps_empty and len(record) == width):
                    if len(record := record or [""]) != width:
                        key = "input.long_row" if len(record) > width else "input.short_row"
                        raise InputError(key, file=self.source.name, line=line, found=len(record), expected=width)
                    if last > line and self._look_like_rows(lines[line - above - 1 : last - above]):
                        raise InputError("input.swallowed_rows", file=self.source.name, line=line, last=last)
                    yield line, [cell or None for cell in record]
                line = last + 1
        except csv.Error:
            raise InputError("input.stray_quote", file=self.source.name, line=line) from None

    def _look_like_rows(self, lines: Sequence[str]) -> bool:
        """Between two stray quotes, such as ditto marks, whole rows read as one cell."""
        rows = [row for line in lines if len(row := line.split(self.separator)) == len(self.headers)]
        numbers = Counter(at for row in rows for at, cell in enumerate(row) if NUMBER.fullmatch(cell.strip()))
        return 2 * max(numbers.values(), default=0) > sum(not line.isspace() for line in lines) + 1


def rows_of(source: Source, settings: Settings, asked: Collection[str]) -> Rows | None:
    """Under the separator that gives the best header; None for an empty file."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_LINE))  # a cell may hold a whole document
    with source.text(settings.encoding) as stream:
        lines = io.StringIO(_to_end_of_record(stream.read(2**18), stream, source)).readlines()
        lines += [_to_end_of_record("", stream, source) for _ in range(20)]  # however wide they are
    if any("\0" in line for line in lines[:FIRST_ROWS]):  # UTF-16 without a byte order mark is valid UTF-8
        raise source.not_text(settings.encoding)
    if not any(map(str.strip, lines)):
        return None
    readings = []
    for separator in settings.separator or _SEPARATORS:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        sample: dict[int, list[str]] = {}
        with suppress(csv.Error):  # a stray quote gets its message when the rows are read
            sample.update((reader.line_num, record) for record in islice(reader, FIRST_ROWS))
        if (at := find_header([*sample.values()], asked)) is None:
            continue
        (line, headers), *rest = [*sample.items()][at:]
        rows = [row for _, row in rest if any(row)]
        if len(headers) > 1 or not any(mark in headers[0] for mark in _SEPARATORS.strip(" ")):
            usual = sum(is_usual(header.strip(), asked) for header in headers)
            fitting = sum(len(row) == len(headers) for row in rows) / max(1, len(rows))
            is_split = len(headers) > 1 and separator != " "
            rank = is_split and fitting > 0.5, is_split, usual, fitting, -line, len(headers) > 1
            readings.append((rank, separator, headers, line, rows))
    if not readings:
        raise InputError("input.no_header", file=source.name)
    _, separator, headers, line, rows = max(readings, key=lambda reading: reading[0])
    width = Counter(map(len, rows or [headers])).most_common(1)[0][0]
    if not any(cell.strip() for row in [headers, *rows] for cell in row[min(width, len(headers)) :]):
        headers = [*headers, *[""] * width][:width]  # a separator ends the header or the rows, and not both
    elif all(len(row) == len(headers) + 1 for row in rows) and len({row[0] for row in rows}) == len(rows):
        # R's write.table gives its row names no header. Among bare commas, the extra one may be a decimal comma.
        if separator == "," and not lines[line].startswith('"'):
            raise InputError("input.row_names", file=source.name, line=line, expected=len(headers), found=width)
        headers = ["", *headers]
    return Rows(source, settings.encoding, separator, headers, line, settings.has_joined_tags)


def _to_end_of_record(text: str, stream: IO[str], source: Source) -> str:
    pieces, quotes = [text], text.count('"')
    for _ in range(_MOST_LINES_IN_A_CELL):
        pieces.append(line := stream.readline(_LONGEST_LINE))
        if len(line) == _LONGEST_LINE:
            raise InputError("input.endless_line", file=source.name)
        quotes += line.count('"')
        if not line or quotes % 2 == 0:
            break
    return "".join(pieces)
