"""What an exercise asks, and the answers that it accepts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase

from evalreport.findings.statement import Statement
from evalreport.teaching.lesson.averages import ClassShare
from evalreport.teaching.lesson.counting import Gap
from evalreport.teaching.lesson.matrix import Matrix, Working

_POINT_DIGITS = 4


@dataclass(frozen=True)
class Number:
    """A blank. Any number within the tolerance of the value is right."""

    name: str
    label: Statement
    value: float
    tolerance: float = 0
    form: str = "count"  # how it prints; "range" prints the ends of the gap
    working: Working | None = None
    gap: Gap | None = None
    options: tuple[()] = ()

    @property
    def written(self) -> str:
        """For a program. Metrics are all as long, since Moodle sizes a blank by its answer."""
        return f"{self.value:.6f}" if self.form == "figure" else f"{self.value:.12g}"


@dataclass(frozen=True)
class Choice:
    """Lettered options, of which one is right."""

    name: str
    label: Statement
    options: tuple[Statement, ...]
    right: int
    tolerance: float = 0

    @property
    def lettered(self) -> dict[str, Statement]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def value(self) -> str:
        return ascii_uppercase[self.right]


Item = Number | Choice


@dataclass(frozen=True)
class Part:
    letter: str
    question: Statement
    items: tuple[Item, ...]
    reasons: tuple[Statement, ...] = ()


@dataclass(frozen=True, eq=False)
class Figure:
    """The arguments of `page.chart`."""

    kind: str
    alt: Statement
    arguments: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Problem:
    """It states all that it needs, since Moodle draws each exercise from a different version."""

    title: Statement
    setting: tuple[Statement, ...]
    parts: tuple[Part, ...]
    matrix: Matrix | None = None
    figure: Figure | None = None
    rows: tuple[Matrix, ...] = ()
    classes: tuple[ClassShare, ...] = ()


@dataclass(frozen=True)
class Mark:
    """A row of the answers file."""

    place: str  # the exercise and the part, as in `2b`
    item: Item
    points: float

    @property
    def code(self) -> str:
        return f"{self.place}.{self.item.name}"


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    number: str
    points: float
    problem: Problem

    @property
    def worth(self) -> Statement:
        return Statement("exam.one_point" if self.points == 1 else "exam.points", {"points": self.points})

    @property
    def marks(self) -> list[Mark]:
        """The items share the points equally; the last takes up the rounding, so that a spreadsheet's sum is exact."""
        placed = [(f"{self.number}{part.letter}", item) for part in self.problem.parts for item in part.items]
        shares = [round(self.points / len(placed), _POINT_DIGITS) for _ in placed[1:]]
        shares.append(round(self.points - sum(shares), _POINT_DIGITS))
        return [Mark(place, item, share) for (place, item), share in zip(placed, shares, strict=False)]


@dataclass(frozen=True, eq=False)
class Paper:
    """One version's exercises."""

    number: int
    student: str | None
    exercises: tuple[Exercise, ...]

    @property
    def points(self) -> float:
        return round(sum(exercise.points for exercise in self.exercises), _POINT_DIGITS)

    @property
    def marks(self) -> dict[str, Mark]:
        return {mark.code: mark for exercise in self.exercises for mark in exercise.marks}
