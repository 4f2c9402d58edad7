"""The models' ROC curves with no threshold marked; a lone model stands between chance and perfection."""

from collections.abc import Sequence

from evalreport.charts.drawing.canvas import SEMIBOLD, Canvas
from evalreport.charts.drawing.palette import INK, LineStyle
from evalreport.measures.binary.model import BinaryModel
from evalreport.teaching.charts.lesson_roc import plane


def draw(canvas: Canvas, models: Sequence[BinaryModel]) -> None:
    axes = plane(canvas)
    for model in reversed(models):
        canvas.line(axes, model.plot_data.curve.fpr, model.plot_data.curve.recall, canvas.line_styles[model.name])
    if len(models) == 1:
        canvas.line(axes, [0, 0, 1], [0, 1, 1], LineStyle(INK, (1, 1.6), 1.3), zorder=4)
        canvas.label(axes, canvas.t("chart.perfect"), 0, 1, dy=2.4, color=INK, weight=SEMIBOLD)
