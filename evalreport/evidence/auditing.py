"""A report's files and figures, against the data that the user gives."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from evalreport.errors import InputError
from evalreport.evidence import WITHHELD
from evalreport.evidence.figure_differences import FigureComparison, compare_figures
from evalreport.evidence.opening import OpenedReport
from evalreport.evidence.own_figures import own_figures
from evalreport.evidence.previous import on_earlier_slices
from evalreport.evidence.recomputing import digests, file_differences, paired, recomputations, stored_settings
from evalreport.evidence.withholding import like
from evalreport.findings.statement import Statement, statement
from evalreport.results.run import Results
from evalreport.results.serialise import to_dict
from evalreport.settings import DATA, Settings
from evalreport.settings.declaration import flag


@dataclass(frozen=True)
class Audit:
    of_files: Sequence[Statement]  # differences
    of_figures: Sequence[Statement]
    compared: int = 0
    remarks: Sequence[Statement] = ()


def audit_report(report: OpenedReport, pdf: str, data: Sequence[str]) -> Audit:
    settings, given = stored_settings(report, pdf), digests(data, report.version)
    if report.files and len(given) != len(report.files):
        raise InputError("verify.wrong_files", file=pdf, names=[file.name for file in report.files])
    if not given:
        raise InputError("verify.usage")
    pairs = paired(report.files, given)
    of_files = list(file_differences(pairs, given))
    sources = [path for file, path in pairs if file.role != "labels"] or data
    labels = next((path for file, path in pairs if file.role == "labels"), None)
    try:
        results, figures = _closest(report, recomputations(report, settings, sources, labels))
    except InputError as error:
        if not report.files:
            raise
        return Audit(
            of_files, [statement("verify.cannot_recompute", cause=Statement(f"error.{error.key}", error.values))]
        )
    remarks = [*_answers(settings, results.settings), *_remarks(report, results, figures)]
    unchecked = [statement("verify.earlier_slices", requirement=text) for text in _unchecked(report, results)]
    return Audit(of_files, [*figures.differences, *unchecked], figures.compared, remarks)


def _closest(report: OpenedReport, readings: Iterator[Results]) -> tuple[Results, FigureComparison]:
    """The reading whose figures match, or else the one in which most do."""

    def compared(results: Results) -> tuple[Results, FigureComparison]:
        unchecked = _unchecked(report, results)
        stored = _without(report.results, unchecked)
        found = _without(to_dict(results), unchecked)
        return results, compare_figures(stored, like(found, stored))

    best = compared(next(readings))
    while best[1].differences and (other := next(readings, None)):
        best = max(best, compared(other), key=lambda one: one[1].compared - len(one[1].differences))
    return best


def _unchecked(report: OpenedReport, results: Results) -> list[str]:
    """Requirements on the change in slices whose earlier figures were withheld with them."""
    return [one.text for one in on_earlier_slices(results.settings) if one.slices in report.results.get(WITHHELD, ())]


def _without(results: Mapping[str, Any], texts: Sequence[str]) -> Mapping[str, Any]:
    if not texts:
        return results
    return {**results, "requirements": [one for one in results["requirements"] if one["text"] not in texts]}


def _answers(stored: Settings, taken: Settings) -> Iterator[Statement]:
    """The report's reading may be the wrong one even where its figures match, so the user is told which it was."""
    given = stored.stored(DATA)
    flags = [
        flag(name) if item is True else f"{flag(name)} {shlex.quote(str(item))}"
        for name, value in taken.stored(DATA).items()
        if name != "labels" and value != given.get(name)
        for item in (value if isinstance(value, list) else [value])
    ]
    if flags:
        yield statement("verify.reading", flags=" ".join(flags))


def _remarks(report: OpenedReport, results: Results, figures: FigureComparison) -> Iterator[Statement]:
    if not figures.is_whole:
        yield statement("verify.other_release", version=report.version)
    if not report.files:
        yield statement("verify.no_digests")
    if results.previous:
        yield statement("verify.previous")
    if report.has_own_words:
        yield statement("verify.own_words")
    if report.has_own_words and figures.is_whole and not figures.differences:  # other releases had other templates
        yield from own_figures(report, results)
