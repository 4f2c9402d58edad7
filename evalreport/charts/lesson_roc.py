"""The ROC plane of a handout: an empty grid, or with a curve and some thresholds on it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from evalreport.charts.canvas import SEMIBOLD, TEXT, Canvas, spread, text_width
from evalreport.charts.palette import AXIS, FAINT, INK, Pen
from evalreport.charts.square import unit_square
from evalreport.measures.curves import Curve
from evalreport.measures.lesson.matrix import Matrix

_CURVE = Pen("#0b62a4")
_AREA = "#e8f0f8"


def draw(canvas: Canvas, curve: Curve | None = None, marked: Sequence[Matrix] = (), *, to_plot: bool = False) -> None:
    """`to_plot` gives a grid to draw on, in place of the shaded area."""
    axes = plane(canvas, fine=to_plot)
    if curve:
        canvas.line(axes, curve.fpr, curve.recall, _CURVE)
    if curve and not to_plot:
        outline = np.column_stack([[*curve.fpr, 1], [*curve.recall, 0]])
        axes.add_artist(Polygon(outline, facecolor=_AREA, linewidth=0, clip_on=False, zorder=0))
    if marked:
        _mark(canvas, axes, marked)


def plane(canvas: Canvas, *, fine: bool = False) -> Axes:
    """With the diagonal of chance. A `fine` grid has a line at every tenth, dark enough to survive a photocopy."""
    axes = unit_square(canvas, "chart.fpr", "chart.recall")
    if fine:
        rules = np.repeat(np.linspace(0, 1, 11), 3), np.tile([0, 1, np.nan], 11)
        for across, up in (rules, rules[::-1]):
            canvas.line(axes, across, up, Pen(FAINT, (), 0.4), zorder=1)
    canvas.line(axes, [0, 1], [0, 1], Pen(AXIS, (4, 3), 0.8), zorder=1)
    if not fine:
        slanted = {"rotation": 45, "rotation_mode": "anchor", "ha": "center"}
        canvas.label(axes, canvas.say("chart.chance"), 0.62, 0.62, dx=1.9, dy=-1.9, **slanted)
    return axes


def _mark(canvas: Canvas, axes: Axes, marked: Sequence[Matrix]) -> None:
    across = [matrix.working("fpr").value or 0 for matrix in marked]
    up = [matrix.working("recall").value or 0 for matrix in marked]
    canvas.dots(axes, across, up, INK, size=5.2)
    corners, places = canvas.millimetres(axes, [0, 1], [0, 1]), canvas.millimetres(axes, across, up)
    heights = spread((places[:, 1] - 2.8).tolist(), 3.2, corners[0][1] + 2, corners[1][1])
    for matrix, x, y, place, height in zip(marked, across, up, places, heights, strict=True):
        text = canvas.write(matrix.threshold, "threshold")
        fits = place[0] + text_width(text, TEXT, SEMIBOLD) + 2 < canvas.width
        offset = {"dx": 1.4 if fits else -1.4, "dy": height - place[1], "ha": "left" if fits else "right"}
        canvas.label(axes, text, x, y, color=INK, weight=SEMIBOLD, size=TEXT, **offset)
