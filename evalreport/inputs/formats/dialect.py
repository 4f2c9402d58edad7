"""How a text file is laid out: its separator, and where its header is."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from evalreport.errors import InputError
from evalreport.inputs.formats.headers import FIRST_ROWS, find_header

LONGEST_LINE = 2**25
_SEPARATORS = ("\t", ";", "|", ",", " ")  # a comma and a space also occur inside the cells of the others


@dataclass(frozen=True)
class Dialect:
    separator: str
    headers: Sequence[str]  # one for each field of a row
    skipped: int  # the lines above the first row of data
    named: int  # fields past so many come from a separator at the end of each row, and must be empty


def records(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record, with the number of its last line. A stray quote raises `csv.Error`."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    return ((reader.line_num, record) for record in reader)


def find_dialect(lines: Sequence[str], file: str, separator: str | None, asked: Collection[str]) -> Dialect:
    """From a file's first lines."""
    if not any(line.strip() for line in lines):
        raise InputError("input.no_rows", file=file)
    if declared := re.fullmatch(r'"?sep=([\t -~])"?[\t;,]*\n?', lines[0], re.I):
        lines, separator = ["\n", *lines[1:]], separator or declared[1].replace('"', ",")
    lines = ["\n" if line.startswith("# ") and not re.search(r"[\t;,]\S", line) else line for line in lines]
    samples = {mark: _sample(lines, mark) for mark in ([separator] if separator else _SEPARATORS)}
    widths = {mark: _usual_width(sample) for mark, sample in samples.items()}
    most = max((count for mark, (width, count) in widths.items() if width > 1 and mark != " "), default=0)
    ranked = {}
    for preference, (mark, sample) in enumerate(samples.items()):
        width, count = widths[mark]
        header = find_header([record for _, record in sample], asked) if count >= 0.6 * most else None
        if header and (width > 1 or not re.search(r"[\t;,|]", "".join(sample[header.row][1]))):
            is_split = len(sample[header.row][1]) > 1 and mark != " "
            ranked[is_split, header.usual_names, width > 1, -preference] = mark, header.row
    if not ranked:
        raise InputError("input.no_header", file=file)
    mark, row = ranked[max(ranked)]
    line, headers = samples[mark][row]
    return _fitted(mark, headers, line, [record for _, record in samples[mark][row + 1 :] if any(record)], lines)


def _sample(lines: Sequence[str], separator: str) -> list[tuple[int, list[str]]]:
    """Leniently: a stray quote gets its message when the rows are read."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    sample = []
    with suppress(csv.Error):
        for record in islice(reader, FIRST_ROWS):
            sample.append((reader.line_num, record))
    return sample


def _usual_width(sample: Sequence[tuple[int, list[str]]]) -> tuple[int, int]:
    widths = Counter(len(record) for _, record in reversed(sample) if any(record))
    return widths.most_common(1)[0] if widths else (0, 0)


def _fitted(separator: str, headers: list[str], line: int, rows: Sequence[list[str]], lines: Sequence[str]) -> Dialect:
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else len(headers)
    if width < len(headers) and not any(map(str.strip, headers[width:])):
        headers = headers[:width]
    elif width > len(headers) and not any(cell.strip() for row in rows for cell in row[len(headers) :]):
        return Dialect(separator, [*headers, *[""] * (width - len(headers))], line, len(headers))
    elif (
        width == len(headers) + 1
        and len({row[0] for row in rows}) == len(rows) > 2
        and (separator != "," or all(text.startswith('"') for text in lines[line - 1 : line + 1]))
    ):
        headers = ["", *headers]  # R's write.table gives its row names no header
    return Dialect(separator, headers, line, len(headers))
