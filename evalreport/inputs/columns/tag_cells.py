"""Cells that hold several tags: lists, text with a separator, or a 0 or 1 for each tag."""

import ast
import re
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import numpy as np
import polars as pl

from evalreport.errors import Candidate, InputError, Question
from evalreport.inputs.cells import MISSING, as_texts
from evalreport.inputs.columns.nested import as_vectors
from evalreport.inputs.columns.profile import Column
from evalreport.predictions import Array, Flags
from evalreport.settings import Settings
from evalreport.settings.tags import NO_SEPARATOR

_LIST = re.compile(r"\[[^{}\[\]]*\]|\[\s*['\"].*\]|\(\s*(['\"].*)?\)|\{(?!.*['\"]\s*:).*\}|set\(\)", re.S)
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|nan", re.I)


@dataclass(frozen=True, eq=False)
class TagLists:
    """Each tag that a column gives a row."""

    rows: Array
    codes: Array  # into `spellings`
    spellings: list[str]
    is_missing: Flags  # by row
    is_joined: bool


def spelt(tag: str) -> str:
    return re.sub(r"^(-?\d+)\.0$", r"\1", unicodedata.normalize("NFC", " ".join(tag.split())))


def first_lists(column: Column) -> list[list[str]] | None:
    """The first filled cells, if they are all lists."""
    cells = column.table.head[column.header]
    if isinstance(cells.dtype, pl.List | pl.Array):
        is_flat = not cells.dtype.inner.is_nested()
        return [[*map(str, cell)] for cell in cells.drop_nulls().head(200).to_list()] if is_flat else None
    if column.numbers is not None or cells.dtype.is_nested():
        return None
    texts = [text for text in column.texts if text.casefold() not in MISSING]
    return [*map(_items, texts)] if texts and all(map(_LIST.fullmatch, texts)) else None


def is_matrix(column: Column, width: int = 0) -> bool:
    """Whether each cell has a number for each tag.

    Whole numbers that never repeat in a cell are tags themselves, unless they are as many as the truth's `width`.
    """
    cells = column.table.head[column.header]
    if isinstance(cells.dtype, pl.Array) and cells.dtype.inner.is_float() and cells.dtype.size == width:
        return True
    lists = first_lists(column)
    if not lists or len({*map(len, lists)}) > 1 or len(lists[0]) < 2:
        return False
    items = {spelt(item).casefold().removesuffix(".") for item in {*chain(*lists)}}
    are_flags = items <= {"0", "1", "true", "false", "nan", "none"}
    are_ids = all(map(str.isdigit, items)) and all(len(set(cell)) == len(cell) != width for cell in lists)
    return are_flags or (all(map(_NUMBER.fullmatch, items - {"none"})) and not are_ids)


def holds_tags(column: Column) -> bool:
    """As a truth. One-hot rows are classes, and so are bands such as `[0, 10]`."""
    if is_matrix(column):
        matrix = as_matrix(column)
        known = matrix[~np.isnan(matrix).any(axis=1)]
        return bool(((known == 0) | (known == 1)).all() and (known.sum(axis=1) != 1).any())
    if not (lists := first_lists(column)):
        return False
    are_words = any(not _NUMBER.fullmatch(item) for cell in lists for item in cell)
    if are_words and len(lists[0]) > 1:
        return True
    found = as_lists(column, None)
    return len(np.unique(np.bincount(found.rows, minlength=column.table.height)[~found.is_missing])) > 1


def as_matrix(column: Column) -> Array:
    """A row a case, with NaN where a number is missing."""
    cells = column.table.fetch(column.header)
    if isinstance(cells.dtype, pl.Array | pl.List) and cells.dtype.inner == pl.Boolean:
        width = len(cells.drop_nulls()[0])
        lists = cells.cast(pl.List(pl.Float32))
        column.table.refuse(
            "input.not_a_vector", column.header, (lists.list.len() != width).fill_null(False).to_numpy()
        )
        cells = lists.list.to_array(width)
    if not isinstance(cells.dtype, pl.Array):
        return np.array(as_vectors(column.table, column.header)).T
    matrix = cells.to_numpy()
    column.table.refuse("input.not_a_vector", column.header, np.isinf(matrix).any(axis=1))
    return matrix


