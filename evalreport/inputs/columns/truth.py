"""Which column has the true class. `RULES` narrow the candidates, in order, until one is left."""

import math
import re
import shlex
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.cells import as_numbers
from evalreport.inputs.columns.class_columns import is_within_unit, stems
from evalreport.inputs.columns.vectors import has_vectors
from evalreport.inputs.commands import command
from evalreport.inputs.labels import canonical, class_of, few_labels, is_yes_or_no, stray_labels
from evalreport.inputs.levels import untyped
from evalreport.inputs.table import Table, plain_numbers
from evalreport.predictions import MAX_CLASSES, Array
from evalreport.settings import Settings

_MOST_LABELS = 100  # of a column that is offered as a candidate


@dataclass
class TruthSearch:
    table: Table
    settings: Settings
    candidates: list[str]
    reason: str = ""  # the last rule that narrowed them

    @property
    def column(self) -> str | None:
        return self.candidates[0] if self.reason and len(self.candidates) == 1 else None

    @cached_property
    def outputs(self) -> list[str]:
        """The columns that seem to hold what the models said."""
        given = [self.table.find(name) for name in (*self.settings.score, *self.settings.predicted)]
        return [*filter(None, given)] or [column for column in self.table.columns if names.is_output(column)]

    def labels(self, column: str, limit: int = _MOST_LABELS) -> set[str]:
        """Those that would be classes; none for a column that sorts rows into models or splits."""
        found = few_labels(self.table, column, limit + len(self.settings.ignore))
        if names.is_model_column(column) or all(map(names.split_role, found)):
            return set()
        return set(found) - set(map(canonical, self.settings.ignore))

    def has_two_classes(self, column: str) -> bool:
        labels = self.labels(column, 4)
        return len(labels) == 2 or (len(labels) == 3 and any(map(names.is_no_class, stray_labels(labels))))


def search_truth(table: Table, settings: Settings, taken: Collection[str]) -> TruthSearch:
    if settings.truth:
        return TruthSearch(table, settings, [*filter(None, [table.find(settings.truth)])], "given")
    free = [c for c in table.columns if c not in taken and (names.is_truth(c) or not _is_something_else(c))]
    search = TruthSearch(table, settings, free)
    for rule in RULES:
        if supported := rule(search):
            search.candidates, search.reason = supported, rule.__name__
        if search.column:
            break
    if search.column and search.reason == usual_name.__name__:
        search.candidates[:0] = _rivals_of_a_vague_name(TruthSearch(table, settings, free), search.column)
    if search.column and search.reason not in _FIRST_RELEASE_RULES:
        two_valued = list(islice((column for column in free if len(few_labels(table, column, 2)) == 2), 2))
        if search.reason == beside_a_predicted_label.__name__ or (
            len(two_valued) == 1 and two_valued != [search.column]
        ):
            table.note("truth", column=search.column)
    return search


def beside_a_predicted_label(search: TruthSearch) -> list[str]:
    """Some tools call their answer `Label`, and put its confidence, never below an even share, in `Score`."""
    table = search.table
    label, score = table.find("label"), table.find("score")
    if label is None or label not in search.candidates or score is None or (values := table.peek(score)) is None:
        return []
    answers = search.labels(label)
    if not answers or not is_within_unit(values) or (values < 1 / max(2, len(answers))).any():
        return []
    others = [column for column in search.candidates if column != label]
    is_numbered = all(re.fullmatch(r"label_\d+", answer) for answer in answers)
    alike = [
        column
        for column in others
        if len(classes := search.labels(column)) > 1
        and (is_numbered or all(class_of(a, classes) in classes for a in answers))
    ]
    named = [column for column in alike if names.is_truth(column) or names.may_be_truth(column)]
    return named or (alike if is_numbered or not alike else [*alike, label])


def usual_name(search: TruthSearch) -> list[str]:
    """But not `Label`, where it may be the prediction, nor a `response` beside a `truth`."""
    found = [] if search.reason else [column for column in search.candidates if names.is_truth(column)]
    if any(map(names.is_surely_truth, found)):
        return [column for column in found if names.words(column) not in (["response"], ["respuesta"])]
    return found


def labels_name_the_scores(search: TruthSearch) -> list[str]:
    """As `yes` and `no` name `.pred_yes` and `.pred_no`."""
    table, limit = search.table, min(MAX_CLASSES, len(search.table.columns) + 1)
    name_scores = cache(lambda labels: len(labels) > 1 and _name_scores(table, labels))
    flags = frozenset("01")

    def may_be(column: str) -> bool:
        """A first look spares reading every feature whole."""
        values = plain_numbers(table.head[column])
        return values is None or set(values.tolist()) != {0, 1} or name_scores(flags)

    return [c for c in search.candidates if may_be(c) and name_scores(frozenset(search.labels(c, limit)))]


