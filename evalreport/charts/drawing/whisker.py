"""An estimate as a dot, on a line that is its interval."""

from matplotlib.axes import Axes

from evalreport.charts.drawing.canvas import Canvas
from evalreport.charts.drawing.palette import LineStyle
from evalreport.measures.statistics.estimate import Estimate


def whisker(
    canvas: Canvas, axes: Axes, estimate: Estimate, place: float, colour: str, marker: str = "o", size: float = 4.2
) -> None:
    if estimate.low is not None:
        canvas.line(axes, [estimate.low, estimate.high], [place, place], LineStyle(colour, (), size * 0.38))
    canvas.dots(axes, [estimate.value], [place], colour, size=size, marker=marker)
