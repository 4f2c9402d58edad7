"""The files that a run writes, each in the format that its suffix names."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from evalreport.documents.ledger import LEDGER
from evalreport.documents.saving import Change, check_not_an_input, save_all
from evalreport.documents.writers.rendition import FORMATS, WITH_PAGES, Rendition
from evalreport.errors import InputError
from evalreport.evidence.previous import read_previous
from evalreport.predictions import Predictions
from evalreport.results.run import Results, run
from evalreport.settings import Settings
from evalreport.settings.declaration import flag
from evalreport.teaching.lesson.thresholds import lesson_thresholds
from evalreport.teaching.names import BANK
from evalreport.teaching.seed import with_seed

if TYPE_CHECKING:
    from evalreport.documents.templating.compose import Composition

_FOR_A_CLASS = ("handout", "exam")


def results_for(predictions: Predictions, settings: Settings) -> Results:
    """A handout lists thresholds of its own, where the teacher gives none."""
    _check_teachable(predictions, settings)
    listed = lesson_thresholds if settings.kind in _FOR_A_CLASS else None
    return run(predictions, with_seed(settings), listed, read_previous(settings))


def rendition(results: Results) -> Rendition:
    """The document that `--kind` names. One for a class carries no evidence, which would hold the answers."""

    def attach(pdf: object, results: Results) -> None:
        from evalreport.evidence.attaching import attach_evidence

        attach_evidence(pdf, results, made.composition.tables)

    _check_teachable(results.predictions, results.settings)
    made = Rendition(results, partial(_compose, results), None if results.settings.kind in _FOR_A_CLASS else attach)
    return made


def check_destinations(paths: Sequence[Path], inputs: Collection[Path]) -> None:
    """Refuse what can be refused before any work is done."""
    for path in paths:
        check_not_an_input(path, inputs)
        if path.suffix.lower() not in (*FORMATS, BANK):
            raise InputError("unknown_format", file=str(path), choices=(*FORMATS, BANK))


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
    documents = [path for path in paths if path.suffix.lower() in (*WITH_PAGES, BANK)]
    _check_teaching_options(results.settings, documents, bool(export_folder))
    written = save_all(_changes(results, paths, documents, export_folder, on_progress), inputs)
    return [path for path in written if not path.name.endswith(LEDGER)]


def _changes(
    results: Results,
    paths: Sequence[Path],
    documents: Sequence[Path],
    export_folder: Path | None,
    on_progress: Callable[[int, int], None],
) -> Iterator[Change]:
    made = rendition(results)
    if results.settings.kind in _FOR_A_CLASS and (documents or export_folder):
        from evalreport.teaching.files import teaching_files

        yield from teaching_files(results, documents, export_folder, on_progress)
        yield from ((path, made.as_file(path)) for path in paths if path not in documents)
        return
    yield from ((path, made.as_file(path)) for path in paths)
    if export_folder:
        from evalreport.documents.writers.export import export_to

        if results.settings.kind == "review" and not results.settings.sections:  # what the pages leave out is here
            made = rendition(replace(results, settings=replace(results.settings, sections=("all",))))
        yield from export_to(export_folder, results, made.composition, paths)


def _check_teaching_options(settings: Settings, documents: Sequence[Path], has_export: bool) -> None:
    """An option that would change no file is refused rather than ignored."""
    _check_threshold(settings)
    if settings.kind not in _FOR_A_CLASS and (banks := [path for path in documents if path.suffix.lower() == BANK]):
        raise InputError("exam.bank_needs_exam", file=str(banks[0]))
    if settings.exercises and settings.kind != "exam":
        raise InputError("exam.not_an_exam", flag=flag("exercises"))
    if settings.sections and settings.kind == "exam":
        raise InputError("exam.no_sections")
    for name in ("answers", "variants", "roster", "exercises"):
        has_effect = documents or (has_export and name in ("variants", "roster"))
        if getattr(settings, name) and settings.kind not in _FOR_A_CLASS:
            raise InputError("handout.not_a_handout", flag=flag(name))
        if getattr(settings, name) and not has_effect:
            raise InputError("handout.no_document", flag=flag(name))


def _check_teachable(predictions: Predictions, settings: Settings) -> None:
    if settings.kind in _FOR_A_CLASS and predictions.is_multilabel:
        raise InputError("tags.lesson", kind=settings.kind)


def _check_threshold(settings: Settings) -> None:
    if settings.kind in _FOR_A_CLASS and not settings.has_threshold:
        raise InputError("risk.needs_threshold", flag=f"--kind {settings.kind}")
    if settings.kind in _FOR_A_CLASS and settings.policy_flag:
        raise InputError("policy.beside", flag=settings.policy_flag, other=f"--kind {settings.kind}")


def _compose(results: Results, for_screen: bool) -> "Composition":
    from evalreport.documents.templating.compose import compose

    _check_threshold(results.settings)
    if results.settings.kind in _FOR_A_CLASS:
        from evalreport.teaching.course import course
        from evalreport.teaching.pages import students_copy

        taught = course(results)
        return students_copy(taught, taught.variants[0] if taught.is_exam else None, for_screen)
    return compose(results, for_screen=for_screen)
