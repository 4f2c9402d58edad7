"""Class labels, and which of them is the positive one."""

from collections.abc import Mapping, Sequence
from decimal import Decimal, InvalidOperation

from evalreport.errors import InputError

_POSITIVE = {"1", "true", "yes", "sí", "si", "positive", "positivo", "verdadero"}
_NEGATIVE = {"0", "-1", "false", "no", "negative", "negativo", "falso"}


def canonical(label: str) -> str:
    """One spelling for `1`, `1.0` and ` 1 `, and for `Yes` and `yes`."""
    try:
        return f"{Decimal(label).normalize() + 0:f}"
    except InvalidOperation:
        return label.strip().casefold()


def positive_class(labels: Mapping[str, str], asked: str | None, score_columns: Sequence[str], file: str) -> str:
    """`labels` maps canonical spellings to shown ones. Never by alphabet, frequency or the better AUC."""
    shown = sorted(labels.values())
    if asked is not None:
        wanted = canonical(asked)
        if wanted in labels or (wanted in _POSITIVE and labels.keys() <= _NEGATIVE):
            return wanted
        raise InputError("input.unknown_positive", file=file, value=asked, labels=shown)
    if (
        len(labels.keys() - _NEGATIVE) <= 1
        and len(labels.keys() & _NEGATIVE) <= 1
        and labels.keys() <= _POSITIVE | _NEGATIVE
    ):
        return next(iter(labels.keys() & _POSITIVE), "1")
    if len(score_columns) == 1:
        column = score_columns[0].casefold()
        named = [label for label in labels if column == label or column.endswith(f"_{label}")]
        if len(named) == 1 and not named[0].isdigit():
            return named[0]
    raise InputError("input.ambiguous_positive", file=file, labels=shown)
