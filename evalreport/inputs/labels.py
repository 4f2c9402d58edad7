"""Class labels: which spellings are one label, and which labels mean yes or no."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import lru_cache

from evalreport.inputs.cells import MISSING
from evalreport.inputs.levels import Levels, Spelling, natural_order, untyped

Classes = Mapping[str, str]  # the label to show for each canonical one

_POSITIVE = {"1", "true", "yes", "sí", "positive", "positivo", "positiva", "verdadero", "pos"}
_NEGATIVE = {"0", "-1", "false", "no", "negative", "negativo", "negativa", "falso", "neg"}
_LETTERS = {"t": "true", "f": "false"}  # PostgreSQL's. Only as a pair: `f` alone is a sex, a grade or a model
_NUMBER = re.compile(r"[+-]?(\d{1,30}([.,]\d{0,30})?|\.\d{1,30})(e[+-]?\d{1,2})?", re.A)
_NUMBERED = re.compile(r"\d+:(?=.)")  # Weka's `2:yes`
_QUOTED = re.compile(r"""'(.+)'|\[+['"]([^'"]+)['"]\]+""")  # Weka's `'bad risk'`, or an answer in a list of one
_PLACEHOLDER = re.compile(r"-100|-9{2,4}|unlabell?ed|sin etiquetar?")
_NO_CLASS = re.compile(
    r"-\d+|0\.5|\?|unsure|uncertain|unknown|undetermined|abstain|invalid|error|refused|pending|desconocid[oa]|no sé"
)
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


def is_placeholder(key: str) -> bool:
    """Whether it marks a row that nobody labelled, and is never a class."""
    return bool(_PLACEHOLDER.fullmatch(key))


def is_no_class(key: str) -> bool:
    """Whether it usually stands for no answer."""
    return is_placeholder(key) or bool(_NO_CLASS.fullmatch(key))


def as_labels(
    written: Levels, classes: Collection[str] | None = None, *, keeps_case: bool = False, keeps_na: bool = False
) -> Levels:
    """Predicted labels are spelt as the truth's `classes` are."""
    texts = [text for text in written.shown.values() if text.casefold() not in MISSING or (keeps_na and text == "NA")]
    is_numbered = all(_NUMBERED.match(_unquoted(text)) for text in texts)
    plain = {text: _unquoted(text).partition(":")[2] if is_numbered else text for text in texts}
    bare = {text: _unquoted(label) for text, label in plain.items() if not (is_numbered and label == "?")}
    keys = _keys(bare.values(), classes)
    others = set(keys.values()) - {"none"}
    is_none_missing = len(others) == 2 and others <= {"0", "1", "-1", "true", "false"}

    def spell(text: str) -> Spelling | None:
        if text not in bare or (is_none_missing and text.casefold() == "none"):
            return None
        if is_number(key := keys[bare[text]]):
            return key, key
        shown = bare[text] if canonical(bare[text]) == key else untyped(bare[text])
        return shown if keeps_case else key, shown

    return written.renamed(spell)


def stray_labels(keys: Collection[str]) -> list[str]:
    """The one or two labels without which these would plainly be two classes."""
    rest = [key for key in keys if not is_no_class(key)]
    pairs = ([yes, no] for yes in keys if yes in _POSITIVE for no in sorted(keys, reverse=True) if no in _NEGATIVE)
    pair = rest if len(rest) == 2 else next(pairs, [])
    return [key for key in keys if key not in pair] if pair and len(keys) <= 4 else []


def _unquoted(text: str) -> str:
    return match[1] or match[2] if (match := _QUOTED.fullmatch(text)) else text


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
    for spelt in (key, _NUMBERED.sub("", key, count=1)):
        if spelt in classes:
            return spelt
    if len(classes) > 2 or not is_yes_or_no(classes) or not is_yes_or_no([key]):
        return None
    side = _POSITIVE if key in _POSITIVE else _NEGATIVE
    return next((known for known, word in spelt_out(classes).items() if word in side), key)


def synonyms(key: str, classes: Collection[str]) -> list[str]:
    """The keys that name a class, its own first."""
    return [key, *(word for word in sorted(_POSITIVE | _NEGATIVE) if word != key and class_of(word, classes) == key)]


def natural_labels(classes: Classes) -> list[str]:
    return natural_order(classes.values())
