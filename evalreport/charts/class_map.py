"""A whole confusion matrix as a map, for more classes than a table can hold."""

from collections.abc import Sequence

import numpy as np
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path

from evalreport.charts.drawing.canvas import TEXT, Canvas, shorten, text_width
from evalreport.charts.drawing.palette import AXIS
from evalreport.predictions import Array

_MOST_CELLS = 100  # along a side; beyond, neighbouring classes share a cell
# The share of a row from which a cell takes each colour.
_RIGHT = {0.01: "#dce9f5", 0.5: "#a9c9e6", 0.75: "#5f9bcb", 0.9: "#0b62a4"}
_WRONG = {0.01: "#fae3d0", 0.03: "#f2b483", 0.1: "#dd7c30", 0.3: "#9c4100"}
_SIDE, _NAMED, _KEY = 88.0, 20, 30.0


def draw(canvas: Canvas, confusion: Array, labels: Sequence[str]) -> None:
    starts = np.arange(0, len(labels), -(-len(labels) // _MOST_CELLS))
    pooled = np.add.reduceat(np.add.reduceat(confusion[:, : len(labels)], starts, axis=0), starts, axis=1)
    right = np.diag(np.add.reduceat(confusion.diagonal(), starts))
    totals = np.add.reduceat(confusion.sum(axis=1), starts)[:, None].astype(float)
    totals[totals == 0] = 1
    named = range(0, len(starts), -(-len(starts) // _NAMED))
    names = [shorten(labels[starts[place]], 24, among=labels) for place in named]
    margin = max(map(text_width, names)) + 7
    left = (canvas.width - _SIDE - _KEY + margin) / 2
    canvas.begin(_SIDE + margin + 1)
    axes = canvas.axes(left, 1, _SIDE, _SIDE)
    axes.set(xlim=(0, len(starts)), ylim=(len(starts), 0))
    for mass, colours in ((pooled - right, _WRONG), (right, _RIGHT)):
        levels = np.digitize(mass / totals, list(colours))
        for level, colour in enumerate(colours.values(), 1):
            if (cells := np.argwhere(levels == level)).size:
                corners = cells[:, None, ::-1] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
                squares = Path.make_compound_path_from_polys(corners)
                axes.add_artist(PathPatch(squares, facecolor=colour, linewidth=0))
    axes.add_patch(Rectangle((0, 0), len(starts), len(starts), fill=False, color=AXIS, linewidth=0.6, clip_on=False))
    upright = {"rotation": 90, "rotation_mode": "anchor"}
    for place, name in zip(named, names, strict=True):
        canvas.label(axes, name, 0, place + 0.5, dx=-1.2, ha="right")
        canvas.label(axes, name, place + 0.5, 0, dy=1.2, **upright)
    middle = len(starts) / 2
    canvas.label(axes, canvas.t("multiclass.predicted"), middle, 0, dy=margin - 2.5, ha="center", size=TEXT)
    canvas.label(axes, canvas.t("multiclass.actual"), 0, middle, dx=2.5 - margin, ha="center", size=TEXT, **upright)
    _key(canvas, left + _SIDE + 5)


def _key(canvas: Canvas, left: float) -> None:
    sheet = canvas.sheet()
    for top, title, colours in ((_SIDE - 1, "right", _RIGHT), (_SIDE - 27, "wrong", _WRONG)):
        canvas.label(sheet, canvas.t(f"multiclass.chart.{title}"), left, top, size=TEXT)
        for line, (level, colour) in enumerate(reversed(colours.items()), 1):
            sheet.add_patch(Rectangle((left, top - 4.4 * line - 1.6), 3.2, 3.2, facecolor=colour, linewidth=0))
            canvas.label(sheet, canvas.t("multiclass.chart.at_least", share=level), left + 4.6, top - 4.4 * line)
