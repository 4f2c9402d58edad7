"""What the ROC and precision–recall charts share: a unit square, a curve for each model, marked thresholds."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from evalreport.charts.drawing.canvas import SEMIBOLD, SMALL, Canvas, text_width
from evalreport.charts.drawing.palette import AXIS, FAINT, INK, LEADERS, LineStyle
from evalreport.measures.binary.model import BinaryModel, ScoredModel

Box = tuple[float, float, float, float]  # left, bottom, right and top

REFERENCE = LineStyle(AXIS, (), 0.7)
_MOST_MARKS = 11
_LEFT, _BOTTOM, _SPARE = 12.0, 10.0, 3.0
_ROW = 4.2


def unit_square(canvas: Canvas, across: str, up: str) -> Axes:
    side = canvas.width - _LEFT - _SPARE
    canvas.begin(side + _BOTTOM + _SPARE + 1.5)
    axes = canvas.axes(_LEFT, _BOTTOM, side, side)
    canvas.scale(axes, "x", (0, 1), canvas.t(across))
    canvas.scale(axes, "y", (0, 1), canvas.t(up))
    return axes


def mark_thresholds(
    canvas: Canvas, axes: Axes, model: ScoredModel, x: str, y: str, side: int, *, with_list: bool = False
) -> list[Box]:
    """A dot at the operating point, and perhaps rings at the listed thresholds, labelled where a label fits.

    `x` and `y` name metrics. Labels go above the curve, to the left (`side` −1) or to the right (1).
    Returns the room that the marks and labels take.
    """
    if not isinstance(model, BinaryModel):
        return []
    listed = model.thresholds[:: -(-len(model.thresholds) // _MOST_MARKS) or 1] if with_list else ()
    colour = canvas.line_styles[model.name].colour
    points = [
        (point, across, up)
        for point in (
            model.operating_point,
            *(p for p in listed if p.threshold != model.threshold),
        )
        if (across := point.in_use[x].value) is not None and (up := point.in_use[y].value) is not None
    ]
    if not points:
        return []
    places = canvas.millimetres(axes, [across for _, across, _ in points], [up for *_, up in points])
    taken = [(across - 1, up - 1, across + 1, up + 1) for across, up in places]
    drawn = _drawn_points(canvas, axes, REFERENCE.width)
    for point, across, up in reversed(points):
        canvas.dots(axes, [across], [up], colour, filled=point is model.operating_point)
    for (point, across, up), place in zip(points, places, strict=True):
        is_by_saving = point is model.operating_point and model.choice.rule.name == "expected"
        text = canvas.t("policy.topic") if is_by_saving else canvas.write(point.threshold, "threshold")
        if offset := _free_spot(canvas, place, text_width(text), side, taken, drawn):
            canvas.label(axes, text, across, up, dx=offset[0], dy=offset[1], color=colour, ha="center")
    return taken


def name_chance(
    canvas: Canvas, axes: Axes, spots: Sequence[tuple[float, float, int]], taken: Sequence[Box], angle: float = 0
) -> None:
    """Label the line of chance at the first free spot, if the curves leave one.

    A spot is a point of the line, and the side of it: 1 above, −1 below.
    """
    text, drawn = canvas.t("chart.chance"), _drawn_points(canvas, axes, 1)
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    turn, half = np.array([[cos, -sin], [sin, cos]]), np.array([text_width(text) / 2 + 0.3, 1.4])
    reach = np.abs(turn) @ half + (0, 0.8)  # a line of text is taller than its letters
    for across, up, side in spots:
        dx, dy = offset = turn @ (0, 2.2 * side)
        centre = canvas.millimetres(axes, [across], [up])[0] + offset
        on_line = (np.abs((drawn - centre) @ turn) < half).all(axis=1).any()
        if not on_line and not _touches((*(centre - reach), *(centre + reach)), taken):
            canvas.label(axes, text, across, up, dx=dx, dy=dy, ha="center", rotation=angle, rotation_mode="anchor")
            return


def _touches(box: Box, others: Sequence[Box]) -> bool:
    left, bottom, right, top = box
    return any(left < b[2] + 0.6 and b[0] - 0.6 < right and bottom < b[3] and b[1] < top for b in others)


def _drawn_points(canvas: Canvas, axes: Axes, thinnest: float) -> Any:
    """Places all along the lines that a label must not cover."""
    places = []
    for line in axes.lines:
        if line.get_linewidth() >= thinnest and line.get_color() != FAINT:
            corners = np.asarray(line.get_path().vertices)
            along = np.linspace(0, len(corners) - 1, max(200, 8 * len(corners)))
            places.append(canvas.millimetres(axes, *(np.interp(along, range(len(corners)), c) for c in corners.T)))
    return np.concatenate(places)


def _free_spot(
    canvas: Canvas, at: Any, width: float, side: int, taken: list[Box], drawn: Any
) -> tuple[float, float] | None:
    """The nearest offset at which a label touches no line, mark or other label."""
    reach = width / 2 + 0.9
    near = [(side * reach, 2.3), (side * (reach + 0.6), 0), (0, 2.7), (-side * reach, -2.5), (-side * (reach + 0.8), 0)]
    for dx, dy in (*near, (0, -2.9), (-side * (reach + 2.2), -1), (-side * (reach + 1.2), -3.6)):
        left, bottom, right, top = box = (
            at[0] + dx - width / 2,
            at[1] + dy - 1.3,
            at[0] + dx + width / 2,
            at[1] + dy + 1.3,
        )
        inside = left > _LEFT and right < canvas.width and bottom > _BOTTOM and top < canvas.height
        on_line = ((drawn > (left, bottom)) & (drawn < (right, top))).all(axis=1).any()
        if inside and not on_line and not _touches(box, taken):
            taken.append(box)
            return dx, dy
    return None


def key(canvas: Canvas, axes: Axes, title: str, entries: Sequence[tuple[str, str]], corner: tuple[str, str]) -> None:
    """A small table of the models that stand out, each with its line and, under a `title`, a figure."""
    shown = [(name, value) for name, value in entries if canvas.line_styles[name].stands_out]
    if len(shown) < len(entries):
        shown = [*shown[:LEADERS], ("", "")]
    side = canvas.width - _LEFT - _SPARE
    others = canvas.t("chart.other_models", count=len(entries) - len(shown) + 1)
    room = max(side * 0.34, side - 23 - _ROW * len(shown))  # as far as the diagonal
    names = [canvas.model_label(name, room) if name else others for name, _ in shown]
    width = (18 if title else 8) + max(text_width(name, SMALL, SEMIBOLD) for name in names)
    left = side - width - 1.5 if corner[1] == "right" else 2.5
    top = 2.8 + _ROW * len(shown) if corner[0] == "bottom" else side - 3.5
    canvas.label(axes, title, (left + width) / side, top / side, ha="right")
    for row, ((name, value), label) in enumerate(zip(shown, names, strict=True), 1):
        line_style = (
            canvas.line_styles[name]
            if name
            else next(line_style for line_style in canvas.line_styles.values() if not line_style.stands_out)
        )
        up = (top - row * _ROW) / side
        canvas.line(axes, np.array([left, left + 6]) / side, [up, up], line_style)
        style: dict[str, Any] = {"color": line_style.colour, "weight": SEMIBOLD} if name else {}
        canvas.label(axes, label, (left + 7.3) / side, up, **style)
        canvas.label(axes, value, (left + width) / side, up, ha="right", color=INK)
