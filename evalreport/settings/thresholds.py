"""The text of `--thresholds` and `--at`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice

from evalreport.errors import InputError
from evalreport.settings.values import decimal, number

MAX_THRESHOLDS = 1001
RULES = ("youden", "f1", "fbeta", "cost", "expected", "none")
TARGET_RULES = {
    "recall": "recall:0.9",
    "precision": "precision:0.8",
    "specificity": "specificity:0.95",
    "top": "top:10%",
}


@dataclass(frozen=True)
class Rule:
    """How to place the operating point: at a `number`, or by a named rule."""

    name: str
    target: float | None = None
    model: str | None = None  # None: for every model

    def __str__(self) -> str:
        rule = self.name if self.target is None else f"{self.name}:{self.target!r}".removeprefix("number:")
        return f"{self.model}={rule}" if self.model else rule


def rule(value: object) -> Rule:
    model, _, written = str(value).rpartition("=")
    name, colon, target = (part.strip() for part in written.lower().partition(":"))
    owner = model.strip() or None
    if name in RULES and not colon:
        return Rule(name, None, owner)
    if name in TARGET_RULES and colon:
        if not 0 < (share := number(target)) <= 1:
            raise InputError("target_not_a_share", value=written, example=TARGET_RULES[name])
        return Rule(name, share, owner)
    try:
        return Rule("number", number(written), owner)
    except InputError:
        raise InputError("unknown_rule", value=str(value), rules=[*RULES, *TARGET_RULES.values()]) from None


def threshold_list(value: object) -> tuple[float, ...]:
    """Numbers and `start:stop:step` ranges, sorted and without repeats."""
    listed = isinstance(value, Iterable) and not isinstance(value, str)
    parts = islice(value, 10 * MAX_THRESHOLDS) if listed else _split(str(value))  # type: ignore[call-overload]
    found: set[float] = set()
    for part in map(str, parts):
        found.update(map(float, _range(part) if ":" in part else [decimal(part)]))
        if len(found) > MAX_THRESHOLDS:
            raise InputError("too_many_thresholds", limit=MAX_THRESHOLDS)
    if not found:
        raise InputError("not_a_number", value=str(value))
    return tuple(sorted(found))


def _split(written: str) -> list[str]:
    """Tell commas that separate numbers from decimal commas."""
    written = re.sub(r"\s+%", "%", written.strip().strip("[]"))
    if ";" in written:
        parts = written.split(";")
    elif "." in written or "%," in written:
        parts = re.split(r"[,\s]+", written)
    elif re.search(r"\s", written):
        parts = re.split(r",?\s+", written)
    elif "," not in written or re.fullmatch(r"[-−]?0,\d+|\d+,\d+%|([^:,]+(,\d+)?:){2}[^:,]+(,\d+)?", written):
        parts = [written]
    elif re.fullmatch(r"(-?[1-9]\d*,){2,}[1-9]\d*", written) and written.count(",") % 2 == 0:
        parts = written.split(",")  # an odd number of pieces cannot pair off into decimals
    else:
        raise InputError("ambiguous_thresholds", value=written)
    return [part for part in parts if part.strip()]


def _range(written: str) -> list[Decimal]:
    """Decimal steps, so that 0.1:0.9:0.1 holds 0.3 and not 0.30000000000000004."""
    bounds = [decimal(part) for part in written.split(":")]
    if len(bounds) != 3 or bounds[2] <= 0 or bounds[1] < bounds[0]:
        raise InputError("bad_threshold_range", value=written)
    start, stop, step = bounds
    steps = (stop - start) / step
    if steps >= MAX_THRESHOLDS:
        raise InputError("too_many_thresholds", limit=MAX_THRESHOLDS)
    return [start + index * step for index in range(int(steps) + 1)]
