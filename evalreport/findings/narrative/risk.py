"""What the pages say of a model's probabilities: a risk model's first page, and the back-test of grades."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.findings.basis import Basis
from evalreport.findings.decision import Decision
from evalreport.findings.narrative.contrast import Contrast, cautions, contrast, standing
from evalreport.findings.narrative.summary import KeyFigure
from evalreport.findings.statement import Check, Statement, condensed, statement
from evalreport.findings.tested import CALIBRATION_BOUNDS, is_close
from evalreport.findings.validation.grades import failing
from evalreport.findings.verdict import Verdict
from evalreport.measures.binary.calibration.summary import FEW_EVENTS
from evalreport.measures.binary.model import ScoredModel
from evalreport.measures.binary.risk import RiskMeasurements
from evalreport.measures.changes import Change
from evalreport.measures.data import BinaryData
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

_MOST_RIVALS = 3
_SMALL_ICI = 0.2  # of the rarer class's share: beyond it, a curve that bends is not called close


@dataclass(frozen=True)
class RiskSummary:
    """The first page, where no threshold is chosen."""

    model: ScoredModel
    headline: Statement
    lead: tuple[Statement, ...]
    key_figures: tuple[KeyFigure, ...]
    contrast: Contrast | None
    cautions: tuple[Statement, ...]


def summarise_risks(
    measured: RiskMeasurements,
    verdict: Verdict,
    decision: Decision | None,
    basis: Basis,
    checks: Sequence[Check],
    settings: Settings,
) -> RiskSummary:
    model, data = measured.model(basis.focus), measured.data
    shown = [statement("summary.lead.shown", model=model.name)] if len(measured.models) > 1 else []
    if decision:
        headline, lead = decision.heading, (*decision.reasons, *shown, *_means(model, data))
    elif verdict.model is None:
        headline, lead = verdict.heading, (*verdict.statements, *shown)
    else:
        headline = statement(f"risk.headline.{_calibration(model, data, checks)}", model=model.name, auc=model.auc)
        lead = (*_means(model, data), *standing(verdict, basis))
    found = cautions([check.finding for check in checks if check.finding], verdict, basis, settings)
    lines = (*condensed(found), *filter(None, [few_events(data) if model.calibration else None]))
    drawn = contrast(measured, verdict, decision, basis, settings)
    drawn = drawn if drawn and len(drawn.rivals) <= _MOST_RIVALS else None  # the lead says how the rest stand
    return RiskSummary(model, headline, lead, _key_figures(model, settings), drawn, lines)


def few_events(data: BinaryData) -> Statement | None:
    if min(data.cases) >= FEW_EVENTS:
        return None
    wording = "positives" if data.positives <= data.negatives else "negatives"
    return statement(f"calibration.few.{wording}", count=min(data.cases), limit=FEW_EVENTS)


def grades_heading(ranked: Sequence[ScoredModel], checks: Sequence[Check]) -> Statement | None:
    """Of the first model that fails, else of the first."""
    statuses = {check.model: check for check in checks if check.code == "grade_underestimated"}
    graded = [(model.name, model.back_test) for model in ranked if model.back_test]
    if not graded:
        return None
    name, back_test = min(graded, key=lambda pair: (statuses[pair[0]].status != "found", not failing(pair[1])))
    check, labels = statuses[name], [grade.label or "–" for grade in failing(back_test)]
    if check.finding:
        values = check.finding.statement.values
        return Statement("grades.heading." + ("found" if values["count"] else "total"), values)
    return statement(
        f"grades.heading.{'doubtful' if labels else check.status}", model=name, labels=labels, count=len(labels)
    )


def calibration_heading(usual: Statement, checks: Sequence[Check]) -> Statement:
    """Sound overall figures must not reassure over a grade that fails."""
    models = [check.model for check in checks if check.finding and check.code == "grade_underestimated"]
    if usual.key == "calibration.heading.off" or not models:
        return usual
    return statement("calibration.heading.by_grade", model=models[0], models=models, count=len(models))


def splits_heading(usual: Statement, changes: Sequence[Change], test: str | None) -> Statement:
    """A fall may be significant without being shown to be large. Then cases are not what is lacking."""
    for one in changes if usual.key == "splits.heading.untested" else ():
        if (one.figure, one.split) == ("auc", test) and (one.change.high or 0) < 0:
            return statement("splits.heading.fall", model=one.model, then=one.then, now=one.now)
    return usual


def benefit_heading(model: ScoredModel) -> Statement | None:
    if (benefit := model.plot_data.net_benefit) is None:
        return None
    low, high = benefit.useful or (None, None)
    wording = "useful_onwards" if benefit.goes_on else "useful" if benefit.useful else "never_useful"
    return statement(f"risk.heading.{wording}", model=model.name, low=low, high=high)


def grade_order(model: ScoredModel) -> list[Statement]:
    """Neighbouring grades whose rates are the wrong way round, apart where their intervals do not meet."""
    pairs = model.back_test.out_of_order if model.back_test else []
    lines = []
    for wording, is_apart in (("clearly", True), ("perhaps", False)):
        if own := [(a, b) for a, b in pairs if ((a.observed.low or 0) > (b.observed.high or 0)) == is_apart]:
            values = {"safer": own[0][0].label, "riskier": own[0][1].label, "count": len(own)}
            lines.append(Statement(f"grades.order.{wording}", values))
    return lines or [statement("grades.order.kept")]


def _calibration(model: ScoredModel, data: BinaryData, checks: Sequence[Check]) -> str:
    if model.calibration is None:
        return "scores"
    own = {check.code: check for check in checks if check.model == model.name}
    if found := own["miscalibrated"].finding:
        way = found.statement.key.rpartition("_")[2]
        return way if way in ("above", "below", "extreme", "timid") else "off"
    for check in checks:
        if (
            check.finding
            and check.model == model.name
            and check.code in ("grade_underestimated", "group_miscalibrated")
        ):
            return check.code
    is_near = all(is_close(model.calibration.metrics[name], name) for name in CALIBRATION_BOUNDS)
    is_straight = (model.calibration.ici.low or 0) < _SMALL_ICI * min(data.shares_in_use)
    is_doubted = few_events(data) or (model.back_test and failing(model.back_test))
    return "close" if is_near and is_straight and not is_doubted else "unsure"


def _means(model: ScoredModel, data: BinaryData) -> list[Statement]:
    if model.calibration is None:
        return [statement("risk.lead.scores", model=model.name)]
    return [statement("risk.lead.means", mean=model.calibration.mean_probability, share=data.prevalence_in_use)]


def _key_figures(model: ScoredModel, settings: Settings) -> tuple[KeyFigure, ...]:
    def key_figure(name: str, figure: Estimate) -> KeyFigure:
        note = statement(f"risk.note.{name}")
        if figure.low is not None:
            form = "fine_range" if name == "auc" else "range"
            interval = statement(f"risk.note.{form}", figure=figure, level=settings.level)
            note = statement("requirements.joined", first=interval, second=note)
        if figure.value is None:
            note = statement(f"reason.{figure.reason}")
        return KeyFigure(figure, statement(f"risk.figure.{name}"), note, "fine" if name == "auc" else "value")

    names = ("auc", "observed_expected", "slope") if model.is_probability else ("auc", "gini", "ks")
    return tuple(key_figure(name, model.all_metrics[name]) for name in names)
