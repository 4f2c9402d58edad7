"""Results to a composed document: its markup, charts and tables, ready for any output format."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from markupsafe import escape

from evalreport.documents.common_context import common_context
from evalreport.documents.context import context
from evalreport.documents.environment import environment
from evalreport.documents.page import CHART_MARK, ChartRequest, Page
from evalreport.documents.tables import Table
from evalreport.results.run import Results

if TYPE_CHECKING:
    from evalreport.charts.svg import Drawing


@dataclass(frozen=True, eq=False)
class Composition:
    markup: str  # HTML, with a mark in the place of each chart
    charts: tuple[tuple[ChartRequest, "Drawing"], ...]
    tables: tuple[Table, ...]

    def with_images(self) -> str:
        """For paper: as an image, a chart is tagged as one figure with its alternative text."""

        def image(request: ChartRequest, drawing: "Drawing") -> str:
            source = base64.b64encode(drawing.svg.encode()).decode()
            return f'<img class="chart" alt="{escape(request.alt)}" src="data:image/svg+xml;base64,{source}">'

        return self._filled(image)

    def with_inline_charts(self) -> str:
        """For a browser, where an image could not use the page's font."""

        def inline(request: ChartRequest, drawing: "Drawing") -> str:
            return drawing.svg.replace("<svg ", f'<svg class="chart" role="img" aria-label="{escape(request.alt)}" ', 1)

        return self._filled(inline)

    def _filled(self, show: Callable[[ChartRequest, "Drawing"], str]) -> str:
        return CHART_MARK.sub(lambda mark: show(*self.charts[int(mark[1])]), self.markup)


def compose(results: Results, *, for_screen: bool = False) -> Composition:
    return compose_template(f"{results.settings.kind}.html", {**context(results), "for_screen": for_screen}, results)


def compose_template(template: str, own: Mapping[str, Any], results: Results) -> Composition:
    """`own` is what this kind of document's templates see, beside the common values."""
    from evalreport.charts.svg import render

    speaker = results.speaker()
    jinja = environment(speaker)
    values = {"for_screen": False, **common_context(results), **own}
    folders = ["sections/multiclass", "sections"] if values["multiclass"] else ["sections"]

    def section(name: str) -> str:
        return jinja.select_template([f"{folder}/{name}.html" for folder in folders]).render()

    page = Page(speaker, section, results.settings.sections)
    jinja.globals.update(values, page=page)
    markup = jinja.get_template(template).render()
    charts = tuple(
        (request, render(request.kind, request.arguments, speaker, values["pens"], request.width, str(index)))
        for index, request in enumerate(page.charts)
    )
    return Composition(markup, charts, tuple(page.tables))