def no_regression(search: TruthSearch) -> list[str]:
    """Where the predictions estimate a quantity, a column of two values beside them is a cohort, and not the truth."""
    table = search.table
    scores = {column: values for column in search.outputs if (values := table.peek(column)) is not None}
    if search.reason or any(map(is_within_unit, scores.values())):
        return []
    for estimate in filter(names.is_prediction, scores):
        for column in search.candidates:
            if table.peek(column) is not None and not search.labels(column, 10) and _estimates(table, estimate, column):
                raise InputError("input.regression", file=table.name, column=column)
    return []


def scores_are_named_for_it(search: TruthSearch) -> list[str]:
    """As `Default.Yes` and `fraud_score` are for `Default` and `is_fraud`."""
    table, found = search.table, []
    headers = {" ".join(words): other for other in table.columns if len(words := names.words(other)) > 1}
    openings = {" ".join(words[:end]) for words in map(str.split, headers) for end in range(1, len(words))}
    phrases = {" ".join(names.without_output(other)) for other in search.outputs}
    for column in search.candidates:
        name = " ".join(names.words(column))
        labels = search.labels(column) if name in openings else ()
        named = (headers.get(" ".join([name, *names.words(label)])) for label in labels)
        is_stem = len(labels) > 1 and _has_fractions(table, [*filter(None, named)])
        if is_stem or (name.removeprefix("is ") in phrases and _fits(search, column)):
            found.append(column)
    return found


def holds_the_predicted_words(search: TruthSearch) -> list[str]:
    """Any column may hold yes and no, or small numbers; `cat` and `dog` are telling."""
    said = (search.labels(column) for column in search.outputs if search.table.peek(column) is None)
    telling = [answers for answers in said if len(answers) > 1 and not any(is_yes_or_no([one]) for one in answers)]
    return [column for column in search.candidates if any(answers <= search.labels(column) for answers in telling)]


def name_like_a_truth(search: TruthSearch) -> list[str]:
    """Such as `target_dropout`, on a column that the predictions could be about."""
    if any(map(names.is_truth, search.candidates)):
        return []
    return [column for column in search.candidates if names.may_be_truth(column) and _fits(search, column)]


def holds_the_positive_class(search: TruthSearch) -> list[str]:
    positive = search.settings.positive
    if positive is None or is_yes_or_no([canonical(positive)]) or not re.search(r"[^\W\d]", positive):
        return []
    return [c for c in search.candidates if canonical(positive) in search.labels(c) and not names.is_cohort(c)]


def only_two_classes(search: TruthSearch) -> list[str]:
    found = [] if search.reason else [column for column in search.candidates if search.has_two_classes(column)]
    return [] if all(map(names.is_cohort, found)) else found


def only_one_that_fits(search: TruthSearch) -> list[str]:
    return [] if search.reason else [c for c in search.candidates if not names.is_cohort(c) and _fits(search, c)]


def two_classes_and_a_stray(search: TruthSearch) -> list[str]:
    """With no rival it is not asked about, so that the message can name the stray label."""
    rivals = [] if search.reason else [column for column in search.candidates if len(search.labels(column)) > 1]
    is_alone = len(rivals) == 1 and search.settings.positive is None
    return rivals if is_alone and len(stray_labels(search.labels(rivals[0]))) == 1 else []


RULES = (
    beside_a_predicted_label,
    usual_name,
    labels_name_the_scores,
    no_regression,
    scores_are_named_for_it,
    holds_the_predicted_words,
    name_like_a_truth,
    holds_the_positive_class,
    only_two_classes,
    only_one_that_fits,
    two_classes_and_a_stray,
)
_FIRST_RELEASE_RULES = ("usual_name", "labels_name_the_scores", "only_two_classes")


def ranked_candidates(search: TruthSearch, taken: Collection[str]) -> list[str]:
    """All that could be the truth: first those that the rules left, then by name, labels, fit and place."""
    table = search.table
    places = {column: place for place, column in enumerate(table.columns)}
    marks = [places[column] for column in search.outputs]
    free = [column for column in table.columns if column not in taken and not names.is_index(column)]
    most = max(table.height - 1, 10)  # with another value in every row, a column names the cases
    likely = [c for c in free if names.is_truth(c) or (not _is_something_else(c) and 1 < len(search.labels(c)) <= most)]
    score = next((values for c in search.outputs if (values := _probabilities(table, c)) is not None), None)

    def rank(column: str) -> tuple[bool, bool, int, bool, bool, float, float]:
        place = places[column]
        distance = min(place + 1, len(places) - place + 0.5, *(abs(place - mark) - 0.5 for mark in marks))
        is_doubted = search.reason == beside_a_predicted_label.__name__ and column.casefold() == "label"
        is_named = names.is_truth(column) or names.may_be_truth(column) or names.is_expected(column)
        fame = 2 * names.is_surely_truth(column) + is_named - names.is_answer(column) * (column.casefold() != "label")
        fame += 2 * names.trust(column)
        labels = (not search.has_two_classes(column), len(search.labels(column, 4)) != 2)
        return column not in search.candidates, is_doubted, -fame, *labels, _misfit(table, column, score), distance

    return sorted(likely, key=rank)


