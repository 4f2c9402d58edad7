"""`--exercises`: which exercises an exam has, in what order, and for how many points."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from evalreport.errors import InputError
from evalreport.settings.values import between, choice, text

USUAL_POINTS = {
    "metrics": 3,
    "count": 3,
    "f": 3,
    "roc": 3,
    "no": 2,
    "purpose": 2,
    "curves": 2,
    "averages": 2,
    "story": 2,
}
_SEPARATOR = re.compile(r"[,;](?!(?<=\d,)\d)")  # a comma between digits is a decimal one


@dataclass(frozen=True)
class ChosenExercise:
    """An exercise's name, and what it is worth."""

    name: str
    points: float

    def __str__(self) -> str:
        return f"{self.name}={self.points!r}"


def exercise_list(value: object) -> tuple[ChosenExercise, ...]:
    """From `metrics=4,story`, a list of such entries, or a mapping from names to points."""
    if isinstance(value, Mapping):
        value = [f"{name}={points}" for name, points in value.items()]
    entries = value if isinstance(value, Iterable) and not isinstance(value, str) else _SEPARATOR.split(text(value))
    chosen: dict[str, ChosenExercise] = {}
    for entry in filter(str.strip, map(str, entries)):
        written, *points = re.split("[=:]", entry, maxsplit=1)
        if (name := choice(*USUAL_POINTS)(written)) in chosen:
            raise InputError("exam.repeated_exercise", name=name)
        worth = between(0.01, 1000, ends=True)(points[0] if points else USUAL_POINTS[name])
        chosen[name] = ChosenExercise(name, worth)
    if not chosen:
        raise InputError("not_text", value=str(value))
    return tuple(chosen.values())
