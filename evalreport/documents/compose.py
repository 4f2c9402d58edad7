"""Results to a composed document: its markup, charts and tables, ready for any output format."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from markupsafe import escape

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


def compose(results: Results) -> Composition:
    return compose_template(f"{results.settings.kind}.html", context(results), results)


def compose_template(template: str, values: Mapping[str, Any], results: Results) -> Composition:
    """`values` are what the templates see; they include `pens`."""
    from evalreport.charts.svg import render

    speaker = results.speaker()
    jinja = environment(speaker)
    page = Page(speaker, lambda name: jinja.get_template(f"sections/{name}.html").render())
    jinja.globals.update(values, page=page)
    markup = jinja.get_template(template).render()
    charts = tuple(
        (request, render(request.kind, request.arguments, speaker, values["pens"], request.width, str(index)))
        for index, request in enumerate(page.charts)
    )
    return Composition(markup, charts, tuple(page.tables))
