"""Recall, precision and F1 at every threshold."""

import numpy as np
from matplotlib.axes import Axes

from evalreport.charts.canvas import SEMIBOLD, TEXT, Canvas, text_width
from evalreport.charts.palette import INK, MUTED, POSITIVE, Pen
from evalreport.measures.model import ModelEvaluation

_LINES = {"recall": Pen(POSITIVE), "precision": Pen(INK, (3.6, 1.6), 1.3), "f1": Pen(MUTED, (1, 1.3), 1.2)}


def draw(canvas: Canvas, model: ModelEvaluation, inclusive: bool) -> None:
    canvas.begin(60)
    axes = canvas.axes(8, 10, canvas.width - 12, 43)
    curve, edges = model.sketch.curve, model.sketch.histogram.edges
    limits = (float(edges[0]), float(edges[-1]))
    canvas.scale(axes, "x", limits, canvas.say("column.threshold"), grid=False)
    canvas.scale(axes, "y", (0, 1))
    # A cut holds from its own threshold to its neighbour's: the one before it, or after it when inclusive.
    across = np.clip(curve.threshold, *limits)
    start = limits[0] if model.lower_is_positive else limits[1]
    across = np.append(across, sum(limits) - start) if inclusive else np.insert(across, 0, start)
    left, sheet = 8.0, canvas.sheet()
    for name, pen in _LINES.items():
        values = getattr(curve, name)
        if np.isnan(values).all():
            continue
        canvas.line(axes, np.repeat(across, 2)[1:-1], np.repeat(values, 2), pen)
        word = canvas.say(f"column.{name}")
        canvas.line(sheet, [left, left + 6], [57.8, 57.8], pen)
        canvas.label(sheet, word, left + 7.3, 57.8, color=pen.colour, weight=SEMIBOLD, size=TEXT)
        left += text_width(word, TEXT, SEMIBOLD) + 13
    operating_line(canvas, axes, model, "chart.operating_point", 0.06)


def operating_line(canvas: Canvas, axes: Axes, model: ModelEvaluation, wording: str, height: float) -> None:
    """A labelled vertical line at the model's operating threshold, if that is in view."""
    threshold, (low, high) = model.choice.threshold, axes.get_xlim()
    if not low <= threshold <= high:
        return
    blended, colour = axes.get_xaxis_transform(), canvas.pens[model.name].colour
    canvas.line(axes, [threshold] * 2, [0, 1], Pen(colour, (), 0.9), transform=blended, zorder=4)
    leftward = threshold > low + 0.7 * (high - low)
    side = {"dx": -1.2, "ha": "right"} if leftward else {"dx": 1.2}
    canvas.label(axes, canvas.say(wording, threshold=threshold), threshold, height, on=blended, color=colour, **side)
