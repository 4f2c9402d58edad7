"""What a template can call, as `page`. It also keeps the charts and tables that the templates ask for."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape

from evalreport.documents.tables import (
    Column,
    PrintedCells,
    PrintedTable,
    Table,
    printed,
    printed_cells,
    table,
)
from evalreport.errors import InputError
from evalreport.findings.claim import Words
from evalreport.language.translator import Translator

TEXT_WIDTH = 172.0  # millimetres: A4 less its margins
CHART_MARK = re.compile(r"<chart-(\d+)>")  # users' text cannot forge one, since its `<` is escaped


@dataclass(frozen=True, eq=False)
class ChartRequest:
    kind: str
    name: str
    alt: str
    width: float
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Heading:
    anchor: str
    number: int
    topic: str
    title: str


class Page:
    def __init__(
        self,
        translator: Translator,
        render_section: Callable[[str], str],
        wanted: Sequence[str],
        on_chart: Callable[[ChartRequest], None],
    ) -> None:
        self._wanted = () if "all" in wanted else wanted
        self._on_chart = on_chart
        self._translator = translator
        self._render_section = render_section
        self.charts: list[ChartRequest] = []
        self.tables: list[Table] = []
        self.headings: list[Heading] = []

    def sections(self, *templates: str) -> Markup:
        """Each `sections/NAME.html` or `sections/FOLDER/NAME.html` whose name `--sections` keeps.

        A document lists all its sections in one call.
        """
        names = {template.rpartition("/")[2]: template for template in templates}
        if unknown := [name for name in self._wanted if name not in names]:
            raise InputError("unknown_section", name=unknown[0], choices=[*names, "all"])
        kept = [name for name in names if name in self._wanted or not self._wanted]
        rendered = {
            name: self._render_section(names[name])
            for name in sorted(kept, key=lambda name: name in ("summary", "contents"))
        }
        if not any(markup.strip() for markup in rendered.values()):
            raise InputError("empty_sections", names=kept)
        return Markup("\n".join(rendered[name] for name in kept))

    def heading(self, anchor: str, topic: str, title: str | Words | None) -> Heading:
        """Number a section, and list it in the contents. With nothing to claim, its title is its topic."""
        words = self.title(title) if isinstance(title, Words) else title or topic
        self.headings.append(Heading(anchor, len(self.headings) + 1, topic, words))
        return self.headings[-1]

    def title(self, words: Words) -> Markup:
        return Markup(self._translator.translate_html(words).removesuffix("."))

    def has(self, anchor: str) -> bool:
        """For the first page and the contents, which are rendered last."""
        return any(heading.anchor == anchor for heading in self.headings)

    def chart(self, kind: str, /, *, alt: str, name: str = "", width: float = TEXT_WIDTH, **arguments: Any) -> Markup:
        """A place for `charts/KIND.py`."""
        self.charts.append(ChartRequest(kind, name or kind, escape(alt).striptags(), width, arguments))
        self._on_chart(self.charts[-1])
        return Markup(f"<chart-{len(self.charts) - 1}>")

    def table(self, name: str, rows: Iterable[Any], columns: Sequence[Column]) -> PrintedTable:
        self.tables.append(table(name, rows, columns))
        return printed(self.tables[-1], self._translator)

    def cells(self, figures: Mapping[str, Any]) -> PrintedCells:
        return printed_cells(figures, self._translator)
