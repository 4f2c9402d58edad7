"""What came of one requirement, for one model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from evalreport.findings.statement import Statement, statement
from evalreport.predictions import LostSlice


@dataclass(frozen=True)
class FailedSlice:
    column: str
    label: str


@dataclass(frozen=True)
class Outcome:
    """One requirement, checked for one model."""

    text: str
    model: str
    passed: bool
    demand: Statement  # the requirement in words
    measured: float | None  # rounded, but never onto the bound or across it; of several slices, the worst
    reason: str | None  # why there is no figure
    details: tuple[Statement, ...] = ()  # at which threshold, and where it fails
    threshold: float | None = None
    failed: tuple[FailedSlice, ...] | None = None  # None unless every slice had to pass

    @property
    def statement(self) -> Statement:
        with_figure, without = ("met", "cleared") if self.passed else ("unmet", "undefined")
        outcome = statement(
            f"requirements.{without if self.measured is None else with_figure}",
            model=self.model,
            demand=self.demand,
            measured=self.measured,
            reason=statement(f"reason.{self.reason}"),
        )
        return reduce(lambda a, b: statement("requirements.joined", first=a, second=b), self.details, outcome)


def unmeasured(lost: Sequence[LostSlice]) -> list[Statement]:
    """A sentence for each column."""
    return [
        statement("requirements.slice.lost", column=column, labels=[one.label for one in lost if one.column == column])
        for column in dict.fromkeys(one.column for one in lost)
    ]
