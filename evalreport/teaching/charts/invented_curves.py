"""Lettered ROC curves for a student to judge. They are drawn by letter, so that the source gives nothing away."""

from evalreport.charts.drawing.canvas import SEMIBOLD, Canvas
from evalreport.charts.drawing.palette import line_styles
from evalreport.teaching.charts.lesson_roc import plane
from evalreport.teaching.lesson.invented import Contest


def draw(canvas: Canvas, contest: Contest) -> None:
    axes = plane(canvas, fine=True)
    letters = [curve.letter for curve in contest.curves]
    for curve, line_style in zip(contest.curves, line_styles(letters, letters).values(), strict=True):
        across, up = zip(*curve.corners, strict=True)
        canvas.line(axes, across, up, line_style)
        canvas.label(
            axes, curve.letter, *curve.corners[-2], dx=-2, dy=2.2, color=line_style.colour, weight=SEMIBOLD, size=10
        )
