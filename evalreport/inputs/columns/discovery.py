"""Which columns of a table are models. `RULES` decide, in order."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.columns.answers import find_answers
from evalreport.inputs.columns.class_columns import class_scores, is_within_unit, stems, sum_to_one
from evalreport.inputs.columns.confidence import (
    as_shares,
    is_confidence_in,
    may_be_confidence,
    partner,
    refuse_foreign_confidence,
    with_confidence,
)
from evalreport.inputs.columns.decisions import is_flag
from evalreport.inputs.columns.distribution import find_distribution
from evalreport.inputs.columns.given import is_in, single_outputs
from evalreport.inputs.columns.marks import marks_of_answers
from evalreport.inputs.columns.outputs import Answers, ClassScores, Score
from evalreport.inputs.columns.rivals import named_rivals, note_passed_over, scores_over_their_decisions
from evalreport.inputs.columns.search import Ruling, Search, has_features
from evalreport.inputs.columns.unfound import no_scores, refuse_single_scores, which_scores
from evalreport.inputs.columns.vectors import has_vectors
from evalreport.inputs.labels import Classes, is_number, natural_labels
from evalreport.inputs.levels import Levels
from evalreport.inputs.table import Table


def discover(
    table: Table, classes: Classes, taken: Collection[str], positive: str | None, truth: Levels | None = None
) -> Search:
    free = [c for c in table.columns if c not in taken and not names.is_index(c) and not names.is_id(c)]
    search = Search(table, classes, positive, free, truth)
    for rule in RULES:
        search.rulings += list(rule(search))
    _refuse_unnamed_classes(table, [one for one in search.models if isinstance(one, Score)], classes)
    if not search.models:
        raise no_scores(search)
    refuse_single_scores(search)
    note_passed_over(search)
    return search


def class_columns(search: Search) -> Iterator[Ruling]:
    table, classes = search.table, search.classes
    sets = [*class_scores(table, search.free, classes), find_distribution(table, classes)]
    return (Ruling(one, "named_for_classes") for one in sets if one)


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
    if search.sets and not all(map(is_number, classes)):  # these name the classes that a vector's positions cannot
        named = [column for column in named if column in table.positions or not has_vectors(table, column)]
    doubtful = [column for column in named if names.may_be_feature(column) and column not in lone]
    sure = [c for c in named if doubtful and c not in doubtful and not find_answers(table, c, classes)]
    has_numbers = any(column not in named and table.peek(column) is not None for column in columns)
    is_alone, bounded = not sure and not search.sets, [c for c in doubtful if is_within_unit(table.peek(c))]
    if doubtful and is_alone and has_numbers and not bounded:
        raise no_scores(search)

    def reason(column: str) -> str | None:
        words = names.words(column)
        has_sibling = any(names.is_model(other) and words[-1] == names.words(other)[-1] for other in sure)
        if column not in doubtful:
            return "usual_name"
        if column not in bounded and has_numbers:
            return None
        if is_alone:
            return "only_score"
        if has_sibling or names.is_output(words[0]):
            return "named_like_the_others"
        return "probability_without_features" if column in bounded and not has_numbers else None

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
        if sum_to_one([one.values for one in scores]):
            search.table.note("unnamed_classes", is_correction=False, columns=[one.name for one in scores])
        yield from (
            Ruling(one, "one_of_many_classes", False) for one in scores if not (search.positive and one.named_for)
        )


def confidence_in_a_label(search: Search) -> Iterator[Ruling]:
    if len(search.classes) > 2:
        return
    table, classes = search.table, search.classes
    for one in [one for one in search.scored if isinstance(one, Score)]:
        said = partner(one, _candidate_answers(search, one))
        if said and is_confidence_in(table, one, said, classes, is_sure=True):
            is_new = not names.is_output(said.name) and said.name.casefold() != "label"
            table.note("confidence", is_correction=is_new, score=one.name, label=said.name)
            read = replace(with_confidence(table, said, one.name), name=one.name)
            yield Ruling(read, "confidence_in_a_label", not search.sets)
        elif not said and not search.sets and may_be_confidence(one):
            for column in search.unused:
                if _may_answer(column, one):
                    refuse_foreign_confidence(table, one, column, classes)
            if names.is_confidence(one.name) or not has_features(search):
                for plain in search.labels_in(search.holding_classes(search.unused)):
                    if not names.is_rival(plain.name, one.name) or not names.owner(one.name):
                        is_confidence_in(table, one, plain, classes, is_sure=False)


def confidence_among_many(search: Search) -> Iterator[Ruling]:
    """A score beside its model's predicted label, and never below an even share, is the probability of that label."""
    scores = [one for one in search.models if isinstance(one, Score)]
    if len(search.classes) <= 2 or len(search.scored) > len(scores):
        return
    for score in scores:
        own = [a for a in _candidate_answers(search, score) if names.owner(a.name) >= names.owner(score.name)]
        if len(own) != 1 or score.named_for or (len(scores) > 1 and not names.owner(score.name)):
            continue
        (said,), shares = own, as_shares(score.values)
        is_high = names.is_confidence(score.name) or not np.any(shares < 1 / len(search.classes) - 0.01)
        is_whole = not np.any(np.isnan(shares) & (said.labels.codes >= 0))
        if is_high and is_whole and is_within_unit(shares):
            yield Ruling(said, "has_a_confidence", False)
            yield Ruling(with_confidence(search.table, said, score.name), "confidence_in_a_label")


