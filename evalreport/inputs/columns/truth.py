"""Which column has the true class, and its labels."""

from collections.abc import Collection

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.columns.class_columns import stems
from evalreport.inputs.commands import command
from evalreport.inputs.labels import canonical, is_fraction, read_labels
from evalreport.inputs.levels import Levels, levels_of
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_CLASSES
from evalreport.settings import Settings


def find_truth(table: Table, settings: Settings, taken: Collection[str]) -> str | None:
    """By its name; else by the score columns that are named for its labels; else as the only one with two values."""
    if settings.truth:
        return table.find(settings.truth)
    free = [column for column in table.columns if column not in taken]
    named = [column for column in free if names.is_truth(column)]
    if len(named) == 1:
        return None if _is_predicted_label(table, named[0], free) else named[0]
    candidates = named or [column for column in free if not _is_something_else(column)]
    by_scores = [column for column in candidates if _names_the_scores(table, column)]
    if by_scores or named:
        return by_scores[0] if len(by_scores) == 1 else None
    two_valued = [column for column in candidates if len(_few_labels(table, column, 2)) == 2]
    return two_valued[0] if len(two_valued) == 1 else None


def read_truth(table: Table, column: str) -> Levels:
    labels = read_labels(table, table.column(column, "--truth"))
    seen = labels.shown if labels else [canonical(str(cell)) for cell in table.sample(column)]
    if len(seen) > 2 and sum(map(is_fraction, seen)) > len(seen) / 4:
        raise InputError("input.regression", file=table.name, column=column)
    if labels is None:
        raise InputError("input.too_many_classes", file=table.name, column=column, limit=MAX_CLASSES)
    return labels


def no_truth(table: Table, settings: Settings, taken: Collection[str]) -> InputError:
    if settings.truth:
        table.column(settings.truth, "--truth")
    free = [column for column in table.columns if column not in taken and not _is_something_else(column)]
    likely = [column for column in free if names.is_truth(column)]
    likely += [column for column in free if column not in likely and len(_few_labels(table, column, 20)) > 1]
    if not likely:
        return InputError("input.no_truth", file=table.name, columns=table.columns)
    likely.sort(key=lambda column: (column.casefold() == "label", len(_few_labels(table, column, 2)) != 2))
    return InputError("input.ambiguous_truth", file=table.name, columns=likely, command=command("--truth", likely[:1]))


def _is_something_else(column: str) -> bool:
    return names.is_output(column) or names.is_id(column) or names.is_index(column) or names.is_model(column)


def _few_labels(table: Table, column: str, limit: int) -> Collection[str]:
    """A column's labels; none when it has too many, or has fractions, or sorts rows into models or splits."""
    first = levels_of(table.head[column], limit)
    if first is None or any(is_fraction(canonical(text)) for text in first.shown.values()):
        return ()
    labels = read_labels(table, column, limit)
    if labels is None or names.is_model_column(column) or all(map(names.split_role, labels.shown)):
        return ()
    return labels.shown


def _names_the_scores(table: Table, column: str) -> bool:
    labels = _few_labels(table, column, MAX_CLASSES) if table.head[column].n_unique() < len(table.columns) + 2 else ()
    if len(labels) < 2:
        return False
    others = [other for other in table.columns if other != column]
    for stem, members in stems(others, labels, exactly=True).items():
        is_scores = names.is_output("".join(stem)) or (
            len(members) == len(labels) and _has_fractions(table, members.values())
        )
        # `score_1` is as likely the first model as the score of the class 1.
        if is_scores and (len(members) == len(labels) or any(key.isalpha() and len(key) > 1 for key in members)):
            return True
    return False


def _has_fractions(table: Table, columns: Collection[str]) -> bool:
    return any((values := table.peek(column)) is not None and ((values > 0) & (values < 1)).any() for column in columns)


def _is_predicted_label(table: Table, column: str, free: Collection[str]) -> bool:
    """Some tools call their answer `Label`, and put its confidence, never below a half, in `Score`."""
    score = table.find("score")
    values = table.peek(score) if score and column.casefold() == "label" else None
    if values is None or not ((values >= 0.5) & (values <= 1)).all():
        return False
    labels = set(_few_labels(table, column, 2))
    others = [other for other in free if other != column and not _is_something_else(other)]
    return bool(labels) and any(labels <= set(_few_labels(table, other, 2)) for other in others)
