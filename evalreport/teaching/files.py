"""The files of a handout or an exam: the students' copies, the key, the answers as data, and the exports."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import count, islice
from pathlib import Path

import numpy as np

from evalreport.documents.templating.compose import Composition
from evalreport.documents.writers.export import export, to_csv
from evalreport.documents.writers.rendition import Rendition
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
) -> Iterator[File]:
    """`paths` are those of documents and question banks. With versions, the exports are each student's cases."""
    taught, answers = course(results), results.settings.answers
    versions: Sequence[Variant | None] = taught.variants or [None]
    banks = [path for path in paths if path.suffix.lower() == BANK]
    documents = [path for path in paths if path not in banks]
    total = len(documents) * (len(taught.variants) + answers * len(_key_parts(taught)))
    total += len(banks) * len(paper(taught, versions[0]).exercises)
    steps = count(1)

    def step() -> None:
        gc.collect(1)  # charts and layouts are cycles, which the command would let pile up for dozens of versions
        on_progress(next(steps), total)

    if taught.variants:
        for path in documents:
            yield from (_class_set if path.suffix.lower() in _CAN_BE_BOUND else _loose_set)(taught, path, step)
        if export_folder:
            yield from ((_numbered(export_folder / "cases.csv", v, taught), _cases(v)) for v in taught.variants)
    else:
        yield from _one_handout(taught, results, documents, export_folder)
    for path in banks:
        from evalreport.teaching.exam.moodle import question_bank

        yield path, question_bank([paper(taught, version) for version in versions], taught.results, step)
    for path in dict.fromkeys(answers_path(path, results) for path in paths if answers):
        yield path, answers_csv(printed_paper(taught, version) for version in versions)


def _one_handout(taught: Course, results: Results, paths: Sequence[Path], export_folder: Path | None) -> Iterator[File]:
    copy = Rendition(taught.results, partial(handout, taught, None))
    key = Rendition(taught.results, partial(handout, taught, None, key=True), questions=copy)
    for path in paths:
        yield path, copy.as_file(path)
        if results.settings.answers:
            yield key_path(path, results), key.as_file(path)
    if export_folder:
        yield from ((export_folder / name, content) for name, content in export(results, copy.composition))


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
