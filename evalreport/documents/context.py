"""Chooses the values that a review or a summary sees."""

from typing import Any

from evalreport.documents.binary_context import binary_context
from evalreport.documents.multiclass_context import multiclass_context
from evalreport.results.run import Results


def context(results: Results) -> dict[str, Any]:
    return multiclass_context(results) if results.predictions.is_multiclass else binary_context(results)
