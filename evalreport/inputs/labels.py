"""Class labels, and which of them is the positive one."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from decimal import Decimal

from evalreport.errors import InputError
from evalreport.inputs.cells import MISSING
from evalreport.inputs.levels import Levels, Spelling, levels_of, natural_order
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_CLASSES

Classes = Mapping[str, str]  # the label to show for each canonical one

_POSITIVE = {"1", "true", "yes", "sí", "positive", "positivo", "positiva", "verdadero", "pos"}
_NEGATIVE = {"0", "-1", "false", "no", "negative", "negativo", "negativa", "falso", "neg"}
_NUMBER = re.compile(r"[+-]?(\d{1,30}([.,]\d{0,30})?|\.\d{1,30})(e[+-]?\d{1,2})?", re.A)
_NUMBERED = re.compile(r"\d+:(?=.)")  # Weka's `2:yes`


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


def read_labels(table: Table, column: str, limit: int = MAX_CLASSES) -> Levels | None:
    """None when the column has more than `limit` labels."""
    written = levels_of(table.fetch(column), limit)
    if written is None:
        return None
    texts = [text for text in written.shown.values() if text.casefold() not in MISSING]
    is_numbered = all(_NUMBERED.match(text) for text in texts)
    others = {canonical(text) for text in texts} - {"none"}
    missing = (*MISSING, "none") if len(others) == 2 and others <= {"0", "1", "-1", "true", "false"} else MISSING

    def spell(text: str) -> Spelling | None:
        if text.casefold() in missing:
            return None
        text = text.partition(":")[2] if is_numbered else text
        key = canonical(text)
        return key, key if is_number(key) else text

    labels = written.renamed(spell)
    return labels if len(labels.shown) <= limit else None


def is_yes_or_no(keys: Collection[str]) -> bool:
    """Whether these are a usual positive label, a usual negative one, or one of each."""
    return len(_POSITIVE.intersection(keys)) <= 1 >= len(_NEGATIVE.intersection(keys)) and all(
        key in _POSITIVE or key in _NEGATIVE for key in keys
    )


def class_of(text: str, classes: Collection[str]) -> str | None:
    """The class that a text names. Where the classes are yes and no, 1 and true also name the first."""
    key = canonical(text)
    if key in classes:
        return key
    if len(classes) > 2 or not is_yes_or_no(classes) or not is_yes_or_no([key]):
        return None
    side = _POSITIVE if key in _POSITIVE else _NEGATIVE
    return next((known for known in classes if known in side), key)


def positive_class(classes: Classes, asked: str | None, named: Collection[str | None], file: str) -> str:
    """Never by alphabet, frequency or the better AUC. `named` has the class that each score is named for."""
    shown = natural_labels(classes)
    if asked is not None:
        if wanted := class_of(asked, classes) or class_of(_NUMBERED.sub("", asked, count=1), classes):
            return wanted
        raise InputError("input.unknown_positive", file=file, value=asked, labels=shown)
    if is_yes_or_no(classes):
        return next((key for key in classes if key in _POSITIVE), "1")
    if len(set(named)) == 1 and (only := next(iter(named))):
        return only
    raise InputError("input.ambiguous_positive", file=file, labels=shown)


def natural_labels(classes: Classes) -> list[str]:
    return natural_order(classes.values())
