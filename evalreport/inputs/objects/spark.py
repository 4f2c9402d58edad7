"""A PySpark frame, as the counts of its rows: the cluster rounds the scores and groups by every column in use."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.names import Role
from evalreport.inputs.objects import spark_queries
from evalreport.inputs.objects.roles import ROLES
from evalreport.inputs.reading import read
from evalreport.inputs.table import Table, of_frame
from evalreport.predictions import Predictions
from evalreport.settings import DATA, OPTIONS, Settings
from evalreport.settings.declaration import flag

MAX_COUNTS = 3_000_000  # rows of counts
NEED_ROWS = ("cluster", "id", "model_column", "labels", "feature", "sample", "overhead", "text")
_FEWEST_DECIMALS, _MOST_DECIMALS = 3, 12
_STEPS = 50  # across the middle half of the scores; with rare positives, three decimals would tie them all
_FRACTIONAL = ("double", "float", "decimal", "vector", "array<double", "array<float", "array<decimal")
_WHOLE = ("tinyint", "smallint", "int", "bigint")


def is_spark(source: object) -> bool:
    return any(kind.__module__.startswith("pyspark.sql") for kind in type(source).__mro__)


def read_spark(frame: Any, settings: Settings) -> Predictions:
    """`Origin.options` name the column of counts, as they would for the same counts in a file."""
    given = {*settings.stored(DATA), *([] if settings.labels is None else ["labels"])}
    if needing := [f"{name}=" for name in (*(one for one in NEED_ROWS if one in given), *settings.cost_columns)]:
        raise InputError("input.spark_needs_rows", options=needing, count=len(needing))
    kinds: dict[str, str] = dict(frame.dtypes)
    repeated = frozenset(name for name in kinds if frame.columns.count(name) > 1)
    headers = replace(of_frame("data", pl.DataFrame(schema=dict.fromkeys(kinds, pl.Null))), repeated=repeated)
    design = list(_design_columns(headers, settings))
    truth = _truth_columns(headers, design, settings)
    models = _model_columns(headers, kinds, [*design, *truth], settings)
    scores = {name: kinds[name] for name in models if kinds[name].startswith(_FRACTIONAL)}
    used = [*truth, *models, *design, *_index_columns(kinds, truth, scores)]
    others = [name for name in kinds if name not in (*used, *repeated) and not kinds[name].startswith(_FRACTIONAL)]
    ranges, ends = spark_queries.survey(frame, scores, [name for name in others if kinds[name] == "string"])
    used += [name for name in others if _may_pool(name, ends.get(name, ()))]
    columns, decimals = {name: kind for name, kind in kinds.items() if name in used}, decimals_for(ranges)
    rows = spark_queries.count(frame, columns, scores, decimals, MAX_COUNTS + 1)
    if len(rows) > MAX_COUNTS:
        raise InputError("input.spark_too_many", columns=[*columns], decimals=decimals, limit=MAX_COUNTS)
    counts, cases = _counts(rows, [*columns], headers.find(settings.count) if settings.count else None)
    predictions = read([of_frame("counts", counts)], replace(settings, count=cases))
    is_rounded = bool(scores) and any(not m.is_labels or m.confidence is not None for m in predictions.models)
    origin = replace(predictions.origin, decimals=decimals if is_rounded else None, places=())  # its rows are counts
    return replace(predictions, origin=origin)


def decimals_for(ranges: Sequence[float]) -> int:
    needed = [math.ceil(math.log10(_STEPS / width)) for width in ranges if 0 < width < math.inf]
    return min(max([_FEWEST_DECIMALS, *needed]), _MOST_DECIMALS)


def _design_columns(headers: Table, settings: Settings) -> Iterator[str]:
    for role in ROLES:
        given = getattr(settings, role)
        for name in given if OPTIONS[role].repeats else filter(None, [given]):
            parts = [name] if headers.find(name) else [part.partition(":")[0].strip() for part in name.split("*")]
            yield from (headers.column(part, flag(role)) for part in parts)


def _truth_columns(headers: Table, taken: Collection[str], settings: Settings) -> list[str]:
    """Those that may be it. Reading the counts then chooses, by its usual rules."""
    if settings.truth:
        return [headers.column(settings.truth, "--truth")]
    free = [column for column in headers.columns if column not in taken]
    if found := [column for column in free if names.role(column) in (Role.TRUTH, Role.LOOSE_TRUTH)]:
        return found
    raise InputError("input.spark_which_truth", columns=headers.columns)


def _model_columns(headers: Table, kinds: Mapping[str, str], taken: Collection[str], settings: Settings) -> list[str]:
    """Only names can tell them here, so one that may as well be a feature's is asked about."""
    if named := [(name, role) for role in ("score", "predicted", "confidence") for name in getattr(settings, role)]:
        return [headers.column(name, flag(role)) for name, role in named]
    free = [name for name in kinds if name not in taken and not names.is_id(name) and not names.is_index(name)]
    numeric = [name for name in free if kinds[name].startswith(_FRACTIONAL) or kinds[name] in _WHOLE]
    found = [name for name in free if names.is_output(name) or (names.is_model(name) and name in numeric)]
    if not found or Role.LOOSE_OUTPUT in map(names.role, found):
        raise InputError("input.spark_which_scores", columns=[*dict.fromkeys([*found, *numeric])] or headers.columns)
    return found


def _index_columns(kinds: Mapping[str, str], truth: Sequence[str], scores: Mapping[str, str]) -> list[str]:
    """MLlib's vectors follow its own numbering of the classes, which a column such as `indexedLabel` shows."""
    if not any(map(spark_queries.is_vector, scores.values())):
        return []
    about_truth = {"label", "target", "class", *names.words(" ".join(truth))}
    return [name for name in kinds if names.is_indexed(name) and about_truth & set(names.words(name))]


def _may_pool(column: str, values: Sequence[str]) -> bool:
    """Counted apart, rows of several splits or models are refused as they are in any table, and not mixed."""
    is_named = names.is_model_column(column) or names.split_role(column)
    return bool(is_named or any(map(names.split_role, values)) or (values and all(map(names.is_model, values))))


def _counts(rows: Sequence[tuple[Any, ...]], columns: Sequence[str], own: str | None) -> tuple[pl.DataFrame, str]:
    """With the header of the counts. The order is fixed, and leaves the first rows a fair sample of the rest."""
    cases = "cases"
    while cases in map(str.casefold, columns):
        cases += "_"
    counts = pl.DataFrame(rows, [*columns, cases], orient="row", infer_schema_length=None)
    counts = counts[counts.hash_rows().arg_sort()] if rows else counts
    if own is None:
        return counts, cases
    each = of_frame("counts", counts).numbers(own)
    # A count that is no whole number stays as it is, to be refused.
    totals = pl.Series(own, each * (counts[cases].to_numpy() ** (each % 1 == 0)))
    return counts.drop(cases).with_columns(totals), own
