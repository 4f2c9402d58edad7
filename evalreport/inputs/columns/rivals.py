"""The rules for columns beside a model: its own decisions, another model, or a feature."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from evalreport.inputs import names
from evalreport.inputs.columns.class_columns import is_within_unit
from evalreport.inputs.columns.decisions import are_decisions, is_flag, own_threshold
from evalreport.inputs.columns.given import single_outputs
from evalreport.inputs.columns.outputs import Answers, Score
from evalreport.inputs.columns.search import Ruling, Search, has_features
from evalreport.inputs.commands import command
from evalreport.predictions import MAX_MODELS


def named_rivals(search: Search) -> Iterator[Ruling]:
    """In a file without features, `old` beside `new_score` is a model too."""
    columns = _rivals(search)
    if columns and not has_features(search, columns):
        for one in single_outputs(search.table, columns, search.classes):
            search.table.note("rival", column=one.name)
            yield Ruling(one, "named_as_a_rival")


def scores_over_their_decisions(search: Search) -> Iterator[Ruling]:
    """A model's own decisions are no second model, also where the truth is in words. Other labels are."""
    labels = [
        one
        for one in search.models
        if (isinstance(one, Answers) and one.confidence is None)
        or (isinstance(one, Score) and is_flag(one) and not names.is_probability(one.name))
    ]
    scored = [one for one in search.models if one not in labels]
    rivals = [ruling.output for ruling in search.rulings if ruling.reason == "named_as_a_rival"]
    doubted = [one for one in labels if names.is_prediction(one.name) or len(search.classes) > 2 or one in rivals]
    for one in doubted if scored or any(one not in (*doubted, *rivals) for one in labels) else ():
        if model := next((model for model in scored if are_decisions(one, model, search.classes)), None):
            if (threshold := own_threshold(one, model, search.classes)) is not None:
                flags = command("--at", [str(threshold)])
                search.table.note("own_threshold", is_correction=False, decisions=one.name, command=flags)
            if isinstance(one, Score):
                search.table.note("decisions", decisions=one.name)
            yield Ruling(one, "labels_beside_scores", False)
        else:
            search.table.note("rival", column=one.name)


def note_passed_over(search: Search) -> None:
    """What could as well be a model as a feature is left out, but never in silence."""
    alike = _like_outputs(search, search.unused[: 2 * MAX_MODELS])
    columns = _rivals(search) if has_features(search, alike) else alike
    # A tool's `label` or `response` is its decision.
    if columns := [column for column in columns if names.owner(column) or not search.scored]:
        search.table.note("passed_over", is_correction=False, columns=columns)


def _rivals(search: Search) -> list[str]:
    models = search.models
    return _like_outputs(search, (c for c in search.unused if any(names.is_rival(c, one.name) for one in models)))


def _like_outputs(search: Search, columns: Iterable[str]) -> list[str]:
    """The first of those that hold the classes, or more probabilities than a setting has values."""

    def is_like(column: str) -> bool:
        values = search.table.peek(column)
        is_varied = values is not None and len(np.unique(values)) > min(20, max(2, len(values) / 2))
        return (
            is_within_unit(values) and len(search.classes) <= 2 if is_varied else bool(search.holding_classes([column]))
        )

    return list(islice(filter(is_like, columns), MAX_MODELS))
