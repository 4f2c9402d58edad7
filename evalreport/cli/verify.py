"""`evalreport verify`."""

from collections.abc import Sequence
from pathlib import Path

from evalreport.cli.terminal import Terminal
from evalreport.documents.evidence.figure_differences import Audit, audit_figures
from evalreport.documents.evidence.opening import OpenedReport, open_report
from evalreport.documents.evidence.own_figures import own_figures
from evalreport.documents.evidence.page_differences import page_differences
from evalreport.documents.evidence.recomputing import digests, file_differences, paired, recompute, stored_settings
from evalreport.errors import InputError
from evalreport.findings.statement import Statement, statement
from evalreport.language.speaker import speaker_for
from evalreport.results.serialise import to_dict

_MOST_LISTED = 25  # of each kind of difference


def verify(files: Sequence[str], terminal: Terminal) -> int:
    speaker = speaker_for(terminal.wording)
    if not files:
        raise InputError("verify.usage")
    pdf, *data = files
    report = open_report(Path(pdf))
    with terminal.progress("terminal.measuring"):
        of_files, audit = _audit(report, pdf, data)
    kinds = [of_files, audit.differences, list(page_differences(report))]
    count = sum(map(len, kinds))
    if count:
        terminal.say("verify.differs", file=pdf, count=count)
    else:
        terminal.say("verify.matches", file=pdf, count=audit.compared)
    for differences in kinds:
        for difference in differences[:_MOST_LISTED]:
            terminal.show("- " + speaker.say(difference))
        if len(differences) > _MOST_LISTED:
            terminal.show("- " + speaker.say("verify.more", count=len(differences) - _MOST_LISTED))
    if count and not audit.differences:
        terminal.say("verify.figures_agree", count=audit.compared)
    for remark in audit.remarks:
        terminal.say("terminal.finding", message=remark)
    terminal.say("verify.no_signature")
    return 1 if count else 0


def _audit(report: OpenedReport, pdf: str, data: Sequence[str]) -> tuple[list[Statement], Audit]:
    """How the files differ from those that the report read, and how the figures do."""
    settings, given = stored_settings(report, pdf), digests(data)
    if report.files and len(given) != len(report.files):
        raise InputError("verify.wrong_files", file=pdf, names=[file.name for file in report.files])
    if not given:
        raise InputError("verify.usage")
    pairs = paired(report.files, given)
    of_files = list(file_differences(pairs, given))
    sources = [path for file, path in pairs if file.role != "labels"] or data
    labels = next((path for file, path in pairs if file.role == "labels"), None)
    try:
        results = recompute(report, settings, sources, labels)
    except InputError as error:
        if not (of_files or report.replaced):
            raise
        cause = Statement(f"error.{error.key}", error.values)
        return of_files, Audit([statement("verify.cannot_recompute", cause=cause)])
    audit = audit_figures(report.results, to_dict(results))
    if not report.files:
        audit.remarks.append(statement("verify.no_digests"))
    if report.has_own_words:
        audit.remarks += [statement("verify.own_words"), *([] if audit.differences else own_figures(report, results))]
    return of_files, audit
