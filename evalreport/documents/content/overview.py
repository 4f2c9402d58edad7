"""Each model's key figures, at the prevalence in use: the table of the terminal, the Markdown and a notebook."""

from collections.abc import Sequence

from evalreport.documents.tables import Column, Table, table
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.task import Task


def overview(models: Sequence[ModelEvaluation], task: Task) -> Table:
    threshold = Column("threshold", "threshold", of="operating_point.threshold")
    columns = [
        Column("model", "model", of="name"),
        Column(task.main_metric, METRICS[task.main_metric].style),
        *([threshold] if hasattr(models[0], "operating_point") else []),
        *(Column(name) for name in task.key_metrics if name in models[0].all_metrics),
    ]
    return table("models", models, columns)
