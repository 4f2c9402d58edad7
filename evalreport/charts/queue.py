"""The cases that reach the team in each period, under the line of its capacity."""

import numpy as np

from evalreport.charts.distributions import bars
from evalreport.charts.drawing.canvas import SMALL, Canvas, text_width
from evalreport.charts.drawing.panel import NOBODY, panel
from evalreport.measures.binary.thresholds.capacity import Queue


def draw(canvas: Canvas, model: str, queue: Queue) -> None:
    axes, count = panel(canvas, {canvas.t("policy.capacity"): NOBODY}, left=16), len(queue.loads)
    room = max(1, int((canvas.width - 22) // (max(map(text_width, queue.labels, [SMALL] * count)) + 6)))
    ticks = list(range(count))[:: -(-count // room)]
    canvas.scale(axes, "x", (-0.5, count - 0.5), ticks=ticks, labels=[queue.labels[at] for at in ticks], grid=False)
    canvas.scale(axes, "y", (0, max(queue.capacity, queue.busiest) * 1.08), canvas.t("column.n"))
    bars(
        axes, np.linspace(-0.5, count - 0.5, count + 1), np.array(queue.loads, float), canvas.line_styles[model].colour
    )
    canvas.line(axes, [-0.5, count - 0.5], [queue.capacity] * 2, NOBODY, zorder=4)
