"""One figure over the periods, a line for each model."""

from collections.abc import Sequence

import numpy as np

from evalreport.charts.drawing.canvas import Canvas, shorten, text_width
from evalreport.charts.drawing.panel import EVERYBODY, panel
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.statistics.estimate import Estimate


def draw(canvas: Canvas, models: Sequence[BinaryModel], figure: str, guide: float | None = None) -> None:
    """`figure` names a field of a period. `guide` is a value to draw a line at."""
    axes = panel(canvas, {model.name: canvas.line_styles[model.name] for model in models}, bottom=6)
    periods = [[part for part in model.periods if part.label] for model in models]
    readings = [[getattr(part, figure) for part in parts] for parts in periods]
    lines = np.array([[r.value if isinstance(r, Estimate) else r for r in row] for row in readings], dtype=float)
    whiskers = np.array([[r.low, r.high, None] for r in readings[0] if isinstance(r, Estimate)], dtype=float).ravel()
    seen = np.concatenate([lines.ravel(), whiskers, [] if guide is None else [0, guide]])
    low, high = (np.nanmin(seen), np.nanmax(seen)) if np.isfinite(seen).any() else (0, 1)
    pad = (high - low) * 0.08 or 0.05
    whole = [part.label for part in periods[0]]
    labels = [shorten(label, 20, among=whole) for label in whole]
    places = np.arange(len(labels))
    every = int(np.ceil((max(map(text_width, labels)) + 3) * len(labels) / (canvas.width - 17)))
    canvas.scale(axes, "x", (-0.5, len(labels) - 0.5), ticks=list(places[::every]), labels=labels[::every], grid=False)
    canvas.scale(axes, "y", (max(0, low - pad), high + pad), canvas.t(f"column.{figure}"))
    if guide is not None:
        canvas.line(axes, [-0.5, len(labels) - 0.5], [guide, guide], EVERYBODY)
    if len(whiskers):
        canvas.line(
            axes, np.repeat(places, 3), whiskers, canvas.line_styles[models[0].name], linewidth=0.6, linestyle="-"
        )
    for model, line in zip(models, lines, strict=True):
        canvas.line(
            axes, places, line, canvas.line_styles[model.name], marker="o" if len(places) < 25 else "", markersize=2.6
        )
