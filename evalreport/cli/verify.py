"""`evalreport verify`."""

from collections.abc import Sequence

from evalreport.cli.terminal import Terminal
from evalreport.errors import InputError
from evalreport.evidence.verifying import verification
from evalreport.language.translator import translator_for


def verify(files: Sequence[str], terminal: Terminal) -> int:
    t = translator_for(terminal.wording).translate
    if not files:
        raise InputError("verify.usage")
    with terminal.progress("terminal.measuring"):
        found = verification(files[0], files[1:])
    terminal.show(t(found.headline))
    for difference in found.differences:
        terminal.show("- " + t(difference))
    for remark in found.remarks:
        terminal.show(t(remark))
    return 1 if found.differences else 0
