"""Recall, precision and F1 at every threshold."""

import numpy as np
from matplotlib.axes import Axes

from evalreport.charts.drawing.canvas import SEMIBOLD, STEPS_SEEN, TEXT, Canvas, text_width
from evalreport.charts.drawing.palette import INK, MUTED, POSITIVE, LineStyle
from evalreport.measures.binary.model import BinaryModel
from evalreport.predictions import Floats

_LINES = {
    "recall": LineStyle(POSITIVE),
    "precision": LineStyle(INK, (3.6, 1.6), 1.3),
    "f1": LineStyle(MUTED, (1, 1.3), 1.2),
}
_LABEL_SHARE = 0.25  # of the chart's width, taken by the operating point's label


def draw(canvas: Canvas, model: BinaryModel, inclusive: bool) -> None:
    canvas.begin(54)
    axes = canvas.axes(8, 10, canvas.width - 12, 37)
    curve, limits = model.plot_data.curve, score_limits(model)
    canvas.scale(axes, "x", limits, canvas.t("column.threshold"), grid=False)
    canvas.scale(axes, "y", (0, 1))
    left, sheet = 8.0, canvas.sheet()
    for name, line_style in _LINES.items():
        values = getattr(curve, name)
        if np.isnan(values).all():
            continue
        canvas.line(axes, *steps(model, values, inclusive), line_style)
        word = canvas.t(f"column.{name}")
        canvas.line(sheet, [left, left + 6], [51.8, 51.8], line_style)
        canvas.label(sheet, word, left + 7.3, 51.8, color=line_style.colour, weight=SEMIBOLD, size=TEXT)
        left += text_width(word, TEXT, SEMIBOLD) + 13
    operating_line(canvas, axes, model, "chart.operating_point", _clearest_height(axes, model.choice.threshold))


def _clearest_height(axes: Axes, threshold: float) -> float:
    """The lowest place beside the threshold where no line runs through its label, or else the least crossed."""
    low, high = axes.get_xlim()
    reach = _LABEL_SHARE * (high - low) * (-1 if _is_far_right(axes, threshold) else 1)
    across, heights = np.linspace(threshold, threshold + reach, 60), np.linspace(0.06, 0.94, 12)
    crossings = np.zeros(len(heights))
    for x, y in (np.asarray(line.get_xydata()).T for line in axes.lines if line.get_linewidth() > 1):
        order = np.argsort(x, kind="stable")
        crossings += (abs(np.interp(across, x[order], y[order]) - heights[:, None]) < 0.05).sum(axis=1)
    return float(heights[crossings.argmin()])


def _is_far_right(axes: Axes, threshold: float) -> bool:
    low, high = axes.get_xlim()
    return bool(threshold > low + 0.7 * (high - low))


def score_limits(model: BinaryModel) -> tuple[float, float]:
    edges = model.plot_data.histogram.edges
    return float(edges[0]), float(edges[-1])


def steps(model: BinaryModel, values: Floats, inclusive: bool) -> tuple[Floats, Floats]:
    """A figure against the threshold. A cut holds from its own threshold back to the one before it, or on to
    the next one when inclusive."""
    limits = score_limits(model)
    start, end = limits if model.lower_is_positive else limits[::-1]
    across = np.clip(model.plot_data.curve.threshold, *limits)
    across = np.append(across, end) if inclusive else np.insert(across, 0, start)
    if len(values) > STEPS_SEEN:
        return (across[1:] + across[:-1]) / 2, values
    return np.repeat(across, 2)[1:-1], np.repeat(values, 2)


def operating_line(canvas: Canvas, axes: Axes, model: BinaryModel, wording: str, height: float) -> None:
    """A labelled vertical line at the model's operating threshold, if that is in view."""
    threshold, (low, high) = model.choice.threshold, axes.get_xlim()
    if model.choice.rule.name == "expected" or not low <= threshold <= high:
        return
    blended, colour = axes.get_xaxis_transform(), canvas.line_styles[model.name].colour
    canvas.line(axes, [threshold] * 2, [0, 1], LineStyle(colour, (), 0.9), transform=blended, zorder=4)
    side = {"dx": -1.2, "ha": "right"} if _is_far_right(axes, threshold) else {"dx": 1.2}
    canvas.label(axes, canvas.t(wording, threshold=threshold), threshold, height, on=blended, color=colour, **side)
