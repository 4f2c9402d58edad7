"""The files of a handout or an exam: the students' copies, the key, the answers as data, and the exports."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import count, islice
from pathlib import Path

import numpy as np

from evalreport.documents.ledger import LEDGER, Ledger
from evalreport.documents.saving import Change
from evalreport.documents.templating.compose import Composition
from evalreport.documents.writers.export import export, placed, to_csv
from evalreport.documents.writers.rendition import OFFICE, Rendition
from evalreport.results.run import Results
from evalreport.teaching.course import Course, course
from evalreport.teaching.exam.papers import answers_csv, paper, printed_paper
from evalreport.teaching.lesson.variants import Variant
from evalreport.teaching.names import BANK, answers_path, key_path
from evalreport.teaching.pages import IN_A_TABLE, class_key, copy_name, handout, key_name, students_copy
from evalreport.teaching.parallel_pdf import parallel_pdf

File = tuple[Path, bytes]
Compose = Callable[[bool], Composition]

_CAN_BE_BOUND = (".pdf", ".html")


def teaching_files(
    results: Results, paths: Sequence[Path], export_folder: Path | None, on_progress: Callable[[int, int], None]
) -> Iterator[Change]:
    """`paths` are those of documents and question banks. Each takes the place of all that it gave last time."""
    taught, answers = course(results), results.settings.answers
    versions: Sequence[Variant | None] = taught.variants or [None]
    banks = sum(path.suffix.lower() == BANK for path in paths)
    total = (len(paths) - banks) * (len(taught.variants) + answers * len(_key_parts(taught)))
    total += banks * len(paper(taught, versions[0]).exercises)
    steps = count(1)

    def step() -> None:
        gc.collect(1)  # charts and layouts are cycles, which the command would let pile up for dozens of versions
        on_progress(next(steps), total)

    def files_of(path: Path) -> Iterator[File]:
        if path.suffix.lower() == BANK:
            from evalreport.teaching.exam.moodle import question_bank

            yield path, question_bank([paper(taught, version) for version in versions], taught.results, step)
        elif taught.variants:
            yield from (_class_set if path.suffix.lower() in _CAN_BE_BOUND else _loose_set)(taught, path, step)
        else:
            yield from _one_handout(taught, path)
        if answers:
            yield answers_path(path, results), answers_csv(printed_paper(taught, version) for version in versions)

    # The formats of one exam share their file of answers, and so their ledger.
    ledgers = {_ledger_path(path): Ledger(_ledger_path(path), paths) for path in paths}
    for path in paths:
        for taken in _beside(path, taught):
            ledgers[_ledger_path(path)].refuse_if_foreign(taken)
    for path in paths:
        yield from ledgers[_ledger_path(path)].entered(files_of(path), path.name)
    for path in paths:
        yield from ledgers[_ledger_path(path)].left_over(path.name)
    yield from (ledger.closed() for ledger in ledgers.values())
    if export_folder:
        yield from _exports(taught, results, export_folder, paths)


def _ledger_path(path: Path) -> Path:
    return path.with_name(f".{path.stem}{LEDGER}")


def _beside(path: Path, taught: Course) -> Iterator[Path]:
    """Files that would be taken for part of this build, even if it does not write them."""
    yield from (key_path(path, taught.results), answers_path(path, taught.results))
    if taught.has_versions and path.suffix.lower() in OFFICE:
        yield path


def _exports(taught: Course, results: Results, folder: Path, documents: Sequence[Path]) -> Iterator[Change]:
    """With versions, they are each student's cases."""
    if taught.variants:
        files = [(_numbered(folder / "cases.csv", variant, taught), _cases(variant)) for variant in taught.variants]
    else:
        files = list(placed(export(results, handout(taught, None, False)), folder, documents))
    ledger = Ledger(folder / LEDGER)
    yield from ledger.entered(files, "class")
    yield from ledger.left_over("class")
    yield ledger.closed()


def _one_handout(taught: Course, path: Path) -> Iterator[File]:
    copy = Rendition(taught.results, partial(handout, taught, None))
    yield path, copy.as_file(path)
    if taught.results.settings.answers:
        key = Rendition(taught.results, partial(handout, taught, None, key=True), questions=copy)
        yield key_path(path, taught.results), key.as_file(path)


def _class_set(taught: Course, path: Path, step: Callable[[], None]) -> Iterator[File]:
    """The versions and the parts of the key are laid out one by one and then bound, so that memory stays level."""
    from evalreport.teaching.binding import HtmlBinder, PdfBinder

    results, variants = taught.results, taught.variants
    parts = _key_parts(taught) if results.settings.answers else []
    pages: list[Compose] = [partial(students_copy, taught, variant) for variant in variants]
    pages += [partial(class_key, taught, variants=part) for part in parts]
    is_pdf = path.suffix.lower() == ".pdf"
    if is_pdf:
        made = parallel_pdf((compose(False).with_images() for compose in pages), len(pages), results)
    else:
        made = (Rendition(results, compose).as_file(path) for compose in pages)
    with closing(made):
        binder = PdfBinder(two_sided=taught.is_exam) if is_pdf else HtmlBinder()
        for variant, content in zip(variants, islice(made, len(variants)), strict=True):
            if taught.has_versions:
                yield _numbered(path, variant, taught), content
            binder.add(copy_name(taught, variant), content)
            step()
        yield path, binder.bound() if taught.has_versions else content
        binder = PdfBinder() if is_pdf else HtmlBinder()
        for part, content in zip(parts, made, strict=True):
            binder.add(key_name(taught, part), content)
            step()
        if parts:
            yield key_path(path, results), binder.bound() if len(parts) > 1 else content


def _loose_set(taught: Course, path: Path, step: Callable[[], None]) -> Iterator[File]:
    """Files to edit: one for each version, and the whole key."""
    for variant in taught.variants:
        name = _numbered(path, variant, taught) if taught.has_versions else path
        yield name, Rendition(taught.results, partial(students_copy, taught, variant)).as_file(path)
        step()
    if taught.results.settings.answers:
        yield key_path(path, taught.results), Rendition(taught.results, partial(class_key, taught)).as_file(path)
        for _ in _key_parts(taught):
            step()


def _key_parts(taught: Course) -> list[Sequence[Variant]]:
    return [taught.variants[start : start + IN_A_TABLE] for start in range(0, len(taught.variants), IN_A_TABLE)]


def _numbered(path: Path, variant: Variant, taught: Course) -> Path:
    digits = max(2, len(str(len(taught.variants))))
    return path.with_stem(f"{path.stem}-{variant.number:0{digits}}")


def _cases(variant: Variant) -> bytes:
    """With 1 for a positive, so that `evalreport build` and a student's own code read it with no options."""
    cases = variant.lesson.cases
    rows = [
        (label, float(str(score)))
        for label, mass in ((1, cases.tp), (0, cases.fp))
        for score in np.repeat(cases.scores, np.diff(mass).astype(int))
    ]
    return to_csv(("y", "score"), sorted(rows, key=lambda row: row[1]))
