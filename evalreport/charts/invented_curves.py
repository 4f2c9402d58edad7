"""Lettered ROC curves for a student to judge. They are drawn by letter, so that the source gives nothing away."""

from evalreport.charts.canvas import SEMIBOLD, Canvas
from evalreport.charts.lesson_roc import plane
from evalreport.charts.palette import pens
from evalreport.measures.lesson.invented import Contest


def draw(canvas: Canvas, contest: Contest) -> None:
    axes = plane(canvas, fine=True)
    letters = [curve.letter for curve in contest.curves]
    for curve, pen in zip(contest.curves, pens(letters, letters).values(), strict=True):
        across, up = zip(*curve.corners, strict=True)
        canvas.line(axes, across, up, pen)
        canvas.label(axes, curve.letter, *curve.corners[-2], dx=-2, dy=2.2, color=pen.colour, weight=SEMIBOLD, size=10)
