"""What a table holds of one model, before the positive class is known and the cases are matched."""

from collections.abc import Mapping
from dataclasses import dataclass

from evalreport.inputs.levels import Levels
from evalreport.predictions import Array


@dataclass(frozen=True, eq=False)
class Score:
    """One number a row."""

    name: str
    columns: tuple[str, ...]
    values: Array
    named_for: str | None = None  # a class


@dataclass(frozen=True, eq=False)
class ClassScores:
    """One number a row for each of several classes."""

    name: str  # empty when the columns have none in common, beyond a word such as `prob`
    columns: tuple[str, ...]  # one for each class, or one of vectors
    values: Mapping[str, Array]  # by class
    shown: Mapping[str, str]
    is_raw: bool = False  # logits or margins


@dataclass(frozen=True, eq=False)
class Answers:
    """A predicted label a row, and perhaps the probability of that label."""

    name: str
    columns: tuple[str, ...]
    labels: Levels
    confidence: Array | None = None


Output = Score | ClassScores | Answers
