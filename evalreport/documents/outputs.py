"""The files that a run writes, each in the format that its suffix names."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from evalreport.documents.saving import check_not_an_input, save_all
from evalreport.errors import InputError
from evalreport.results.run import Results
from evalreport.results.serialise import to_json

if TYPE_CHECKING:
    from evalreport.documents.compose import Composition

FORMATS = (".pdf", ".html", ".json", ".md")


class Rendition:
    """One document in any format. It is composed once, and not at all for JSON, which needs no drawing library."""

    def __init__(self, results: Results) -> None:
        self.results = results

    @cached_property
    def composition(self) -> "Composition":
        from evalreport.documents.compose import compose

        return compose(self.results)

    def pdf(self) -> bytes:
        from evalreport.documents.pdf import to_pdf

        return to_pdf(self.composition.with_images(), self.results)

    def html(self) -> bytes:
        from evalreport.documents.compose import compose
        from evalreport.documents.fonts import with_embedded_fonts

        return with_embedded_fonts(compose(self.results, for_screen=True).with_inline_charts()).encode()

    def md(self) -> bytes:
        from evalreport.documents.markdown import to_markdown

        return to_markdown(self.results).encode()

    def json(self) -> bytes:
        return to_json(self.results).encode()

    def files(self, paths: Sequence[Path], export_folder: Path | None) -> Iterator[tuple[Path, bytes]]:
        for path in paths:
            yield path, getattr(self, path.suffix.lower()[1:])()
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
    return save_all(Rendition(results).files(paths, export_folder), inputs)
