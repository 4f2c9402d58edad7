"""Predictions and settings to results."""

from dataclasses import dataclass

from evalreport.errors import InputError
from evalreport.findings.checks import find
from evalreport.findings.requirements import Outcome, check_requirements
from evalreport.findings.statement import Finding
from evalreport.findings.verdict import Verdict, judge
from evalreport.language.translator import Translator
from evalreport.measures.binary.curves import Curve
from evalreport.measures.measurements import measure
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.task import DefaultThresholds, Measurements
from evalreport.predictions import Predictions
from evalreport.settings import Settings


@dataclass(frozen=True, eq=False)
class Results:
    """All that documents, the terminal and the JSON show. `Evaluation` is its public face."""

    predictions: Predictions
    settings: Settings
    measurements: Measurements[ModelEvaluation]
    findings: tuple[Finding, ...]
    verdict: Verdict
    requirements: tuple[Outcome, ...]

    @property
    def ranked(self) -> tuple[ModelEvaluation, ...]:
        """The models, the best first."""
        return self.measurements.in_order(self.verdict.ranking)

    @property
    def passed(self) -> bool:
        return all(outcome.passed for outcome in self.requirements)

    def translator(self) -> Translator:
        names = self.verdict.ranking
        return Translator(
            self.settings,
            positive_label=getattr(self.measurements.data, "positive_label", ""),
            sole_model=names[0] if len(names) == 1 and not self.settings.name else None,
        )

    def curve(self, name: str, label: str | None = None) -> Curve:
        """A model's exact curve. It is as large as the data, so it is worked out on request."""
        rows = self.predictions.test_rows()
        models = {model.name: model for model in rows.models}
        if name not in models:
            raise InputError("unknown_model", flag="curve()", name=name, models=list(models))
        if models[name].is_labels:
            raise InputError("no_curve_for_labels", name=name)
        return self.measurements.task.curve(rows, models[name], label, self.settings)


def run(predictions: Predictions, settings: Settings, listed: DefaultThresholds | None = None) -> Results:
    measured = measure(predictions, settings, listed)
    findings = find(measured, settings)
    verdict = judge(measured, findings, settings)
    return Results(predictions, settings, measured, findings, verdict, check_requirements(measured, settings))
