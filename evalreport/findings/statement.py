"""Something to say, before it is put into a language."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Statement:
    key: str  # in the locale files
    values: Mapping[str, object] = field(default_factory=dict)


def statement(key: str, /, **values: object) -> Statement:
    return Statement(key, values)


@dataclass(frozen=True)
class Finding:
    code: str
    statement: Statement
    model: str | None = None


def finding(code: str, model: str | None = None, /, *, wording: str = "", **values: object) -> Finding:
    """Its sentence is `finding.CODE`, or `finding.CODE_WORDING` where one code has several."""
    key = f"finding.{code}_{wording}" if wording else f"finding.{code}"
    return Finding(code, Statement(key, {"model": model, **values}), model)
