"""Each model's scores: positives above the axis and negatives below, as shares of their own class."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from evalreport.charts.drawing.canvas import SEMIBOLD, SMALL, Canvas, round_ticks, shorten
from evalreport.charts.drawing.palette import FAINT, MUTED, POSITIVE
from evalreport.charts.sweep import operating_line
from evalreport.measures.binary.model import BinaryModel, ScoredModel
from evalreport.predictions import Floats

_AROUND = 17.0  # for a title above, and labels below


def draw(canvas: Canvas, models: Sequence[ScoredModel], height: float = 34.0) -> None:
    """`height` is that of each plot."""
    columns = 2 if len(models) == 4 else min(3, len(models), max(1, int(canvas.width // 45)))
    rows = -(-len(models) // columns)
    canvas.begin(rows * (height + _AROUND))
    step = canvas.width / columns
    for index, model in enumerate(models):
        row, column = divmod(index, columns)
        axes = canvas.axes(column * step + 10, (rows - 1 - row) * (height + _AROUND) + 10, step - 14, height)
        _panel(canvas, axes, model, step - 14)
        canvas.name_panel(axes, model.name, step - 14)


def _panel(canvas: Canvas, axes: Axes, model: ScoredModel, width: float) -> None:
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
    line = 0.0 if model.threshold is None else min(1.0, max(0.0, (model.threshold - low) / (high - low)))
    across, align, room = (0.02, "left", line) if line > 0.5 else (0.98, "right", 1 - line)
    for height, key, colour in ((0.95, "chart.outcome", POSITIVE), (0.06, "chart.rest", MUTED)):
        name = shorten(canvas.t(key), room * width - 2, SMALL, SEMIBOLD)
        canvas.label(axes, name, across, height, on=axes.transAxes, ha=align, color=colour, weight=SEMIBOLD)
    if isinstance(model, BinaryModel):
        operating_line(canvas, axes, model, "chart.threshold_value", 0.06)


def bars(axes: Axes, edges: Floats, heights: Floats, colour: str) -> None:
    """As one outline, which is far quicker to draw than a rectangle for each bin."""
    gap = (edges[1] - edges[0]) * 0.06
    across = np.column_stack([edges[:-1] + gap] * 2 + [edges[1:] - gap] * 2).ravel()
    up = (heights[:, None] * [0, 1, 1, 0]).ravel()
    axes.add_artist(Polygon(np.column_stack([across, up]), facecolor=colour, linewidth=0, clip_on=False))
