"""Periods: dates by month or another unit, and labels in the order of time."""

import re
from collections.abc import Iterable
from functools import partial

import polars as pl

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import MISSING, as_texts
from evalreport.inputs.dataset.cases import Cases
from evalreport.inputs.dataset.factors import factor, few_levels
from evalreport.inputs.levels import Levels, natural_order
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_PERIODS, Factor, Flags
from evalreport.settings.policies import period_terms

_MONTHS = (
    "jan|january|ene|enero feb|february|febrero mar|march|marzo apr|april|abr|abril may|mayo jun|june|junio "
    "jul|july|julio aug|august|ago|agosto sep|sept|september|set|septiembre|setiembre oct|october|octubre "
    "nov|november|noviembre dec|december|dic|diciembre"
)
_MONTH = {word: number for number, words in enumerate(_MONTHS.split(), 1) for word in words.split("|")}
_SHORT_NAME = {word: words[:3] for words in _MONTHS.split() for word in words.split("|")}
_CLEAR = ("%d-%b-%y", "%b-%d-%y", "%d-%b-%Y", "%b-%d-%Y", "%Y-%b-%d", "%Y-%m-%d", "%Y%m%d")
_DAY_COUNT = r"^4\d{4}([.,]\d+)?$"  # a spreadsheet's dates from 2009 to 2036, once they have lost their format
_DAY_FIRST, _MONTH_FIRST = ("%d-%m-%y", "%d-%m-%Y"), ("%m-%d-%y", "%m-%d-%Y")
_LABELS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "quarter": "%Y-Q%q", "year": "%Y"}


def period_factor(cases: Cases, written: str, rows: Flags | slice) -> Factor:
    """A column with that very name wins over a unit."""
    is_column = any(part.table.find(written) for part in cases.parts)
    name, unit = (written, None) if is_column else period_terms(written)
    holders = cases.holders(name, "--period")
    levels = cases.levels(holders, partial(read_periods, unit=unit))
    return factor(next(iter(holders.values())), levels, rows, sorted if unit else chronological)


def _levels(table: Table, column: str, cells: pl.Series) -> Levels:
    if (levels := few_levels(cells, MAX_PERIODS)) is None:
        raise InputError("input.too_many_periods", file=table.name, column=column, limit=MAX_PERIODS)
    return levels


def read_periods(table: Table, column: str, unit: str | None = None) -> Levels:
    cells = table.fetch(column)
    if cells.dtype in (pl.Date, pl.Datetime):
        cells = cells.dt.date()
    elif cells.dtype in (pl.Categorical, pl.Enum):
        cells = cells.cast(pl.String)
    if cells.dtype.is_nested() or not len(values := cells.unique().drop_nulls()):
        return _levels(table, column, table.fetch(column))
    texts = as_texts(values)
    if texts.filter(texts != "").str.contains(_DAY_COUNT).mean() == 1:
        table.refuse("input.day_counts", column, as_texts(cells).str.contains(_DAY_COUNT).fill_null(False).to_numpy())
    dates = _bare_dates(texts)
    readings = [_labels(dates, (*order, *_CLEAR), unit or "month") for order in (_DAY_FIRST, _MONTH_FIRST)]
    is_date = readings[0].is_not_null() | readings[1].is_not_null()
    # 01/02/2026 is in January or in February, unless another date of the column tells.
    whole = [months for months in readings if months.count() == is_date.sum()]
    if not whole or not whole[0].equals(whole[-1]):
        unclear = values.filter(readings[0].ne_missing(readings[1]))
        table.refuse("input.ambiguous_date", column, cells.is_in(unclear.implode()).fill_null(False).to_numpy())
    if unit:
        undated = values.filter(~is_date & ~texts.str.to_lowercase().is_in(list(MISSING)))
        table.refuse("input.not_a_date", column, cells.is_in(undated.implode()).fill_null(False).to_numpy())
    labels = whole[0].fill_null(texts)
    return _levels(table, column, cells.replace_strict(values, labels, default=None))


def _bare_dates(texts: pl.Series) -> pl.Series:
    """Three fields between hyphens, without weekday or time: `viernes, 3 de enero de 2026` is `3-jan-2026`."""
    texts = texts.str.to_lowercase()
    numeric = texts.str.extract(r"^(\d+[-/.]\d+[-/.]\d+|(?:19|20)\d{6}$)(?:[t ,].*)?$").str.replace_all("[/.]", "-")
    words = texts.str.replace(r"[t ,:]\d\d?:\d\d\S*( [+-]\d+)?", " ").str.extract_all(r"\d+|\p{L}+")
    month = pl.element().replace_strict(_SHORT_NAME, default=None)
    fields = words.list.eval(pl.coalesce(month, pl.element().str.extract(r"^(\d+)$")).drop_nulls())
    named = fields.list.join("-").str.replace(r"^mar-(.*[a-z])", "$1")  # `mar` is Tuesday too
    return numeric.fill_null(named.str.extract("^(.*[a-z].*)$"))


def _labels(dates: pl.Series, formats: Iterable[str], unit: str) -> pl.Series:
    parsed = (pl.lit(dates).str.to_date(form, strict=False) for form in formats)
    plausible = (pl.when(date.dt.year() >= 1000).then(date) for date in parsed)  # `%Y` takes 26 too
    return pl.select(pl.coalesce(plausible).dt.to_string(_LABELS[unit])).to_series()


def chronological(labels: Iterable[str]) -> list[str]:
    """`Nov 2025`, `11/2025` and `Q4 2025` go by their year first, and months by the calendar."""

    def key(label: str) -> list[int]:
        words = names.words(label)
        numbers = [int(word) for word in words if re.fullmatch(r"\d{1,9}", word, re.A)]
        if month := next((_MONTH[word] for word in words if word in _MONTH), None):
            return [*sorted(numbers[-1:] + numbers[:-1], key=lambda n: n < 1000)[:1], month, *numbers]
        return sorted(numbers, key=lambda n: n < 1000) if any(1900 <= n < 2200 for n in numbers) else []

    ordered = natural_order(labels)
    if not all(map(key, ordered)):
        return ordered
    ordered.sort(key=key)
    months = [numbers[0] for numbers in map(key, ordered) if len(numbers) == 1 and numbers[0] <= 12]
    if len(months) < len(ordered):
        return ordered
    # With no year, they start after the longest break: November, December, January.
    start = max(range(len(months)), key=lambda at: (months[at] - months[at - 1]) % 12, default=0)
    return ordered[start:] + ordered[:start]
