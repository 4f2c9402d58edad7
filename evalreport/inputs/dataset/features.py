"""The columns in which to search for segments."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from evalreport.errors import InputError
from evalreport.inputs.cells import as_numbers, as_texts, is_missing_number, is_opaque
from evalreport.inputs.dataset.cases import Cases
from evalreport.inputs.dataset.factors import few_levels
from evalreport.inputs.dataset.leaks import gives_the_truth
from evalreport.inputs.levels import natural_order
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_FEATURES, MAX_LEVELS, Array, Feature, Flags, Floats, Note
from evalreport.settings import Settings
from evalreport.settings.policies import period_terms

ALL = "all"
_MOST_CATEGORIES = 5000
_FEWEST_CASES = 100  # for a search to be worth suggesting


@dataclass(frozen=True, eq=False)
class FeatureReader:
    cases: Cases
    outcomes: Collection[str]  # the columns of the truth and of the predictions
    echoes: Collection[str]  # other columns that say what those do
    ids: Collection[str]
    truth: Array  # a code for each kept case
    kept: Flags | slice
    counts: Floats | None
    settings: Settings
    sampled: int | None = None  # the cases, where each has several rows, and so its text repeats
    _words: dict[str, Note] = field(default_factory=dict, init=False)  # of columns with words among their numbers

    def read(self) -> tuple[tuple[Feature, ...], tuple[Note, ...]]:
        """With what the terminal should say of them."""
        asked = self.settings.feature
        if not asked:
            return (), self._hint()
        is_all = ALL in asked and not any(table.find(ALL) for table in self._tables)
        named = dict.fromkeys(self._header(name) for name in asked if not (is_all and name == ALL))
        reasons = {column: reason for column, reason in self._others() if column not in named} if is_all else {}
        others = [column for column, reason in reasons.items() if not reason]
        if (count := len(named) + len(others)) > MAX_FEATURES:
            raise InputError("input.too_many_features", count=count, limit=MAX_FEATURES)
        features = [self._named(column) for column in named]
        for column in others:
            found = self._usable(column)
            if isinstance(found, Feature):
                features.append(found)
            else:
                reasons[column] = found
        if not features:
            raise InputError("input.no_features", file=self._tables[0].name)
        notes = [Note("features", {"count": len(features), "columns": [f.column for f in features]})]
        notes += [self._words[feature.column] for feature in features if feature.column in self._words]
        for reason in dict.fromkeys(filter(None, reasons.values())):
            columns = [column for column in reasons if reasons[column] == reason]
            notes.append(Note(f"left_out_{reason}", {"columns": columns}))
        return tuple(features), tuple(notes)

    @property
    def _tables(self) -> list[Table]:
        return list(dict.fromkeys(part.table for part in self.cases.parts))

    @property
    def _size(self) -> float:
        return len(self.truth) if self.counts is None else float(self.counts.sum())

    def _hint(self) -> tuple[Note, ...]:
        columns = [column for column, reason in self._others() if not reason] if self._size >= _FEWEST_CASES else []
        return (Note("unsearched", {"count": len(columns), "columns": columns}),) if columns else ()

    def _header(self, name: str) -> str:
        return next(iter(self.cases.holders(name, "--feature").values()))

    def _others(self) -> Iterator[tuple[str, str]]:
        """Each column but the outcomes, with the reason to leave it out that its name gives, if any."""
        s = self.settings
        design = {
            name.casefold()
            for name in (
                s.count,
                s.weight,
                s.cluster,
                s.split,
                s.fold,
                s.period and period_terms(s.period)[0],
                s.model_column,
                s.sample,
                *s.overhead,
            )
            if name
        }
        ids = {name.casefold() for name in s.id}
        seen = {column.casefold() for column in (*self.outcomes, *filter(None, [s.text]))}
        for table in self._tables:
            for column in [column for column in table.columns if column.casefold() not in seen]:
                if column.casefold() in design:
                    yield column, "design"
                elif column.casefold() in ids or column in self.ids or not column.strip():
                    yield column, "ids"
                else:
                    yield column, "outcomes" if column in self.echoes else ""
            seen |= {column.casefold() for column in table.columns}

    def _named(self, column: str) -> Feature:
        if column in self.outcomes or column.casefold() in map(str.casefold, self.settings.id):
            raise InputError("input.feature_has_role", column=column)
        if (feature := self._feature(column)) is None:
            raise InputError("input.feature_is_text", column=column)
        return feature

    def _usable(self, column: str) -> Feature | str:
        """Or the reason why it is not."""
        try:
            feature = self._feature(column)
        except InputError:  # asking for the column by its name tells which cell is at fault
            return "unreadable"
        if feature is None:
            return "text"
        if feature.labels is None and not feature.is_date and self._numbers_the_rows(feature.values):
            return "ids"
        return "leaks" if gives_the_truth(feature, self.truth, self.counts) else feature

    def _numbers_the_rows(self, values: Floats) -> bool:
        is_dense = self._size == len(values) >= _FEWEST_CASES and np.ptp(values) < 20 * len(values)
        return bool(is_dense and not (values % 1).any() and len(np.unique(values)) == len(values))

    def _feature(self, column: str) -> Feature | None:
        """None for free text."""
        holders = self.cases.holders(column, "--feature")
        table, header = next(iter(holders.items()))
        cells = table.fetch(header)
        if _are_dates(cells):
            return Feature(column, self._numbers(holders, is_date=True), is_date=True)
        if _are_numbers(table, cells):
            return Feature(column, self._numbers(holders, is_date=False))
        found = {own: few_levels(own.fetch(name), _MOST_CATEGORIES) for own, name in holders.items()}
        each = {own: levels for own, levels in found.items() if levels}
        if len(each) < len(found):
            return None
        levels = self.cases.levels(holders, lambda own, _: each[own])
        if len(levels.shown) > max(20, (self.sampled or self._size) / 2):
            return None
        keys = {text: key for key, text in levels.shown.items()}
        labels = natural_order(keys)
        codes = levels.recoded([keys[label] for label in labels])[self.kept]
        return Feature(column, codes.astype(np.int16), tuple(labels))

    def _numbers(self, holders: Mapping[Table, str], *, is_date: bool) -> Floats:
        values = self.cases.numbers(holders, _days if is_date else self._numbers_among_words)
        return np.array(values[self.kept], float)  # a copy, since a frame's memory is the caller's

    def _numbers_among_words(self, table: Table, column: str) -> Floats:
        """A word, such as `unknown`, is a missing value: the rest of the column may hold a fault."""
        cells = table.fetch(column)
        if cells.dtype.is_float():
            return written_numbers(table, column)
        numbers, is_doubtful = as_numbers(cells, table.decimal, table.is_decimal_given)
        table.refuse("input.ambiguous_number", column, is_doubtful)
        unread = cells.filter(numbers.is_null())
        if len(words := unread.filter(~is_missing_number(unread))):
            values = {"column": column, "count": len(words), "value": str(words[0])[:80]}
            self._words[column] = Note("words_as_missing", values)
        return numbers.to_numpy()


def written_numbers(table: Table, column: str) -> Floats:
    """A float32 0.3 is 0.3, as in the filter that a reader will type."""
    cells = table.fetch(column)
    if cells.dtype == pl.Float32:
        cells = cells.cast(pl.String).cast(pl.Float64)
    return cells.to_numpy() if cells.dtype == pl.Float64 else table.numbers(column)


def _are_dates(cells: pl.Series) -> bool:
    if cells.dtype.is_numeric() or is_opaque(cells):
        return False
    for some in (cells.head(100), cells):  # most columns are settled by their first cells
        filled = some.filter(~is_missing_number(some))
        if not as_texts(filled).str.contains(r"^\d{4}-\d\d-\d\d($|[ T]\d)").all():
            return False
    return len(filled) > 0


def _days(table: Table, column: str) -> Floats:
    dates = as_texts(table.fetch(column)).str.head(10).str.to_date("%Y-%m-%d", strict=False)
    return dates.cast(pl.Int32).cast(pl.Float64).to_numpy()


def _are_numbers(table: Table, cells: pl.Series) -> bool:
    """Two values are a flag, and `007` is a code. Many numbers with a few words among them are still numbers."""
    if is_opaque(cells) or cells.dtype == pl.Boolean:
        return False
    if cells.dtype.is_numeric():
        return cells.head(1000).n_unique() > 4 or cells.cast(pl.Float64).drop_nans().drop_nulls().n_unique() > 2
    values = cells.unique()
    values = as_texts(values.filter(~is_missing_number(values)))
    numbers, is_doubtful = as_numbers(values, table.decimal, table.is_decimal_given)
    known = numbers.count() + int(is_doubtful.sum())
    if known == len(values):
        return numbers.n_unique() + int(is_doubtful.sum()) > 2 and not values.str.contains(r"^0\d+$").any()
    return len(values) > MAX_LEVELS / 10 and known > 0.9 * len(values) and not values.str.contains(r"^0\d+$").any()
