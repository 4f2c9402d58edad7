"""The first page and the sections of more than two classes."""

from collections.abc import Sequence
from typing import cast

from evalreport.documents.content.class_grid import MOST_CLASSES, grid
from evalreport.documents.content.portrait import Chart, Exhibit, KeyFigure, Portrait, key_figure, likely
from evalreport.documents.content.scored import auc_claim
from evalreport.findings.claim import Figure
from evalreport.findings.claims.model import Confuses, PicksRight, Weakest
from evalreport.findings.statement import Statement, statement
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.results.run import Results

_FEATURED = 3  # models with a curve of their own
_CLASS_ROWS = 20
_EVEN = 0.01
_PANELS = _CLASSES_DRAWN = 10


def cases(results: Results) -> Statement:
    data = results.data
    return statement("multiclass.summary.basis", count=data.n, classes=data.true_classes, column=data.truth_column)


def portrait(results: Results) -> Portrait:
    model, data = cast(MulticlassModel, results.model(results.focus)), results.data
    classes = sorted((entry for entry in model.classes if entry.n), key=lambda c: (c.recall.value or 0, -c.n))
    hardest = KeyFigure(
        Figure("recall", classes[0].recall),
        statement("multiclass.summary.figure.hardest", label=classes[0].label),
        (statement("multiclass.summary.note.hardest", count=classes[0].n), likely(Figure("recall", classes[0].recall))),
    )
    overall = key_figure(results, "accuracy", "multiclass.summary.figure.accuracy")
    figures = overall, _by_class(model, results), hardest
    drawn = classes[:_CLASSES_DRAWN]
    bars = Chart("class_bars", statement("multiclass.summary.classes_alt"), {"name": "classes", "classes": drawn})
    heading = "multiclass.summary.classes" if drawn == classes else "multiclass.summary.hardest"
    caption = (statement("multiclass.summary.classes_caption", model=model.name),)
    how_good = (
        PicksRight(model.name, results.figure(model.name, "accuracy")),
        statement("multiclass.summary.lead", label=data.commonest, share=data.commonest_share),
    )
    return Portrait(
        how_good,
        figures,
        Exhibit(statement(heading, count=len(drawn), total=len(classes)), (bars,), 26 + 6 * len(drawn), caption),
    )


def _by_class(model: MulticlassModel, results: Results) -> KeyFigure:
    """Where the classes are even, their average would only repeat the accuracy."""
    is_even = abs((model.accuracy.value or 0) - (model.balanced_accuracy.value or 0)) < _EVEN
    if is_even and not results.data.effective_size:
        errors = round(results.data.n * (1 - (model.accuracy.value or 0)))
        note = statement("multiclass.summary.note.errors", count=results.data.n)
        return KeyFigure(errors, statement("multiclass.summary.figure.errors", count=errors), (note,))
    note = statement("multiclass.summary.note.balanced")
    return key_figure(results, "balanced_accuracy", "multiclass.summary.figure.balanced", note)


def context(results: Results) -> dict[str, object]:
    ranked = cast(tuple[MulticlassModel, ...], results.measurements.in_order(results.focus_first))
    leader, featured = ranked[0], ranked[:_FEATURED]
    scored = [model for model in featured if model.auc.value is not None]
    subjects = ranked[: len(results.subjects) if len(results.data.classes) <= MOST_CLASSES else 1]
    mistakes = [
        Confuses(leader.name, m.actual, m.predicted, m.of_class, m.of_errors) for m in leader.mistakes if m.predicted
    ]
    weakest = leader.weakest_first[0]
    rival = ranked[1] if len(ranked) > 1 else None
    return {
        "featured": featured,
        "scored": scored,
        "ranking_heading": auc_claim([model.name for model in scored], results),
        "with_probabilities": [model for model in ranked if not model.is_labels],
        "calibrated": [model for model in ranked if model.calibration],
        "weakest": Weakest(leader.name, weakest.label, Figure("f1", weakest.f1)) if leader.mistakes else None,
        "commonest": mistakes[0] if mistakes else None,
        "grids": {model.name: grid(model) for model in subjects},
        "rival": rival,
        "class_rows": _class_rows(leader, rival),
        "panels": _weakest_curves(scored[0]) if scored else [],
    }


def _class_rows(model: MulticlassModel, rival: MulticlassModel | None) -> Sequence[dict[str, object]]:
    theirs = {entry.label: entry.f1 for entry in rival.classes} if rival else {}
    return [vars(entry) | {"rival_f1": theirs.get(entry.label)} for entry in model.weakest_first[:_CLASS_ROWS]]


def _weakest_curves(model: MulticlassModel) -> list[int]:
    drawn = [index for index, entry in enumerate(model.classes) if entry.roc]
    return sorted(drawn, key=lambda index: model.classes[index].auc.value or 0)[:_PANELS]
