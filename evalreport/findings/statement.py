"""Something to say, before it is put into a language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from evalreport.measures.statistics.gaps import Status


@dataclass(frozen=True)
class Statement:
    """A sentence's key, and the values of its placeholders."""

    key: str  # in the locale files
    values: Mapping[str, object] = field(default_factory=dict)


def statement(key: str, /, **values: object) -> Statement:
    return Statement(key, values)


@dataclass(frozen=True)
class Finding:
    """A warning about the data, or about one model."""

    code: str
    statement: Statement
    model: str | None = None
    metric: str = ""  # that its sentence quotes
    column: str | None = None


@dataclass(frozen=True)
class Check:
    """What came of looking for one fault. Only `clear` may reassure."""

    code: str
    status: Status
    model: str | None = None
    column: str | None = None
    finding: Finding | None = None


def finding(
    code: str, model: str | None = None, /, *, wording: str = "", metric: str = "", **values: object
) -> Finding:
    """Its sentence is `finding.CODE`, or `finding.CODE_WORDING` where one code has several."""
    key = f"finding.{code}_{wording}" if wording else f"finding.{code}"
    column = values.get("column")
    return Finding(
        code, Statement(key, {"model": model, **values}), model, metric, column if isinstance(column, str) else None
    )


def foremost(findings: Sequence[Finding], ranking: Sequence[str]) -> dict[str, Statement]:
    """For each code, its sentence about the best model that has it."""
    places: dict[str | None, int] = {name: place for place, name in enumerate(ranking)}
    return {found.code: found.statement for found in sorted(findings, key=lambda found: -places.get(found.model, 0))}


def condensed(findings: Sequence[Finding]) -> list[Statement]:
    """Where many models share a finding, the first one's sentence, and then who else has it."""
    lines: list[Statement] = []
    for kind in dict.fromkeys((found.statement.key, found.column) for found in findings):
        first, *others = (found for found in findings if (found.statement.key, found.column) == kind)
        if len(others) > 1:
            lines.append(statement("data.alike", first=first.statement, models=[found.model for found in others]))
        else:
            lines += [found.statement for found in (first, *others)]
    return lines
