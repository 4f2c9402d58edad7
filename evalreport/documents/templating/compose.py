"""Results to a composed document: its markup, charts and tables, ready for any output format."""

import base64
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from markupsafe import escape

from evalreport.documents.content.band_explorer import band_explorer
from evalreport.documents.content.common import common_context
from evalreport.documents.content.explorer import explorer
from evalreport.documents.content.sections import section_context
from evalreport.documents.tables import Table
from evalreport.documents.templating.environment import environment
from evalreport.documents.templating.long_labels import with_short_labels
from evalreport.documents.templating.page import CHART_MARK, ChartRequest, Page
from evalreport.documents.templating.plotter import Drawing, Plotter
from evalreport.documents.templating.template_errors import check_self_contained, located_errors
from evalreport.documents.theme.look import look
from evalreport.results.run import Results
from evalreport.workers import soon


@dataclass(frozen=True, eq=False)
class Composition:
    """A document before it takes a format."""

    markup: str  # HTML, with a mark in the place of each chart
    requests: tuple[ChartRequest, ...]
    tables: tuple[Table, ...]
    plotter: Plotter
    drawings: tuple[Callable[[], Drawing], ...]  # each waits for a spare worker's drawing, or else makes it

    @cached_property
    def charts(self) -> tuple[tuple[ChartRequest, Drawing], ...]:
        return tuple((request, drawn()) for request, drawn in zip(self.requests, self.drawings, strict=True))

    def filled(self, show: Callable[[ChartRequest, Drawing], str]) -> str:
        return CHART_MARK.sub(lambda mark: show(*self.charts[int(mark[1])]), self.markup)

    def with_images(self, address: Callable[[int], str] | None = None) -> str:
        """For paper: as an image, a chart is tagged as one figure with its alternative text.

        Without an `address` for each chart's number, the markup holds the charts.
        """

        def embedded(at: int) -> str:
            return "data:image/svg+xml;base64," + base64.b64encode(self.charts[at][1].svg.encode()).decode()

        def image(at: int) -> str:
            return f'<img class="chart" alt="{escape(self.requests[at].alt)}" src="{(address or embedded)(at)}">'

        return CHART_MARK.sub(lambda mark: image(int(mark[1])), self.markup)


def compose(results: Results, *, for_screen: bool = False) -> Composition:
    # The explorer sorts every model's scores again, so it waits for a template to ask for it.
    own = {**section_context(results), "for_screen": for_screen, "explorer": partial(explorer, results)}
    own["band_explorer"] = partial(band_explorer, results)
    return compose_template(f"{results.settings.kind}.html", own, results)


def compose_template(template: str, own: Mapping[str, Any], results: Results) -> Composition:
    """`own` is what this kind of document's templates see, beside the common values."""
    translator, settings = results.translator(), results.settings
    jinja = environment(translator, settings.templates)
    values: dict[str, Any] = {"for_screen": False, "look": look(settings, translator), **common_context(results), **own}
    folders = results.measurements.task.section_folders

    def section(name: str) -> str:
        return jinja.select_template([f"{folder}/{name}.html" for folder in folders]).render()

    def start_drawing(request: ChartRequest) -> None:
        drawings.append(soon(plotter.draw, request, request.width, str(len(drawings))))

    plotter = Plotter(translator, values["pens"], settings.templates)
    drawings: list[Callable[[], Drawing]] = []
    page = Page(translator, section, settings.sections, start_drawing)
    jinja.globals.update(values, page=page)
    with located_errors(settings.templates):
        markup = jinja.get_template(template).render()
    if settings.templates:
        check_self_contained(markup, settings.templates)
    return Composition(
        with_short_labels(markup, results.predictions),
        tuple(replace(request, name=_file_name(request.name)) for request in page.charts),
        tuple(replace(table, name=_file_name(table.name)) for table in page.tables),
        plotter,
        tuple(drawings),
    )


def _file_name(name: str) -> str:
    """`--export` names files after charts and tables, and none may land outside its folder."""
    return re.sub(r"[^\w-]+", "-", str(name))
