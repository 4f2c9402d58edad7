"""What the charts of gains, lift, cost and net benefit share: a panel, and a key to its reference lines."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from evalreport.charts.canvas import SEMIBOLD, SMALL, Canvas, text_width
from evalreport.charts.palette import AXIS, MUTED, Pen

NOBODY = Pen(MUTED, (), 0.8)
EVERYBODY = Pen(AXIS, (5, 2), 0.9)
_ROW = 4.0


def panel(canvas: Canvas, entries: Mapping[str, Pen], left: float = 14) -> Axes:
    """Axes under a key, which wraps to a second line if it must."""
    room, row, across, placed = canvas.width - left - 4.5, 0, 0.0, []
    for name, pen in entries.items():
        text = canvas.model_label(name, room / 2 - 11)
        width = text_width(text, SMALL, SEMIBOLD) + 6.2
        if across + width > room:
            row, across = row + 1, 0
        placed.append((text, pen, row, across))
        across += width + 3.5
    canvas.begin(60)
    sheet = canvas.sheet()
    for text, pen, line, start in placed:
        up = canvas.height - 2 - line * _ROW
        canvas.line(sheet, [left + start, left + start + 5], [up, up], pen)
        colour = MUTED if pen.colour == AXIS else pen.colour
        canvas.label(sheet, text, left + start + 6.2, up, color=colour, weight=SEMIBOLD if pen.width > 1 else 400)
    return canvas.axes(left, 10, room, canvas.height - 16.5 - max(row, 1) * _ROW + 1.5)