def truth_questions(search: TruthSearch, candidates: list[str]) -> list[InputError]:
    """The message names no column in its flag: only the user knows which."""
    table = search.table
    if not candidates:
        return [InputError("input.no_truth", file=table.name, columns=table.columns)]
    questions = [InputError("input.which_truth", file=table.name, columns=[*map(shlex.quote, candidates)])]
    labels = (set(map(untyped, search.labels(column))) for column in candidates)
    if search.settings.positive is None and any(len(two) == 2 and not is_yes_or_no(two) for two in labels):
        questions.append(InputError("input.maybe_positive"))
    numbers = (_unbroken_numbers(table, column) for column in candidates)
    flags = [values for values in numbers if values is not None and set(values.tolist()) == {0, 1}]
    if len(flags) > 2 and (np.sum(flags, axis=0) == 1).all():
        questions.append(InputError("input.maybe_one_hot"))
    for column in filter(search.has_two_classes, candidates):
        if strays := stray_labels(search.labels(column)):
            questions.append(InputError("input.maybe_stray", column=column, command=command("--ignore", strays)))
    return questions


def _unbroken_numbers(table: Table, column: str) -> Array | None:
    """Those of the first rows, if none is missing, so that they line up with another column's."""
    values = table.peek(column)
    return values if values is not None and len(values) == table.head.height else None


def _probabilities(table: Table, column: str) -> Array | None:
    """Those of the first rows, if they are not a confidence, which is never low."""
    values = _unbroken_numbers(table, column)
    if values is None or not is_within_unit(values):
        return None
    return values if ((values > 0) & (values < 0.5)).any() else None


def _misfit(table: Table, column: str, score: Array | None) -> float:
    """The outcome has about the Brier score that the probabilities promise. A feature seldom has, nor a decision."""
    cells = table.head[column]
    if score is None or cells.n_unique() != 2 or cells.null_count():
        return math.inf
    is_one = (cells == cells[0]).to_numpy()
    if score[is_one].max() <= score[~is_one].min() or score[~is_one].max() <= score[is_one].min():
        return math.inf
    return float(min(abs(np.mean((side - score) ** 2 - score * (1 - score))) for side in (is_one, ~is_one)))


def _rivals_of_a_vague_name(search: TruthSearch, column: str) -> list[str]:
    """A `class` or a `target` may be a feature, where the scores are named for a column that is no copy of it."""
    if names.words(column) not in (["class"], ["clase"], ["target"]):
        return []
    head, named = search.table.head, scores_are_named_for_it(search)
    others = [] if column in named else named
    return [other for other in others if head.select(column, other).n_unique() > head[column].n_unique()]


def _is_something_else(column: str) -> bool:
    return names.is_output(column) or names.is_id(column) or names.is_index(column) or names.is_model(column)


def _fits(search: TruthSearch, column: str) -> bool:
    """Whether it has two classes, or the models speak of as many as it has."""
    labels = search.labels(column)
    if len(labels) <= 2 or search.has_two_classes(column):
        return len(labels) > 1
    said = (search.labels(output) for output in search.outputs)
    return any(2 * len(answers & labels) > len(answers | labels) for answers in said) or (
        labels == set(map(str, range(len(labels)))) and any(has_vectors(search.table, c) for c in search.outputs)
    )


def _estimates(table: Table, estimate: str, column: str) -> bool:
    """By their names, or because it explains most of the column's variance in the column's own units."""
    if names.may_be_truth(column) or names.without_output(estimate) == names.words(column):
        return True
    said, true = (
        as_numbers(table.head[c], table.decimal, table.is_decimal_given)[0].to_numpy() for c in (estimate, column)
    )
    rows = np.isfinite(said) & np.isfinite(true)
    return bool(rows.sum() > 10 and np.mean((said[rows] - true[rows]) ** 2) < np.var(true[rows]) / 2)


def _name_scores(table: Table, labels: Collection[str]) -> bool:
    for stem, members in stems(table.columns, labels, exactly=True).items():
        columns = members.values()
        is_whole_set = len(members) == len(labels) and _has_fractions(table, columns)
        is_scores = names.is_output("".join(stem)) or (
            is_whole_set and all(is_within_unit(table.peek(c)) for c in columns)
        )
        # `score_1` is as likely the first model as the score of the class 1.
        if is_scores and (len(members) == len(labels) or any(key.isalpha() and len(key) > 1 for key in members)):
            return True
    return False


def _has_fractions(table: Table, columns: Collection[str]) -> bool:
    return any((values := table.peek(column)) is not None and ((values > 0) & (values < 1)).any() for column in columns)
