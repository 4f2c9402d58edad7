"""Each model's key figures, at the prevalence in use: the table of the terminal, the Markdown and a notebook."""

from collections.abc import Sequence

from evalreport.documents.tables import Column, Table, table
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.results.run import Results


def overview(results: Results, models: Sequence[ModelEvaluation]) -> Table:
    """At the thresholds that the first page holds."""
    task, points = results.measurements.task, results.basis.points
    rows = [
        {"model": model.name, **model.all_metrics}
        | ({"threshold": point.threshold, **point.in_use} if (point := points.get(model.name)) else {})
        for model in models
    ]
    styles = {"model": "model", "threshold": "threshold", task.main_metric: METRICS[task.main_metric].style}
    names = ["model", task.main_metric, "threshold", *task.key_metrics]
    if results.basis.criterion not in names:
        names.append(results.basis.criterion)
    return table("models", rows, [Column(name, styles.get(name, "")) for name in names if name in rows[0]])
