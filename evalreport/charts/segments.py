"""A segment and its neighbours: what was expected of each, as a bar, and what happened, as a dot with its interval."""

from collections.abc import Sequence
from typing import Protocol

from evalreport.charts.drawing.canvas import SEMIBOLD, SMALL, TEXT, Canvas, round_ticks, shorten, spread, text_width
from evalreport.charts.drawing.palette import INK, MUTED, LineStyle
from evalreport.charts.drawing.whisker import whisker
from evalreport.findings.statement import Statement
from evalreport.measures.statistics.estimate import Estimate

_FAULT = "#c8590a"
_ROW = 9.0


class Row(Protocol):
    @property
    def label(self) -> Statement: ...
    @property
    def conditions(self) -> Sequence[Statement]: ...
    @property
    def expected(self) -> float | None: ...
    @property
    def observed(self) -> Estimate: ...


def draw(canvas: Canvas, rows: Sequence[Row], figure: str) -> None:
    labels = [[canvas.t(row.label)] for row in rows]
    if any(text_width(label, TEXT) > canvas.width / 2 for (label,) in labels):
        labels = [_lines(canvas, row.conditions) for row in rows]
    left, is_auc = max(text_width(line, TEXT) for label in labels for line in label) + 4, figure == "auc"
    canvas.begin(_ROW * len(rows) + 15)
    axes = canvas.axes(left, 10, canvas.width - left - 5, _ROW * len(rows))
    axes.set_ylim(len(rows) - 0.5, -0.5)
    ends = [end for row in rows for end in (row.expected, row.observed.low, row.observed.value, row.observed.high)]
    known = [end for end in ends if end is not None]
    limits = (min(0.5, min(known) * 10 // 1 / 10), 1.0) if is_auc else (0.0, min(1.0, 1.08 * max(known)))
    title = canvas.t(f"segments.axis.{figure}")
    canvas.scale(axes, "x", limits, title, ticks=round_ticks(*limits, most=7), percent=not is_auc)
    for place, (row, label) in enumerate(zip(rows, labels, strict=True)):
        for at, line in enumerate(label):
            up = 3.4 * ((len(label) - 1) / 2 - at)
            canvas.label(
                axes, line, 0, place, on=axes.get_yaxis_transform(), dx=-3, dy=up, ha="right", color=INK, size=TEXT
            )
        if row.observed.value is not None:
            whisker(canvas, axes, row.observed, place, MUTED if place else _FAULT)
        if row.expected is not None:
            canvas.line(axes, [row.expected] * 2, [place - 0.24, place + 0.24], LineStyle(INK, (), 1.8), zorder=6)
    values, form = [rows[0].expected, rows[0].observed.value], "figure" if is_auc else "percent"
    texts = [
        canvas.t(f"segments.mark.{name}", value=canvas.write(value, form))
        for name, value in zip(("predicted" if figure == "predicted" else "expected", "observed"), values, strict=True)
    ]
    room, sheet = max(text_width(text, SMALL, SEMIBOLD) for text in texts), canvas.sheet()
    places = spread(canvas.millimetres(axes, values, [0, 0])[:, 0], room + 2, left, canvas.width - room / 2)
    for text, across, colour, weight in zip(texts, places, (INK, _FAULT), ("normal", SEMIBOLD), strict=True):
        canvas.label(sheet, text, across, canvas.height - 2.8, ha="center", color=colour, weight=weight)


def _lines(canvas: Canvas, conditions: Sequence[Statement]) -> list[str]:
    """One for each condition. Only names are cut, since the words between them tell the rows apart."""

    def fitted(value: object) -> object:
        if isinstance(value, Statement):
            return Statement(value.key, {name: fitted(inner) for name, inner in value.values.items()})
        return shorten(value, canvas.width / 5, TEXT) if isinstance(value, str) else value

    return [canvas.write(fitted(condition)) for condition in conditions]
