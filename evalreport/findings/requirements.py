"""Pass or fail, for each requirement and model."""

from dataclasses import dataclass
from typing import Any

from evalreport.findings.statement import Statement
from evalreport.settings import Settings


@dataclass(frozen=True)
class Outcome:
    text: str
    model: str
    passed: bool
    statement: Statement  # one line for the terminal


def check_requirements(figures: Any, settings: Settings) -> tuple[Outcome, ...]:
    return ()
