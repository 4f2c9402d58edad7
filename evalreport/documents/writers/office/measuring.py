"""How much room text takes. Neither library measures it, so it is estimated from a font as wide as Calibri."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from evalreport.charts.drawing.canvas import SEMIBOLD, text_width
from evalreport.charts.drawing.svg import register_fonts
from evalreport.documents.writers.office.outline import Cell, Fraction, Run, Table, Text, plain

_OWN_FONT, _ANY_FONT = 1.03, 1.16  # a reference file may name a font as wide as Arial
_WIDEST_FONT = 1.38  # Verdana in bold, or DejaVu, which stands in for a font that a machine lacks
_LONGEST_WORD = 9.0  # ems; a longer one, such as an identifier, is broken where the table has no room for it
POINT = 25.4 / 72


@dataclass(frozen=True)
class Ruler:
    """For type of one size. Lengths are millimetres."""

    size: float
    is_own_font: bool = True
    sizes: tuple[float, float] = (0.0, math.inf)  # the least and the most that a run may have
    fraction_size: float = 0.0
    padding: float = 3.0  # of a cell, on both sides together
    is_wary: bool = False  # it takes a font that is not ours for the widest

    @property
    def _slack(self) -> float:
        return _OWN_FONT if self.is_own_font else _WIDEST_FONT if self.is_wary else _ANY_FONT

    def padding_of(self, cell: Cell) -> float:
        return self.padding + cell.indent

    def size_of(self, run: Run) -> float:
        return min(max(round(2 * self.size * run.scale) / 2, self.sizes[0]), self.sizes[1])

    def width(self, text: Text) -> float:
        """Of its longest line, unwrapped."""
        return max(sum(word + space for word, space, _ in line) for line in self._lines(text))

    def height(self, text: Text, room: float) -> float:
        total = 0.0
        for line in self._lines(text):
            count, used = 1, 0.0
            for word, space, _ in line:
                if used and used + word > room:
                    count, used = count + 1, 0.0
                count += int(word // room)
                used += word % room + space
            total += count * max((size for *_, size in line), default=self.size) * 1.22 * POINT
        return total

    def shortened(self, words: str, room: float) -> str:
        """To one line."""
        kept = min(len(words), 300)
        while kept and self.width((Run(words[:kept]),)) > room:
            kept -= max(1, kept // 20)
        return words if kept == len(words) else words[:kept].rstrip() + "…"

    def least_widths(self, table: Table, *, breaks_long_words: bool = True) -> list[float]:
        return [
            max((self.padding_of(cell) + self._least(cell, breaks_long_words) for cell in column), default=self.padding)
            for column in _columns(table)
        ]

    def full_widths(self, table: Table) -> list[float]:
        """With no cell of the body wrapped, and headings on two lines at most."""
        body = _columns(replace(table, rows=table.rows[table.header_rows :] or table.rows))
        widths = self.least_widths(table)
        for columns, share in ((body, 1.0), (_columns(table), 0.65)):
            for column, cells in enumerate(columns):
                wanted = (self.padding_of(cell) + share * self.width(cell.text) for cell in cells)
                widths[column] = max([widths[column], *wanted])
        shaded = [column for column, cells in enumerate(body) if not table.is_ruled and any(c.fill for c in cells)]
        widest = max((widths[column] for column in shaded), default=0)  # a matrix's cells are all alike
        return [widest if column in shaded else width for column, width in enumerate(widths)]

    def column_widths(self, table: Table, room: float) -> list[float]:
        """They fill the room. Where it is short, the columns of words give way before those of figures."""
        least = self.least_widths(table, breaks_long_words=False)
        least = least if sum(least) <= room else self.least_widths(table)
        full = list(map(max, least, self.full_widths(table)))
        if sum(full) <= room and not table.header_rows:  # the rest goes to the blanks, or else to the last column
            blanks = [at for at, cells in enumerate(_columns(table)) if not any(plain(c.text).strip() for c in cells)]
            growing = blanks or [len(full) - 1]
            return [width + (at in growing) * (room - sum(full)) / len(growing) for at, width in enumerate(full)]
        if sum(full) <= room:
            return [width + (room - sum(full)) / len(full) for width in full]
        if sum(least) >= room:
            return [width * room / sum(least) for width in least]
        wants = [high - low for low, high in zip(least, full, strict=True)]
        spare, given = room - sum(least), {}
        for rank, column in enumerate(sorted(range(len(wants)), key=wants.__getitem__)):
            given[column] = min(wants[column], spare / (len(wants) - rank))
            spare -= given[column]
        return [width + given[column] for column, width in enumerate(least)]

    def fitted(self, table: Table, room: float) -> Table:
        """Words stand off from figures on their left. Where the table is too wide, intervals go under their figures."""
        if table.header_rows and table.is_ruled:
            table = replace(table, rows=tuple(_set_off(row, 1.5 * self.size * POINT) for row in table.rows))
        if sum(self.least_widths(table)) <= room:
            return table
        return replace(table, rows=tuple(tuple(map(_stacked, row)) for row in table.rows))

    def _least(self, cell: Cell, breaks_long_words: bool) -> float:
        longest = _LONGEST_WORD * self.size * POINT * self._slack
        if any(isinstance(piece, Run) and piece.role == "interval" for piece in cell.text):
            return self.width(cell.text)
        fractions = [self.width((piece,)) for piece in cell.text if isinstance(piece, Fraction)]
        words = [word for line in self._lines(cell.text) for word, *_ in line]
        words = [min(word, longest) for word in words] if breaks_long_words else words
        return max([*fractions, *words, min(self.width(cell.text), 1.3 * longest) * cell.is_model])

    def _lines(self, text: Text) -> Iterator[list[tuple[float, float, float]]]:
        """Each word's width, that of the space after it, and its size."""
        line: list[tuple[float, float, float]] = []
        for piece in text:
            if isinstance(piece, Fraction):
                inner = replace(self, size=self.fraction_size or self.size)
                line.append((max(inner.width(piece.above), inner.width(piece.below)) + 1, 0, 2.1 * inner.size))
                continue
            size, weight = self.size_of(piece), SEMIBOLD if piece.bold else "normal"
            for word, gap in re.findall(r"([^ \n]*)([ \n]?)", piece.text.upper() if piece.capitals else piece.text):
                width, space = (self._slack * size * _width(part, weight) for part in (word, gap.strip("\n")))
                if line and not line[-1][1]:  # the word began in the run before
                    begun, _, begun_size = line.pop()
                    line.append((begun + width, space, max(size, begun_size)))
                elif word or gap:
                    line.append((width, space, size))
                if gap == "\n":
                    yield line
                    line = []
        yield line


@lru_cache(maxsize=10_000)
def _width(word: str, weight: str) -> float:
    register_fonts()
    return text_width(word, 1, weight)


def placed(row: tuple[Cell, ...]) -> Iterator[tuple[int, Cell]]:
    """Each cell, with its first column."""
    column = 0
    for cell in row:
        yield column, cell
        column += cell.span


def _columns(table: Table) -> list[list[Cell]]:
    columns: list[list[Cell]] = [[] for _ in range(table.columns)]
    for row in table.rows:
        for column, cell in placed(row):
            columns[column] += [cell] * (cell.span == 1)
    return columns


def _set_off(row: tuple[Cell, ...], indent: float) -> tuple[Cell, ...]:
    return row[:1] + tuple(
        replace(cell, indent=indent) if (before.align, cell.align) == ("right", "left") else cell
        for before, cell in pairwise(row)
    )


def _stacked(cell: Cell) -> Cell:
    pieces = list(cell.text)
    for at, (before, piece) in enumerate(pairwise(cell.text)):
        if isinstance(piece, Run) and piece.role == "interval" and isinstance(before, Run) and "\n" not in before.text:
            pieces[at] = replace(before, text=before.text.rstrip() + "\n")
    return replace(cell, text=tuple(pieces))
