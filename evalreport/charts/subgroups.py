"""A forest plot of subgroups: a panel for each figure, a row for each group, a mark for each model."""

import math
from collections.abc import Sequence

from evalreport.charts.drawing.canvas import NARROW, SEMIBOLD, TEXT, Canvas, round_ticks, shorten, text_width
from evalreport.charts.drawing.palette import INK
from evalreport.charts.drawing.whisker import whisker
from evalreport.measures.slices.slice import Slice

_MARKERS = "osD"
_WIDEST_ROW = 12.0


def draw(
    canvas: Canvas, names: Sequence[str], groups: Sequence[Sequence[Slice]], figures: Sequence[str], height: float = 0
) -> None:
    """`groups` has each model's slices, in the same order. The rows spread over at least the `height`."""
    named = [part.label for part in groups[0] if part.label]
    labels = [shorten(part.label or canvas.t("slices.missing"), 38, TEXT, among=named) for part in groups[0]]
    left = max(text_width(label, TEXT) for label in labels) + 5
    row, key = max(3.0 + 1.5 * len(names), min(_WIDEST_ROW, height / len(labels))), 5 if len(names) > 1 else 0
    by_figure = {name: [[part.all_metrics[name] for part in parts] for parts in groups] for name in figures}
    shown = {name: rows for name, rows in by_figure.items() if any(e.value is not None for es in rows for e in es)}
    columns = 1 if canvas.width <= NARROW and not height else len(shown)  # on a phone, one under another
    step, tier = (canvas.width - left + 4) / columns, row * len(labels) + 11
    canvas.begin(tier * len(shown) / columns + key)
    for index, (figure, estimates) in enumerate(shown.items()):
        down, column = divmod(index, columns)
        bottom = canvas.height - key - (down + 1) * tier + 5.5
        axes = canvas.axes(left + column * step, bottom, step - 9, row * len(labels))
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
                    offset = (order - (len(names) - 1) / 2) * max(1.7 / row, 0.25)
                    whisker(
                        canvas, axes, estimate, place + offset, canvas.line_styles[name].colour, _MARKERS[order], 3.2
                    )
        for place, label in enumerate(labels if column == 0 else ()):
            canvas.label(axes, label, 0, place, on=axes.get_yaxis_transform(), dx=-4, ha="right", color=INK, size=TEXT)
    sheet, across = canvas.sheet(), left
    for name, marker in zip(names if key else (), _MARKERS, strict=False):
        text, colour = (
            canvas.model_label(name, (canvas.width - left) / len(names) - 9, TEXT),
            canvas.line_styles[name].colour,
        )
        canvas.dots(sheet, [across + 1], [canvas.height - 2], colour, size=3.2, marker=marker)
        canvas.label(sheet, text, across + 3, canvas.height - 2, color=colour, weight=SEMIBOLD, size=TEXT)
        across += text_width(text, TEXT, SEMIBOLD) + 9
