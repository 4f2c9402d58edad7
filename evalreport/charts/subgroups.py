"""A forest plot of subgroups: a panel for each figure, a row for each group, a mark for each model."""

import math
from collections.abc import Sequence

from evalreport.charts.drawing.canvas import SEMIBOLD, TEXT, Canvas, round_ticks, shorten, text_width
from evalreport.charts.drawing.palette import INK
from evalreport.charts.drawing.whisker import whisker
from evalreport.measures.slices.slice import Slice

_MARKERS = "osD"


def draw(canvas: Canvas, names: Sequence[str], groups: Sequence[Sequence[Slice]], figures: Sequence[str]) -> None:
    """`groups` has each model's slices, in the same order."""
    named = [part.label for part in groups[0] if part.label]
    labels = [shorten(part.label or canvas.t("slices.missing"), 38, TEXT, among=named) for part in groups[0]]
    left, row = max(text_width(label, TEXT) for label in labels) + 5, 3.0 + 1.5 * len(names)
    keyed = len(names) > 1
    canvas.begin(row * len(labels) + 11 + 5 * keyed)
    by_figure = {name: [[part.all_metrics[name] for part in parts] for parts in groups] for name in figures}
    shown = {name: rows for name, rows in by_figure.items() if any(e.value is not None for es in rows for e in es)}
    step = (canvas.width - left + 4) / len(shown)
    for index, (figure, estimates) in enumerate(shown.items()):
        axes = canvas.axes(left + index * step, 5.5, step - 7.5, row * len(labels))
        ends = [end for row_ in estimates for e in row_ for end in (e.low, e.value, e.high) if end is not None]
        low = min(0.9, math.floor(min(ends) * 10) / 10)
        limits = (low, max(low + 0.1, math.ceil(max(ends) * 10) / 10))
        axes.set_ylim(len(labels) - 0.5, -0.5)
        canvas.scale(axes, "x", limits, ticks=round_ticks(*limits, most=4))
        title = canvas.t(f"column.{figure}")
        canvas.label(axes, title, 0.5, 1, on=axes.transAxes, dy=2.6, ha="center", color=INK, weight=SEMIBOLD, size=TEXT)
        for order, (name, of_model) in enumerate(zip(names, estimates, strict=True)):
            for place, estimate in enumerate(of_model):
                if estimate.value is not None:
                    offset = (order - (len(names) - 1) / 2) * 1.7 / row
                    whisker(
                        canvas, axes, estimate, place + offset, canvas.line_styles[name].colour, _MARKERS[order], 3.2
                    )
        for place, label in enumerate(labels if index == 0 else ()):
            canvas.label(axes, label, 0, place, on=axes.get_yaxis_transform(), dx=-4, ha="right", color=INK, size=TEXT)
    sheet, across = canvas.sheet(), left
    for name, marker in zip(names if keyed else (), _MARKERS, strict=False):
        text, colour = canvas.model_label(name, (canvas.width - left) / 3 - 9, TEXT), canvas.line_styles[name].colour
        canvas.dots(sheet, [across + 1], [canvas.height - 2], colour, size=3.2, marker=marker)
        canvas.label(sheet, text, across + 3, canvas.height - 2, color=colour, weight=SEMIBOLD, size=TEXT)
        across += text_width(text, TEXT, SEMIBOLD) + 9
