"""Predictions and settings to results."""

from dataclasses import dataclass

from evalreport.errors import InputError
from evalreport.findings.basis import Basis, settle
from evalreport.findings.checks import run_checks
from evalreport.findings.decision import Decision, dearer_than_no_model, decide
from evalreport.findings.narrative.previous import Since, since
from evalreport.findings.requirements import check_requirements
from evalreport.findings.statement import Check, Finding, Statement, condensed
from evalreport.findings.validation.forbidden import ALWAYS_CHECKED
from evalreport.findings.validation.grades import grade_checks
from evalreport.findings.validation.outcome import Outcome
from evalreport.findings.validation.previous import Previous, Turnover, compare_with, turnover
from evalreport.findings.verdict import Verdict, judge
from evalreport.language.translator import Translator
from evalreport.measures.binary.curves import Curve
from evalreport.measures.changes import Change, split_changes
from evalreport.measures.earlier import Earlier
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
    checks: tuple[Check, ...]
    findings: tuple[Finding, ...]
    verdict: Verdict
    basis: Basis
    decision: Decision | None
    requirements: tuple[Outcome, ...]
    previous: Previous | None

    @property
    def ranked(self) -> tuple[ModelEvaluation, ...]:
        """The models, the best first."""
        return self.measurements.in_order(self.verdict.ranking)

    @property
    def focus_first(self) -> list[str]:
        """The models' names: the one that the pages are about, the model in use, and the rest by rank."""
        return sorted(self.verdict.ranking, key=lambda name: (name != self.basis.focus, name != self.settings.baseline))

    @property
    def cautions(self) -> list[Statement]:
        """The findings in few lines, for beside a table at the first page's thresholds."""
        shown = [f for f in self.findings if not (self.basis.is_top_tenth and f.code == "accuracy_misleads")]
        loss = [] if self.decision else dearer_than_no_model(self.measurements.model(self.basis.focus), self.basis)
        return [*loss, *condensed(shown)]

    @property
    def passed(self) -> bool:
        return all(outcome.passed for outcome in self.requirements)

    @property
    def split_changes(self) -> tuple[Change, ...]:
        """Each model in each other split, against its training rows."""
        return tuple(one for model in self.measurements.models for one in split_changes(model, self.settings.level))

    @property
    def turnover(self) -> tuple[Turnover, ...]:
        """The findings that are new since the previous report, or no longer made."""
        return turnover(self.previous, self.checks, ALWAYS_CHECKED) if self.previous else ()

    @property
    def since(self) -> Since | None:
        return since(self.previous, self.turnover, self.checks, self.focus_first) if self.previous else None

    def translator(self) -> Translator:
        names = self.verdict.ranking
        return Translator(
            self.settings,
            positive_label=getattr(self.measurements.data, "positive_label", ""),
            sole_model=names[0] if len(names) == 1 and not self.settings.name else None,
        )

    def decision_message(self) -> str:
        assert self.decision
        translator = self.translator()
        return f"{translator.translate(self.decision.heading)}. {translator.translate_all(self.decision.statements)}"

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
    measured = measure(predictions, settings, listed)
    previous = compare_with(earlier, measured, settings) if earlier else None
    checks = run_checks(measured, [*grade_checks(measured), *(previous.checks() if previous else ())], settings)
    findings = tuple(check.finding for check in checks if check.finding)
    outcomes, verdict = check_requirements(measured, checks, previous, settings), judge(measured, findings, settings)
    basis = settle(measured, verdict, settings)
    decision = decide(measured, verdict, basis, outcomes, settings)
    return Results(predictions, settings, measured, checks, findings, verdict, basis, decision, outcomes, previous)
