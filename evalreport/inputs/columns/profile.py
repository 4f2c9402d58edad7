"""What each column's name and first rows say of it. Each thing is worked out once, and only when it is asked."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import polars as pl

from evalreport.errors import Candidate
from evalreport.inputs import names
from evalreport.inputs.cells import MISSING, as_texts, is_opaque
from evalreport.inputs.labels import as_labels, canonical, is_number
from evalreport.inputs.levels import Levels, levels_of
from evalreport.inputs.names import Role
from evalreport.inputs.table import HEAD_ROWS, Table
from evalreport.predictions import MAX_CLASSES, Array

Stem = tuple[str, str]  # what stands before and after a label in a header

_EDGE = re.compile(r"^|$|(?<=[\W_])|(?=[\W_])|(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)")
_MOST_EDGES = 30  # a header with more is a sentence, not the name of a class
_OVERSHOOT = 1e-4  # of a probability, by rounding
_SHOWN = 4


def is_within_unit(values: Array | None) -> bool:
    return values is not None and not np.any((values < 0) | (values > 1 + _OVERSHOOT))


@dataclass(frozen=True, eq=False)
class Column:
    table: Table
    header: str

    @cached_property
    def role(self) -> Role:
        return names.role(self.header)

    @cached_property
    def texts(self) -> list[str]:
        """The first rows, as they are written. Plain Python is far quicker than polars on so few cells."""
        cells = self.table.head[self.header]
        return [(text or "").strip() for text in (cells if cells.dtype == pl.String else as_texts(cells)).to_list()]

    @cached_property
    def numbers(self) -> Array | None:
        """Those of the first filled rows, unless it holds something else."""
        cells = self.table.head[self.header]
        if cells.dtype == pl.String and _is_word(cells[0] or "") and all(map(_is_word, filter(None, set(self.texts)))):
            return None
        return self.table.peek(self.header)

    @cached_property
    def is_bounded(self) -> bool:
        return is_within_unit(self.numbers)

    @cached_property
    def has_fractions(self) -> bool:
        return self.numbers is not None and bool((self.numbers % 1).any())

    @cached_property
    def is_nested(self) -> bool:
        """Whether its cells are lists or records, as such or as text."""
        if self.numbers is not None:
            return False
        return is_opaque(self.table.head[self.header]) or next(filter(None, self.texts), "").startswith(("[", "{"))

    @cached_property
    def first(self) -> Levels | None:
        """The first rows as labels, unless they are measurements, or another in nearly every row."""
        cells, values = self.table.head[self.header], self.numbers
        if is_opaque(cells) or (values is not None and self.has_fractions and (values % 1 > 0).mean() > 0.3):
            return None
        if self.role is Role.PLAIN and cells.n_unique() > max(10, len(cells) / 2):
            return None
        if values is not None and len(values) == len(cells):  # most of a wide table's columns are settled so
            found, codes = np.unique(values, return_inverse=True)
            return Levels({key: key for key in map(canonical, map(str, found.tolist()))}, codes)
        places = {text: place for place, text in enumerate(sorted(set(self.texts)))}
        return as_labels(Levels({text: text for text in places}, np.array([*map(places.get, self.texts)])))

    @cached_property
    def labels(self) -> Mapping[str, str]:
        """Those of the first rows; or of all, where the first hold just one, as in a sorted file."""
        if self.first is None or len(self.first.shown) > 1 or self.table.height <= HEAD_ROWS:
            return self.first.shown if self.first else {}
        written = levels_of(self.table.fetch(self.header), MAX_CLASSES)
        return as_labels(written).shown if written else {}

    def values(self) -> Array:
        """Every row's number. A probability of 1.00001 is 1."""
        values = self.table.numbers(self.header)
        return np.minimum(values, 1) if np.any(values > 1) and is_within_unit(values) else values

    def some_values(self, count: int) -> list[str]:
        return [*dict.fromkeys(filter(None, self.texts))][:count]

    def candidate(self, **options: object) -> Candidate:
        return Candidate(self.header, tuple(text[:20] for text in self.some_values(_SHOWN)), options)


class Profile:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.columns = {header: Column(table, header) for header in table.columns}

    def named(self, name: str, flag: str) -> Column:
        return self.columns[self.table.column(name, flag)]

    def free(self, taken: Collection[str]) -> list[Column]:
        """Those to which no option gives a part."""
        return [c for header, c in self.columns.items() if header not in taken and header not in self.table.passive]

    def stems(self, spellings: Mapping[str, Collection[str]]) -> dict[Stem, dict[str, Column]]:
        """For each way to cut some labels out of headers, the numeric column of each. The largest sets come first."""
        found: dict[Stem, dict[str, Column]] = defaultdict(dict)
        is_distinct = len(set(map(_letters, spellings))) == len(spellings)  # `<=50K` and `>50K` are not
        for key, texts in spellings.items():
            for text in [*texts, _letters(key)] if is_distinct else texts:
                for stem, column in self._pieces.get(text, ()):
                    if column.numbers is not None:
                        found[stem].setdefault(key, column)
        return dict(sorted(found.items(), key=lambda item: (-len(item[1]), len("".join(item[0])))))

    def has_column_for_each(self, labels: Collection[str]) -> bool:
        """Of probabilities, and in these very spellings."""
        for (before, after), members in self.stems({label: [canonical(label)] for label in labels}).items():
            columns = [self.columns.get(before + label + after) for label in labels]
            if len(members) == len(labels) and all(one and one.is_bounded and one.has_fractions for one in columns):
                return True
        return False

    @cached_property
    def _pieces(self) -> dict[str, list[tuple[Stem, Column]]]:
        pieces = defaultdict(list)
        for header, column in self.columns.items():
            for stem, text in cuts(header).items():
                key = canonical(text)
                for spelling in {text, key, _letters(key) if text[0].isalnum() and text[-1].isalnum() else key}:
                    pieces[spelling].append((stem, column))
        return pieces


def cuts(header: str) -> dict[Stem, str]:
    """Each piece of a header that could be a label."""
    edges = [edge.start() for edge in _EDGE.finditer(header)]
    spans = combinations(edges if len(edges) <= _MOST_EDGES else [0, len(header)], 2)
    return {(header[:a], header[b:]): text for a, b in spans if (text := header[a:b]) and text == text.strip()}


def _is_word(text: str) -> bool:
    return text[:1].isalpha() and text.casefold() not in (*MISSING, "none", "inf")


def _letters(key: str) -> str:
    """`very good` as R writes it, `very.good`, has the same."""
    return key if is_number(key) else re.sub(r"[\W_]+", "", key)
