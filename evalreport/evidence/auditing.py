"""A report's figures, against those that its data give now."""

from collections.abc import Sequence

from evalreport.errors import InputError
from evalreport.evidence.figure_differences import Audit, audit_figures, is_from_earlier_release
from evalreport.evidence.missing_figures import missing_figures
from evalreport.evidence.opening import OpenedReport
from evalreport.evidence.own_figures import own_figures
from evalreport.evidence.recomputing import digests, file_differences, paired, recompute, stored_settings
from evalreport.findings.statement import Statement, statement
from evalreport.results.serialise import to_dict


def audit_report(report: OpenedReport, pdf: str, data: Sequence[str]) -> tuple[list[Statement], Audit]:
    """How the files differ from those that the report read, and how the figures do."""
    settings, given = stored_settings(report, pdf), digests(data, report.results.get("version"))
    if report.files and len(given) != len(report.files):
        raise InputError("verify.wrong_files", file=pdf, names=[file.name for file in report.files])
    if not given:
        raise InputError("verify.usage")
    pairs = paired(report.files, given)
    of_files = list(file_differences(pairs, given))
    sources = [path for file, path in pairs if file.role != "labels"] or data
    labels = next((path for file, path in pairs if file.role == "labels"), None)
    is_intact = not (of_files or report.replaced)
    may_correct = is_intact and is_from_earlier_release(report.results)
    try:
        results = recompute(report, settings, sources, labels)
    except InputError as error:
        cause = Statement(f"error.{error.key}", error.values)
        if may_correct and report.files:
            return of_files, Audit(corrections=[statement("verify.now_refused", cause=cause)])
        if is_intact:
            raise
        return of_files, Audit([statement("verify.cannot_recompute", cause=cause)])
    shifts = [part.shift for model in results.measurements.models for part in (*model.periods, *model.splits)]
    mended = (".psi",) if any(shift and shift.has_tied_bins for shift in shifts) else ()
    audit = audit_figures(report.results, found := to_dict(results), may_correct=may_correct, mended=mended)
    audit.differences += missing_figures(report.results, found)
    causes = [note for note in results.predictions.origin.notes if note.is_correction]
    if audit.differences and may_correct and report.files and causes:
        # These very files are now read in another way, so the figures are of other cases, classes or models.
        said = (Statement(f"terminal.reading.{note.code}", note.values) for note in causes)
        audit = Audit(corrections=[statement("verify.now_read", cause=cause) for cause in said])
    if not report.files:
        audit.remarks.append(statement("verify.no_digests"))
    if results.previous:
        audit.remarks.append(statement("verify.previous"))
    if report.has_own_words:
        audit.remarks += [statement("verify.own_words"), *([] if audit.differences else own_figures(report, results))]
    return of_files, audit
