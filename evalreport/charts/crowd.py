"""An icon array: one dot for each case, filled where the model raises an alert."""

import numpy as np

from evalreport.charts.drawing.canvas import POINT, Canvas
from evalreport.charts.drawing.palette import FAINT, NEGATIVE, POSITIVE, LineStyle
from evalreport.measures.formulas import Margins


def draw(canvas: Canvas, crowd: Margins[int]) -> None:
    rows = 5 if crowd.total <= 100 else 20 if crowd.total <= 1000 else 50
    columns = max(20, -(-crowd.total // rows))
    rows = min(rows, -(-crowd.total // 10))
    pitch = canvas.width / columns
    canvas.begin(rows * pitch)
    sheet, first = canvas.sheet(), 0
    kinds = (
        (crowd.tp, POSITIVE, True),
        (crowd.fn, POSITIVE, False),
        (crowd.fp, NEGATIVE, True),
        (crowd.tn, FAINT, False),
    )
    for count, colour, filled in kinds:
        across, up = _columns(first, count, rows)
        first += count
        # Each column is one line of round dashes without length: ten thousand markers would take seconds to lay out.
        for ink, diameter in ((colour, 0.78), ("white", 0.56))[: 1 if filled else 2] if count else ():
            line_style = LineStyle(ink, (0.001 / diameter, 0.999 / diameter), diameter * pitch / POINT)
            canvas.line(sheet, across * pitch, (rows - up) * pitch, line_style, dash_capstyle="round", zorder=3)


def _columns(first: int, count: int, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Strokes over `count` places from `first`, down one column after another."""
    across: list[float] = []
    down: list[float] = []
    for column in range(first // rows, (first + count - 1) // rows + 1):
        top, bottom = max(first - column * rows, 0), min(first + count - column * rows, rows)
        across += [column + 0.5, column + 0.5, np.nan]
        down += [top + 0.5, bottom - 0.3, np.nan]
    return np.array(across), np.array(down)
