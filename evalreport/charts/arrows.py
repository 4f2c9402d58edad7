"""A figure overall and in each slice, as an arrow from the model in use to its rival."""

from collections.abc import Sequence

from evalreport.charts.drawing.canvas import SEMIBOLD, TEXT, Canvas, round_ticks, shorten, text_width
from evalreport.charts.drawing.palette import INK, LOSS, MUTED, LineStyle
from evalreport.findings.claim import Figure
from evalreport.measures.metrics import METRICS

_ROW = 7.5


def draw(canvas: Canvas, names: Sequence[str], rows: Sequence[tuple[str | None, Figure, Figure]], worst: str) -> None:
    """The row without a label is of all the cases."""
    rows = [row for row in rows if None not in (row[1].estimate.value, row[2].estimate.value)]
    named = [label for label, *_ in rows if label]
    labels = [
        canvas.t("chart.all")
        if label is None
        else shorten(canvas.write(label, "label"), 0.42 * canvas.width, TEXT, among=named)
        for label, *_ in rows
    ]
    left = max(text_width(label, TEXT) for label in labels) + 4
    canvas.begin(_ROW * len(rows) + 12)
    axes = canvas.axes(left, 5.5, canvas.width - left - 4, _ROW * len(rows))
    axes.set_ylim(len(rows) - 0.5, -0.5)
    values = [figure.value for _, *figures in rows for figure in figures]
    margin, metric = 0.14 * (max(values) - min(values)) or 0.05, METRICS[rows[0][1].metric]
    limits = min(values) - margin, max(values) + margin
    ticks = [tick for tick in round_ticks(*limits, most=5) if metric.bounds[0] <= tick <= metric.bounds[1]]
    canvas.scale(axes, "x", limits, ticks=ticks, percent=metric.is_share)
    own = canvas.line_styles[names[1]].colour
    for place, ((key, old, new), label) in enumerate(zip(rows, labels, strict=True)):
        colour, way = LOSS if key == worst else own, 1 if new.value >= old.value else -1
        ahead, behind = ("left", "right")[::way]
        canvas.label(axes, label, 0, place, on=axes.get_yaxis_transform(), dx=-3, ha="right", color=INK, size=TEXT)
        canvas.line(axes, [old.value, new.value], [place, place], LineStyle(colour, (), 1.6))
        canvas.dots(axes, [old.value], [place], MUTED)
        canvas.dots(axes, [new.value], [place], colour, marker=">" if way > 0 else "<")
        canvas.label(axes, canvas.write(old), old.value, place, dx=-2 * way, ha=behind, size=TEXT)
        canvas.label(
            axes, canvas.write(new), new.value, place, dx=2 * way, ha=ahead, color=colour, weight=SEMIBOLD, size=TEXT
        )
    sheet, across = canvas.sheet(), left + 1
    for name, colour, marker in zip(names, (MUTED, own), "o>", strict=True):
        text = canvas.model_label(name, (canvas.width - left) / 2 - 10, TEXT)
        canvas.dots(sheet, [across], [canvas.height - 2.5], colour, marker=marker)
        canvas.label(sheet, text, across + 2.5, canvas.height - 2.5, color=colour, weight=SEMIBOLD, size=TEXT)
        across += text_width(text, TEXT, SEMIBOLD) + 10
