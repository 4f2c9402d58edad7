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
from evalreport.documents.inline_charts import PHONE_WIDTH, has_phone_version, inline_chart
from evalreport.documents.look import look
from evalreport.documents.page import CHART_MARK, ChartRequest, Page
from evalreport.documents.references import with_security_policy
from evalreport.documents.tables import Table
from evalreport.documents.template_errors import check_self_contained, located_errors
from evalreport.results.run import Results

if TYPE_CHECKING:
    from evalreport.charts.svg import Drawing


@dataclass(frozen=True, eq=False)
class Composition:
    markup: str  # HTML, with a mark in the place of each chart
    charts: tuple[tuple[ChartRequest, "Drawing"], ...]
    tables: tuple[Table, ...]
    for_phone: Mapping[ChartRequest, "Drawing"]

    def with_images(self) -> str:
        """For paper: as an image, a chart is tagged as one figure with its alternative text."""

        def image(request: ChartRequest, drawing: "Drawing") -> str:
            source = base64.b64encode(drawing.svg.encode()).decode()
            return f'<img class="chart" alt="{escape(request.alt)}" src="data:image/svg+xml;base64,{source}">'

        return self._filled(image)

    def with_inline_charts(self) -> str:
        """For a browser, where an image could not use the page's font."""
        page = self._filled(lambda request, drawing: inline_chart(request, drawing, self.for_phone.get(request)))
        return with_security_policy(page)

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

    def drawn(request: ChartRequest, width: float, salt: str) -> "Drawing":
        with located_errors(settings.templates, clue=f'"{request.kind}"'):
            if not request.kind.isidentifier():  # it names a module, which must be one of the charts
                raise LookupError(request.kind)
            return render(request.kind, request.arguments, speaker, values["pens"], width, salt)

    page = Page(speaker, section, settings.sections)
    jinja.globals.update(values, page=page)
    with located_errors(settings.templates):
        markup = jinja.get_template(template).render()
    if settings.templates:
        check_self_contained(markup, settings.templates)
    requests = [replace(request, name=_file_name(request.name)) for request in page.charts]
    narrow = [request for request in requests if values["for_screen"] and has_phone_version(request)]
    return Composition(
        markup,
        tuple((request, drawn(request, request.width, str(index))) for index, request in enumerate(requests)),
        tuple(replace(table, name=_file_name(table.name)) for table in page.tables),
        {request: drawn(request, PHONE_WIDTH, f"phone {index}") for index, request in enumerate(narrow)},
    )


def _file_name(name: str) -> str:
    """`--export` names files after charts and tables, and none may land outside its folder."""
    return re.sub(r"[^\w-]+", "-", str(name))
