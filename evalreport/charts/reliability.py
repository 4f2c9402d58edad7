"""Reliability curves, a panel for each model, over the distribution of its probabilities."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from evalreport.charts.distributions import bars
from evalreport.charts.drawing.canvas import Canvas, round_ticks
from evalreport.charts.drawing.palette import FAINT, LineStyle
from evalreport.charts.drawing.square import REFERENCE
from evalreport.measures.binary.calibration.reliability import Bin
from evalreport.measures.binary.calibration.smooth import SmoothCurve
from evalreport.predictions import Floats

_STRIP = 6.0  # for the distribution
_AROUND = 18.5  # for a title above, and labels below


def draw(
    canvas: Canvas,
    names: Sequence[str],
    curves: Sequence[Sequence[Bin]],
    spreads: Sequence[Any],
    across: str = "chart.predicted",
    up: str = "chart.observed",
    smooth: Sequence[SmoothCurve | None] = (),
) -> None:
    """`spreads` have `edges` and `cases`, the share in each bin. `across` and `up` are the keys of the titles."""
    columns = min(3, len(names), max(1, int(canvas.width // 45)))
    rows = -(-len(names) // columns)
    step = min(canvas.width / columns, 58)
    side, canvas.width = step - 14, columns * step
    canvas.begin(rows * (side + _STRIP + _AROUND))
    ends = [end for curve in curves for part in curve for end in (part.predicted, part.observed.high or 0)]
    top = next((top for top in (0.02, 0.05, 0.1, 0.2, 0.5, 0.8) if max(ends) <= top), 1.0)
    for index, (name, curve, spread) in enumerate(zip(names, curves, spreads, strict=True)):
        row, column = divmod(index, columns)
        left, bottom = column * step + 11.5, (rows - 1 - row) * (side + _STRIP + _AROUND) + 10
        axes, strip = canvas.axes(left, bottom + _STRIP + 1.5, side, side), canvas.axes(left, bottom, side, _STRIP)
        ticks, colour = round_ticks(0, top, most=5), canvas.line_styles[name].colour
        canvas.scale(axes, "y", (0, top), "" if column else canvas.t(up), ticks=ticks)
        canvas.scale(axes, "x", (0, top), ticks=ticks, labels=[""] * len(ticks))
        canvas.scale(strip, "x", (0, top), canvas.t(across), ticks=ticks, grid=False)
        _distribution(strip, spread.edges, spread.cases, top)
        fitted = smooth[index] if smooth else None
        if fitted:
            _smooth(canvas, axes, fitted, colour, top)
        _curve(canvas, axes, curve, colour, top, is_joined=not fitted)
        canvas.name_panel(axes, name, side)


def _curve(canvas: Canvas, axes: Axes, curve: Sequence[Bin], colour: str, top: float, *, is_joined: bool) -> None:
    predicted, observed = [part.predicted for part in curve], [part.observed.value for part in curve]
    whiskers = [end for part in curve for end in (part.observed.low, part.observed.high, np.nan)]
    canvas.line(axes, [0, top], [0, top], REFERENCE, zorder=1)
    canvas.line(axes, np.repeat(predicted, 3), np.array(whiskers, dtype=float), LineStyle(colour, (), 0.7))
    if is_joined:
        canvas.line(axes, predicted, observed, LineStyle(colour, (), 1.2))
    canvas.dots(axes, predicted, observed, colour, size=2.6)


def _smooth(canvas: Canvas, axes: Axes, curve: SmoothCurve, colour: str, top: float) -> None:
    """The band is a solid tint, under the grid: PDF/A readers and photocopiers both take that better than alpha."""
    seen = curve.predicted <= top
    predicted, observed, low, high = (
        values[seen] for values in (curve.predicted, curve.observed, curve.low, curve.high)
    )
    tint = tuple(1 - 0.17 * (1 - part) for part in to_rgb(colour))
    edge = np.minimum(top, np.concatenate([low, high[::-1]]))
    axes.fill(np.concatenate([predicted, predicted[::-1]]), edge, color=tint, linewidth=0, zorder=0.2, clip_on=False)
    canvas.line(axes, predicted, np.where(observed <= top, observed, np.nan), LineStyle(colour, (), 1.2))


def _distribution(strip: Axes, edges: Floats, shares: Floats, top: float) -> None:
    in_view = max(1, int((edges[1:] <= top * 1.0001).sum()))
    strip.set_ylim(0, shares.max())
    bars(strip, np.minimum(edges[: in_view + 1], top), shares[:in_view], FAINT)
