"""`evalreport verify`."""

from collections.abc import Sequence
from pathlib import Path

from evalreport.cli.terminal import Terminal
from evalreport.errors import InputError
from evalreport.evidence.auditing import audit_report
from evalreport.evidence.opening import open_report
from evalreport.evidence.page_differences import page_differences, unchecked_on_pages
from evalreport.language.translator import translator_for

_MOST_LISTED = 25  # of each kind of difference


def verify(files: Sequence[str], terminal: Terminal) -> int:
    translator = translator_for(terminal.wording)
    if not files:
        raise InputError("verify.usage")
    pdf, *data = files
    report = open_report(Path(pdf))
    with terminal.progress("terminal.measuring"):
        audit = audit_report(report, pdf, data)
    of_pages = list(page_differences(report))
    kinds = [audit.of_files, audit.of_figures, of_pages]
    if count := sum(map(len, kinds)):
        terminal.say("verify.differs", file=pdf, count=count)
    else:
        terminal.say(
            "verify.matches" if report.has_appearances else "verify.text_matches", file=pdf, count=audit.compared
        )
    for differences in kinds:
        for difference in differences[:_MOST_LISTED]:
            terminal.show("- " + translator.translate(difference))
        if len(differences) > _MOST_LISTED:
            terminal.show("- " + translator.translate("verify.more", count=len(differences) - _MOST_LISTED))
    if count and not audit.of_figures:
        terminal.say("verify.figures_agree", count=audit.compared)
    elif count and report.files and not (audit.of_files or of_pages):
        terminal.say("verify.intact", version=report.version)
    for remark in (*audit.remarks, *unchecked_on_pages(report)):
        terminal.say("terminal.finding", message=remark)
    terminal.say("verify.no_signature")
    return 1 if count else 0
