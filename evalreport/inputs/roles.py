"""Which column is the truth, and which are scores."""

import re

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.table import Table
from evalreport.settings import Settings

_TRUTH = re.compile(
    r"y|y_?true|y_?test|label|target|actual|truth|class|observed|outcome|clase|real|observado|etiqueta|objetivo",
    re.I,
)
_SCORE = re.compile(r"(^|[_. ])(score|prob|pred|puntaje|p1$)", re.I)
_MODEL_FAMILY = re.compile(r"boost|forest|bayes|logistic|tree|xgb|gbm|svm|knn|neural|^(rf|lr|mlp)$", re.I)
_ID = re.compile(r"(^|[_. ])(id|index|row)$|^$", re.I)


def truth_column(table: Table, settings: Settings) -> str:
    if settings.truth:
        return table.column(settings.truth, "--truth")
    columns = table.frame.columns
    found = [column for column in columns if _TRUTH.fullmatch(column.strip())] or [
        column for column in columns if not _SCORE.search(column) and table.texts(column).drop_nulls().n_unique() == 2
    ]
    if len(found) != 1:
        raise InputError("input.no_truth", file=table.name, columns=columns)
    return found[0]


def score_columns(table: Table, truth: str, settings: Settings) -> list[str]:
    if settings.score:
        return [table.column(column, "--score") for column in settings.score]
    others = [column for column in table.frame.columns if column != truth and not _ID.search(column)]
    if named := [column for column in others if _SCORE.search(column)]:
        return named
    if others and all(_is_probability(table, column) for column in others):
        return others
    # Beside other columns, one within [0, 1] may be a feature, unless all such are named for kinds of model.
    bounded = [column for column in others if _is_probability(table, column)]
    if len(bounded) > 1 and all(_MODEL_FAMILY.search(column) for column in bounded):
        return bounded
    raise InputError("input.no_scores", file=table.name, columns=table.frame.columns)


def _is_probability(table: Table, column: str) -> bool:
    try:
        values = table.numbers(column)
    except InputError:
        return False
    return not np.any((values < 0) | (values > 1))
