"""`evalreport templates`."""

import os
from pathlib import Path

from evalreport.cli.terminal import Terminal
from evalreport.documents.saving import save_all
from evalreport.errors import InputError
from evalreport.resources import TEMPLATES


def copy_templates(folder: str, terminal: Terminal) -> int:
    """Only the files that the folder lacks, since any other may hold the user's edits."""
    sources = {Path(folder, path.relative_to(TEMPLATES)): path for path in sorted(TEMPLATES.rglob("*.*"))}
    try:
        written = save_all((path, source.read_bytes()) for path, source in sources.items() if not os.path.lexists(path))
    except InputError:
        raise InputError("templates.cannot_copy", folder=folder) from None
    if written:
        terminal.say("templates.copied", count=len(written), folder=folder)
    if kept := len(sources) - len(written):
        terminal.say("templates.kept", count=kept, folder=folder)
    return 0
