"""The files of a handout: the student's copy, a version for each student, the key, and the exports."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from evalreport.documents.writers.export import export, to_csv
from evalreport.documents.writers.rendition import Rendition
from evalreport.results.run import Results
from evalreport.teaching.course import Course, course
from evalreport.teaching.lesson.variants import Variant
from evalreport.teaching.pages import class_key, handout
from evalreport.teaching.parallel_pdf import parallel_pdf

File = tuple[Path, bytes]


def handout_files(
    results: Results, paths: Sequence[Path], export_folder: Path | None, on_progress: Callable[[int, int], None]
) -> Iterator[File]:
    """`paths` are those of documents. With variants, the exports are each student's cases."""
    taught, settings = course(results), results.settings
    if settings.variants:
        total = len(paths) * (settings.variants + settings.answers)
        steps = iter(range(1, total + 1))
        for path in paths:
            yield from _class_set(taught, path, lambda: on_progress(next(steps), total))
        if export_folder:
            for variant in taught.variants:
                yield _numbered(export_folder / "cases.csv", variant, taught), _cases(variant)
        return
    copy, key = (Rendition(taught.results, partial(handout, taught, None, key=is_key)) for is_key in (False, True))
    for path in paths:
        yield path, copy.as_file(path)
        if settings.answers:
            yield _key_path(path, results), key.as_file(path)
    if export_folder:
        yield from ((export_folder / name, content) for name, content in export(results, copy.composition))


def _class_set(taught: Course, path: Path, step: Callable[[], None]) -> Iterator[File]:
    """Versions are laid out one by one and then bound, since 500 at once would not fit in memory."""
    from evalreport.teaching.binding import HtmlBinder, PdfBinder

    results, variants = taught.results, taught.variants
    is_pdf = path.suffix.lower() == ".pdf"
    pages = [partial(handout, taught, variant) for variant in variants]
    pages += [partial(class_key, taught)] * results.settings.answers
    if is_pdf:
        made = parallel_pdf((compose(False).with_images() for compose in pages), len(pages), results)
    else:
        made = (Rendition(results, compose).html() for compose in pages)
    binder = PdfBinder() if is_pdf else HtmlBinder()
    with closing(made):
        for variant, content in zip(variants, made, strict=False):
            yield _numbered(path, variant, taught), content
            binder.add(results.translator().translate("handout.version", number=variant.number), content)
            step()
        yield path, binder.bound()
        for key in made:
            yield _key_path(path, results), key
            step()


def _key_path(path: Path, results: Results) -> Path:
    return path.with_stem(f"{path.stem}-{results.translator().translate('handout.key_suffix')}")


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
