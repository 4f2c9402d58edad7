"""A delimited file's rows, a block at a time, so that a large file is never held as text."""

import csv
import io
import re
from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.formats.dialect import LONGEST_LINE, Dialect, records
from evalreport.inputs.formats.source import Source

BLOCK = 2**22  # characters
_MOST_LINES_IN_A_CELL = 10_000
_NUMBER = re.compile(r" *[+-]?[\d.,]*\d(e[+-]?\d+)? *%? *", re.I)


@dataclass(frozen=True, eq=False)
class Rows:
    source: Source
    encoding: str | None
    dialect: Dialect
    _lines: dict[int, Sequence[int]] = field(default_factory=dict)  # of the rows of each block that has been read

    def blocks(self, fractions: Sequence[int] = ()) -> Iterator[pl.DataFrame]:
        """Without empty rows. All is text, but for `fractions` in the blocks where they are plain numbers."""
        for above, text in self._texts():
            frame = self._parsed_quickly(text, fractions)
            if frame is None:
                checked = list(self._checked(text, above))
                rows, self._lines[above] = [row for _, row in checked], array("q", (line for line, _ in checked))
                frame = pl.DataFrame(rows, self._schema(), orient="row").select(pl.all().replace("", None))
            elif frame.height == text.count("\n"):
                self._lines[above] = range(above + 1, above + 1 + frame.height)
            else:
                blank, numbered = self.dialect.separator + ' \t"', enumerate(text.split("\n"), above + 1)
                self._lines[above] = array("q", (number for number, line in numbered if line.strip(blank)))
            yield frame

    def line(self, row: int) -> int:
        """As an editor counts it: there may be a title, empty rows, and line breaks in quoted cells."""
        for lines in self._lines.values():
            if row < len(lines):
                return lines[row]
            row -= len(lines)
        return row

    def _texts(self) -> Iterator[tuple[int, str]]:
        """Whole records, and the number of lines above them."""
        with self.source.text(self.encoding) as stream:
            above = len(list(islice(stream, self.dialect.skipped)))
            while text := stream.read(BLOCK):
                text += self._rest_of_record(stream, text.count('"') if '"' in text else 0)
                yield above, text if text.endswith("\n") else text + "\n"
                above += text.count("\n")

    def _rest_of_record(self, stream: IO[str], quotes: int) -> str:
        lines = []
        for _ in range(_MOST_LINES_IN_A_CELL):
            lines.append(line := stream.readline(LONGEST_LINE))
            if len(line) == LONGEST_LINE:
                raise InputError("input.endless_line", file=self.source.name)
            quotes += line.count('"')
            if not line or quotes % 2 == 0:
                break
        return "".join(lines)

    def _schema(self, fractions: Sequence[int] = ()) -> pl.Schema:
        return pl.Schema(
            {str(at): pl.Float64 if at in fractions else pl.String for at in range(len(self.dialect.headers))}
        )

    def _parsed_quickly(self, text: str, fractions: Sequence[int]) -> pl.DataFrame | None:
        """polars pads short rows without a word, so its result stands only when the fields add up."""
        separator, width = self.dialect.separator, len(self.dialect.headers)
        if width == 1 or separator == " " or ('"' in text and f'{separator} "' in text):
            return None
        for schema in [self._schema(fractions), self._schema()][not fractions :]:
            with suppress(pl.exceptions.PolarsError):
                frame = pl.read_csv(text.encode(), has_header=False, separator=separator, schema=schema)
                first, last = frame.to_series(0), frame.to_series(width - 1)
                if first.dtype == pl.String:
                    first = first.filter(first.str.strip_chars() != "")
                is_full = not last.has_nulls() or (
                    '"' not in text and text.count(separator) == frame.height * (width - 1)
                )
                is_full = is_full and not any(cells.count() for cells in frame.get_columns()[self.dialect.named :])
                if not is_full or ('"' in text and frame.height != text.count("\n")):
                    return None
                if first.count() == frame.height:
                    return frame
                return frame.filter(pl.any_horizontal(pl.all().cast(pl.String).str.strip_chars() != ""))
        return None

    def _checked(self, text: str, above: int) -> Iterator[tuple[int, list[str]]]:
        """Each row with the number of its first line."""
        width, line = len(self.dialect.headers), above + 1
        # In a lone column, an empty line between others is a missing value.
        lines = io.StringIO(text.rstrip("\n") + "\n" if width == 1 and len(text) < BLOCK else text)
        try:
            for last, record in records(lines, self.dialect.separator):
                if any(map(str.strip, record)):
                    if len(record) != width or any(map(str.strip, record[self.dialect.named :])):
                        raise self._ragged(line, len(record))
                    if above + last > line:
                        self._refuse_swallowed(record, line, above + last)
                    yield line, record
                elif width == 1:
                    yield line, [""]
                line = above + last + 1
        except csv.Error:
            raise InputError("input.stray_quote", file=self.source.name, line=line) from None

    def _refuse_swallowed(self, record: Sequence[str], first: int, last: int) -> None:
        """Between two stray quotes, such as ditto marks, whole rows read as one cell. They still look like rows."""
        separator = self.dialect.separator
        cells = (cell if "\n" in cell else cell.replace(separator, "_") for cell in record)
        rows = [line.split(separator) for line in separator.join(cells).split("\n") if line.strip()]
        rows = (
            [row for row in rows if len(row) == len(record)]
            if 2 * sum(len(r) == len(record) for r in rows) > len(rows) + 1
            else []
        )
        if any(
            sum(bool(_NUMBER.fullmatch(cell)) for cell in column) > max(1, len(rows) / 2)
            for column in zip(*rows, strict=True)
        ):
            raise InputError("input.swallowed_rows", file=self.source.name, line=first, last=last)

    def _ragged(self, line: int, found: int) -> InputError:
        key = "input.long_row" if found > self.dialect.named else "input.short_row"
        return InputError(key, file=self.source.name, line=line, found=found, expected=self.dialect.named)
