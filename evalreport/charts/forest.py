"""Estimates with their intervals, one to a row."""

import math
from collections.abc import Sequence

from matplotlib.axes import Axes

from evalreport.charts.drawing.canvas import SEMIBOLD, SMALL, TEXT, Canvas, round_ticks, shorten, text_width
from evalreport.charts.drawing.palette import INK, MUTED, LineStyle
from evalreport.language.numbers import supported_digits
from evalreport.measures.statistics.estimate import Estimate


def draw(
    canvas: Canvas,
    names: Sequence[str],
    estimates: Sequence[Estimate],
    is_auc: bool = True,
    is_share: bool = False,
    times: int = 1,
) -> None:
    """One row for each model. An AUC's axis runs from chance to perfect; a cost is shown `times` over."""
    estimates = [estimate.times(times) for estimate in estimates]
    row = 6.0 if len(names) <= 4 else 4.4
    labels = [shorten(name, canvas.width * 0.4, TEXT, among=names) for name in names]
    left = max(text_width(label, TEXT) for label in labels) + 3
    bottom = 9.0 if is_auc else 5.5
    canvas.begin(row * len(names) + bottom + 1)
    axes = canvas.axes(left, bottom, canvas.width - left - 12, row * len(names))
    axes.set_ylim(len(names) - 0.4, -0.5)
    ends = [end for e in estimates for end in (e.low, e.value, e.high) if end is not None]
    if is_auc:
        limits = (min(0.5, math.floor(min(ends, default=0.5) * 10) / 10), 1.0)
        canvas.scale(axes, "x", limits, ticks=round_ticks(*limits, most=round((1 - limits[0]) * 10)))
        for place, word in ((0.5, "chart.chance"), (1, "chart.perfect")):
            canvas.label(axes, canvas.t(word), place, 0, on=axes.get_xaxis_transform(), dy=-6.4, ha="center")
    elif is_share:
        canvas.scale(axes, "x", (max(0, math.floor(min(ends) * 10 - 1) / 10), 1), percent=True)
    else:
        canvas.scale(axes, "x", (0, max(ends) * 1.15 or 1))
    digits = supported_digits(estimates, fine=is_auc)
    for place, (name, label, estimate) in enumerate(zip(names, labels, estimates, strict=True)):
        colour = canvas.line_styles[name].colour if canvas.line_styles[name].stands_out else MUTED
        canvas.label(axes, label, 0, place, on=axes.get_yaxis_transform(), dx=-2, ha="right", color=INK, size=TEXT)
        if estimate.value is not None:
            whisker(canvas, axes, estimate, place, colour)
            end, numbers = estimate.high or estimate.value, canvas.numbers
            text = numbers.percent(estimate.value, digits - 2) if is_share else numbers.figure(estimate.value, digits)
            text = text if is_auc or is_share else canvas.write(estimate.value, "money")
            canvas.label(axes, text, end, place, dx=1.8, color=colour, weight=SEMIBOLD, size=SMALL)


def whisker(
    canvas: Canvas, axes: Axes, estimate: Estimate, place: float, colour: str, marker: str = "o", size: float = 4.2
) -> None:
    if estimate.low is not None:
        canvas.line(axes, [estimate.low, estimate.high], [place, place], LineStyle(colour, (), size * 0.38))
    canvas.dots(axes, [estimate.value], [place], colour, size=size, marker=marker)
