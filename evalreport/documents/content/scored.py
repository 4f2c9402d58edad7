"""What the sections on two classes see, as far as it needs no threshold."""

from collections.abc import Sequence
from typing import cast

from evalreport.documents.content.common import model_line_styles
from evalreport.findings.checks.grades import SIGNIFICANCE, fails
from evalreport.findings.claims.model import Has, HasBeside
from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.calibration.grades import BackTest
from evalreport.measures.binary.calibration.summary import FEW_EVENTS
from evalreport.measures.binary.curves import Histogram, as_probabilities
from evalreport.measures.binary.model import ScoredModel
from evalreport.measures.data import BinaryData
from evalreport.results.run import Results


def cases(results: Results) -> Statement:
    data = cast(BinaryData, results.data)
    positives = statement("count.positives", count=data.positives)
    return statement(
        "summary.basis", count=data.n, positives=positives, column=data.truth_column, label=data.positive_label
    )


def scored_context(results: Results) -> dict[str, object]:
    models = cast(tuple[ScoredModel, ...], tuple(results.shown.values()))
    styles = model_line_styles(results)
    featured = [model for model in models if styles[model.name].stands_out]
    calibrated = [model for model in featured if model.calibration]
    scored = sorted(
        (model for model in models if model.auc.value is not None), key=lambda model: -(model.auc.value or 0)
    )
    return {
        "featured": featured,
        "scored": scored,
        "ranking_heading": auc_claim([model.name for model in models if model in scored], results),
        "calibrated": calibrated,
        "probabilities": {
            m.name: probabilities(m) for m in sorted(calibrated, key=lambda m: results.verdict.ranking.index(m.name))
        },
        "few_events": statement("calibration.few", limit=FEW_EVENTS) if min(results.data.cases) < FEW_EVENTS else None,
        "graded": [_graded(m, m.back_test) for m in models[: len(results.subjects)] if m.back_test],
        "jeffreys": SIGNIFICANCE,
    }


def auc_claim(names: Sequence[str], results: Results) -> Has | None:
    """Of the first model, beside the second."""
    if not names:
        return None
    own = names[0], results.figure(names[0], "auc")
    return HasBeside(*own, names[1], results.figure(names[1], "auc")) if names[1:] else Has(*own)


def probabilities(model: ScoredModel) -> Histogram:
    return as_probabilities(model.plot_data.histogram) if model.lower_is_positive else model.plot_data.histogram


def scale(model: ScoredModel) -> Statement:
    if model.is_labels:
        return statement("data.scale.labels")
    return statement("data.scale.probability" if model.is_probability else "data.scale.raw")


def _graded(model: ScoredModel, back_test: BackTest) -> dict[str, object]:
    labels = [*(grade.label or statement("slices.missing") for grade in back_test.grades), statement("grades.total")]
    rows = [
        vars(grade)
        | {
            "grade": label,
            "is_total": grade is back_test.total,
            "passed": statement("requirements.fail" if fails(grade) else "requirements.pass"),
        }
        for label, grade in zip(labels, (*back_test.grades, back_test.total), strict=True)
    ]
    order = [
        statement("grades.out_of_order", safer=safer.label, riskier=riskier.label)
        for safer, riskier in back_test.out_of_order
        if (safer.observed.low or 0) > (riskier.observed.high or 0)
    ]
    return {"model": model.name, "back_test": back_test, "rows": rows, "order": order}
