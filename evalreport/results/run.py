"""Predictions and settings to results."""

from dataclasses import dataclass
from typing import Any

from evalreport.errors import InputError
from evalreport.findings.checks import find
from evalreport.findings.multiclass.checks import find_multiclass
from evalreport.findings.multiclass.verdict import judge_multiclass
from evalreport.findings.requirements import Outcome, check_requirements
from evalreport.findings.statement import Finding
from evalreport.findings.verdict import Verdict, judge
from evalreport.language.speaker import Speaker
from evalreport.measures.curves import Curve, curve
from evalreport.measures.figures import measure
from evalreport.measures.multiclass.figures import measure_multiclass
from evalreport.measures.multiclass.ranking import class_tally
from evalreport.measures.tally import tally
from evalreport.predictions import Predictions
from evalreport.settings import Settings
from evalreport.settings.two_classes import refuse_binary_options


@dataclass(frozen=True, eq=False)
class Results:
    """All that documents, the terminal and the JSON show. `Evaluation` is its public face."""

    predictions: Predictions
    settings: Settings
    figures: Any  # `Figures`, or `MulticlassFigures` where `predictions.is_multiclass`
    findings: tuple[Finding, ...]
    verdict: Verdict
    requirements: tuple[Outcome, ...]

    @property
    def ranked(self) -> tuple[Any, ...]:
        """The models, the best first."""
        return tuple(map(self.figures.model, self.verdict.ranking))

    def speaker(self) -> Speaker:
        names = self.verdict.ranking
        return Speaker(
            self.settings,
            positive_label="" if self.predictions.is_multiclass else self.figures.data.positive_label,
            sole_model=names[0] if len(names) == 1 and not self.settings.name else None,
        )

    def curve(self, name: str, label: str | None = None) -> Curve:
        """A model's exact curve; with more than two classes, that of one class against the rest.

        It is as large as the data, so it is worked out on request.
        """
        rows = self.predictions.test_rows()
        models = {model.name: model for model in rows.models}
        if name not in models:
            raise InputError("unknown_model", flag="curve()", name=name, models=list(models))
        if models[name].is_labels:
            raise InputError("no_curve_for_labels", name=name)
        if not rows.is_multiclass:
            if label is not None:
                raise InputError("curve_takes_no_class")
            return curve(tally(models[name], rows.truth, rows.design), self.settings)
        if label not in rows.classes:
            raise InputError("curve_needs_a_class", labels=rows.classes)
        return curve(class_tally(models[name], rows.classes.index(label), rows.truth, rows.design), self.settings)


def run(predictions: Predictions, settings: Settings) -> Results:
    figures: Any
    if predictions.is_multiclass:
        refuse_binary_options(settings, predictions.classes)
        figures = measure_multiclass(predictions, settings)
        findings = find_multiclass(figures, settings)
        verdict = judge_multiclass(figures, findings, settings)
    else:
        figures = measure(predictions, settings)
        findings = find(figures, settings)
        verdict = judge(figures, findings, settings)
    return Results(predictions, settings, figures, findings, verdict, check_requirements(figures, settings))
