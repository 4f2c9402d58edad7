"""Precision–recall curves, drawn as the steps whose area is the average precision."""

from collections.abc import Sequence

from evalreport.charts.drawing.canvas import STEPS_SEEN, Canvas
from evalreport.charts.drawing.square import REFERENCE, mark_thresholds, name_chance, unit_square
from evalreport.measures.binary.model import BinaryModel


def draw(canvas: Canvas, models: Sequence[BinaryModel], prevalence: float, marked: BinaryModel | None = None) -> None:
    """`models` come with the best first."""
    axes = unit_square(canvas, "chart.recall", "chart.precision")
    canvas.line(axes, [0, 1], [prevalence] * 2, REFERENCE, zorder=1)
    for model in reversed(models):
        curve = model.plot_data.curve
        precision = [curve.precision[1], *curve.precision[1:]]
        drawstyle = "steps-pre" if len(precision) <= STEPS_SEEN else "default"
        canvas.line(axes, curve.recall, precision, canvas.line_styles[model.name], drawstyle=drawstyle)
    taken = mark_thresholds(canvas, axes, marked or models[0], "recall", "precision", side=1)
    sides = (-1, 1) if prevalence > 0.08 else (1,)
    name_chance(canvas, axes, [(at / 10, prevalence, side) for side in sides for at in range(1, 10)], taken)
