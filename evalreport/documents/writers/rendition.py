"""One document, in the format that a file's suffix names."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from evalreport.results.run import Results
from evalreport.results.serialise import to_json

if TYPE_CHECKING:
    from evalreport.documents.templating.compose import Composition
    from evalreport.documents.writers.pdf import Finisher

OFFICE = (".docx", ".pptx")
WITH_PAGES = (".pdf", ".html", *OFFICE)
FORMATS = (*WITH_PAGES, ".json", ".md")


class Rendition:
    """It is composed once, and not at all for JSON. Each writer is imported when it is needed."""

    def __init__(
        self,
        results: Results,
        compose: Callable[[bool], "Composition"],
        finish: "Finisher | None" = None,
        questions: "Rendition | None" = None,
    ) -> None:
        """`compose` is told whether the pages are for a screen. `finish` adds to a PDF before it is written.

        An answer key has the students' copy as its `questions`, which its slides show before each answer.
        """
        self._results, self._compose, self._finish, self._questions = results, compose, finish, questions

    @cached_property
    def composition(self) -> "Composition":
        return self._compose(False)

    def pdf(self) -> bytes:
        from evalreport.documents.writers.pdf import CHART, to_pdf

        pages = self.composition
        return to_pdf(pages.with_images(CHART.format), self._results, self._finish, lambda at: pages.charts[at][1].svg)

    def html(self) -> bytes:
        from evalreport.documents.writers.html import to_html

        return to_html(self._compose(True)).encode()

    def docx(self) -> bytes:
        from evalreport.documents.writers.word.document import to_word

        return to_word(self.composition, self._results)

    def pptx(self) -> bytes:
        from evalreport.documents.writers.slides.deck import compose_deck, to_slides

        if self._results.settings.kind in ("summary", "review"):
            return to_slides(compose_deck(self._results), self._results)
        return to_slides(self.composition, self._results, self._questions.composition if self._questions else None)

    def md(self) -> bytes:
        from evalreport.documents.writers.markdown import to_markdown

        return to_markdown(self._results).encode()

    def json(self) -> bytes:
        return to_json(self._results).encode()

    def as_file(self, path: Path) -> bytes:
        content: bytes = getattr(self, path.suffix.lower()[1:])()
        return content
