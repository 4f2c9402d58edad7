"""A segment and its neighbours: what was expected of each, as a bar, and what happened, as a dot with its interval."""

from collections.abc import Sequence
from typing import Protocol

from evalreport.charts.drawing.canvas import (
    NARROW,
    SEMIBOLD,
    SMALL,
    TEXT,
    Canvas,
    round_ticks,
    shorten,
    spread,
    text_width,
)
from evalreport.charts.drawing.palette import INK, MUTED, LineStyle
from evalreport.charts.drawing.whisker import whisker
from evalreport.findings.statement import Statement
from evalreport.measures.statistics.estimate import Estimate

_FAULT = "#c8590a"
_ROW, _LINE = 9.0, 3.4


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
    is_narrow, is_auc = canvas.width <= NARROW, figure == "auc"
    if any(text_width(label, TEXT) > (canvas.width - 8 if is_narrow else canvas.width / 2) for (label,) in labels):
        labels = [_lines(canvas, row.conditions) for row in rows]
    # A narrow chart has each label over its row.
    left = 3.0 if is_narrow else max(text_width(line, TEXT) for label in labels for line in label) + 4
    over = _LINE * max(map(len, labels)) if is_narrow else 0.0
    pitch = _ROW + over
    canvas.begin(pitch * len(rows) + 15)
    axes = canvas.axes(left, 10, canvas.width - left - 5, pitch * len(rows))
    axes.set_ylim(len(rows) - 1 + _ROW / 2 / pitch, -(_ROW / 2 + over) / pitch)
    ends = [end for row in rows for end in (row.expected, row.observed.low, row.observed.value, row.observed.high)]
    known = [end for end in ends if end is not None]
    limits = (min(0.5, min(known) * 10 // 1 / 10), 1.0) if is_auc else (0.0, min(1.0, 1.08 * max(known)))
    title = canvas.t(f"segments.axis.{figure}")
    canvas.scale(axes, "x", limits, title, ticks=round_ticks(*limits, most=7), percent=not is_auc)
    for place, (row, label) in enumerate(zip(rows, labels, strict=True)):
        for at, line in enumerate(label):
            beside = {"dx": -3, "dy": _LINE * ((len(label) - 1) / 2 - at), "ha": "right"}
            above = {"dx": 1, "dy": _LINE * (len(label) - at) + 1}
            where = above if is_narrow else beside
            canvas.label(axes, line, 0, place, on=axes.get_yaxis_transform(), color=INK, size=TEXT, **where)
        if row.observed.value is not None:
            whisker(canvas, axes, row.observed, place, MUTED if place else _FAULT)
        if row.expected is not None:
            reach = 2.16 / pitch
            canvas.line(axes, [row.expected] * 2, [place - reach, place + reach], LineStyle(INK, (), 1.8), zorder=6)
    marks = [
        ("segments.mark.predicted" if figure == "predicted" else "segments.mark.expected", rows[0].expected, INK),
        ("segments.mark.observed", rows[0].observed.value, _FAULT),
    ]
    keys, values, colours = zip(*(mark for mark in marks if mark[1] is not None), strict=True)
    written = [canvas.write(rows[0].observed, "fine")] if is_auc else [canvas.write(one, "percent") for one in values]
    texts = [canvas.t(key, value=value) for key, value in zip(keys, written, strict=True)]
    room, sheet = max(text_width(text, SMALL, SEMIBOLD) for text in texts), canvas.sheet()
    places = spread(
        canvas.millimetres(axes, values, [0] * len(values))[:, 0],
        room + 2,
        max(left, room / 2),
        canvas.width - room / 2,
    )
    for text, across, colour in zip(texts, places, colours, strict=True):
        weight = SEMIBOLD if colour == _FAULT else "normal"
        canvas.label(sheet, text, across, canvas.height - 2.8, ha="center", color=colour, weight=weight)


def _lines(canvas: Canvas, conditions: Sequence[Statement]) -> list[str]:
    """One for each condition. Only names are cut, since the words between them tell the rows apart."""

    def fitted(value: object) -> object:
        if isinstance(value, Statement):
            return Statement(value.key, {name: fitted(inner) for name, inner in value.values.items()})
        return shorten(value, canvas.width / 5, TEXT) if isinstance(value, str) else value

    return [canvas.write(fitted(condition)) for condition in conditions]
