"""What becomes of each class's cases: recognised, taken for the likeliest other class, or for any of the rest."""

from collections.abc import Collection, Sequence

from matplotlib.patches import Rectangle

from evalreport.charts.drawing.canvas import SEMIBOLD, TEXT, Canvas, shorten, text_width
from evalreport.charts.drawing.palette import INK
from evalreport.measures.multiclass.classes import ClassEvaluation

RIGHT, WRONG, SCATTERED = "#3f7fb5", "#d9772b", "#f6d9c0"
_FIGURE = 13.0  # room for a percentage


def draw(canvas: Canvas, classes: Sequence[ClassEvaluation]) -> None:
    row = 7.5 if len(classes) <= 5 else 4.8
    names = {entry.label for entry in classes} | {entry.mistake.predicted for entry in classes if entry.mistake}
    labels = [shorten(entry.label, 36, TEXT, among=names) for entry in classes]
    notes = [_note(canvas, entry, names) for entry in classes]
    left = max(text_width(label, TEXT) for label in labels) + _FIGURE + 1
    under = 4.0 if canvas.width < 110 else 0  # on a phone, each note goes under its bar
    width = canvas.width - left - (0 if under else max(map(text_width, notes)) + 3.5)
    canvas.begin((row + under) * len(classes))
    sheet = canvas.sheet()
    for place, (entry, label, note) in enumerate(zip(classes, labels, notes, strict=True)):
        up, right = canvas.height - (place + 0.5) * row - place * under, entry.recall.value or 0
        taken = entry.mistake.of_class if entry.mistake else 0
        for start, share, colour in (
            (0, right, RIGHT),
            (right, taken, WRONG),
            (right + taken, 1 - right - taken, SCATTERED),
        ):
            corner = (left + start * width, up - row * 0.34)
            sheet.add_patch(Rectangle(corner, share * width, row * 0.68, facecolor=colour, linewidth=0))
        canvas.label(sheet, label, left - _FIGURE, up, ha="right", color=INK, size=TEXT)
        percent = canvas.numbers.percent(right)
        canvas.label(sheet, percent, left - 1.8, up, ha="right", color=INK, size=TEXT, weight=SEMIBOLD)
        if under:
            canvas.label(sheet, note, canvas.width - 0.5, up - row * 0.34 - 2, ha="right")
        else:
            canvas.label(sheet, note, left + width + 2.2, up)


def _note(canvas: Canvas, entry: ClassEvaluation, names: Collection[str]) -> str:
    if entry.mistake is None:
        return canvas.t("multiclass.chart.no_error")
    if not entry.mistake.predicted:
        return canvas.t("multiclass.chart.no_answer", share=entry.mistake.of_class)
    label = shorten(entry.mistake.predicted, 30, among=names)
    return canvas.t("multiclass.chart.taken_for", share=entry.mistake.of_class, label=label)
