"""Predictions and settings to results."""

from dataclasses import dataclass, replace

from evalreport.errors import InputError
from evalreport.findings.checks.running import run_checks
from evalreport.findings.conclusions import Conclusions
from evalreport.findings.decision import decide
from evalreport.findings.gates.requirements import check_requirements
from evalreport.findings.previous import Turnover, compare_with, turnover
from evalreport.findings.standings import Standings
from evalreport.findings.verdict import judge
from evalreport.language.translator import Translator
from evalreport.measures.binary.curves import Curve
from evalreport.measures.binary.thresholds.money import with_savings
from evalreport.measures.changes import Change, split_changes
from evalreport.measures.earlier import Earlier
from evalreport.measures.measurements import measure
from evalreport.measures.task import DefaultThresholds
from evalreport.predictions import Predictions
from evalreport.settings import Settings


@dataclass(frozen=True, eq=False)
class Results(Conclusions):
    """All that documents, the terminal and the JSON show. `Evaluation` is its public face."""

    predictions: Predictions

    @property
    def split_changes(self) -> tuple[Change, ...]:
        """Each model in each other split, against its training rows."""
        return tuple(one for model in self.measurements.models for one in split_changes(model, self.settings.level))

    @property
    def turnover(self) -> tuple[Turnover, ...]:
        """The findings that are new since the previous report, or no longer made."""
        return turnover(self.previous, self.checks) if self.previous else ()

    def translator(self) -> Translator:
        names = self.verdict.ranking
        return Translator(
            self.settings,
            positive_label=getattr(self.measurements.data, "positive_label", ""),
            sole_model=names[0] if len(names) == 1 and not self.settings.name else None,
            models=names,
            main_figures=self.shown[self.focus].all_metrics,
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


def run(
    predictions: Predictions,
    settings: Settings,
    listed: DefaultThresholds | None = None,
    earlier: Earlier | None = None,
) -> Results:
    """`earlier` is what `--previous` names, which the caller reads: this stage opens no file."""
    predictions = with_savings(predictions, settings)
    measured = measure(predictions, settings, listed)
    previous = compare_with(earlier, measured, settings) if earlier else None
    checks, standings = run_checks(measured, previous, settings), Standings(measured, settings)
    outcomes = check_requirements(measured, checks, previous, settings)
    results = Results(settings, measured, previous, standings, checks, outcomes, judge(standings), None, predictions)
    return replace(results, decision=decide(results))
