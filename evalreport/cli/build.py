"""`evalreport build`."""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from evalreport.cli.account import give_account
from evalreport.cli.terminal import Terminal
from evalreport.documents.outputs import check_destinations, write_outputs
from evalreport.language.speaker import Speaker
from evalreport.results.run import run
from evalreport.results.serialise import to_json
from evalreport.settings import Settings

DEFAULT_OUTPUT = "report.pdf"


def build(
    files: Sequence[str],
    outputs: Sequence[str],
    as_json: bool,
    export: str | None,
    options: Mapping[str, object],
    terminal: Terminal,
) -> int:
    settings = Settings().updated({name: value for name, value in options.items() if value not in ([], ())})
    Speaker(settings.lang)
    paths = [Path(output) for output in outputs or ([] if as_json else [DEFAULT_OUTPUT])]
    sources = [Path(file) for file in files]
    check_destinations(paths, sources)
    with terminal.progress("terminal.measuring"):
        from evalreport.inputs import read

        results = run(read(files, settings), settings)
    give_account(results, terminal)
    with terminal.progress("terminal.writing"):
        written = write_outputs(results, paths, Path(export) if export else None, sources)
    for path in paths:
        terminal.say("terminal.wrote", file=str(path))
    if export:
        terminal.say("terminal.exported", count=len(written) - len(paths), folder=export)
    if as_json:
        sys.stdout.buffer.write(to_json(results).encode())
        sys.stdout.flush()
    return 0
