"""The models' ROC curves with no threshold marked; a lone model stands between chance and perfection."""

from collections.abc import Sequence

from evalreport.charts.canvas import SEMIBOLD, Canvas
from evalreport.charts.lesson_roc import plane
from evalreport.charts.palette import INK, Pen
from evalreport.measures.model import ModelEvaluation


def draw(canvas: Canvas, models: Sequence[ModelEvaluation]) -> None:
    axes = plane(canvas)
    for model in reversed(models):
        canvas.line(axes, model.sketch.curve.fpr, model.sketch.curve.recall, canvas.pens[model.name])
    if len(models) == 1:
        canvas.line(axes, [0, 0, 1], [0, 1, 1], Pen(INK, (1, 1.6), 1.3), zorder=4)
        canvas.label(axes, canvas.say("chart.perfect"), 0, 1, dy=2.4, color=INK, weight=SEMIBOLD)
