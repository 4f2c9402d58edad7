"""Which columns of a table are models. `RULES` decide, in order."""

import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.columns.answers import as_confidence, find_answers, refuse_foreign_confidence, with_confidence
from evalreport.inputs.columns.class_columns import class_scores, is_within_unit, stems, sum_to_one
from evalreport.inputs.columns.given import is_in, single_outputs
from evalreport.inputs.columns.outputs import Answers, ClassScores, Output, Score
from evalreport.inputs.columns.vectors import has_vectors
from evalreport.inputs.labels import Classes, is_number, natural_labels
from evalreport.inputs.table import Table


@dataclass
class Search:
    """What the rules have settled so far. A later ruling on a column replaces an earlier one."""

    table: Table
    classes: Classes
    positive: str | None
    free: Sequence[str]  # neither an id, an index, nor a column that an option names
    rulings: list["Ruling"] = field(default_factory=list)

    @property
    def models(self) -> list[Output]:
        latest = {ruling.output.columns[0]: ruling for ruling in self.rulings}
        return [ruling.output for ruling in latest.values() if ruling.is_model]

    @property
    def answers(self) -> list[Answers]:
        """Predicted labels, which stand only where there are no scores."""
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


class Ruling(NamedTuple):
    """That some columns are a model, or are not, and why."""

    output: Output
    reason: str
    is_model: bool = True


def discover(table: Table, classes: Classes, taken: Collection[str], positive: str | None) -> Search:
    free = [c for c in table.columns if c not in taken and not names.is_index(c) and not names.is_id(c)]
    search = Search(table, classes, positive, free)
    for rule in RULES:
        search.rulings += list(rule(search))
    _refuse_unnamed_classes(table, [one for one in search.models if isinstance(one, Score)], classes)
    if not search.models:
        raise _no_scores(table, search.rest)
    return search


def found_outputs(table: Table, classes: Classes, taken: Collection[str], positive: str | None) -> list[Output]:
    models = discover(table, classes, taken, positive).models
    return sorted(models, key=lambda output: min(map(table.columns.index, output.columns)))


def class_columns(search: Search) -> Iterator[Ruling]:
    return (Ruling(one, "named_for_classes") for one in class_scores(search.table, search.free, search.classes))


def usual_names(search: Search) -> Iterator[Ruling]:
    """The usual name of a score or a prediction, but not on a column that looks like a feature."""
    table, classes, columns = search.table, search.classes, search.rest
    lone = {
        column
        for stem, members in stems(columns, classes, exactly=True).items()
        for key, column in members.items()
        if names.is_generic(" ".join(stem)) and any(stem) and not is_number(key)
    }
    named = [
        column
        for column in columns
        if (names.is_output(column) or column in lone)
        and (table.peek(column) is not None or has_vectors(table, column) or find_answers(table, column, classes))
    ]
    doubtful = [column for column in named if names.may_be_feature(column) and column not in lone]
    sure = [c for c in named if doubtful and c not in doubtful and not find_answers(table, c, classes)]
    has_features = any(column not in named and table.peek(column) is not None for column in columns)
    is_alone, bounded = not sure and not search.sets, [c for c in doubtful if is_within_unit(table.peek(c))]
    if doubtful and is_alone and has_features and not bounded:
        raise _no_scores(table, columns)

    def reason(column: str) -> str | None:
        words = names.words(column)
        has_sibling = any(names.is_model(other) and words[-1] == names.words(other)[-1] for other in sure)
        if column not in doubtful:
            return "usual_name"
        if column not in bounded and has_features:
            return None
        if is_alone:
            return "only_score"
        if has_sibling or names.is_output(words[0]):
            return "named_like_the_others"
        return "probability_without_features" if column in bounded and not has_features else None

    reasons = {column: why for column in named if (why := reason(column))}
    return map(Ruling, single_outputs(table, [*reasons], classes), reasons.values())


def probabilities_over_logits(search: Search) -> Iterator[Ruling]:
    sets = [one for one in search.models if isinstance(one, ClassScores)]
    if not all(one.is_raw for one in sets):
        yield from (Ruling(one, "logits_beside_probabilities", False) for one in sets if one.is_raw)


def all_classes_over_one(search: Search) -> Iterator[Ruling]:
    """Of many classes, one score says little, unless it is named for a class and one is to stand against the rest."""
    scores = [one for one in search.models if isinstance(one, Score)]
    if len(search.classes) > 2 and len(scores) < len(search.models):
        yield from (
            Ruling(one, "one_of_many_classes", False) for one in scores if not (search.positive and one.named_for)
        )


def confidence_in_a_label(search: Search) -> Iterator[Ruling]:
    if len(search.classes) > 2:
        return
    table, classes, candidates = search.table, search.classes, _candidate_answers(search)
    for one in search.scored:
        if isinstance(one, Score) and (read := as_confidence(table, one, candidates, classes)) is not one:
            yield Ruling(read, "confidence_in_a_label", not search.sets)
        elif isinstance(one, Score) and not candidates and not search.sets:
            for column in search.rest:
                if column.casefold() == "label" or (names.is_output(column) and names.is_prediction(column)):
                    refuse_foreign_confidence(table, one, column, classes)


