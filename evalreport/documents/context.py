"""Chooses the values that a review or a summary sees."""

from typing import Any

from evalreport.documents.binary_context import binary_context
from evalreport.results.run import Results


def context(results: Results) -> dict[str, Any]:
    return binary_context(results)
