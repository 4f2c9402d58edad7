"""Decision curves, against acting on everybody and on nobody."""

from collections.abc import Sequence

import numpy as np

from evalreport.charts.drawing.canvas import Canvas
from evalreport.charts.drawing.panel import EVERYBODY, NOBODY, panel
from evalreport.measures.binary.thresholds.gains import NetBenefit


def draw(canvas: Canvas, names: Sequence[str], curves: Sequence[NetBenefit], prevalence: float) -> None:
    references = {canvas.t("chart.everybody"): EVERYBODY, canvas.t("chart.nobody"): NOBODY}
    axes = panel(canvas, {name: canvas.line_styles[name] for name in names} | references, left=16)
    risks, floor = curves[0].risks, -0.15 * prevalence
    is_from_zero = risks[0] <= 0.02 * risks[-1]
    limits = (0, risks[-1] + risks[0]) if is_from_zero else (risks[0], risks[-1])
    canvas.scale(axes, "x", limits, canvas.t("chart.risk"), percent=True)
    canvas.scale(axes, "y", (floor, prevalence * 1.05), canvas.t("chart.net_benefit"))
    canvas.line(axes, [limits[0], risks[-1]], [0, 0], NOBODY)
    lines = [
        (curves[0].everybody, EVERYBODY),
        *((c.model, canvas.line_styles[n]) for n, c in zip(names, curves, strict=True)),
    ]
    for values, line_style in reversed(lines):
        canvas.line(axes, risks, np.where(values < floor, np.nan, values), line_style)
