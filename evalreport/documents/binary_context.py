"""The values that the review and the summary of a binary evaluation see."""

from collections.abc import Sequence
from typing import Any

from evalreport.charts.palette import LEADERS
from evalreport.documents.common_context import model_pens
from evalreport.findings.beyond_noise import DRIFT, TINY_GROUP
from evalreport.findings.changes import PER
from evalreport.findings.description import describe
from evalreport.findings.headings import headings
from evalreport.findings.summary import summarise
from evalreport.measures.costs import NEARLY
from evalreport.measures.curves import as_probabilities
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.point import Point
from evalreport.measures.slices import Slice, spread
from evalreport.results.run import Results

_LONGEST_LIST = 21  # rows of a table of thresholds
_MOST_GROUPS_DRAWN = 16


def binary_context(results: Results) -> dict[str, Any]:
    figures, settings, ranked = results.figures, results.settings, results.ranked
    pens = model_pens(results)
    featured = [model for model in ranked if pens[model.name].stands_out]
    names = {model.name for model in featured}
    calibrated = [model for model in featured if model.calibration]
    return {
        "models": ranked,
        "leader": ranked[0],
        "featured": featured,
        "scored": sorted((m for m in ranked if m.auc.value is not None), key=lambda model: -model.auc.value),
        "comparisons": [
            pair for pair in figures.comparisons if ranked[0].name in (pair.a, pair.b) or {pair.a, pair.b} <= names
        ],
        "all_comparisons": figures.comparisons,
        "summary": summarise(figures, results.verdict, results.findings, settings),
        "headings": headings(ranked, results.findings, settings),
        "descriptions": [describe(model, settings) for model in ranked],
        "points": {model.name: _points(model) for model in featured},
        "calibrated": calibrated,
        "probabilities": [
            as_probabilities(m.sketch.histogram) if m.lower_is_positive else m.sketch.histogram for m in calibrated
        ],
        "drawn_groups": _drawn_groups(featured[:LEADERS]),
        "folds": list(zip(*(model.folds for model in featured), strict=True)),
        "splits": [(model.name, part) for model in featured for part in model.splits],
        "fold_spreads": {model.name: spread(part.auc for part in model.folds) for model in ranked},
        "metrics": [name for name in METRICS if name != "share_flagged"],  # the matrix's own margin shows that
        "per": PER,
        "limits": {"drift": DRIFT, "tiny_group": TINY_GROUP, "nearly": NEARLY},
    }


def _drawn_groups(models: Sequence[ModelEvaluation]) -> dict[str, list[list[Slice]]]:
    """By column, each model's largest groups, in their own order."""
    drawn = {}
    for column in dict.fromkeys(part.column for part in models[0].groups):
        by_size = sorted((part for part in models[0].groups if part.column == column), key=lambda part: -part.n)
        kept = {(column, part.label) for part in by_size[:_MOST_GROUPS_DRAWN]}
        drawn[column] = [[part for part in model.groups if (part.column, part.label) in kept] for model in models]
    return drawn


def _points(model: ModelEvaluation) -> Sequence[Point]:
    """The listed thresholds, or an even selection of a long list, with the operating point in its place."""
    listed, operating = model.thresholds, model.operating_point
    step = -(-(len(listed) - 1) // (_LONGEST_LIST - 1)) or 1
    others = [point for point in listed[::step] if point.threshold != operating.threshold]
    return sorted([*others, operating], key=lambda point: point.threshold or 0)
