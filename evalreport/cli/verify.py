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
        of_files, audit = audit_report(report, pdf, data)
    kinds = [of_files, audit.differences, list(page_differences(report))]
    count = sum(map(len, kinds))
    claim = "verify" if report.has_appearances else "verify.text_only"
    if count:
        terminal.say("verify.differs", file=pdf, count=count)
    elif audit.corrections:
        wording = "corrected" if audit.compared else "corrected_whole"
        terminal.say(f"{claim}.{wording}", file=pdf, version=report.results["version"], count=len(audit.corrections))
    else:
        terminal.say(f"{claim}.matches", file=pdf, count=audit.compared)
    for differences in (*kinds, audit.corrections):
        for difference in differences[:_MOST_LISTED]:
            terminal.show("- " + translator.translate(difference))
        if len(differences) > _MOST_LISTED:
            terminal.show("- " + translator.translate("verify.more", count=len(differences) - _MOST_LISTED))
    if count and not (audit.differences or audit.corrections):
        terminal.say("verify.figures_agree", count=audit.compared)
    for remark in (*audit.remarks, *unchecked_on_pages(report)):
        terminal.say("terminal.finding", message=remark)
    terminal.say("verify.no_signature")
    return 1 if count else 0
