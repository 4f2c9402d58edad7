"""The values that the review and the summary of a binary evaluation see."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from evalreport.charts.drawing.palette import LEADERS
from evalreport.documents.content.common import model_line_styles
from evalreport.findings.basis import PER
from evalreport.findings.narrative.checked_headings import checked_headings
from evalreport.findings.narrative.description import describe
from evalreport.findings.narrative.frequencies import in_cases
from evalreport.findings.narrative.headings import headings
from evalreport.findings.narrative.previous import change_row
from evalreport.findings.narrative.risk import (
    calibration_heading,
    few_events,
    grade_order,
    grades_heading,
    splits_heading,
)
from evalreport.findings.narrative.summary import summarise
from evalreport.findings.statement import condensed, statement
from evalreport.findings.tested import DRIFT, TINY_GROUP
from evalreport.findings.validation.grades import SIGNIFICANCE, fails
from evalreport.measures.binary.calibration.grades import BackTest
from evalreport.measures.binary.curves import as_probabilities
from evalreport.measures.binary.model import BinaryModel, BinarySlice, ScoredModel
from evalreport.measures.binary.risk import RiskMeasurements
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.measures.binary.thresholds.costs import NEARLY
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.metrics import AT_THRESHOLD
from evalreport.measures.slices.slice import spread
from evalreport.results.run import Results

_LONGEST_LIST = 21  # rows of a table of thresholds
_MOST_GROUPS_DRAWN = 16


def binary_context(measured: BinaryMeasurements, results: Results) -> dict[str, object]:
    settings, ranked = results.settings, measured.in_order(results.verdict.ranking)
    line_styles = model_line_styles(results)
    in_focus = measured.in_order(results.focus_first)
    featured = [_in_cases(model, measured.data.n) for model in in_focus if line_styles[model.name].stands_out]
    return scored_context(measured, in_focus, results) | {
        "featured": featured,
        "thresholded": [model for model in featured if not model.is_labels],
        "marked": next((model for model in in_focus if model.auc.value is not None), None),
        "summary": summarise(measured, results.verdict, results.decision, results.basis, results.findings, settings),
        "headings": headings(in_focus, results.checks, settings),
        "descriptions": [describe(model, settings) for model in ranked],
        "points": {model.name: _points(model) for model in featured},
        "drawn_groups": _drawn_groups(featured[:LEADERS]),
        "metrics": [name for name in AT_THRESHOLD if name != "share_flagged"],  # the matrix's own margin shows that
        "per": PER,
    }


def scored_context(
    measured: BinaryMeasurements | RiskMeasurements, in_focus: Sequence[ScoredModel], results: Results
) -> dict[str, object]:
    """What needs no threshold. `in_focus` opens with the model that the pages are about."""
    ranked = sorted(in_focus, key=lambda model: results.verdict.ranking.index(model.name))
    line_styles = model_line_styles(results)
    featured = [model for model in in_focus if line_styles[model.name].stands_out]
    names = {model.name for model in featured}
    calibrated = [model for model in featured if model.calibration]
    checked = checked_headings(in_focus, results.checks)
    changes = [one for one in results.split_changes if one.model == in_focus[0].name]
    return {
        "featured": featured,
        "scored": sorted((m for m in ranked if m.auc.value is not None), key=lambda model: -(model.auc.value or 0)),
        "comparisons": [
            pair
            for pair in measured.comparisons
            if {ranked[0].name, in_focus[0].name} & {pair.a, pair.b} or {pair.a, pair.b} <= names
        ],
        "calibrated": calibrated,
        "calibration_heading": calibration_heading(checked["calibration"], results.checks),
        "splits_heading": splits_heading(checked["splits"], changes, measured.data.split_label),
        "few_events": few_events(measured.data),
        "probabilities": [
            as_probabilities(m.plot_data.histogram) if m.lower_is_positive else m.plot_data.histogram
            for m in calibrated
        ],
        "graded": [_graded(model, model.back_test) for model in featured if model.back_test],
        "grades_heading": grades_heading(in_focus, results.checks),
        "grade_findings": condensed([found for found in results.findings if found.code == "grade_underestimated"]),
        "tiny_groups": {
            column: [part.label for part in parts if min(part.cases) < TINY_GROUP]
            for column, parts in groupby(ranked[0].groups, lambda part: part.column)
        },
        "folds": list(zip(*(model.folds for model in featured), strict=True)),
        "splits": [(model.name, part) for model in featured for part in model.splits],
        "split_changes": list(map(change_row, changes)),
        "fold_spreads": {model.name: spread(part.auc for part in model.folds) for model in ranked},
        "limits": {"drift": DRIFT, "tiny_group": TINY_GROUP, "nearly": NEARLY, "jeffreys": SIGNIFICANCE},
    }


def _graded(model: ScoredModel, back_test: BackTest) -> dict[str, object]:
    labels = [*(grade.label or statement("slices.missing") for grade in back_test.grades), statement("grades.total")]
    rows = [
        vars(grade) | {"grade": label, "passed": statement(f"requirements.{'fail' if fails(grade) else 'pass'}")}
        for label, grade in zip(labels, (*back_test.grades, back_test.total), strict=True)
    ]
    return {"model": model.name, "back_test": back_test, "rows": rows, "order": grade_order(model)}


def _in_cases(model: BinaryModel, cases: int) -> BinaryModel:
    """Weights have any scale, so weighted cells are shown as so many of the cases."""

    def rescaled(point: Point) -> Point:
        return replace(point, **in_cases(point.cells, cases)._asdict())

    if isinstance(model.operating_point.tp, int):
        return model
    return replace(
        model, operating_point=rescaled(model.operating_point), thresholds=tuple(map(rescaled, model.thresholds))
    )


def _drawn_groups(models: Sequence[BinaryModel]) -> dict[str, list[list[BinarySlice]]]:
    """By column, each model's largest groups, in their own order."""
    drawn = {}
    for column in dict.fromkeys(part.column for part in models[0].groups):
        by_size = sorted((part for part in models[0].groups if part.column == column), key=lambda part: -part.n)
        kept = {(column, part.label) for part in by_size[:_MOST_GROUPS_DRAWN]}
        drawn[column] = [[part for part in model.groups if (part.column, part.label) in kept] for model in models]
    return drawn


def _points(model: BinaryModel) -> Sequence[Point]:
    """The listed thresholds, or an even selection of a long list, with the operating point in its place."""
    listed, operating = model.thresholds, model.operating_point
    step = -(-(len(listed) - 1) // (_LONGEST_LIST - 1)) or 1
    others = [point for point in listed[::step] if point.threshold != operating.threshold]
    return sorted([*others, operating], key=lambda point: point.threshold or 0)
