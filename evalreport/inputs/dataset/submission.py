"""A competition's files: the submission and the solution have the same headers, for an id and for the class."""

from collections.abc import Sequence
from dataclasses import replace

from evalreport.inputs import names
from evalreport.inputs.cells import is_opaque
from evalreport.inputs.labels import few_labels
from evalreport.inputs.table import Table
from evalreport.predictions import MAX_CLASSES
from evalreport.settings import Settings


def as_submission(tables: Sequence[Table], labels: Table, settings: Settings) -> Settings:
    """Where predictions hold only an id and one column of `labels`, the settings that say so. Else as they were."""
    first = tables[0]
    headers = {column.casefold() for column in first.columns}
    if len(headers) > max(1, len(settings.id)) + 1 or not all(map(labels.find, first.columns)):
        return settings
    if any({column.casefold() for column in table.columns} != headers for table in tables):
        return settings
    ids = [*filter(None, map(first.find, settings.id))] or [c for c in first.columns if _is_key(c, [*tables, labels])]
    rest = [column for column in first.columns if column not in ids]
    if len(rest) != 1 or not ids or names.is_output(rest[0]) or (truth := labels.find(rest[0])) is None:
        return settings
    named = [labels.find(settings.truth)] if settings.truth else [*filter(names.is_truth, labels.columns)]
    if (named and truth not in named) or not few_labels(labels, truth, MAX_CLASSES):
        return settings
    is_chosen = settings.score or settings.predicted
    was_scores = not is_chosen and set(few_labels(first, rest[0], 2)) == {"0", "1"}
    labels.note("submission", is_correction=was_scores, column=truth, file=labels.name, ids=ids)
    return replace(settings, truth=truth, id=tuple(ids), score=settings.score if is_chosen else tuple(rest))


def _is_key(name: str, tables: Sequence[Table]) -> bool:
    """A row number is none: each file may count its own rows."""
    columns = (table.fetch(table.column(name, "--score")) for table in tables)
    return not names.is_index(name) and all(not is_opaque(cells) and cells.is_unique().all() for cells in columns)
