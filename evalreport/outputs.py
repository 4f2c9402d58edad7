"""The files that a run writes, each in the format that its suffix names."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from evalreport.documents.saving import check_not_an_input, save_all
from evalreport.documents.writers.rendition import FORMATS, WITH_PAGES, Rendition
from evalreport.errors import InputError
from evalreport.predictions import Predictions
from evalreport.results.run import Results, run
from evalreport.settings import Settings
from evalreport.settings.declaration import flag
from evalreport.teaching.lesson.thresholds import lesson_thresholds

if TYPE_CHECKING:
    from evalreport.documents.templating.compose import Composition


def results_for(predictions: Predictions, settings: Settings) -> Results:
    """A handout lists thresholds of its own, where the teacher gives none."""
    return run(predictions, settings, lesson_thresholds if settings.kind == "handout" else None)


def rendition(results: Results) -> Rendition:
    """The document that `--kind` names. A handout carries no evidence, which would hold the answers."""
    return Rendition(results, partial(_compose, results), None if results.settings.kind == "handout" else _attach)


def check_destinations(paths: Sequence[Path], inputs: Collection[Path]) -> None:
    """Refuse what can be refused before any work is done."""
    for path in paths:
        check_not_an_input(path, inputs)
        if path.suffix.lower() not in FORMATS:
            raise InputError("unknown_format", file=str(path), choices=FORMATS)


def write_outputs(
    results: Results,
    paths: Sequence[Path],
    export_folder: Path | None,
    inputs: Collection[Path],
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Path]:
    """Returns the files that it wrote."""
    inputs = [*inputs, *results.settings.paths]
    check_destinations(paths, inputs)
    documents = [path for path in paths if path.suffix.lower() in WITH_PAGES]
    _check_handout_options(results.settings, bool(documents), bool(export_folder))
    if results.settings.kind != "handout" or not (documents or export_folder):
        return save_all(rendition(results).files(paths, export_folder), inputs)
    from evalreport.teaching.files import handout_files

    figures = rendition(results).files([path for path in paths if path not in documents], None)
    return save_all(chain(handout_files(results, documents, export_folder, on_progress), figures), inputs)


def _check_handout_options(settings: Settings, has_document: bool, has_export: bool) -> None:
    """An option that would change no file is refused rather than ignored."""
    for name, has_effect in (("answers", has_document), ("variants", has_document or has_export)):
        if getattr(settings, name) and settings.kind != "handout":
            raise InputError("handout.not_a_handout", flag=flag(name))
        if getattr(settings, name) and not has_effect:
            raise InputError("handout.no_document", flag=flag(name))


def _compose(results: Results, for_screen: bool) -> "Composition":
    from evalreport.documents.templating.compose import compose
    from evalreport.teaching.course import course
    from evalreport.teaching.pages import handout

    if results.settings.kind == "handout":
        return handout(course(results), None, for_screen)
    return compose(results, for_screen=for_screen)


def _attach(pdf: object, results: Results) -> None:
    from evalreport.evidence.attaching import attach_evidence

    attach_evidence(pdf, results)
