"""The tables of groups, periods, folds and splits, for any task."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from evalreport.documents.tables import Column
from evalreport.findings.checks.gaps import TINY_GROUP
from evalreport.findings.statement import Statement, statement
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.disparities import Disparity
from evalreport.measures.slices.slice import Slice
from evalreport.results.run import Results

_MOST_DRAWN, _MOST_ESTIMATES = 16, 4
_SECONDARY = ("share_flagged", "precision", "brier")  # they largely follow from the others


@dataclass(frozen=True)
class SliceTable:
    """One column's slices. Each has a row for the model in focus, and one for the model in use."""

    column: str
    rows: tuple[dict[str, object], ...]
    columns: tuple[Column, ...]
    notes: tuple[Statement, ...]
    drawn: tuple[tuple[Slice, ...], ...]  # each model's largest, in their own order
    gaps: tuple[Disparity, ...]  # of the model in focus
    is_restated: bool

    @property
    def main_columns(self) -> list[Column]:
        """Those that fit across a page."""
        has_psi = self.rows[0]["psi"] is not None
        is_wide = sum(column.name in METRICS for column in self.columns) + has_psi > _MOST_ESTIMATES
        return [column for column in self.columns if not (is_wide and column.name in _SECONDARY)]

    @property
    def gap_columns(self) -> list[Column]:
        """Gaps are the sample's, so those that `--prevalence` would change are left to the JSON."""
        names = [name for name in self.gaps[0].metrics if not self.is_restated or name in ("recall_gap", "fpr_gap")]
        return [Column("group", "label", "label", self.column), *(Column(name, is_difference=True) for name in names)]


def slice_tables(results: Results, kind: str) -> list[SliceTable]:
    models, task = results.measurements.in_order(results.subjects), results.measurements.task
    metrics = task.slice_metrics[kind]
    if models[0].is_labels and "accuracy" not in metrics:
        metrics = ("accuracy", *metrics)
    each = list(zip(*(getattr(model, kind) for model in models), strict=True))
    return [_table(name, list(parts), models, metrics) for name, parts in groupby(each, lambda parts: parts[0].column)]


def _table(
    name: str, each: Sequence[Sequence[Slice]], models: Sequence[ModelEvaluation], metrics: Sequence[str]
) -> SliceTable:
    rows = tuple(
        {"slice": part.label, "model": model.name, "n": part.n, "psi": part.psi, **part.in_use.all_metrics}
        | {"prevalence": getattr(part.in_use, "prevalence", None)}
        for parts in each
        for model, part in zip(models, parts, strict=True)
    )
    columns = [
        Column("slice", "label", label=name),
        Column("model", "model"),
        Column("n"),
        Column("prevalence", "percent"),
    ]
    columns = [column for column in columns if column.name != "model" or len(models) > 1]
    columns += [*(Column(metric) for metric in metrics if metric in rows[0]), Column("psi", "fine")]
    tiny = [
        parts[0].label or statement("slices.missing") for parts in each if parts[0].cases_behind("auc") < TINY_GROUP
    ]
    notes = (statement("slices.tiny", labels=tiny, count=len(tiny), limit=TINY_GROUP),) if tiny else ()
    largest = sorted(each, key=lambda parts: -parts[0].n)[:_MOST_DRAWN]
    drawn = zip(*([part.in_use for part in parts] for parts in each if parts in largest), strict=True)
    gaps = tuple(one for one in models[0].disparities if one.column == name)
    return SliceTable(name, rows, tuple(columns), notes, tuple(drawn), gaps, each[0][0].restated is not None)
