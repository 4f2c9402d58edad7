"""The files that a run writes, each in the format that its suffix names."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from evalreport.documents.saving import check_not_an_input, save_all
from evalreport.errors import InputError
from evalreport.results.run import Results
from evalreport.results.serialise import to_json
from evalreport.settings import Settings
from evalreport.settings.declaration import flag

if TYPE_CHECKING:
    from evalreport.documents.compose import Composition

_WITH_PAGES = (".pdf", ".html")
FORMATS = (*_WITH_PAGES, ".json", ".md")


class Rendition:
    """One document in any format. It is composed once, and not at all for JSON, which needs no drawing library."""

    def __init__(self, results: Results, compose: Callable[[bool], "Composition"] | None = None) -> None:
        """`compose` is told whether the pages are for a screen. Without it, they are those that `--kind` names."""
        self.results = results
        self._compose = compose or partial(_compose, results)

    @cached_property
    def composition(self) -> "Composition":
        return self._compose(False)

    def pdf(self) -> bytes:
        from evalreport.documents.pdf import to_pdf

        return to_pdf(self.composition.with_images(), self.results)

    def html(self) -> bytes:
        from evalreport.documents.fonts import with_embedded_fonts

        return with_embedded_fonts(self._compose(True).with_inline_charts()).encode()

    def md(self) -> bytes:
        from evalreport.documents.markdown import to_markdown

        return to_markdown(self.results).encode()

    def json(self) -> bytes:
        return to_json(self.results).encode()

    def as_file(self, path: Path) -> bytes:
        content: bytes = getattr(self, path.suffix.lower()[1:])()
        return content

    def files(self, paths: Sequence[Path], export_folder: Path | None) -> Iterator[tuple[Path, bytes]]:
        for path in paths:
            yield path, self.as_file(path)
        if export_folder:
            from evalreport.documents.export import export

            yield from ((export_folder / name, content) for name, content in export(self.results, self.composition))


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
    documents = [path for path in paths if path.suffix.lower() in _WITH_PAGES]
    _check_handout_options(results.settings, bool(documents), bool(export_folder))
    if results.settings.kind != "handout" or not (documents or export_folder):
        return save_all(Rendition(results).files(paths, export_folder), inputs)
    from evalreport.documents.handout.files import handout_files

    figures = Rendition(results).files([path for path in paths if path not in documents], None)
    return save_all(chain(handout_files(results, documents, export_folder, on_progress), figures), inputs)


def _check_handout_options(settings: Settings, has_document: bool, has_export: bool) -> None:
    """An option that would change no file is refused rather than ignored."""
    for name, has_effect in (("answers", has_document), ("variants", has_document or has_export)):
        if getattr(settings, name) and settings.kind != "handout":
            raise InputError("handout.not_a_handout", flag=flag(name))
        if getattr(settings, name) and not has_effect:
            raise InputError("handout.no_document", flag=flag(name))


def _compose(results: Results, for_screen: bool) -> "Composition":
    from evalreport.documents.compose import compose
    from evalreport.documents.handout.course import course
    from evalreport.documents.handout.pages import handout

    if results.settings.kind == "handout":
        return handout(course(results), None, for_screen)
    return compose(results, for_screen=for_screen)
