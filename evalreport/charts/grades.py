"""Each rating grade's observed rate, with its interval, beside its mean probability."""

import math

import numpy as np

from evalreport.charts.drawing.canvas import NARROW, SEMIBOLD, SMALL, Canvas, shorten, text_width
from evalreport.charts.drawing.palette import INK, LineStyle
from evalreport.findings.checks.grades import failing
from evalreport.measures.binary.calibration.grades import BackTest

_FAILED = "#a3210f"
_LEFT = 19.0


def draw(canvas: Canvas, model: str, back_test: BackTest) -> None:
    """Rates run over orders of magnitude, so the scale is logarithmic. A rate of zero lies on its floor."""
    grades, failed, colour = back_test.grades, failing(back_test), canvas.line_styles[model].colour
    canvas.begin(60)
    axes = canvas.axes(_LEFT, 10, canvas.width - _LEFT - 2, 43)
    rates = [rate for grade in grades for rate in (grade.expected, grade.observed.value, grade.observed.high) if rate]
    low = max(-7, math.floor(math.log10(min(rates)) - 0.15))
    high = max(low + 1, math.ceil(math.log10(max(rates))))

    def height(rate: float | None) -> float:
        return math.log10(max(rate or 0, 10.0**low))

    powers, named = list(range(low, high + 1)), [grade.label for grade in grades if grade.label]
    labels = [shorten(grade.label or canvas.t("slices.missing"), 24, among=named) for grade in grades]
    every = math.ceil((max(map(text_width, labels)) + 1.5) * len(labels) / (canvas.width - _LEFT))
    places = list(range(len(grades)))
    percents = [canvas.numbers.percent(10.0**power, max(0, -power - 2)) for power in powers]
    canvas.scale(axes, "y", (low, high), canvas.t("grades.axis"), ticks=powers, labels=percents)
    limits, title = (-0.5, len(grades) - 0.5), canvas.t("column.grade")
    canvas.scale(axes, "x", limits, title, ticks=places[::every], labels=labels[::every], grid=False)
    reach = min(0.35, 0.03 * len(grades))
    across = np.ravel([(place - reach, place + reach, np.nan) for place in places])
    canvas.line(axes, across, np.repeat([height(grade.expected) for grade in grades], 3), LineStyle(INK, (), 1.1))
    for place, grade in enumerate(grades):
        ink, marker = (_FAILED, "^") if grade in failed else (colour, "o")
        ends = [height(grade.observed.low), height(grade.observed.high)]
        canvas.line(axes, [place, place], ends, LineStyle(ink, (), 1.0))
        canvas.dots(
            axes, [place], [height(grade.observed.value)], ink, size=4, marker=marker, filled=grade.positives > 0
        )
    sheet, up = canvas.sheet(), canvas.height - 2
    left, gap = (0.0, 7.5) if canvas.width <= NARROW else (_LEFT, 11)
    canvas.line(sheet, [left, left + 4], [up, up], LineStyle(INK, (), 1.1))
    entries = [("column.expected", INK, ""), ("column.observed", colour, "o"), ("grades.key_failed", _FAILED, "^")]
    for key, ink, marker in entries[: 2 + bool(failed)]:
        if marker:
            canvas.dots(sheet, [left + 3], [up], ink, size=4, marker=marker)
        canvas.label(sheet, canvas.t(key), left + 5.5, up, color=ink, weight=SEMIBOLD)
        left += text_width(canvas.t(key), SMALL, SEMIBOLD) + gap
