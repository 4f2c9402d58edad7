"""A model's cost at every threshold, with the stretch that is nearly as cheap as the cheapest."""

import numpy as np
from matplotlib.patches import Rectangle

from evalreport.charts.drawing.canvas import Canvas, round_ticks, text_width
from evalreport.charts.drawing.palette import GRID
from evalreport.charts.drawing.panel import EVERYBODY, NOBODY, panel
from evalreport.charts.sweep import score_limits, steps
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.thresholds.costs import Costs


def draw(
    canvas: Canvas, model: BinaryModel, costs: Costs, per: int, inclusive: bool, in_use: BinaryModel | None = None
) -> None:
    """The model `in_use` is a line at its present cost."""
    line_style, limits = canvas.line_styles[model.name], score_limits(model)
    top = min(costs.curve.max(), 2.5 * min(costs.without_model.values()) or np.inf) * per * 1.06
    references = {
        canvas.t(key): (reference, costs.without_model[name] * per)
        for name, key, reference in (("everybody", "chart.flag_all", EVERYBODY), ("nobody", "chart.flag_none", NOBODY))
        if costs.without_model[name] * per <= top
    }
    if in_use and in_use.name != model.name and (present := per * (in_use.cost.value or np.inf)) <= top:
        name = canvas.model_label(in_use.name, 30)
        word = name if in_use.threshold is None else canvas.t("contrast.moved", name=name, threshold=in_use.threshold)
        references = {word: (canvas.line_styles[in_use.name], present), **references}
    ticks = round_ticks(0, top)
    amounts = [canvas.write(float(f"{tick:.10g}"), "money") for tick in ticks]
    key = {model.name: line_style} | {word: line[0] for word, line in references.items()}
    axes = panel(canvas, key, left=7 + max(map(text_width, amounts), default=0))
    canvas.scale(axes, "x", limits, canvas.t("column.threshold"), grid=False)
    canvas.scale(axes, "y", (0, top), canvas.t("chart.cost", per=per), ticks=ticks, labels=amounts)
    low, high = np.clip(costs.nearly_as_cheap, *limits)
    axes.add_artist(Rectangle((low, 0), high - low, top, facecolor=GRID, linewidth=0, zorder=0))
    for reference, cost in references.values():
        canvas.line(axes, limits, [cost, cost], reference)
    shown = np.where(costs.curve * per <= top, costs.curve * per, np.nan)
    canvas.line(axes, *steps(model, shown, inclusive), line_style)
    canvas.dots(axes, np.clip([costs.cheapest_threshold], *limits), [costs.lowest * per], line_style.colour)
