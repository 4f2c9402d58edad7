"""What the search finds."""

import math
from dataclasses import dataclass
from typing import Literal

from evalreport.measures.statistics.estimate import Estimate

SMALLEST_SHIFT = math.log(1.4)  # in log odds: with enough cases, a trifle is significant

Kind = Literal["underestimated", "overestimated", "uninformative", "more_errors", "off_elsewhere"]
Op = Literal["=", "<=", ">", "missing", "!=", "present"]

_OPPOSITES: dict[Op, Op] = {"=": "!=", "<=": ">", ">": "<=", "missing": "present"}


@dataclass(frozen=True)
class Condition:
    """A filter on one column. A missing value meets only `missing`; `!=` and `present` name a segment's neighbours."""

    column: str
    op: Op
    value: str | float | None = None
    or_missing: bool = False

    def __str__(self) -> str:
        value = str(self.value).removesuffix(".0") if isinstance(self.value, float) else self.value
        return f"{self.column} {self.op}" + ("" if value is None else f" {value}")

    def opposite(self, *, has_missing: bool) -> "Condition":
        return Condition(self.column, _OPPOSITES[self.op], self.value, has_missing and self.op in ("<=", ">"))


@dataclass(frozen=True, kw_only=True)
class Part:
    """The cases that meet some conditions. Its events are positives or, where the kind is `more_errors`, errors."""

    conditions: tuple[Condition, ...]
    n: int
    positives: int | None  # with two classes
    share: float  # of all cases, weighted
    predicted: float | None  # the mean probability of an event, as the model states it
    expected: float  # the same, with its scores recalibrated on all the rows
    observed: Estimate
    auc: Estimate
    expected_auc: float | None  # if the recalibrated scores held there

    @property
    def shift(self) -> float:
        """From the stated rate to the observed one, in log odds. Half a case of each kind keeps it finite."""
        stated, observed = (
            math.log((rate * self.n + 0.5) / ((1 - rate) * self.n + 0.5))
            for rate in (self.predicted or 0, self.observed.value or 0)
        )
        return observed - stated

    def holds_unlike(self, other: "Part") -> bool:
        """Whether the stated probabilities are off by no more than a trifle or chance here, and by far more there."""
        if self.predicted is None:
            return False
        is_chance = (self.observed.low or 0) <= self.predicted <= (self.observed.high or 0)
        return (is_chance or abs(self.shift) < SMALLEST_SHIFT) and 2 * abs(self.shift) < abs(other.shift)


@dataclass(frozen=True, kw_only=True)
class Segment(Part):
    """A part in which a model does worse than its own scores lead one to expect.

    Of the kind `off_elsewhere`, it is where the model is right, and the fault lies in the rest.
    """

    kind: Kind
    p: float  # adjusted for every segment, test and model
    rest: Part  # all the other cases, with no conditions
    extra_errors: float  # as a share of its cases: those at the model's threshold, less those expected
    neighbours: tuple[Part, ...]  # the other cases, by which of the conditions they meet


@dataclass(frozen=True, kw_only=True)
class Regression:
    """Cases on which a model does worse than the baseline, each at its own threshold."""

    conditions: tuple[Condition, ...]
    n: int
    loss: float  # for each case: its cost where costs are given, else the share of errors
    baseline_loss: float
    p: float


@dataclass(frozen=True)
class Reach:
    """The rates that the search would probably have noticed, in a typical segment with `share` of the cases."""

    share: float
    rate: float
    above: float | None
    below: float | None
    log_odds: float | None  # the smaller of those two faults


@dataclass(frozen=True, kw_only=True)
class Search:
    """What was searched, for one model."""

    columns: tuple[str, ...]
    least_cases: int
    paired_columns: int  # how many of them were paired with all the others
    counts_errors: bool  # rather than positives
    has_scores: bool  # to say which cases are hard
    reach: Reach | None  # None where there was nothing to test
