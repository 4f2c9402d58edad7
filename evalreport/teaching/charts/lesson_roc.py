"""The ROC plane of a handout: an empty grid, or with a curve and some thresholds on it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from evalreport.charts.drawing.canvas import SEMIBOLD, TEXT, Canvas, text_width
from evalreport.charts.drawing.palette import AXIS, FAINT, INK, LineStyle
from evalreport.charts.drawing.square import unit_square
from evalreport.measures.binary.curves import Curve
from evalreport.teaching.lesson.matrix import Matrix

_CURVE = LineStyle("#0b62a4")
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
            canvas.line(axes, across, up, LineStyle(FAINT, (), 0.4), zorder=1)
    canvas.line(axes, [0, 1], [0, 1], LineStyle(AXIS, (4, 3), 0.8), zorder=1)
    if not fine:
        slanted = {"rotation": 45, "rotation_mode": "anchor", "ha": "center"}
        canvas.label(axes, canvas.t("chart.chance"), 0.62, 0.62, dx=1.9, dy=-1.9, **slanted)
    return axes


def _mark(canvas: Canvas, axes: Axes, marked: Sequence[Matrix]) -> None:
    across = [matrix.working("fpr").value or 0 for matrix in marked]
    up = [matrix.working("recall").value or 0 for matrix in marked]
    canvas.dots(axes, across, up, INK, size=5.2)
    corners, places = canvas.millimetres(axes, [0, 1], [0, 1]), canvas.millimetres(axes, across, up)
    taken: list[tuple[float, float]] = []
    for index in np.argsort(-places[:, 1], kind="stable"):
        text, (x, y) = canvas.write(marked[index].threshold, "threshold"), places[index]
        width = text_width(text, TEXT, SEMIBOLD)
        # Under the curve, where there is room; a label that would hit another moves down.
        left, height = min(x + 1.4, canvas.width - width - 1), max(y - 2.8, corners[0][1] + 2.5)
        for other_left, other_height in sorted(taken, key=lambda place: -place[1]):
            if abs(other_left - left) < width + 2 and abs(other_height - height) < 3.2:
                height = other_height - 3.2
        taken.append((left, height))
        offset = {"dx": left - x, "dy": height - y}
        canvas.label(axes, text, across[index], up[index], color=INK, weight=SEMIBOLD, size=TEXT, **offset)
