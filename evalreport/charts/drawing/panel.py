"""What the charts of gains, lift, cost and net benefit share: a panel, and a key to its reference lines."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from evalreport.charts.drawing.canvas import SEMIBOLD, SMALL, Canvas, text_width
from evalreport.charts.drawing.palette import AXIS, MUTED, LineStyle

NOBODY = LineStyle(MUTED, (), 0.8)
EVERYBODY = LineStyle(AXIS, (5, 2), 0.9)
_ROW, _PLOT = 4.0, 40.0


def panel(canvas: Canvas, entries: Mapping[str, LineStyle], left: float = 14, bottom: float = 10) -> Axes:
    """Axes under a key, which wraps to a second line if it must. A sole model, drawn alone, needs none."""
    entries = {} if len(canvas.line_styles) == 1 and entries.keys() == canvas.line_styles.keys() else entries
    room, row, across, placed = canvas.width - left - 4.5, 0, 0.0, []
    is_roomy = sum(text_width(name, SMALL, SEMIBOLD) + 10 > room / 2 for name in entries) + len(entries) <= 6
    for name, line_style in entries.items():
        text = canvas.model_label(name, room - 7 if is_roomy else room / 2 - 11)
        width = text_width(text, SMALL, SEMIBOLD) + 6.2
        if across + width > room:
            row, across = row + 1, 0
        placed.append((text, line_style, row, across))
        across += width + 3.5
    canvas.begin(bottom + _PLOT + 3 + (_ROW * (row + 1) if placed else 0))
    sheet = canvas.sheet()
    for text, line_style, line, start in placed:
        up = canvas.height - 2 - line * _ROW
        canvas.line(sheet, [left + start, left + start + 5], [up, up], line_style)
        colour = MUTED if line_style.colour == AXIS else line_style.colour
        canvas.label(
            sheet, text, left + start + 6.2, up, color=colour, weight=SEMIBOLD if line_style.width > 1 else "normal"
        )
    return canvas.axes(left, bottom, room, _PLOT)
