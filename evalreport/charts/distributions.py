"""Each model's scores: positives above the axis and negatives below, as shares of their own class."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from evalreport.charts.drawing.canvas import SEMIBOLD, TEXT, Canvas, round_ticks
from evalreport.charts.drawing.palette import FAINT, MUTED, POSITIVE
from evalreport.charts.sweep import operating_line
from evalreport.measures.binary.model import BinaryModel
from evalreport.predictions import Floats

_ROW, _PLOT = 51.0, 34.0


def draw(canvas: Canvas, models: Sequence[BinaryModel]) -> None:
    columns = 2 if len(models) == 4 else min(3, len(models), max(1, int(canvas.width // 45)))
    rows = -(-len(models) // columns)
    canvas.begin(rows * _ROW)
    step = canvas.width / columns
    for index, model in enumerate(models):
        row, column = divmod(index, columns)
        axes = canvas.axes(column * step + 10, (rows - 1 - row) * _ROW + 10, step - 14, _PLOT)
        _panel(canvas, axes, model)
        name, colour = canvas.model_label(model.name, step - 14, TEXT), canvas.line_styles[model.name].colour
        canvas.label(axes, name, 0, 1, on=axes.transAxes, dy=3.6, color=colour, weight=SEMIBOLD, size=TEXT)


def _panel(canvas: Canvas, axes: Axes, model: BinaryModel) -> None:
    histogram = model.plot_data.histogram
    up, down = histogram.positives.max(), histogram.negatives.max()
    headroom = 0.17 * (up + down)  # for the names of the classes
    limits = (-down - headroom, up + headroom)
    ticks = round_ticks(*limits, most=5)
    span = (float(histogram.edges[0]), float(histogram.edges[-1]))
    canvas.scale(axes, "y", limits, ticks=ticks, labels=canvas.tick_labels([abs(t) for t in ticks], percent=True))
    canvas.scale(axes, "x", span, canvas.t("chart.score"), ticks=round_ticks(*span, most=5), grid=False)
    bars(axes, histogram.edges, histogram.positives, POSITIVE)
    bars(axes, histogram.edges, -histogram.negatives, FAINT)
    low, high = span
    across, align = (0.02, "left") if model.choice.threshold > low + 0.35 * (high - low) else (0.98, "right")
    for height, word, colour in ((0.95, "chart.positives", POSITIVE), (0.06, "chart.negatives", MUTED)):
        canvas.label(axes, canvas.t(word), across, height, on=axes.transAxes, ha=align, color=colour, weight=SEMIBOLD)
    operating_line(canvas, axes, model, "chart.threshold_value", 0.95)


def bars(axes: Axes, edges: Floats, heights: Floats, colour: str) -> None:
    """As one outline, which is far quicker to draw than a rectangle for each bin."""
    gap = (edges[1] - edges[0]) * 0.06
    across = np.column_stack([edges[:-1] + gap] * 2 + [edges[1:] - gap] * 2).ravel()
    up = (heights[:, None] * [0, 1, 1, 0]).ravel()
    axes.add_artist(Polygon(np.column_stack([across, up]), facecolor=colour, linewidth=0, clip_on=False))
