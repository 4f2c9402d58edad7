"""One model's gain over each of some others, with its interval, against a line of no difference."""

from collections.abc import Sequence

from evalreport.charts.drawing.canvas import SEMIBOLD, TEXT, Canvas, round_ticks, shorten, text_width
from evalreport.charts.drawing.palette import INK, LineStyle
from evalreport.charts.drawing.whisker import whisker
from evalreport.findings.claim import Figure
from evalreport.measures.statistics.estimate import Estimate


def draw(
    canvas: Canvas, model: str, rivals: Sequence[str], gains: Sequence[Estimate], metric: str, height: float = 26
) -> None:
    """The rows share the `height`."""
    row = min(0.65 * height, height / len(rivals))
    names = [shorten(name, canvas.width * 0.3, TEXT, among=[model, *rivals]) for name in rivals]
    labels = [canvas.t("chart.against", name=name) for name in names]
    left = max(text_width(label, TEXT) for label in labels) + 4
    canvas.begin(row * len(rivals) + 6.5)
    axes = canvas.axes(left, 5.5, canvas.width - left - 6, row * len(rivals))
    axes.set_ylim(len(rivals) - 0.55, -0.65)
    ends = [0.0, *(end for gain in gains for end in (gain.low, gain.value, gain.high) if end is not None)]
    span = max(ends) - min(ends) or 0.01
    limits = min(ends) - 0.1 * span, max(ends) + 0.16 * span
    ticks = round_ticks(*limits, most=5)
    texts = (
        [canvas.write(tick, "money") for tick in ticks]
        if metric == "cost"
        else canvas.tick_labels([100 * tick for tick in ticks] if metric == "accuracy" else ticks)
    )
    texts = [text if tick else canvas.t("chart.no_difference") for tick, text in zip(ticks, texts, strict=True)]
    canvas.scale(axes, "x", limits, ticks=ticks, labels=texts)
    canvas.line(axes, [0, 0], axes.get_ylim(), LineStyle(INK, (), 0.8))
    colour = canvas.line_styles[model].colour
    for place, (label, gain) in enumerate(zip(labels, gains, strict=True)):
        canvas.label(axes, label, 0, place, on=axes.get_yaxis_transform(), dx=-3, ha="right", color=INK, size=TEXT)
        if gain.value is not None:
            whisker(canvas, axes, gain, place, colour)
            written = canvas.write(Figure(metric, gain, is_difference=True))
            # Over the dot where there is room, and else in a column of their own.
            across, spot = gain.value, {"dy": 2.8, "ha": "center"}
            if row < 7.5:
                across, spot = 1, {"on": axes.get_yaxis_transform(), "ha": "right"}
            elif abs(gain.value) < 0.06 * span:  # clear of the line at zero
                across, spot = 0, {"dy": 2.8, **({"dx": -1, "ha": "right"} if gain.value < 0 else {"dx": 1})}
            canvas.label(axes, written, across, place, color=colour, weight=SEMIBOLD, **spot)
