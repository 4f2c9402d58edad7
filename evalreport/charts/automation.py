"""Accuracy against the share of cases that a model decides alone, the surest first, with its policy as a dot."""

from collections.abc import Sequence

from evalreport.charts.drawing.canvas import Canvas
from evalreport.charts.drawing.panel import panel
from evalreport.measures.model import ModelEvaluation


def draw(canvas: Canvas, models: Sequence[ModelEvaluation]) -> None:
    drawn = [(m.name, m.referral, m.referral.curve) for m in models if m.referral and m.referral.curve]
    axes = panel(canvas, {name: canvas.line_styles[name] for name, *_ in drawn}, left=16)
    lowest = min(min(curve[1].min(), policy.accuracy.value or 1) for _, policy, curve in drawn)
    canvas.scale(axes, "x", (0, 1), canvas.t("policy.automated"), percent=True)
    canvas.scale(axes, "y", (max(0, lowest - 0.1 * (1 - lowest) - 0.005), 1), canvas.t("policy.right"), percent=True)
    for name, policy, curve in reversed(drawn):
        canvas.line(axes, *curve, canvas.line_styles[name])
        if policy.accuracy.value is not None:
            canvas.dots(axes, [policy.automated.value], [policy.accuracy.value], canvas.line_styles[name].colour)
