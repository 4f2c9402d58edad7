"""The values that a review or a summary sees: those of any task, and those of its own."""

from evalreport.documents.content.binary import binary_context
from evalreport.documents.content.multiclass import multiclass_context
from evalreport.documents.content.risk import risk_context
from evalreport.findings.narrative.checked_headings import section_findings, untested
from evalreport.findings.narrative.segments import segment_section
from evalreport.findings.requirements import requirements_heading
from evalreport.findings.standings import standings
from evalreport.measures.binary.risk import RiskMeasurements
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.measures.multiclass.task import MulticlassMeasurements
from evalreport.results.run import Results


def section_context(results: Results) -> dict[str, object]:
    measured, ranked = results.measurements, results.ranked
    shared = {
        "models": ranked,
        "leader": measured.model(results.basis.focus),  # it leads the pages
        "decision": results.decision,
        "since": results.since,
        "unit": results.basis.unit,
        "section_findings": section_findings(measured.in_order(results.focus_first), results.checks),
        "segments": segment_section(measured.in_order(results.focus_first), results.checks, results.settings),
        "untested": untested(results.checks),
        "all_comparisons": measured.comparisons,
        "standings": standings(measured, results.verdict, results.settings.level),
        "trained": any(part.role == "train" for part in ranked[0].splits),
        "dated_periods": sum(bool(part.label) for part in ranked[0].periods),
        "requirements_heading": requirements_heading(results.requirements),
    }
    if isinstance(measured, BinaryMeasurements):
        return shared | binary_context(measured, results)
    if isinstance(measured, RiskMeasurements):
        return shared | risk_context(measured, results)
    assert isinstance(measured, MulticlassMeasurements)
    return shared | multiclass_context(measured, results)
