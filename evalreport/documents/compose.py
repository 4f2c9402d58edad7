"""Results to a composed document: its markup, charts and tables, ready for any output format."""

import base64
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from markupsafe import escape

from evalreport.documents.common_context import common_context
from evalreport.documents.context import context
from evalreport.documents.environment import environment
from evalreport.documents.explorer import explorer
from evalreport.documents.look import look
from evalreport.documents.page import CHART_MARK, ChartRequest, Page
from evalreport.documents.references import with_security_policy
from evalreport.documents.tables import Table
from evalreport.documents.template_errors import check_self_contained, located_errors
from evalreport.results.run import Results

if TYPE_CHECKING:
    from evalreport.charts.svg import Drawing

_PHONE_WIDTH = 140  # millimetres: a wider chart is illegible when shrunk to fit a phone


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
            svg = drawing.svg.replace("<svg ", f'<svg class="chart" role="img" aria-label="{escape(request.alt)}" ', 1)
            return f'<div class="wide">{svg}</div>' if drawing.width > _PHONE_WIDTH else svg

        return with_security_policy(self._filled(inline))

    def _filled(self, show: Callable[[ChartRequest, "Drawing"], str]) -> str:
        return CHART_MARK.sub(lambda mark: show(*self.charts[int(mark[1])]), self.markup)


def compose(results: Results, *, for_screen: bool = False) -> Composition:
    # The explorer sorts every model's scores again, so it waits for a template to ask for it.
    own = {**context(results), "for_screen": for_screen, "explorer": partial(explorer, results)}
    return compose_template(f"{results.settings.kind}.html", own, results)


def compose_template(template: str, own: Mapping[str, Any], results: Results) -> Composition:
    """`own` is what this kind of document's templates see, beside the common values."""
    from evalreport.charts.svg import render

    speaker, settings = results.speaker(), results.settings
    jinja = environment(speaker, settings.templates)
    values = {"for_screen": False, "look": look(settings, speaker), **common_context(results), **own}
    folders = ["sections/multiclass", "sections"] if values["multiclass"] else ["sections"]

    def section(name: str) -> str:
        return jinja.select_template([f"{folder}/{name}.html" for folder in folders]).render()

    def drawn(index: int, request: ChartRequest) -> tuple[ChartRequest, "Drawing"]:
        with located_errors(settings.templates, clue=f'"{request.kind}"'):
            if not request.kind.isidentifier():
                raise LookupError(request.kind)
            drawing = render(request.kind, request.arguments, speaker, values["pens"], request.width, str(index))
        return replace(request, name=_file_name(request.name)), drawing

    page = Page(speaker, section, settings.sections)
    jinja.globals.update(values, page=page)
    with located_errors(settings.templates):
        markup = jinja.get_template(template).render()
    if settings.templates:
        check_self_contained(markup, settings.templates)
    charts = tuple(drawn(index, request) for index, request in enumerate(page.charts))
    return Composition(markup, charts, tuple(replace(table, name=_file_name(table.name)) for table in page.tables))


def _file_name(name: str) -> str:
    """`--export` names files after charts and tables, and none may land outside its folder."""
    return re.sub(r"[^\w-]+", "-", str(name))
