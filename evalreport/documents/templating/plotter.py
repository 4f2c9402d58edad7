"""Draws the charts that templates ask for, here or in a worker."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from evalreport.charts.drawing.palette import LineStyle
from evalreport.documents.templating.page import ChartRequest
from evalreport.documents.templating.template_errors import located_errors
from evalreport.language.translator import Translator

if TYPE_CHECKING:
    from evalreport.charts.drawing.svg import Plot


@dataclass(frozen=True)
class Drawing:
    svg: str
    width: float  # millimetres
    height: float


@dataclass(frozen=True, eq=False)
class Plotter:
    translator: Translator
    line_styles: Mapping[str, LineStyle]
    templates: str | None

    def plot(self, request: ChartRequest, width: float) -> "Plot":
        from evalreport.charts.drawing.svg import Plot

        with located_errors(self.templates, clue=f'"{request.kind}"'):
            if not request.kind.isidentifier():  # it names a module, which must be one of the charts
                raise LookupError(request.kind)
            return Plot(request.kind, request.arguments, self.translator, self.line_styles, width)

    def draw(self, request: ChartRequest, width: float, salt: str) -> Drawing:
        plot = self.plot(request, width)
        return Drawing(plot.svg(salt), plot.width, plot.height)
