"""The values that the review and the summary of a multiclass evaluation see."""

from collections.abc import Sequence

from evalreport.documents.content.class_grid import MOST_CLASSES, grid
from evalreport.findings.narrative.class_headings import headings, mistakes_in_words
from evalreport.findings.narrative.class_summary import summarise
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.multiclass.task import MulticlassMeasurements
from evalreport.measures.slices.slice import KINDS
from evalreport.results.run import Results

_FEATURED = 3  # models with a matrix, a curve and a column of their own
_CLASS_ROWS = 20
_PANELS = 10


def multiclass_context(measured: MulticlassMeasurements, results: Results) -> dict[str, object]:
    ranked = measured.in_order(results.focus_first)
    leader, featured, size = ranked[0], ranked[:_FEATURED], len(measured.data.classes)
    scored = [model for model in featured if model.auc.value is not None]
    return {
        "featured": featured,
        "scored": scored,
        "with_probabilities": [model for model in ranked if not model.is_labels],
        "calibrated": [model for model in ranked if model.calibration],
        "comparisons": [pair for pair in measured.comparisons if len(ranked) <= 5 or leader.name in (pair.a, pair.b)],
        "summary": summarise(
            measured, results.verdict, results.decision, results.basis, results.findings, results.settings
        ),
        "headings": headings(ranked, results.checks),
        "mistakes": mistakes_in_words(leader, measured.data),
        "grids": {model.name: grid(model) for model in (featured if size <= MOST_CLASSES else [leader])},
        "class_rows": _across(
            featured, "classes", [leader.classes.index(c) for c in leader.weakest_first[:_CLASS_ROWS]]
        ),
        "panels": _weakest_curves(scored[0]) if scored else [],
        "slices": {kind: _across(featured, kind) for kind in KINDS},
    }


def _across(
    models: Sequence[MulticlassModel], name: str, places: Sequence[int] | None = None
) -> list[tuple[object, ...]]:
    """Rows that hold one class or slice, as each model has it."""
    rows = list(zip(*(getattr(model, name) for model in models), strict=True))
    return rows if places is None else [rows[place] for place in places]


def _weakest_curves(model: MulticlassModel) -> list[int]:
    drawn = [index for index, entry in enumerate(model.classes) if entry.roc]
    return sorted(drawn, key=lambda index: model.classes[index].auc.value or 0)[:_PANELS]
