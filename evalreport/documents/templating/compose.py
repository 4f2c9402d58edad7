"""Results to a composed document: its markup, charts and tables, ready for any output format."""

import base64
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from markupsafe import escape

from evalreport.documents.content.common import common_context
from evalreport.documents.content.explorer import explorer
from evalreport.documents.content.sections import section_context
from evalreport.documents.tables import Table
from evalreport.documents.templating.environment import environment
from evalreport.documents.templating.page import CHART_MARK, ChartRequest, Page
from evalreport.documents.templating.template_errors import check_self_contained, located_errors
from evalreport.documents.theme.look import look
from evalreport.results.run import Results

if TYPE_CHECKING:
    from evalreport.charts.drawing.svg import Drawing, Plot


@dataclass(frozen=True, eq=False)
class Composition:
    """A document before it takes a format. Its charts are drawn when they are first needed."""

    markup: str  # HTML, with a mark in the place of each chart
    requests: tuple[ChartRequest, ...]
    tables: tuple[Table, ...]
    plot: Callable[[ChartRequest, float], "Plot"]  # at a width

    def draw(self, request: ChartRequest, width: float, salt: str) -> "Drawing":
        return self.plot(request, width).drawing(salt)

    @cached_property
    def charts(self) -> tuple[tuple[ChartRequest, "Drawing"], ...]:
        return tuple((request, self.draw(request, request.width, str(at))) for at, request in enumerate(self.requests))

    def filled(self, show: Callable[[ChartRequest, "Drawing"], str]) -> str:
        return CHART_MARK.sub(lambda mark: show(*self.charts[int(mark[1])]), self.markup)

    def with_images(self) -> str:
        """For paper: as an image, a chart is tagged as one figure with its alternative text."""

        def image(request: ChartRequest, drawing: "Drawing") -> str:
            source = base64.b64encode(drawing.svg.encode()).decode()
            return f'<img class="chart" alt="{escape(request.alt)}" src="data:image/svg+xml;base64,{source}">'

        return self.filled(image)


def compose(results: Results, *, for_screen: bool = False) -> Composition:
    # The explorer sorts every model's scores again, so it waits for a template to ask for it.
    own = {**section_context(results), "for_screen": for_screen, "explorer": partial(explorer, results)}
    return compose_template(f"{results.settings.kind}.html", own, results)


def compose_template(template: str, own: Mapping[str, Any], results: Results) -> Composition:
    """`own` is what this kind of document's templates see, beside the common values."""
    translator, settings = results.translator(), results.settings
    jinja = environment(translator, settings.templates)
    values: dict[str, Any] = {"for_screen": False, "look": look(settings, translator), **common_context(results), **own}
    folders = results.measurements.task.section_folders

    def section(name: str) -> str:
        return jinja.select_template([f"{folder}/{name}.html" for folder in folders]).render()

    def plot(request: ChartRequest, width: float) -> "Plot":
        from evalreport.charts.drawing.svg import Plot

        with located_errors(settings.templates, clue=f'"{request.kind}"'):
            if not request.kind.isidentifier():  # it names a module, which must be one of the charts
                raise LookupError(request.kind)
            return Plot(request.kind, request.arguments, translator, values["pens"], width)

    page = Page(translator, section, settings.sections)
    jinja.globals.update(values, page=page)
    with located_errors(settings.templates):
        markup = jinja.get_template(template).render()
    if settings.templates:
        check_self_contained(markup, settings.templates)
    return Composition(
        markup,
        tuple(replace(request, name=_file_name(request.name)) for request in page.charts),
        tuple(replace(table, name=_file_name(table.name)) for table in page.tables),
        plot,
    )


def _file_name(name: str) -> str:
    """`--export` names files after charts and tables, and none may land outside its folder."""
    return re.sub(r"[^\w-]+", "-", str(name))
