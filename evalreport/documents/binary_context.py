"""The values that the review and the summary of a binary evaluation see."""

from collections.abc import Sequence
from typing import Any

from evalreport.charts.palette import pens
from evalreport.findings.description import describe
from evalreport.findings.headings import headings
from evalreport.findings.summary import summarise
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.point import Point
from evalreport.results.run import Results

_LONGEST_LIST = 21  # rows of a table of thresholds


def binary_context(results: Results) -> dict[str, Any]:
    figures, settings, ranked = results.figures, results.settings, results.ranked
    pen_of = pens([model.name for model in figures.models], results.verdict.ranking)
    featured = [model for model in ranked if pen_of[model.name].stands_out]
    names = {model.name for model in featured}
    return {
        "models": ranked,
        "leader": ranked[0],
        "featured": featured,
        "comparisons": [
            pair for pair in figures.comparisons if ranked[0].name in (pair.a, pair.b) or {pair.a, pair.b} <= names
        ],
        "all_comparisons": figures.comparisons,
        "summary": summarise(figures, results.verdict, results.findings, settings),
        "headings": headings(figures.data, ranked[0]),
        "descriptions": [describe(model, settings) for model in ranked],
        "points": {model.name: _points(model) for model in featured},
    }


def _points(model: ModelEvaluation) -> Sequence[Point]:
    """The listed thresholds, or an even selection of a long list, with the operating point in its place."""
    listed, operating = model.thresholds, model.operating_point
    step = -(-(len(listed) - 1) // (_LONGEST_LIST - 1)) or 1
    others = [point for point in listed[::step] if point.threshold != operating.threshold]
    return sorted([*others, operating], key=lambda point: point.threshold or 0)
