"""Class labels, and which of them is the positive one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import lru_cache

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import MISSING
from evalreport.inputs.levels import Levels, Spelling, levels_of, natural_order, untyped
from evalreport.inputs.table import Table, plain_numbers
from evalreport.predictions import MAX_CLASSES

Classes = Mapping[str, str]  # the label to show for each canonical one

_POSITIVE = {"1", "true", "yes", "sí", "positive", "positivo", "positiva", "verdadero", "pos"}
_NEGATIVE = {"0", "-1", "false", "no", "negative", "negativo", "negativa", "falso", "neg"}
_LETTERS = {"t": "true", "f": "false"}  # PostgreSQL's. Only as a pair: `f` alone is a sex, a grade or a model
_NUMBER = re.compile(r"[+-]?(\d{1,30}([.,]\d{0,30})?|\.\d{1,30})(e[+-]?\d{1,2})?", re.A)
_NUMBERED = re.compile(r"\d+:(?=.)")  # Weka's `2:yes`
_QUOTED = re.compile(r"'(.+)'")  # Weka's `'bad risk'`
_DIGITS = re.compile(r"(\d+)(?:[.,]0*|([.,]\d+))?", re.A)
_AS_NUMBER = {"true": "1", "verdadero": "1", "false": "0", "falso": "0"}


@lru_cache(2**16)
def canonical(label: str) -> str:
    """One spelling for `1`, `1.0` and ` 1 `, and for `Yes` and `yes`."""
    folded = " ".join(unicodedata.normalize("NFC", label).casefold().split())
    if _NUMBER.fullmatch(number := folded.replace("−", "-")):
        return f"{Decimal(number.replace(',', '.')).normalize() + 0:f}"
    return "sí" if folded == "si" else folded


def is_number(key: str) -> bool:
    return bool(_NUMBER.fullmatch(key))


def is_fraction(key: str) -> bool:
    return is_number(key) and "." in key


def read_labels(
    table: Table, column: str, limit: int = MAX_CLASSES, classes: Collection[str] | None = None
) -> Levels | None:
    """None when the column has more than `limit` labels. Predicted labels are spelt as the truth's `classes` are."""
    written = levels_of(table.fetch(column), limit)
    if written is None:
        return None
    texts = [text for text in written.shown.values() if text.casefold() not in MISSING]
    is_numbered = all(_NUMBERED.match(_unquoted(text)) for text in texts)
    plain = {text: _unquoted(text).partition(":")[2] if is_numbered else text for text in texts}
    bare = {text: _unquoted(label) for text, label in plain.items() if not (is_numbered and label == "?")}
    keys = _keys(bare.values(), classes)
    if any(text not in bare or canonical(plain[text]) != keys[bare[text]] for text in texts):
        table.note("spellings", column=column)
    others = set(keys.values()) - {"none"}
    is_none_missing = len(others) == 2 and others <= {"0", "1", "-1", "true", "false"}

    def spell(text: str) -> Spelling | None:
        if text not in bare or (is_none_missing and text.casefold() == "none"):
            return None
        key = keys[bare[text]]
        return key, key if is_number(key) else bare[text] if canonical(bare[text]) == key else untyped(bare[text])

    labels = written.renamed(spell)
    return labels if len(labels.shown) <= limit else None


def few_labels(table: Table, column: str, limit: int) -> Collection[str]:
    """A column's labels; none when it has too many, or is a measurement."""
    if (values := plain_numbers(table.head[column])) is not None:
        seen = set(values.tolist())
        if len(seen) > limit or (any(value % 1 for value in seen) and seen != {0, 0.5, 1}):
            return ()
        if table.height == table.head.height and seen <= {0, 1}:  # each of a wide table's many flags
            return [f"{value:.0f}" for value in seen]
    elif (first := levels_of(table.head[column], limit)) is None or any(
        is_fraction(canonical(text)) for text in first.shown.values()
    ):
        return ()
    labels = read_labels(table, column, limit)
    return () if labels is None else labels.shown


def stray_labels(keys: Collection[str]) -> list[str]:
    """The one or two labels without which these would plainly be two classes."""
    rest = [key for key in keys if not names.is_no_class(key)]
    pairs = ([yes, no] for yes in keys if yes in _POSITIVE for no in sorted(keys, reverse=True) if no in _NEGATIVE)
    pair = rest if len(rest) == 2 else next(pairs, [])
    return [key for key in keys if key not in pair] if pair and len(keys) <= 4 else []


def _unquoted(text: str) -> str:
    return match[1] if (match := _QUOTED.fullmatch(text)) else text


def _as_code(label: str) -> str:
    """With its zeros, but for the `.0` that any whole number may gain."""
    match = _DIGITS.fullmatch(label)
    return match[1] + (match[2] or "").replace(",", ".") if match else canonical(label)


def _keys(labels: Collection[str], classes: Collection[str] | None) -> dict[str, str]:
    """`True` beside `1` is that class. `007` beside `7`, or `10.10` beside `10.1`, is another."""
    keys = {label: canonical(label) for label in labels}
    found = set(keys.values())
    for label in labels:
        key = canonical(untyped(label))
        if key in found or (classes and class_of(key, classes)):
            keys[label] = key
    if found & {"0", "1"} and len(found - {"0", "1", *_AS_NUMBER}) <= 1:
        keys = {label: _AS_NUMBER.get(key, key) for label, key in keys.items()}
    if classes is None and not is_yes_or_no(set(keys.values())):
        codes = Counter(map(canonical, set(map(_as_code, labels))))
        classes = {_as_code(label) for label in labels if codes[canonical(label)] > 1}
    return keys | {label: code for label in labels if is_number(code := _as_code(label)) and code in (classes or ())}


def spelt_out(keys: Collection[str]) -> dict[str, str]:
    return _LETTERS if len(keys) == 2 and set(keys) == _LETTERS.keys() else {key: key for key in keys}


def is_yes_or_no(keys: Collection[str]) -> bool:
    """Whether these are a usual positive label, a usual negative one, or one of each."""
    keys = spelt_out(keys).values()
    return len(_POSITIVE.intersection(keys)) <= 1 >= len(_NEGATIVE.intersection(keys)) and all(
        key in _POSITIVE or key in _NEGATIVE for key in keys
    )


def class_of(text: str, classes: Collection[str]) -> str | None:
    """The class that a text names. Where the classes are yes and no, 1 and true also name the first."""
    if text in classes:
        return text
    key = canonical(text)
    if key in classes:
        return key
    if len(classes) > 2 or not is_yes_or_no(classes) or not is_yes_or_no([key]):
        return None
    side = _POSITIVE if key in _POSITIVE else _NEGATIVE
    return next((known for known, word in spelt_out(classes).items() if word in side), key)


def positive_class(classes: Classes, asked: str | None, named: Collection[str | None], file: str) -> str:
    """Never by alphabet, frequency or the better AUC. `named` has the class that each score is named for."""
    shown = natural_labels(classes)
    if asked is not None:
        if wanted := class_of(asked, classes) or class_of(_NUMBERED.sub("", asked, count=1), classes):
            return wanted
        raise InputError("input.unknown_positive", file=file, value=asked, labels=shown)
    if is_yes_or_no(classes):
        return class_of("1", classes) or "1"
    if len(set(named)) == 1 and (only := next(iter(named))):
        return only
    raise InputError("input.ambiguous_positive", file=file, labels=shown)


def natural_labels(classes: Classes) -> list[str]:
    return natural_order(classes.values())
