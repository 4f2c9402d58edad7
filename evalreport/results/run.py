"""Predictions and settings to results."""

from dataclasses import dataclass

from evalreport.findings.checks import find
from evalreport.findings.requirements import Outcome, check_requirements
from evalreport.findings.statement import Finding
from evalreport.findings.verdict import Verdict, judge
from evalreport.language.speaker import Speaker
from evalreport.measures.curves import Curve, curve
from evalreport.measures.figures import Figures, measure
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.tally import tally
from evalreport.predictions import Predictions
from evalreport.settings import Settings


@dataclass(frozen=True, eq=False)
class Results:
    """All that documents, the terminal and the JSON show. `Evaluation` is its public face."""

    predictions: Predictions
    settings: Settings
    figures: Figures
    findings: tuple[Finding, ...]
    verdict: Verdict
    requirements: tuple[Outcome, ...]

    @property
    def ranked(self) -> tuple[ModelEvaluation, ...]:
        """The models, the best first."""
        return tuple(map(self.figures.model, self.verdict.ranking))

    def speaker(self) -> Speaker:
        names = self.verdict.ranking
        return Speaker(
            self.settings,
            positive_label=self.figures.data.positive_label,
            sole_model=names[0] if len(names) == 1 and not self.settings.name else None,
        )

    def curve(self, name: str) -> Curve:
        """A model's exact curve. It is as large as the data, so it is worked out on request."""
        rows = self.predictions.test_rows()
        model = {model.name: model for model in rows.models}[name]
        return curve(tally(model, rows.truth, rows.design), self.settings)


def run(predictions: Predictions, settings: Settings) -> Results:
    figures = measure(predictions, settings)
    findings = find(figures)
    verdict = judge(figures, findings, settings)
    return Results(predictions, settings, figures, findings, verdict, check_requirements(figures, settings))
