"""ROC curves, with the leading model's thresholds marked."""

from collections.abc import Sequence

from evalreport.charts.drawing.canvas import Canvas
from evalreport.charts.drawing.square import REFERENCE, key, mark_thresholds, name_chance, unit_square
from evalreport.measures.binary.model import BinaryModel


def draw(
    canvas: Canvas,
    models: Sequence[BinaryModel],
    marked: BinaryModel | None = None,
    *,
    with_list: bool = False,
    with_auc: bool = True,
) -> None:
    """`models` come with the best first."""
    axes = unit_square(canvas, "chart.fpr", "chart.recall")
    canvas.line(axes, [0, 1], [0, 1], REFERENCE, zorder=1)
    for model in reversed(models):
        canvas.line(axes, model.plot_data.curve.fpr, model.plot_data.curve.recall, canvas.line_styles[model.name])
    taken = mark_thresholds(canvas, axes, marked or models[0], "fpr", "recall", side=-1, with_list=with_list)
    name_chance(canvas, axes, [(at, at, side) for side in (-1, 1) for at in (0.62, 0.5, 0.75, 0.4, 0.88)], taken, 45)
    entries = [(model.name, canvas.write(model.auc, "fine") if with_auc else "") for model in models]
    reversed_model = (models[0].auc.value or 0) < 0.45
    key(
        canvas,
        axes,
        canvas.t("column.auc") if with_auc else "",
        entries,
        ("top", "left") if reversed_model else ("bottom", "right"),
    )