def as_lists(column: Column, separator: str | None) -> TagLists:
    """Among lists, an empty cell is missing. Among joined tags, it is the only way to write none."""
    table, cells = column.table, column.table.fetch(column.header)
    if isinstance(cells.dtype, pl.List | pl.Array):
        lists, separator = cells.cast(pl.List(cells.dtype.inner)).cast(pl.List(pl.String)), None
    else:
        texts = as_texts(cells).fill_null("")
        separator = separator if first_lists(column) is None else None
        written = texts.unique().to_list()
        if separator is None:
            odd = [text for text in written if text.casefold() not in MISSING and not _LIST.fullmatch(text)]
            table.refuse("tags.not_a_list", column.header, texts.is_in(odd).to_numpy())
        parsed = pl.Series([_parsed(text, separator) for text in written], dtype=pl.List(pl.String))
        lists = parsed.gather(texts.cast(pl.Enum(written)).to_physical())
    each = lists.to_frame("tag").with_row_index("row").explode("tag").drop_nulls()
    each = each.filter(pl.col("tag").str.strip_chars() != "")
    spellings = each["tag"].unique().sort().to_list()
    codes = each["tag"].cast(pl.Enum(spellings)).to_physical().to_numpy()
    return TagLists(
        each["row"].to_numpy(), codes, [*map(spelt, spellings)], lists.is_null().to_numpy(), bool(separator)
    )


def refuse_tags_as_classes(column: Column, labels: Iterable[str], settings: Settings) -> None:
    """`bug|billing` and `billing|bug` are not two classes, unless the user says so."""
    if settings.tag_separator == NO_SEPARATOR:
        return
    about = {"file": column.table.name, "column": column.header}
    if holds_tags(column):
        raise Question("tags.which_truth", "truth", [column.candidate(truth=column.header)], **about)
    texts = {text.casefold() for text in labels} - {*MISSING}
    for separator in "|;,+/ " if column.numbers is None or not column.has_fractions else "|;":
        if _are_joined(texts, separator):
            answers = (separator, NO_SEPARATOR)
            example = min(text for text in labels if separator in text)[:60]
            candidates = (Candidate(answer, (), {"tag_separator": answer}) for answer in answers)
            raise Question("tags.joined", "tag_separator", candidates, **about, example=example)


def refuse_other_flags(column: Column, values: Array) -> None:
    is_odd = (values != 0) & (values != 1) & ~np.isnan(values)
    if is_odd.any():
        raise InputError("tags.not_flags", **column.table.place(int(np.nonzero(is_odd)[0][0])), column=column.header)


def _are_joined(texts: Collection[str], separator: str) -> bool:
    """A mark that names of classes seldom have takes less evidence than one that many have."""
    split = ([part.strip() for part in text.split(separator) if part.strip()] for text in texts)
    joined = [parts for parts in split if len(parts) > 1]
    pieces = [part for parts in joined for part in set(parts)]
    if separator in "|;":
        return len(set(pieces)) < len(pieces) or any(part in texts for part in pieces)
    is_reordered = len({frozenset(parts) for parts in joined}) < len({*map(tuple, joined)})
    moves = {parts[0] for parts in joined} & {parts[-1] for parts in joined}
    if separator == ",":
        return is_reordered or bool(moves) or any(part in texts for part in pieces)
    return is_reordered or any(all(part in texts for part in parts) for parts in joined)


def _parsed(text: str, separator: str | None) -> list[str] | None:
    if text.casefold() in MISSING and (text or separator is None):
        return None
    return text.split(separator) if separator else _items(text)


def _items(text: str) -> list[str]:
    """As JSON, Python, NumPy and Spark write them."""
    inner = "" if text == "set()" else text[1:-1].strip()
    if inner.startswith(("'", '"', "np.str_(")):
        return [*map(_unquoted, _QUOTED.findall(inner))]
    parts = inner.split(",") if "," in inner or not all(map(_NUMBER.fullmatch, inner.split())) else inner.split()
    return [part.strip() for part in parts if part.strip()]


def _unquoted(text: str) -> str:
    with suppress(SyntaxError, ValueError):
        if "\\" in text:  # JSON writes an emoji as two halves, and may escape a slash
            return str(ast.literal_eval(text.replace("\\/", "/"))).encode("utf-16", "surrogatepass").decode("utf-16")
    return text[1:-1]
