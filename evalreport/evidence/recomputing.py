"""A report's results, computed again from the files that the user gives and the settings that the report holds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from evalreport.errors import InputError, Question
from evalreport.evidence import FIRST_RELEASE, RESULTS
from evalreport.evidence.migration import default_thresholds, migrated_settings
from evalreport.evidence.opening import OpenedReport
from evalreport.evidence.previous import earlier_from
from evalreport.findings.statement import Statement, statement
from evalreport.inputs import digest, first_release_digest, read
from evalreport.predictions import InputFile, Predictions
from evalreport.results.run import Results, run
from evalreport.settings import DATA, EVALUATION, OPTIONS, Settings

_MOST_READINGS = 100


def stored_settings(report: OpenedReport, file: str) -> Settings:
    """Those that shape the figures. None that names a path is taken: only the user chooses what is read."""
    stored = migrated_settings(report.results) | dict(report.as_read if report.files else {})
    if not stored.keys() <= OPTIONS.keys():
        raise InputError("verify.later_format", file=file)
    wanted = {name: stored[name] for name in stored if OPTIONS[name].group in (DATA, EVALUATION) and name != "labels"}
    try:
        return Settings().updated(wanted)
    except InputError:
        raise InputError("verify.damaged", file=file, name=RESULTS) from None


def digests(paths: Sequence[str], version: str) -> dict[str, str]:
    """As the release that wrote the report took them."""
    for path in paths:
        with suppress(OSError):  # `digest` words that
            if path == "-" or Path(path).is_fifo():
                raise InputError("verify.pipe", file=path)
    return {path: (first_release_digest if version == FIRST_RELEASE else digest)(path) for path in paths}


def paired(files: Sequence[InputFile], given: dict[str, str]) -> list[tuple[InputFile, str]]:
    """Each file that the report read, with the given path that has its digest, else its name, else is left over."""
    paths: dict[int, str] = {}
    left = list(given)
    for fits in (
        lambda file, path: given[path] == file.sha256,
        lambda file, path: Path(path).name == file.name,
        lambda file, path: True,
    ):
        for index, file in enumerate(files):
            if index not in paths and (path := next((path for path in left if fits(file, path)), None)):
                left.remove(path)
                paths[index] = path
    return [(file, paths[index]) for index, file in enumerate(files)]


def file_differences(pairs: Sequence[tuple[InputFile, str]], given: dict[str, str]) -> Iterator[Statement]:
    for file, path in pairs:
        if given[path] != file.sha256:
            yield statement("verify.other_file", file=path, name=file.name, found=given[path], stored=file.sha256)


def recomputations(
    report: OpenedReport, settings: Settings, sources: Sequence[str], labels: str | None
) -> Iterator[Results]:
    """One for each way to answer what reading asks. If none gives results, the first refusal is raised."""
    names = tuple(model["name"] for model in report.results["models"])
    stored = report.results.get("previous")  # never the file that the settings name
    earlier = earlier_from(stored.get("results"), settings, RESULTS) if isinstance(stored, dict) else None
    readings, refusals = [replace(settings, labels=labels)], []
    for reading in islice(readings, _MOST_READINGS):  # the list grows with each question
        try:
            rows = _read(sources, reading, names, is_from_files=bool(report.files))
            yield run(rows, reading, default_thresholds(report.version), earlier)
        except InputError as error:
            refusals.append(error)
            if isinstance(error, Question):
                readings += [reading.updated(candidate.options) for candidate in error.candidates]
    if len(refusals) == min(len(readings), _MOST_READINGS):
        raise refusals[0]


def _read(sources: Sequence[str], settings: Settings, names: tuple[str, ...], *, is_from_files: bool) -> Predictions:
    """Models keep the report's names, which came from the files' own names, or from Python."""
    if is_from_files and len(sources) == 1:
        return read(sources, settings)
    if not is_from_files:
        for columns in (settings.score, names):  # a frame saved as it was, or arrays under the models' names
            with suppress(InputError):
                predictions = read(sources, replace(settings, score=columns))
                if tuple(model.name for model in predictions.models) == names:
                    return predictions
    try:
        return read(sources, replace(settings, name=names))
    except InputError as error:
        if error.key != "input.wrong_name_count":
            raise
        return read(sources, settings)  # other columns are models now, which the figures will show
