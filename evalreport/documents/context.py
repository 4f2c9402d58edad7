"""The values that templates see."""

import shlex
from collections.abc import Sequence
from datetime import date
from typing import Any

from evalreport.charts.palette import pens
from evalreport.findings.description import describe
from evalreport.findings.headings import headings
from evalreport.findings.summary import summarise
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.point import Point
from evalreport.results.run import Results
from evalreport.settings import DATA, EVALUATION, OPTIONS, Settings
from evalreport.settings.declaration import flag
from evalreport.version import __version__

_LONGEST_LIST = 21  # rows of a table of thresholds


def context(results: Results) -> dict[str, Any]:
    figures, settings, ranked = results.figures, results.settings, results.ranked
    pen_of = pens([model.name for model in figures.models], results.verdict.ranking)
    featured = [model for model in ranked if pen_of[model.name].stands_out]
    names = {model.name for model in featured}
    return {
        "settings": settings,
        "data": figures.data,
        "models": ranked,
        "leader": ranked[0],
        "featured": featured,
        "pens": pen_of,
        "comparisons": [
            pair for pair in figures.comparisons if ranked[0].name in (pair.a, pair.b) or {pair.a, pair.b} <= names
        ],
        "all_comparisons": figures.comparisons,
        "verdict": results.verdict,
        "findings": results.findings,
        "summary": summarise(figures, results.verdict, results.findings, settings),
        "headings": headings(figures.data, ranked[0]),
        "descriptions": [describe(model, settings) for model in ranked],
        "points": {model.name: _points(model) for model in featured},
        "command": command(results),
        "date": date.today(),
        "version": __version__,
    }


def _points(model: ModelEvaluation) -> Sequence[Point]:
    """The listed thresholds, or an even selection of a long list, with the operating point in its place."""
    listed, operating = model.thresholds, model.operating_point
    step = -(-(len(listed) - 1) // (_LONGEST_LIST - 1)) or 1
    others = [point for point in listed[::step] if point.threshold != operating.threshold]
    return sorted([*others, operating], key=lambda point: point.threshold or 0)


def command(results: Results) -> list[str]:
    """The command that gives these figures again, as pieces that should not break across lines."""
    usual = Settings().stored(DATA, EVALUATION)
    files = [file.name for file in results.figures.data.files if file.role == "predictions"]
    pieces = ["evalreport build", *map(shlex.quote, files)]
    for name, value in results.settings.stored(DATA, EVALUATION).items():
        if value == usual.get(name):
            continue
        if isinstance(value, list) and not OPTIONS[name].repeats:
            value = ",".join(map(str, value))
        for item in value if isinstance(value, list) else [value]:
            pieces.append(flag(name) if item is True else f"{flag(name)} {shlex.quote(str(item))}")
    return pieces
