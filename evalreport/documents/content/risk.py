"""The values that the review and the summary of a risk model see."""

from collections.abc import Sequence

from evalreport.documents.content.binary import scored_context
from evalreport.findings.narrative.checked_headings import checked_headings
from evalreport.findings.narrative.headings import scored_headings
from evalreport.findings.narrative.risk import RiskSummary, benefit_heading, summarise_risks
from evalreport.findings.statement import statement
from evalreport.findings.validation.outcome import Outcome
from evalreport.measures.binary.risk import RiskMeasurements
from evalreport.results.run import Results

_MOST_REQUIREMENTS = 4  # on the first page
_ROOM = 134  # millimetres there for the charts, the requirements, the contrast and the cautions
_CHART_WIDTHS = (54, 80)


def risk_context(measured: RiskMeasurements, results: Results) -> dict[str, object]:
    settings, in_focus = results.settings, measured.in_order(results.focus_first)
    summary = summarise_risks(measured, results.verdict, results.decision, results.basis, results.checks, settings)
    failed_first = sorted(results.requirements, key=lambda one: (one.passed, one.model != results.basis.focus))
    shown = failed_first[:_MOST_REQUIREMENTS]
    room = _room_for_charts(summary, shown, results.verdict.ranking)
    return scored_context(measured, in_focus, results) | {
        "summary": summary,
        "benefit_heading": benefit_heading(summary.model),
        "first_requirements": shown,
        "chart_width": min(room, _CHART_WIDTHS[1]) if room >= _CHART_WIDTHS[0] else None,
        "headings": scored_headings(in_focus) | checked_headings(in_focus, results.checks),
        "descriptions": [
            {
                "model": model.name,
                "scale": statement("data.scale." + ("probability" if model.is_probability else "raw")),
            }
            for model in measured.in_order(results.verdict.ranking)
        ],
    }


def _room_for_charts(summary: RiskSummary, outcomes: Sequence[Outcome], names: Sequence[str]) -> float:
    """A rough count of millimetres. Where the first page is full, the charts wait for their sections."""
    lead = 5.5 * (len(summary.lead) - 1) + 0.07 * sum(map(len, names[:6]))
    rows = sum(7 + 6 * bool(outcome.details or len(outcome.model) > 24) for outcome in outcomes)
    contrast = 36 + 6 * len(summary.contrast.rivals) if summary.contrast else 0
    return _ROOM - lead - (16 + rows if outcomes else 0) - contrast - 10 * len(summary.cautions)
