"""What cells mean: text, numbers as people write them, and the spellings of a missing value."""

import numpy as np
import polars as pl

from evalreport.predictions import Array, Flags

MISSING = ("", "na", "nan", "#n/a", "#n/d", "n/a", "<na>", "null", "nat", "\\n", "?")

_THOUSANDS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"  # or three decimals
_DECIMAL = {".": r"^[+-]?[\d,]*\.\d+([eE][+-]?\d+)?$", ",": r"^[+-]?[\d.]*,\d+([eE][+-]?\d+)?$"}
_GROUPED = {".": r"^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$", ",": r"^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$"}


def is_opaque(cells: pl.Series) -> bool:
    """Whether they are lists, objects or the like, which are neither labels nor numbers."""
    return cells.dtype.is_nested() or cells.dtype == pl.Object


def as_texts(cells: pl.Series) -> pl.Series:
    """Trimmed."""
    if is_opaque(cells):
        return pl.repeat("…", len(cells), eager=True)
    if cells.dtype == pl.Duration:
        return cells.dt.to_string("polars")
    return cells.cast(pl.String).str.strip_chars()


def is_missing_number(cells: pl.Series) -> pl.Series:
    """`None` may be a class, but it is no number."""
    if cells.dtype.is_numeric():
        return cells.is_nan().fill_null(True)
    return as_texts(cells).str.to_lowercase().is_in([*MISSING, "none"]).fill_null(True) | cells.is_null()


def distinct(cells: pl.Series, values: pl.Series) -> Array:
    """Each cell's position among `values`, which are the column's distinct ones, sorted; -1 for a null."""
    kind = np.min_scalar_type(-len(values) - 1)
    if len(values) <= 4:
        codes = np.full(len(cells), -1, kind)
        for position, value in enumerate(values):
            codes += (cells == value).fill_null(False).to_numpy() * kind.type(position + 1)
        return codes
    positions = pl.Series(np.arange(len(values), dtype=kind))
    if cells.dtype in (pl.String, pl.Categorical, pl.Enum):
        return cells.cast(pl.Enum(values.cast(pl.String))).to_physical().cast(positions.dtype).fill_null(-1).to_numpy()
    return cells.replace_strict(values, positions, default=-1, return_dtype=positions.dtype).to_numpy()


def decimal_marks(texts: pl.Series) -> list[str]:
    """The marks that some cell uses for decimals beyond doubt."""
    plain = texts.filter(~texts.str.contains(_THOUSANDS))
    return [mark for mark, pattern in _DECIMAL.items() if plain.str.contains(pattern).any()]


def as_numbers(cells: pl.Series, usual_mark: str | None, is_given: bool) -> tuple[pl.Series, Flags]:
    """The numbers, null where there is none, and which cells could be read in two ways."""
    is_doubtful = np.zeros(len(cells), bool)
    if cells.dtype in (pl.Float32, pl.Float64):
        return cells, is_doubtful
    if cells.dtype.is_integer() or cells.dtype in (pl.Boolean, pl.Null):
        return cells.cast(pl.Float64), is_doubtful
    if cells.dtype in (pl.Categorical, pl.Enum):
        values = cells.unique().drop_nulls()
        numbers, is_doubtful = as_numbers(values.cast(pl.String).extend_constant(None, 1), usual_mark, is_given)
        codes = distinct(cells, values)
        return numbers.gather(codes), is_doubtful[codes]
    texts = as_texts(cells).str.replace("−", "-", literal=True)
    is_percentage = texts.str.ends_with("%").fill_null(False)
    texts = texts.str.strip_suffix("%").str.strip_chars_end()
    marks = [usual_mark] if is_given else decimal_marks(texts)
    if len(marks) != 1:
        # Without a witness a comma may group thousands; so may a point, in a file of semicolons or beside commas.
        doubtful_marks = "," if usual_mark == "." and not marks else "[.,]"
        is_doubtful = (texts.str.contains(_THOUSANDS) & texts.str.contains(doubtful_marks)).fill_null(False).to_numpy()
        texts = texts.set(pl.Series(is_doubtful), None)
    for mark, grouping in ((".", ","), (",", ".")):
        if marks == [mark]:
            is_grouped = texts.str.contains(_GROUPED[mark]).fill_null(False)
            texts = texts.str.replace_all(grouping, "", literal=True).zip_with(is_grouped, texts)
    texts = texts.str.replace(",", ".", literal=True)
    # Moving the point in the text keeps 35.7% equal to 0.357; dividing by 100 does not.
    return (texts + "e-2").zip_with(is_percentage, texts).cast(pl.Float64, strict=False), is_doubtful


def complement(probabilities: Array) -> Array:
    """One minus each, as decimals: 1 − 0.7 is 0.3, where binary arithmetic gives a little more."""
    kind, digits = probabilities.dtype, np.finfo(probabilities.dtype).precision
    written = probabilities.astype(np.float64, copy=False).round(digits)
    return np.where(written.astype(kind) == probabilities, (1 - written).round(digits).astype(kind), 1 - probabilities)
