"""Cumulative gains, or lift, against the share of cases that are acted on."""

from collections.abc import Sequence

import numpy as np

from evalreport.charts.drawing.canvas import Canvas
from evalreport.charts.drawing.panel import panel
from evalreport.charts.drawing.square import REFERENCE
from evalreport.measures.binary.model import BinaryModel

_FIRST_SHARE = 0.02  # before it, lift rests on too few cases to be more than noise


def draw(canvas: Canvas, models: Sequence[BinaryModel], lift: bool = False) -> None:
    axes = panel(canvas, {m.name: canvas.line_styles[m.name] for m in models} | {canvas.t("chart.chance"): REFERENCE})
    shares = np.linspace(_FIRST_SHARE if lift else 0, 1, 99 if lift else 201)
    gains = [np.interp(shares, m.plot_data.curve.share_flagged, m.plot_data.curve.recall) for m in models]
    lines = [gain / shares for gain in gains] if lift else gains
    canvas.scale(axes, "x", (0, 1), canvas.t("chart.share_flagged"), percent=True)
    top = max(line.max() for line in lines) * 1.05 if lift else 1
    canvas.scale(axes, "y", (0, top), canvas.t("column.lift" if lift else "chart.gain"), percent=not lift)
    canvas.line(axes, [0, 1], [1, 1] if lift else [0, 1], REFERENCE, zorder=1)
    for model, line in reversed(list(zip(models, lines, strict=True))):
        canvas.line(axes, shares, line, canvas.line_styles[model.name])
