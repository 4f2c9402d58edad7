"""Decision curves, against acting on everybody and on nobody."""

from collections.abc import Sequence

import numpy as np

from evalreport.charts.canvas import Canvas
from evalreport.charts.lines import EVERYBODY, NOBODY, panel
from evalreport.measures.gains import NetBenefit


def draw(canvas: Canvas, names: Sequence[str], curves: Sequence[NetBenefit], prevalence: float) -> None:
    references = {canvas.say("chart.everybody"): EVERYBODY, canvas.say("chart.nobody"): NOBODY}
    axes = panel(canvas, {name: canvas.pens[name] for name in names} | references, left=16)
    risks, floor = curves[0].risks, -0.15 * prevalence
    canvas.scale(axes, "x", (0, risks[-1] + risks[0]), canvas.say("chart.risk"), percent=True)
    canvas.scale(axes, "y", (floor, prevalence * 1.05), canvas.say("chart.net_benefit"))
    canvas.line(axes, [0, risks[-1]], [0, 0], NOBODY)
    lines = [(curves[0].everybody, EVERYBODY), *((c.model, canvas.pens[n]) for n, c in zip(names, curves, strict=True))]
    for values, pen in reversed(lines):
        canvas.line(axes, risks, np.where(values < floor, np.nan, values), pen)