def unnamed_probabilities(search: Search) -> Iterator[Ruling]:
    if all(names.is_prediction(one.name) and is_flag(one) for one in search.scored):
        unused = [column for column in search.rest if not is_in(column, search.models)]
        columns = _bounded(search.table, unused, has_answers=bool(search.models))
        for one in single_outputs(search.table, columns, search.classes, may_be_labels=len(search.classes) <= 2):
            if isinstance(one, Answers):
                search.table.note("flags", column=one.name)
            yield Ruling(one, "within_0_and_1")


def lone_answers(search: Search) -> Iterator[Ruling]:
    """With nothing else to report on, an `answer` or a `response` that holds the classes is the model's."""
    columns = [] if search.models else search.holding_classes(search.unused)
    if len(columns) == 1 and names.is_answer(columns[0]) and not has_features(search):
        yield from (Ruling(one, "only_answers") for one in search.labels_in(columns))


RULES = (
    class_columns,
    usual_names,
    marks_of_answers,
    probabilities_over_logits,
    confidence_among_many,
    all_classes_over_one,
    confidence_in_a_label,
    unnamed_probabilities,
    lone_answers,
    named_rivals,
    scores_over_their_decisions,
)


def _may_answer(column: str, score: Score) -> bool:
    """Beside the truth, a `label` or an `answer` is a tool's; so are `gpt` and `gpt_label` beside `gpt_score`."""
    ours, theirs = names.owner(column), names.owner(score.name)
    if names.is_answer(column):
        return names.is_output(column) or ours <= theirs or ours <= {"model", "llm", "modelo"}
    return bool(ours) and ours == theirs


def _candidate_answers(search: Search, score: Score) -> list[Answers]:
    if len(search.classes) <= 2 and not may_be_confidence(score):
        return search.answers
    return [*search.answers, *search.labels_in(column for column in search.unused if _may_answer(column, score))]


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
            raise which_scores(table, models)
        return varied
    if has_answers or any(table.head[c].n_unique() > 1 or table.fetch(c).n_unique() > 1 for c in others):
        return []
    flags = [column for column in varied if table.fetch(column).n_unique() <= 2 and not names.is_truth(column)]
    if 1 < len(flags) < len(varied) and not any(map(names.is_model, flags)):  # features, as likely as rivals
        raise which_scores(table, sorted(varied, key=flags.__contains__))
    # A copy of the truth is no model.
    return [column for column in varied if not names.is_truth(column) or (table.numbers(column) % 1 > 0).any()]


def _refuse_unnamed_classes(table: Table, scores: Sequence[Score], classes: Classes) -> None:
    for group in (scores, *pairwise(scores)):
        if sum_to_one([score.values for score in group]) and any(len(set(s.values[:1000])) > 1 for s in group):
            columns = [score.name for score in group]
            raise InputError("input.unnamed_classes", file=table.name, columns=columns, labels=natural_labels(classes))
