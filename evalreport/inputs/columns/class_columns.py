"""Columns that are named for classes: `p_cat`, `.pred_cat`, `P (class=cat)`, `forest_cat`, `cat`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from evalreport.inputs import names
from evalreport.inputs.columns.outputs import ClassScores
from evalreport.inputs.labels import Classes, canonical, class_of, is_number
from evalreport.inputs.table import Table
from evalreport.predictions import Array

Stem = tuple[str, str]  # what stands before and after the label

_EDGE = re.compile(r"^|$|(?<=[\W_])|(?=[\W_])|(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)")
_MOST_EDGES = 30  # a header with more is a sentence, not the name of a class
_NEGATIONS = {"no", "not", "non", "sin"}


def stems(columns: Sequence[str], classes: Collection[str], *, exactly: bool = False) -> dict[Stem, dict[str, str]]:
    """For each way to cut a label out of some headers, the column of each class. The largest sets come first."""
    loose = {"_".join(names.words(key)): key for key in classes if not is_number(key)}  # `very good` as `very.good`
    loose = loose if len(loose) == sum(not is_number(key) for key in classes) else {}
    found: dict[Stem, dict[str, str]] = defaultdict(dict)

    @cache
    def named(text: str) -> str | None:
        key = canonical(text) if exactly else class_of(text, classes)
        if key not in classes and loose and text[0].isalnum() and text[-1].isalnum():
            key = loose.get("_".join(names.words(text)), None if exactly else key)
        return key if (key in classes or not exactly) and text == text.strip() else None

    for column in columns:
        edges = [edge.start() for edge in _EDGE.finditer(column)]
        for start, end in combinations(edges if len(edges) <= _MOST_EDGES else [0, len(column)], 2):
            if key := named(column[start:end]):
                found[column[:start], column[end:]].setdefault(key, column)
    return dict(sorted(found.items(), key=lambda item: (-len(item[1]), len("".join(item[0])))))


def named_class(column: str, classes: Classes, *, is_alone: bool) -> str | None:
    """The class that a single score is named for. A digit or a letter more often numbers a model."""
    for (before, after), members in stems([column], classes).items():
        key = next(iter(members))
        if _NEGATIONS & set(names.words(before)) or not names.is_generic(after) or key not in classes:
            continue
        label = column[len(before) : len(column) - len(after)]
        if not is_number(canonical(label)):
            return key if is_alone or len(label) > 1 else None
        if before.startswith(".pred_"):  # tidymodels never numbers its models so
            return key
        return key if is_alone and names.is_probability(before) and classes.keys() <= {"0", "1"} else None
    return None


def class_scores(table: Table, columns: Sequence[str], classes: Classes) -> Iterator[ClassScores]:
    """Each set of numeric columns that is one model."""
    peeks = {column: table.peek(column) for column in columns}
    free = [column for column, values in peeks.items() if values is not None]
    used: set[str] = set()
    for stem, found in stems(free, classes).items():
        members = {key: column for key, column in found.items() if column not in used}
        text = " ".join(stem)
        says_so = names.is_output(text) or names.is_model(text) or names.is_generic(text)
        is_one_hot = not any(np.any(np.asarray(peeks[column]) % 1) for column in members.values())
        if not members or (is_one_hot and not says_so):
            continue
        if not says_so and not all(is_within_unit(peeks[column]) for column in members.values()):
            continue
        shown = {key: classes.get(key, key) for key in members}
        if not columns_sum_to_one(table, members.values()):
            unseen = _unseen_classes(stem, [column for column in free if column not in members.values()], table)
            if columns_sum_to_one(table, [*members.values(), *unseen]) and not members.keys() & map(
                canonical, unseen.values()
            ):
                members |= {canonical(label): column for column, label in unseen.items()}
                shown |= {canonical(label): label for label in unseen.values()}
            elif len(members) < 2 or not says_so or _may_number_models(text, members.values(), stem, classes):
                continue
        used.update(members.values())
        free = [column for column in free if column not in used]
        whose = (part.partition(": ")[0] if names.is_generic(part.partition(": ")[2]) else part for part in stem)
        name = "" if _is_anonymous(text, table) else " ".join(filter(None, (part.strip(" _.:=-") for part in whose)))
        values = {key: table.numbers(column) for key, column in members.items()}
        yield ClassScores(name, tuple(members.values()), values, shown, names.is_logit(text))


def rounding_slack(count: int) -> float:
    """How far the sum of so many probabilities may lie from 1, when each is rounded to two decimals."""
    return min(0.005 * count, 0.1) + 0.0101


def sum_to_one(parts: Collection[Array]) -> bool:
    """Whether most of the first rows do. The others are then faults, which get a message of their own."""
    totals = np.sum([part[:1000] for part in parts], axis=0)
    totals = totals[~np.isnan(totals)]
    return len(parts) > 1 and len(totals) > 0 and bool(np.mean(abs(totals - 1) <= rounding_slack(len(parts))) > 0.7)


def columns_sum_to_one(table: Table, columns: Collection[str]) -> bool:
    is_bounded = all(is_within_unit(table.peek(column)) for column in columns)
    return len(columns) > 1 and is_bounded and sum_to_one([table.numbers(column) for column in columns])


def is_within_unit(values: Array | None) -> bool:
    return values is not None and not np.any((values < 0) | (values > 1))


def _unseen_classes(stem: Stem, columns: Sequence[str], table: Table) -> dict[str, str]:
    """The label in each further column of the same pattern: a class that the model knows and the truth lacks."""
    pattern = re.compile(f"{re.escape(stem[0])}(.+){re.escape(stem[1])}")
    matches = (match for column in columns if (match := pattern.fullmatch(column)))
    return {
        m[0]: m[1]
        for m in matches
        if is_within_unit(table.peek(m[0])) and not names.is_output(m[1]) and m[1] != "class"
    }


def _may_number_models(text: str, columns: Collection[str], stem: Stem, classes: Classes) -> bool:
    """With two classes, `score_0` and `score_1` that do not sum to 1 are two models."""
    labels = [column.removeprefix(stem[0]).removesuffix(stem[1]) for column in columns]
    return len(classes) <= 2 and not names.is_logit(text) and all(is_number(label) for label in labels)


def _is_anonymous(text: str, table: Table) -> bool:
    """KNIME's `P (churn=yes)` repeats the name of the truth, which is not the model's."""
    return names.is_generic(text) or any(f"({column}=" in text for column in table.columns)
