"""The values that the templates of every document see."""

import shlex
from collections.abc import Mapping
from datetime import date

from evalreport.charts.drawing.palette import LineStyle, line_styles
from evalreport.results.run import Results
from evalreport.settings import DATA, EVALUATION, OPTIONS, Settings
from evalreport.settings.declaration import flag
from evalreport.version import __version__


def common_context(results: Results) -> dict[str, object]:
    settings = results.settings
    return {
        "settings": settings,
        "multiclass": results.predictions.is_multiclass,
        "data": results.measurements.data,
        "pens": model_line_styles(results),
        "verdict": results.verdict,
        "findings": results.findings,
        "requirements": results.requirements,
        "command": command(results),
        "date": settings.date or date.today(),
        "version": __version__,
    }


def model_line_styles(results: Results) -> Mapping[str, LineStyle]:
    """Among many models, the one in focus and the baseline stand out, wherever they rank."""
    return line_styles([model.name for model in results.measurements.models], results.focus_first)


def command(results: Results) -> list[str]:
    """The command that gives these figures again, as pieces that should not break across lines."""
    usual = Settings().stored(DATA, EVALUATION)
    files = [file.name for file in results.measurements.data.files if file.role == "predictions"]
    pieces = ["evalreport build", *map(shlex.quote, files)]
    for name, value in results.settings.stored(DATA, EVALUATION).items():
        if value == usual.get(name):
            continue
        if isinstance(value, list) and not OPTIONS[name].repeats:
            value = ";".join(map(_typed, value))
        for item in value if isinstance(value, list) else [value]:
            pieces.append(flag(name) if item is True else f"{flag(name)} {shlex.quote(_typed(item))}")
    return pieces


def _typed(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
