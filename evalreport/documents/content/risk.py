"""The first page and the sections of a risk model, which has no threshold."""

from typing import cast

from evalreport.documents.content.counts import counted
from evalreport.documents.content.portrait import Chart, Exhibit, Portrait, key_figure
from evalreport.documents.content.scored import probabilities, scored_context
from evalreport.findings.checks.calibration import overall_claim
from evalreport.findings.claim import Brief, Words
from evalreport.findings.claims.calibration import Expects, TooHigh, TooLow
from evalreport.findings.claims.model import Has, NotProbabilities
from evalreport.findings.statement import statement
from evalreport.measures.binary.risk import RiskModel
from evalreport.results.run import Results

_CALIBRATION_WITHIN = ("grade_underestimated", "group_miscalibrated")
_FIGURES = {
    "auc": ("risk.figure.auc", "risk.note.auc"),
    "observed_expected": ("risk.figure.observed_expected", "risk.note.observed_expected"),
    "slope": ("risk.figure.slope", "risk.note.slope"),
    "gini": ("risk.figure.gini", "risk.note.gini"),
    "average_precision": ("risk.figure.average_precision", "risk.note.average_precision"),
}


def portrait(results: Results) -> Portrait:
    model = cast(RiskModel, results.model(results.focus))
    names = ("auc", "observed_expected", "slope") if model.is_probability else ("auc", "gini", "average_precision")
    figures = tuple(key_figure(results, name, _FIGURES[name][0], statement(_FIGURES[name][1])) for name in names)
    exhibit = _curves(model, results) if model.auc.value is not None else None
    return Portrait(_how_good(model, results), figures, _grades(model, results) or exhibit)


def _how_good(model: RiskModel, results: Results) -> tuple[Words, ...]:
    """Its calibration leads, unless there is nothing to say of it."""
    ranks = Has(model.name, results.figure(model.name, "auc"))
    check = next((one for one in results.checks if (one.code, one.model) == ("miscalibrated", model.name)), None)
    if check is None:
        return (ranks,) if model.is_probability else (ranks, NotProbabilities(model.name))
    within = [one for one in results.findings if one.model == model.name and one.code in _CALIBRATION_WITHIN]
    overall = overall_claim(model, check)
    if within and not check.claims:
        return Brief(within[0].claims[0]), overall if isinstance(overall, TooHigh | TooLow) else ranks
    return (ranks,) if type(overall) is Expects else (Brief(overall), ranks)


def _grades(model: RiskModel, results: Results) -> Exhibit | None:
    if model.back_test is None:
        return None
    arguments = {"name": "summary-grades", "model": model.name, "back_test": model.back_test}
    chart = Chart("grades", statement("grades.alt", model=model.name), arguments)
    return Exhibit(statement("risk.grades"), (chart,), 84, (statement("grades.caption", level=results.settings.level),))


def _curves(model: RiskModel, results: Results) -> Exhibit:
    roc = Chart("roc", statement("ranking.roc_alt"), {"name": "summary-roc", "models": [model], "width": 66})
    if model.calibration is None:
        return Exhibit(statement("risk.chart"), (roc,), 86, (statement("risk.roc_caption"),))
    drawn = {"names": [model.name], "spreads": [probabilities(model)], "name": "summary-reliability", "width": 60}
    drawn |= {"curves": [model.calibration.bins], "smooth": [model.calibration.curve]}
    caption = statement("risk.roc_caption"), statement("risk.reliability_caption", level=results.settings.level)
    return Exhibit(
        statement("risk.charts"), (roc, Chart("reliability", statement("calibration.alt"), drawn)), 86, caption
    )


def context(results: Results) -> dict[str, object]:
    models = cast(tuple[RiskModel, ...], results.measurements.in_order(results.focus_first))
    listed = [
        {"model": model.name, "threshold": point.threshold, **vars(counts), **point.in_use}
        for model in models
        if model.thresholds
        for point, counts in zip(model.thresholds, counted([one.cells for one in model.thresholds]), strict=True)
    ]
    return scored_context(results) | {"marked": None, "listed": listed}
