"""What verifying a report finds, in the order in which to say it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from evalreport.evidence.auditing import audit_report
from evalreport.evidence.opening import open_report
from evalreport.evidence.page_differences import page_differences, unchecked_on_pages
from evalreport.findings.statement import Statement, statement

_MOST_LISTED = 25  # of each kind of difference


@dataclass(frozen=True)
class Verification:
    headline: Statement
    differences: Sequence[Statement]  # none, if it matches
    remarks: Sequence[Statement]


def verification(pdf: str, data: Sequence[str]) -> Verification:
    report = open_report(Path(pdf))
    audit, of_pages = audit_report(report, pdf, data), list(page_differences(report))
    kinds = [audit.of_files, audit.of_figures, of_pages]
    if count := sum(map(len, kinds)):
        headline = statement("verify.differs", file=pdf, count=count)
    else:
        key = "verify.matches" if report.has_appearances else "verify.text_matches"
        headline = statement(key, file=pdf, count=audit.compared)
    listed: list[Statement] = []
    for differences in kinds:
        listed += differences[:_MOST_LISTED]
        if len(differences) > _MOST_LISTED:
            listed.append(statement("verify.more", count=len(differences) - _MOST_LISTED))
    remarks = []
    if count and not audit.of_figures:
        remarks.append(statement("verify.figures_agree", count=audit.compared))
    elif count and report.files and not (audit.of_files or of_pages):
        remarks.append(statement("verify.intact", version=report.version))
    remarks += [statement("terminal.finding", message=one) for one in (*audit.remarks, *unchecked_on_pages(report))]
    return Verification(headline, listed, [*remarks, statement("verify.no_signature")])
