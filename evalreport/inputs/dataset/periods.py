"""Periods: dates by month, and labels in the order of time."""

import re
from collections.abc import Iterable

import polars as pl

from evalreport.inputs import names
from evalreport.inputs.cells import as_texts
from evalreport.inputs.dataset.factors import read_levels
from evalreport.inputs.levels import Levels, natural_order
from evalreport.inputs.table import Table

_TIME = r"(?:[T ].*)?$"
_YEAR_FIRST = rf"^(\d{{4}})[-/.](0?[1-9]|1[0-2])[-/.]\d{{1,2}}{_TIME}"
_COMPACT = r"^((?:19|20)\d\d)(0[1-9]|1[0-2])[0-3]\d$"
_YEAR_LAST = rf"^(\d{{1,2}})[-/.](\d{{1,2}})[-/.](\d{{4}}|\d\d){_TIME}"
_MONTHS = (
    "jan|january|ene|enero feb|february|febrero mar|march|marzo apr|april|abr|abril may|mayo jun|june|junio "
    "jul|july|julio aug|august|ago|agosto sep|sept|september|set|septiembre|setiembre oct|october|octubre "
    "nov|november|noviembre dec|december|dic|diciembre"
)
_MONTH = {word: number for number, words in enumerate(_MONTHS.split(), 1) for word in words.split("|")}
_NAME = rf"(?P<month>{'|'.join(sorted(_MONTH, key=len, reverse=True))})\.?"
_DAY, _GAP, _YEAR = r"\d{1,2}(?:st|nd|rd|th|º|\.º?)?", r"(?:[\s,/-]|\bdel?\b)*", r"(?P<year>\d{4}|\d\d)(?:[t ,:].*)?$"
_NAMED = (  # 20 Feb 2026, 3 de enero de 2026 and 20FEB26; February 20, 2026; 2026-Feb-20
    rf"^(?:\p{{L}}+\.?,? )?{_DAY}{_GAP}{_NAME}{_GAP}{_YEAR}",
    rf"^(?:\p{{L}}+\.?,? )?{_NAME}{_GAP}{_DAY}(?: \d\d:[\d:]+(?: \p{{L}}+)?)?[\s,/-]+{_YEAR}",
    rf"^(?P<year>\d{{4}}){_GAP}{_NAME}{_GAP}{_DAY}(?:[t ,].*)?$",
)


def read_periods(table: Table, column: str) -> Levels:
    cells = table.fetch(column)
    if cells.dtype in (pl.Date, pl.Datetime):
        cells = cells.dt.date()
    values = cells.unique().drop_nulls() if not cells.dtype.is_nested() else cells.clear()
    texts = as_texts(values)
    if not len(values):
        return read_levels(table, column)
    if not (numbered := _with_month_numbers(texts)).equals(texts):
        table.note("month_names", column=column)
        texts = numbered
    parts = texts.str.extract_groups(_YEAR_LAST).struct.unnest().cast(pl.Int32, strict=False)
    is_day_first, is_month_first = ((part > 12).any() for part in parts.get_columns()[:2])
    # 01/02/2026 is in January or in February, unless another date, or a day that is always the first, tells.
    if not is_day_first and not is_month_first and parts.drop_nulls().n_unique() > 2:
        is_day_first, is_month_first = ((part == 1).all() for part in parts.get_columns()[:2])
    if is_day_first == is_month_first:
        table.refuse(
            "input.ambiguous_date", column, as_texts(cells).str.contains(_YEAR_LAST).fill_null(False).to_numpy()
        )
    months = texts.str.replace(_YEAR_LAST, "${3}-${2}-1" if is_day_first else "${3}-${1}-1")
    months = months.str.replace(r"^(\d\d-\d{1,2}-1)$", "20${1}").str.replace(_YEAR_FIRST, "${1}-${2}")
    months = months.str.replace(_COMPACT, "${1}-${2}")
    months = months.str.replace(r"^(\d{4})-(\d)$", "${1}-0${2}")
    if cells.dtype in (pl.Categorical, pl.Enum):
        cells, values = cells.cast(pl.String), values.cast(pl.String)
    return read_levels(table, column, cells.replace_strict(values, months, default=None))


def _with_month_numbers(texts: pl.Series) -> pl.Series:
    """Dates that name their month, in English or Spanish, as the first of that month."""
    lowered = texts.str.to_lowercase()
    for pattern in _NAMED:
        found = lowered.str.extract_groups(pattern).struct
        month = found.field("month").replace_strict(_MONTH, default=None, return_dtype=pl.Int8).cast(pl.String)
        dates = found.field("year").str.replace(r"^(\d\d)$", "20${1}") + "-" + month + "-1"
        texts = dates.zip_with(dates.is_not_null(), texts)
    return texts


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
