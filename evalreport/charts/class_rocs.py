"""Small multiples: the ROC curve of each class against the rest."""

from collections.abc import Sequence

from evalreport.charts.drawing.canvas import SEMIBOLD, TEXT, Canvas, shorten
from evalreport.charts.drawing.palette import INK
from evalreport.charts.drawing.square import REFERENCE
from evalreport.measures.multiclass.model import MulticlassModel

_LEFT, _BOTTOM, _GAP, _TITLE, _KEY = 12.0, 10.0, 5.5, 7.5, 5.0
_TICKS = (0, 0.5, 1)


def draw(canvas: Canvas, models: Sequence[MulticlassModel], classes: Sequence[int]) -> None:
    """`classes` are places in each model's own list."""
    columns = max(3, len(classes)) if len(classes) <= 6 else 5  # low enough to share a page
    rows = -(-len(classes) // columns)
    side = (canvas.width - _LEFT - 2 - _GAP * (columns - 1)) / columns
    canvas.begin(rows * (side + _TITLE) + _BOTTOM + (_KEY if len(models) > 1 else 0))
    labels = [canvas.numbers.exact(float(tick)) for tick in _TICKS]
    names = [entry.label for entry in models[0].classes]
    for place, index in enumerate(classes):
        row, column = divmod(place, columns)
        axes = canvas.axes(_LEFT + column * (side + _GAP), _BOTTOM + (rows - 1 - row) * (side + _TITLE), side, side)
        canvas.scale(axes, "x", (0, 1), ticks=_TICKS, labels=labels if row == rows - 1 else [""] * 3)
        canvas.scale(axes, "y", (0, 1), ticks=_TICKS, labels=labels if column == 0 else [""] * 3)
        canvas.line(axes, [0, 1], [0, 1], REFERENCE)
        title = shorten(names[index], side, TEXT, SEMIBOLD, among=names)
        canvas.label(axes, title, 0, 1, dy=1.6, va="baseline", color=INK, size=TEXT, weight=SEMIBOLD)
        for line, model in enumerate(reversed(models)):
            entry, line_style = model.classes[index], canvas.line_styles[model.name]
            if entry.roc:
                canvas.line(axes, entry.roc.fpr, entry.roc.recall, line_style, linewidth=1.2)
            auc = canvas.write(entry.auc, "fine")
            canvas.label(
                axes, auc, 1, 0, dx=-0.8, dy=2.2 + 3.1 * line, ha="right", color=line_style.colour, weight=SEMIBOLD
            )
    _frame(canvas, models, rows * (side + _TITLE) - _TITLE)


def _frame(canvas: Canvas, models: Sequence[MulticlassModel], height: float) -> None:
    """The titles of the axes, and a key to the models."""
    sheet = canvas.sheet()
    canvas.label(sheet, canvas.t("chart.fpr"), (canvas.width + _LEFT) / 2, 1.4, ha="center", va="baseline", size=TEXT)
    upright = {"ha": "center", "va": "baseline", "rotation": 90, "rotation_mode": "anchor"}
    canvas.label(sheet, canvas.t("chart.recall"), 3.2, _BOTTOM + height / 2, size=TEXT, **upright)
    for place, model in enumerate(models if len(models) > 1 else ()):
        left, up, line_style = _LEFT + 50 * place, canvas.height - 2.5, canvas.line_styles[model.name]
        canvas.line(sheet, [left, left + 6], [up, up], line_style)
        canvas.label(
            sheet, canvas.model_label(model.name, 40), left + 7.3, up, color=line_style.colour, weight=SEMIBOLD
        )
