"""`evalreport build`."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from evalreport.cli.account import give_account
from evalreport.cli.asking import ask, can_ask
from evalreport.cli.terminal import Terminal
from evalreport.documents.saving import write_to_standard_output
from evalreport.documents.writers.rendition import FORMATS
from evalreport.errors import Question
from evalreport.inputs import read
from evalreport.language.translator import Translator
from evalreport.outputs import check_destinations, results_for, write_outputs
from evalreport.results.run import Results
from evalreport.results.serialise import to_json
from evalreport.settings import DATA, DOCUMENT, EVALUATION, Settings
from evalreport.settings.file import OUTPUT, with_config
from evalreport.settings.spelling import as_flags
from evalreport.teaching.names import holding_answers

DEFAULT_OUTPUT = "report.pdf"


def build(files: Sequence[str], flags: Mapping[str, Any], terminal: Terminal) -> int:
    given = {name: value for name, value in flags.items() if value not in ([], (), False) and name != "no_input"}
    options = terminal.wording = with_config(given, (DATA, EVALUATION, DOCUMENT, OUTPUT))
    outputs, as_json, export = options.pop("output", []), options.pop("json", False), options.pop("export", None)
    settings = Settings().updated(options)
    Translator(settings)
    paths = [Path(output) for output in outputs or ([] if as_json else [DEFAULT_OUTPUT])]
    sources = [Path(path) for path in (*files, flags["config"]) if path]
    check_destinations(paths, [*sources, *settings.paths])
    may_ask = not (as_json or flags.get("no_input")) and can_ask([*sources, *settings.paths])
    with ThreadPoolExecutor(1) as meanwhile:
        if any(path.suffix.lower() == ".pdf" for path in paths):
            meanwhile.submit(_load_pdf_writer)
        results = _measured(files, settings, terminal, may_ask=may_ask)
    give_account(results, terminal)
    folder, sources = Path(str(export)) if export else None, [*sources, *results.predictions.origin.paths]
    with terminal.showing_warnings(), terminal.progress("terminal.writing") as on_progress:
        written = write_outputs(results, paths, folder, sources, on_progress)
    keys = holding_answers(paths, results)
    charts = {path.with_suffix(".pdf") for path in written if path.suffix == ".svg"}
    documents = [path for path in written if (path.suffix.lower() in FORMATS and path not in charts) or path in keys]
    for path in documents:
        terminal.say("terminal.wrote_answers" if path in keys else "terminal.wrote", file=str(path))
    if settings.seed is None and results.settings.seed is not None and written:
        terminal.say("terminal.seed", seed=results.settings.seed)
    if export:
        terminal.say("terminal.exported", count=len(written) - len(documents), folder=export)
    if as_json:
        write_to_standard_output(to_json(results).encode())
    return 0 if results.passed else 1


def _measured(files: Sequence[str], settings: Settings, terminal: Terminal, *, may_ask: bool) -> Results:
    answers: dict[str, object] = {}
    while True:
        try:
            with terminal.progress("terminal.measuring"):
                results = results_for(read(files, answered := settings.updated(answers)), answered)
        except Question as question:
            if not may_ask or not question.candidates:
                raise
            answers |= ask(question, terminal)
            continue
        if answers:
            terminal.say("terminal.ask.next_time", flags=as_flags(answers))
        return results


def _load_pdf_writer() -> None:
    """polars and numpy leave the interpreter free while they work. A failure is met again, and explained, later."""
    from evalreport.documents.writers.pdf import load_weasyprint

    load_weasyprint()
