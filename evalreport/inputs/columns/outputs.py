"""What a table holds of one model, before the positive class is known and the cases are matched."""

from collections.abc import Mapping
from dataclasses import dataclass

from evalreport.inputs.levels import Levels
from evalreport.predictions import Array


@dataclass(frozen=True, eq=False)
class Answers:
    """A predicted label a row, and perhaps the probability of that label."""

    name: str
    columns: tuple[str, ...]  # the confidence's, if it has one, and then the labels'
    labels: Levels
    confidence: Array | None = None

    @property
    def shown(self) -> Mapping[str, str]:
        return self.labels.shown

    @property
    def is_plain(self) -> bool:
        """Whether its labels have a column to themselves."""
        return self.confidence is None or len(self.columns) > 1


@dataclass(frozen=True, eq=False)
class Score:
    """One number a row."""

    name: str
    columns: tuple[str, ...]
    values: Array
    named_for: str | None = None  # a class
    is_labels: bool = False  # 1 stands for the positive class, whichever that is
    decisions: Answers | None = None  # that the model took from it


@dataclass(frozen=True, eq=False)
class ClassScores:
    """One number a row for each of several classes."""

    name: str  # empty when the columns have none in common, beyond a word such as `prob`
    columns: tuple[str, ...]  # one for each class, or one for all
    values: Mapping[str, Array]  # by class
    shown: Mapping[str, str]
    is_raw: bool = False  # logits or margins
    is_headed_once: bool = False  # only the first column has a header of its own
    decisions: Answers | None = None


Output = Score | ClassScores | Answers
