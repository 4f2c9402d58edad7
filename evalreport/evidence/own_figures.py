"""Figures that the author's notes or templates put on the pages. They may be honest, so they are shown, not failed."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace

from markupsafe import Markup

from evalreport.documents.templating.compose import compose
from evalreport.evidence.opening import OpenedReport
from evalreport.evidence.withholding import letters
from evalreport.findings.statement import Statement, statement
from evalreport.results.run import Results

_FIGURE = re.compile(r"\d[.,]\d|\d\s?%")
_WORDING = ("kind", "lang", "title", "author", "case_name", "positive_name", "currency")  # none names a path


def own_figures(report: OpenedReport, results: Results) -> Iterator[Statement]:
    """The lines with a figure that the built-in templates do not print from the same results."""
    try:
        stored = tomllib.loads(report.settings_file.decode())
        settings = results.settings.updated({name: stored.get(name) for name in _WORDING})
        usual = letters(
            Markup(
                compose(replace(results, settings=settings)).filled(lambda request, drawing: drawing.svg)
            ).striptags()
        )
    except ValueError:  # a language that came with the author's templates, or settings that were replaced
        return
    for number, page in enumerate(report.shown, 1):
        if lines := [line for line in page.record.text if _FIGURE.search(line) and letters(line) not in usual]:
            yield statement("verify.own_figures", page=number, lines=lines)
