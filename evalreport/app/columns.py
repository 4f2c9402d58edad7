"""What the step "Columns" shows: the first rows, each column's role, and the reader's question or refusal."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from evalreport.app.bench import Bench, Draft
from evalreport.app.fields import ROLES
from evalreport.app.uploads import Uploads
from evalreport.errors import EvalReportError, Question
from evalreport.inputs.glimpse import Glimpse
from evalreport.predictions import Predictions

_AS_TEXT = (".csv", ".tsv", ".txt", ".jsonl", ".ndjson")
_LONGEST_LINE = 300
_ROWS_TO_TRY, _ANSWERS_TO_TRY = 100_000, 6  # each answer reads the files again


@dataclass(frozen=True)
class Columns:
    tables: dict[str, Glimpse | None]  # by the upload's key; None where it cannot be read as a table
    roles: dict[str, list[str]]  # the columns that each option names, given or inferred
    predictions: Predictions | None
    error: EvalReportError | None
    faulty_line: str | None

    def role_of(self, column: str) -> str:
        """`score` comes last, since it lists a model's labels too."""
        roles = sorted(self.roles, key=lambda role: role == "score")
        return next((role for role in roles if column in self.roles[role]), "")


def columns_of(draft: Draft, bench: Bench, uploads: Uploads) -> Columns:
    tables: dict[str, Glimpse | None] = dict.fromkeys(draft.files)
    for key in draft.files:
        with suppress(EvalReportError):  # reading meets the same fault, below
            tables[key] = bench.glimpse(draft, key)
    try:
        predictions = bench.predictions(draft)
    except EvalReportError as error:
        line = _faulty_line(error, [uploads.path(key) for key in draft.files])
        roles = _roles(bench.given(draft, ROLES))
        if isinstance(error, Question) and sum(table.height for table in tables.values() if table) <= _ROWS_TO_TRY:
            roles |= _whatever_the_answer(error, draft, bench)
        return Columns(tables, roles, None, error, line)
    return Columns(tables, _roles({**predictions.origin.as_read}), predictions, None, None)


def _whatever_the_answer(question: Question, draft: Draft, bench: Bench) -> dict[str, list[str]]:
    """The roles that every answer leads to. A lone candidate is still a doubt, so it settles nothing."""
    if not 2 <= len(question.candidates) <= _ANSWERS_TO_TRY:
        return {}
    answered = (replace(draft, options={**draft.options, **one.options}) for one in question.candidates)
    try:
        first, *others = (_roles({**bench.predictions(one).origin.as_read}) for one in answered)
    except EvalReportError:
        return {}
    shared = {role: columns for role, columns in first.items() if all(one.get(role) == columns for one in others)}
    # Which columns are scores depends on which are labels.
    if any(one.get("predicted") != first.get("predicted") for one in others):
        shared.pop("score", None)
    return shared


def _roles(options: dict[str, Any]) -> dict[str, list[str]]:
    named = {role: options[role] for role in ROLES if role in options}
    return {role: value if isinstance(value, list) else [value] for role, value in named.items()}


def _faulty_line(error: EvalReportError, paths: list[Path]) -> str | None:
    line, named = error.values.get("line"), error.values.get("file")
    path = next((path for path in paths if named in (str(path), path.name)), None)
    if not isinstance(line, int) or path is None or path.suffix.lower() not in _AS_TEXT:
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        return next(islice(lines, line - 1, None), "").rstrip()[:_LONGEST_LINE]
