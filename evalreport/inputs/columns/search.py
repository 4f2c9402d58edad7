"""The state of the search for a table's models."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from evalreport.inputs import names
from evalreport.inputs.columns.answers import find_answers, holds_classes
from evalreport.inputs.columns.given import is_in
from evalreport.inputs.columns.outputs import Answers, Output
from evalreport.inputs.labels import Classes
from evalreport.inputs.levels import Levels
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_MODELS


@dataclass
class Search:
    """What the rules have settled so far. A later ruling on a column replaces an earlier one."""

    table: Table
    classes: Classes
    positive: str | None
    free: Sequence[str]  # neither an id, an index, nor a column that an option names
    truth: Levels | None = None  # of each row, where this table has it
    rulings: list["Ruling"] = field(default_factory=list)

    @property
    def models(self) -> list[Output]:
        latest = {ruling.output.columns[0]: ruling for ruling in self.rulings}
        return [ruling.output for ruling in latest.values() if ruling.is_model]

    @property
    def answers(self) -> list[Answers]:
        """Predicted labels, which may be the decisions of a model that has scores."""
        labels = (one for one in self.models if isinstance(one, Answers) and one.confidence is None)
        return [one for one in labels if names.is_prediction(one.name) or len(self.classes) > 2]

    @property
    def scored(self) -> list[Output]:
        answers = self.answers
        return [one for one in self.models if one not in answers]

    @property
    def sets(self) -> list[Output]:
        return [ruling.output for ruling in self.rulings if ruling.reason == "named_for_classes"]

    @property
    def rest(self) -> list[str]:
        sets = self.sets
        return [column for column in self.free if not is_in(column, sets)]

    @property
    def unused(self) -> list[str]:
        """Those on which no rule has ruled."""
        ruled = {column for ruling in self.rulings for column in ruling.output.columns}
        return [column for column in self.free if column not in ruled]

    def labels_in(self, columns: Iterable[str]) -> list[Answers]:
        found = (find_answers(self.table, column, self.classes) for column in columns)
        return list(filter(None, found))

    def holding_classes(self, columns: Iterable[str]) -> list[str]:
        """But for a copy of the truth."""
        others = (column for column in columns if names.is_answer(column) or not names.is_truth(column))
        return list(islice((c for c in others if holds_classes(self.table, c, self.classes)), MAX_MODELS))


class Ruling(NamedTuple):
    """That some columns are a model, or are not, and why."""

    output: Output
    reason: str
    is_model: bool = True


def has_features(search: Search, but: Collection[str] = ()) -> bool:
    """Whether some unused column holds numbers, other than the classes."""
    columns = (column for column in search.unused if column not in but and not names.is_truth(column))
    numeric = list(islice((c for c in columns if search.table.peek(c) is not None), MAX_MODELS + 1))
    return len(search.holding_classes(numeric)) < len(numeric)