def confidence_among_many(search: Search) -> Iterator[Ruling]:
    """One score beside one predicted label, and never below an even share, is the probability of that label."""
    scores, answers = [one for one in search.models if isinstance(one, Score)], _candidate_answers(search)
    if len(search.classes) <= 2 or len(scores) != 1 or len(answers) != 1 or len(search.scored) > 1:
        return
    (score,), (said,) = scores, answers
    is_high = names.is_confidence(score.name) or not np.any(score.values < 1 / len(search.classes) - 0.01)
    is_whole = not np.any(np.isnan(score.values) & (said.labels.codes >= 0))
    if is_high and is_whole and names.is_generic(score.name) and is_within_unit(score.values):
        yield Ruling(said, "has_a_confidence", False)
        yield Ruling(with_confidence(search.table, said, score.name), "confidence_in_a_label")


def scores_over_flags(search: Search) -> Iterator[Ruling]:
    """A prediction of 0 or 1 is a model's decision, also where the truth is in words."""
    flags = [one for one in search.scored if isinstance(one, Score) and names.is_prediction(one.name) and _is_flag(one)]
    if len(flags) < len(search.scored):
        for one in flags:
            search.table.note("decisions", decisions=one.name)
            yield Ruling(one, "labels_beside_scores", False)


def unnamed_probabilities(search: Search) -> Iterator[Ruling]:
    if all(isinstance(one, Score) and names.is_prediction(one.name) and _is_flag(one) for one in search.scored):
        unused = [column for column in search.rest if not is_in(column, search.models)]
        columns = _bounded(search.table, unused, has_answers=bool(search.models))
        for one in single_outputs(search.table, columns, search.classes, may_be_labels=False):
            yield Ruling(one, "within_0_and_1")


def scores_over_labels(search: Search) -> Iterator[Ruling]:
    return (Ruling(one, "labels_beside_scores", False) for one in search.answers if search.scored)


RULES = (
    class_columns,
    usual_names,
    probabilities_over_logits,
    confidence_among_many,
    all_classes_over_one,
    confidence_in_a_label,
    unnamed_probabilities,
    scores_over_flags,
    scores_over_labels,
)


def _candidate_answers(search: Search) -> list[Answers]:
    """Beside the truth, a column that is called `label` holds a tool's answers."""
    columns = (column for column in search.rest if column.casefold() == "label")
    return search.answers or list(filter(None, (find_answers(search.table, c, search.classes) for c in columns)))


def _is_flag(score: Score) -> bool:
    return bool(np.all((score.values == 0) | (score.values == 1) | np.isnan(score.values)))


def _bounded(table: Table, columns: Sequence[str], *, has_answers: bool) -> list[str]:
    """Columns without a usual name are scores if all lie within [0, 1], or all that do are named for models."""
    filled = [column for column in columns if len(table.sample(column))]
    bounded = [c for c in filled if is_within_unit(table.peek(c)) and is_within_unit(table.numbers(c))]
    varied = [column for column in bounded if table.fetch(column).n_unique() > 1] or bounded
    others = [column for column in filled if column not in bounded]
    if varied and all(names.is_model(column) for column in varied):
        # Such a name on other numbers is a model's raw score, a mistyped probability or a feature: only the user knows.
        if doubtful := [c for c in others if names.is_model(c) and table.peek(c) is not None]:
            models = [column for column in filled if column in (*varied, *doubtful)]
            raise _which_scores(table, models)
        return varied
    if has_answers or any(table.head[c].n_unique() > 1 or table.fetch(c).n_unique() > 1 for c in others):
        return []
    # A copy of the truth is no model.
    return [column for column in varied if not names.is_truth(column) or (table.numbers(column) % 1 > 0).any()]


def _refuse_unnamed_classes(table: Table, scores: Sequence[Score], classes: Classes) -> None:
    for group in (scores, *pairwise(scores)):
        if sum_to_one([score.values for score in group]) and any(len(set(s.values[:1000])) > 1 for s in group):
            columns = [score.name for score in group]
            raise InputError("input.unnamed_classes", file=table.name, columns=columns, labels=natural_labels(classes))


def _no_scores(table: Table, columns: Sequence[str]) -> InputError:
    numeric = [column for column in columns if table.peek(column) is not None]
    if not numeric:
        return InputError("input.no_scores", file=table.name, columns=table.columns)

    def rank(column: str) -> tuple[bool, bool, bool, int]:
        """Scores are usually added last."""
        values = np.asarray(table.peek(column))
        is_named = names.is_output(column) or names.is_model(column)
        return len(set(values)) <= 2, not is_named, not is_within_unit(values), -numeric.index(column)

    return _which_scores(table, sorted(numeric, key=rank))


def _which_scores(table: Table, columns: Sequence[str]) -> InputError:
    return InputError("input.which_scores", file=table.name, columns=[*map(shlex.quote, columns)])
