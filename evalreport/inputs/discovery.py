"""Which columns of a table are models. Never an id, an index or a feature."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.answers import as_confidence, find_answers, read_answers, with_confidence
from evalreport.inputs.class_columns import class_scores, is_within_unit, named_class, stems, sum_to_one
from evalreport.inputs.commands import command
from evalreport.inputs.labels import Classes, is_number, natural_labels
from evalreport.inputs.outputs import Answers, ClassScores, Output, Score
from evalreport.inputs.table import Table
from evalreport.inputs.vectors import has_vectors, read_vectors
from evalreport.predictions import MAX_MODELS
from evalreport.settings import Settings


def given_outputs(table: Table, classes: Classes, settings: Settings) -> list[Output]:
    """The models that the options name, and that this table has."""
    columns = list(
        dict.fromkeys(table.column(name, "--score") for name in settings.score if table.find(name) is not None)
    )
    sets = list(class_scores(table, columns, classes))
    singles = _singles(table, [column for column in columns if not _is_in(column, sets)], classes)
    outputs = sorted([*sets, *singles], key=lambda output: min(map(columns.index, output.columns)))
    if settings.confidence and len(settings.confidence) != len(settings.predicted):
        raise InputError("input.unpaired_confidence")
    for index, name in enumerate(settings.predicted):
        if table.find(name) is not None:
            answers = read_answers(table, table.column(name, "--predicted"), classes)
            if settings.confidence:
                answers = with_confidence(table, answers, table.column(settings.confidence[index], "--confidence"))
            outputs.append(answers)
    return outputs


def found_outputs(table: Table, classes: Classes, taken: Collection[str], positive: str | None) -> list[Output]:
    free = [c for c in table.columns if c not in taken and not names.is_index(c) and not names.is_id(c)]
    sets = list(class_scores(table, free, classes))
    rest = [column for column in free if not _is_in(column, sets)]
    singles = _singles(table, _usual(table, rest, classes, has_sets=bool(sets)), classes)
    answers = [
        one for one in singles if isinstance(one, Answers) and (names.is_prediction(one.name) or len(classes) > 2)
    ]
    scored = [*sets, *(one for one in singles if one not in answers)]
    if any(isinstance(one, ClassScores) and not one.is_raw for one in scored):
        scored = [one for one in scored if not (isinstance(one, ClassScores) and one.is_raw)]
    if len(classes) > 2 and (answers or any(isinstance(one, ClassScores) for one in scored)):
        scored = [one for one in scored if not isinstance(one, Score) or (positive and one.named_for)]
    elif len(classes) <= 2:
        others = (find_answers(table, column, classes) for column in rest if names.is_truth(column))
        candidates = answers or [one for one in others if one and one.name.casefold() == "label"]
        scored = [as_confidence(table, one, candidates, classes) if isinstance(one, Score) else one for one in scored]
        if sets:
            scored = [one for one in scored if not (isinstance(one, Answers) and one.confidence is not None)]
    if not scored:
        unused = [column for column in rest if not _is_in(column, answers)]
        scored = _singles(table, _bounded(table, unused, has_answers=bool(answers)), classes, may_be_labels=False)
    _refuse_unnamed_classes(table, [one for one in scored if isinstance(one, Score)], classes)
    if not scored and not answers:
        raise _no_scores(table, rest)
    return sorted(scored or answers, key=lambda output: min(map(table.columns.index, output.columns)))


def _is_in(column: str, outputs: Sequence[Output]) -> bool:
    return any(column in output.columns for output in outputs)


def _singles(table: Table, columns: Sequence[str], classes: Classes, *, may_be_labels: bool = True) -> list[Output]:
    if len(columns) > 2 * MAX_MODELS:  # each model may have a label beside its score
        raise InputError("input.too_many_models", count=len(columns), limit=MAX_MODELS)
    answers = {column: find_answers(table, column, classes) for column in columns if may_be_labels}
    scores = sum(not answers.get(column) for column in columns)
    if scores > MAX_MODELS:
        raise InputError("input.too_many_models", count=scores, limit=MAX_MODELS)
    return [
        read_vectors(table, column, classes)
        if has_vectors(table, column)
        else answers.get(column)
        or Score(column, (column,), table.numbers(column), named_class(column, classes, is_alone=scores == 1))
        for column in columns
    ]


def _usual(table: Table, columns: Sequence[str], classes: Classes, *, has_sets: bool) -> list[str]:
    """The columns with the usual name of a score or a prediction, but for those that look like features."""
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
    sure = (
        [column for column in named if column not in doubtful and not find_answers(table, column, classes)]
        if doubtful
        else []
    )
    has_features = any(column not in named and table.peek(column) is not None for column in columns)

    def is_score(column: str) -> bool:
        is_bounded, words = is_within_unit(table.peek(column)), names.words(column)
        if not sure and not has_sets:
            if has_features and not is_bounded and not any(is_within_unit(table.peek(other)) for other in doubtful):
                raise _no_scores(table, columns)
            return is_bounded or not has_features
        has_sibling = any(names.is_model(other) and words[-1] == names.words(other)[-1] for other in sure)
        clues = is_bounded + (not has_features) + (has_sibling or names.is_output(words[0]))
        return clues >= 2

    return [column for column in named if column not in doubtful or is_score(column)]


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
            raise InputError(
                "input.ambiguous_scores", file=table.name, columns=models, command=command("--score", models)
            )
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
    likely = (
        [c for c in numeric if names.is_output(c)] or [c for c in numeric if is_within_unit(table.peek(c))] or numeric
    )
    if not likely:
        return InputError("input.no_scores", file=table.name, columns=table.columns)
    return InputError(
        "input.ambiguous_scores", file=table.name, columns=numeric, command=command("--score", likely[-3:])
    )
