"""The text of `--require`: `[MODEL:]FIGURE[.low|.high] SIGN NUMBER`. It is parsed, and never run as code."""

import re
from dataclasses import dataclass

from evalreport.errors import InputError
from evalreport.settings.values import amount, number

# Read from the right, since a model's name may hold colons and signs of its own.
_TEST = re.compile(r"([^\W\d][\w-]*)(?:\.(\w+))?\s*(>=|<=|[<>≥≤])\s*([^<>=≥≤\s][^<>=≥≤]*)")
_SIGNS = {">=": "≥", "<=": "≤"}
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

    def __str__(self) -> str:
        return self.text


def requirement(value: object) -> Requirement:
    text = str(value).strip()
    model, colon, test = text.rpartition(":")
    match = _TEST.fullmatch(test.strip())
    if not match or (colon and not model.strip()):
        # Unquoted, `auc>=0.8` reaches us as `auc`: the shell takes the rest for a file to write.
        is_cut_short = re.fullmatch(r"[\w.]+", test.strip())
        raise InputError("requirement.unquoted" if is_cut_short else "requirement.malformed", value=text)
    figure, end = match[1].lower().replace("-", "_"), (match[2] or "value").lower()
    if end not in _ENDS:
        raise InputError("requirement.unknown_end", value=text, end=match[2], figure=match[1])
    bound = amount(match[4]) if figure == "cost" else number(match[4])
    sign = _SIGNS.get(match[3], match[3])
    return Requirement(text, model.strip() or None, _OTHER_NAMES.get(figure, figure), end, sign, bound)
