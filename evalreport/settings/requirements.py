"""The text of `--require`: `[MODEL:]FIGURE[.change][.low|.high][@SLICES] SIGN NUMBER`, and of `--forbid`.

It is parsed, and never run as code.
"""

import re
from dataclasses import dataclass

from evalreport.errors import InputError
from evalreport.settings.values import amount, number

# Read from the right, since a model's name may hold colons and signs of its own.
_TEST = re.compile(
    r"([^\W\d][\w-]*)(\.change\b)?(?:\.([\w.]+))?(?:\s*@\s*(\w+))?\s*(>=|<=|[<>≥≤])\s*([^<>=≥≤\s][^<>=≥≤]*)", re.I
)
_SIGNS = {">=": "≥", "<=": "≤"}
SLICES = {"groups": "--group", "periods": "--period", "folds": "--fold"}  # and the option that makes them
_ENDS = ("value", "low", "high")
_OTHER_NAMES = {
    "sensitivity": "recall",
    "sensibilidad": "recall",
    "tpr": "recall",
    "especificidad": "specificity",
    "exactitud": "accuracy",
    "precisión": "precision",
    "ppv": "precision",
    "vpn": "npv",
    "roc_auc": "auc",
}


@dataclass(frozen=True)
class Requirement:
    text: str  # as it was written
    model: str | None  # None: every model
    figure: str
    end: str  # an attribute of the figure's estimate
    sign: str  # one of < ≤ ≥ >
    bound: float
    is_change: bool = False  # from the baseline, else from the previous report
    slices: str | None = None  # each of which must pass

    def __str__(self) -> str:
        return self.text


def requirement(value: object) -> Requirement:
    text = str(value).strip()
    model, colon, test = text.rpartition(":")
    match = _TEST.fullmatch(test.strip())
    if not match or (colon and not model.strip()):
        # Unquoted, `auc>=0.8` reaches us as `auc`: the shell takes the rest for a file to write.
        is_cut_short = re.fullmatch(r"[\w.@]+", test.strip())
        raise InputError("requirement.unquoted" if is_cut_short else "requirement.malformed", value=text)
    figure, is_change, end = match[1].lower().replace("-", "_"), bool(match[2]), (match[3] or "value").lower()
    if end not in _ENDS:
        raise InputError("requirement.unknown_end", value=text, end=match[3], figure=match[1] + (match[2] or ""))
    slices = match[4].lower().removesuffix("s") + "s" if match[4] else "periods" if figure == "psi" else None
    if slices and slices not in SLICES:
        raise InputError("requirement.unknown_slices", value=text, choices=[f"@{name}" for name in SLICES])
    if figure == "cost":
        amount(match[6].lstrip("-−") if is_change else match[6])  # refuses 1,000, which can be read two ways
    sign, figure = _SIGNS.get(match[5], match[5]), _OTHER_NAMES.get(figure, figure)
    return Requirement(text, model.strip() or None, figure, end, sign, number(match[6]), is_change, slices)


@dataclass(frozen=True)
class Prohibition:
    """`[MODEL:]CODE`: a finding that must be ruled out."""

    model: str | None
    code: str

    def __str__(self) -> str:
        return f"{self.model}:{self.code}" if self.model else self.code


def prohibition(value: object) -> Prohibition:
    model, _, code = str(value).rpartition(":")
    return Prohibition(model.strip() or None, code.strip().lower().replace("-", "_"))
