"""Cases along the score axis, as dots or as a histogram, with a threshold and the side that it flags."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from evalreport.charts.drawing.canvas import NARROW, POINT, SEMIBOLD, TEXT, Canvas, round_ticks, text_width
from evalreport.charts.drawing.palette import INK, MUTED, NEGATIVE, POSITIVE, LineStyle
from evalreport.measures.binary.curves import Histogram
from evalreport.teaching.lesson.axis import DOT, Axis, Dots, stacked
from evalreport.teaching.lesson.reading import Reading

_FLAGGED = "#f1e8f5"
_LEFT, _RIGHT, _BOTTOM, _HEAD = 19.0, 4.0, 5.5, 5.0
_PAD, _BARS, _KEY = 3.0, 11.0, 5.0
_ENLARGED = 1.5  # the dots of a narrow chart: the most at which one that is clear of a line still does not touch it


def draw(canvas: Canvas, picture: Dots | Histogram, axis: Axis, reading: Reading, threshold: float | None) -> None:
    """A narrow chart names its rows in a key below, and gives their margin to larger dots."""
    is_narrow = canvas.width <= NARROW
    left, bottom, scale = (2.0, _BOTTOM + _KEY, _ENLARGED) if is_narrow else (_LEFT, _BOTTOM, 1.0)
    if is_narrow and isinstance(picture, Dots):
        longer = Axis(axis.low, axis.low + scale * axis.span)
        picture = Dots(*(stacked((dot.score for dot in row), longer) for row in (picture.positives, picture.negatives)))
    length = canvas.width - left - _RIGHT
    size = 0.88 * DOT * length * scale
    step = size + 0.45
    rows = [step * height + _PAD for height in picture.heights] if isinstance(picture, Dots) else [_BARS + _PAD] * 2
    height = sum(rows) + _HEAD + _PAD / 2
    canvas.begin(height + bottom)
    axes = canvas.axes(left, bottom, length, height)
    axes.set(ylim=(0, height))
    ticks = round_ticks(axis.low, axis.high, most=10)
    canvas.scale(axes, "x", (axis.low, axis.high), ticks=ticks, grid=False)
    _ruler(canvas, axes, axis, ticks)
    for name, floor, colour in (("positives", rows[1] + _PAD, POSITIVE), ("negatives", _PAD, MUTED)):
        if not is_narrow:
            canvas.label(axes, canvas.t(f"chart.{name}"), axis.low, floor + size / 2, dx=-3, ha="right", color=INK)
        if isinstance(picture, Dots):
            row = getattr(picture, name)
            across, up = [dot.score for dot in row], [floor + size / 2 + step * dot.level for dot in row]
            _discs(canvas, axes, across, up, colour, size)
            if name == "negatives":
                _discs(canvas, axes, across, up, "white", size - 0.75)
        else:
            _bars(axes, picture, name, floor)
    if threshold is not None:
        _threshold(canvas, axes, axis, reading, threshold, height)
    if is_narrow:
        _key(canvas)


def _key(canvas: Canvas) -> None:
    sheet, across = canvas.sheet(), 3.0
    for key, colour in (("chart.positives", POSITIVE), ("chart.negatives", MUTED)):
        canvas.dots(sheet, [across], [2], colour, filled=colour == POSITIVE, size=5)
        canvas.label(sheet, canvas.t(key), across + 2.2, 2, color=INK)
        across += text_width(canvas.t(key)) + 8


def _discs(canvas: Canvas, axes: Axes, across: list[float], up: list[float], colour: str, size: float) -> None:
    """As the round ends of one broken line: markers would each become an object of their own in the PDF."""
    ends = np.array([-0.01, 0.01, np.nan])  # millimetres, on a slant, or viewers would snap them to their pixels
    per_millimetre = np.ptp(axes.get_xlim()) / (axes.get_position().width * canvas.width)
    x, y = np.add.outer(across, ends * per_millimetre).ravel(), np.add.outer(up, ends).ravel()
    canvas.line(axes, x, y, LineStyle(colour, (), size / POINT), solid_capstyle="round", zorder=5)


def _ruler(canvas: Canvas, axes: Axes, axis: Axis, ticks: list[float]) -> None:
    """With five steps between numbers, so that a student can read a threshold off it."""
    steps = np.arange(-4, 5 * len(ticks))
    places = ticks[0] + steps * (ticks[1] - ticks[0]) / 5
    inside = np.abs((places - axis.low) / axis.span - 0.5) < 0.5001
    lengths = np.where(steps % 5, 0.6, 1.2)[inside, None] * [0, -1, np.nan]
    canvas.line(axes, np.repeat(places[inside], 3), lengths.ravel(), LineStyle(MUTED, (), 0.5))


def _bars(axes: Axes, histogram: Histogram, name: str, floor: float) -> None:
    """Each class fills its own row, since a rare one would vanish on a shared scale."""
    shares = getattr(histogram, name)
    across = np.repeat(histogram.edges, 4)[2:-2]
    up = floor + (shares[:, None] / shares.max() * _BARS * [0, 1, 1, 0]).ravel()
    look = {"positives": (POSITIVE, "white"), "negatives": ("white", NEGATIVE)}[name]
    outline = np.column_stack([across, up])
    axes.add_artist(Polygon(outline, facecolor=look[0], edgecolor=look[1], linewidth=0.6, clip_on=False, zorder=2))


def _threshold(canvas: Canvas, axes: Axes, axis: Axis, reading: Reading, threshold: float, height: float) -> None:
    side, end = (-1, axis.low) if reading.lower_is_positive else (1, axis.high)
    corners = [(threshold, 0), (end, 0), (end, height), (threshold, height)]
    axes.add_artist(Polygon(corners, facecolor=_FLAGGED, linewidth=0, clip_on=False, zorder=0))
    canvas.line(axes, [threshold, threshold], [0, height], LineStyle(INK, (), 1.0))
    rule = {"symbol": reading.symbol, "threshold": threshold}
    flagged = canvas.t("handout.chart.flagged", sign=reading.flagged, **rule)
    unflagged = canvas.t("handout.chart.unflagged", sign=reading.unflagged, **rule)
    at = canvas.millimetres(axes, [threshold], [0])[0][0]
    for text, way, style in ((flagged, side, {"color": POSITIVE, "weight": SEMIBOLD}), (unflagged, -side, {})):
        room = canvas.width - at if way > 0 else at
        # Where a line is near the edge, its label on the other side says enough.
        if text_width(text, TEXT, SEMIBOLD) + 2 < room:
            align = "left" if way > 0 else "right"
            canvas.label(axes, text, threshold, height - 2.8, dx=1.3 * way, ha=align, size=TEXT, **style)
