"""The threshold that a class drags in the web page. Its matrix is counted here, for each place of the line.

It moves over a sample of its own, and stops short of flagging all or none, since the exercises ask about those.
"""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from evalreport.language.numbers import decimals
from evalreport.measures.binary.tally import Tally
from evalreport.settings import Settings
from evalreport.teaching.lesson.axis import Axis, Dots, dots
from evalreport.teaching.lesson.matrix import Matrix, Working, matrix_at
from evalreport.teaching.lesson.plan import ATTEMPTS, Lesson
from evalreport.teaching.lesson.sampling import Pool
from evalreport.teaching.seed import draws

_METRICS = ("accuracy", "precision", "recall", "specificity", "fpr")
_SENT = ("threshold", "tp", "fn", "fp", "tn")
_MOST_STOPS, _MOST_TICKS = 100, 6
_ENLARGED = 1.7  # the dots, against those on paper, to be seen on a phone and from the back of a room
_STEP, _MARGIN = 3.2, 1.2  # between stacked dots, and around a row, in hundredths of the axis


@dataclass(frozen=True, eq=False)
class LiveLesson:
    """Positions are in hundredths of the axis, or of the ROC square, from the top left."""

    height: float
    positives: list[tuple[float, float]]
    negatives: list[tuple[float, float]]
    ticks: list[tuple[float, float]]  # a position, and its score
    curve: list[tuple[float, float]]
    formulas: dict[str, Working]
    start: int
    stops: list[dict[str, float]]  # for the script
    digits: int  # of a threshold


def live_lesson(source: Pool, lesson: Lesson, settings: Settings) -> LiveLesson | None:
    """None where the scores leave the line nowhere to go."""
    random = draws(settings, lesson.worked.total, lesson.worked.flagged)
    axis, taken = source.axis, (lesson.worked, lesson.counting.matrix)
    for _ in range(ATTEMPTS):
        cases = source.draw(random)
        matrices = [matrix_at(cases, score, settings.inclusive) for score in _round_scores(axis, _MOST_STOPS)]
        stops = [matrix for matrix in matrices if matrix.is_instructive]
        if len({stop.flagged for stop in stops}) > 1 and not any(_shares_a_total(stops[0], m) for m in taken):
            break
    else:
        return None
    drawn = dots(cases, Axis(axis.low, axis.low + _ENLARGED * axis.span))
    assert drawn
    rows = _rows(drawn, axis)
    return LiveLesson(
        height=round(_STEP * sum(drawn.heights) + 3 * _MARGIN, 2),
        positives=rows[0],
        negatives=rows[1],
        ticks=[(_along(score, axis), score) for score in _round_scores(axis, _MOST_TICKS)],
        curve=_curve(cases),
        formulas={metric: stops[0].working(metric) for metric in _METRICS},
        start=min(range(len(stops)), key=lambda at: abs(stops[at].threshold - lesson.worked.threshold)),
        stops=[_stop(matrix, axis) for matrix in stops],
        digits=max(decimals(matrix.threshold) for matrix in stops),
    )


def _shares_a_total(one: Matrix, other: Matrix) -> bool:
    return one.positives == other.positives or one.negatives == other.negatives or one.total == other.total


def _round_scores(axis: Axis, most: int) -> list[float]:
    """Evenly spaced, by 1, 2 or 5 times a power of ten, in no more than `most` steps."""
    low, high = Decimal(repr(float(axis.low))), Decimal(repr(float(axis.high)))
    least = (high - low) / most
    step = next(step for digit in (1, 2, 5, 10) if (step := Decimal(digit).scaleb(least.adjusted())) >= least)
    return [float(n * step) for n in range(int(low / step) - 1, int(high / step) + 2) if low <= n * step <= high]


def _along(score: float, axis: Axis) -> float:
    return round(100 * (score - axis.low) / axis.span, 2)


def _rows(drawn: Dots, axis: Axis) -> list[list[tuple[float, float]]]:
    floors = np.cumsum([_STEP * height + _MARGIN for height in drawn.heights]).tolist()
    return [
        [(_along(dot.score, axis), round(floor - _STEP * (dot.level + 0.5), 2)) for dot in row]
        for row, floor in zip((drawn.positives, drawn.negatives), floors, strict=True)
    ]


def _curve(cases: Tally) -> list[tuple[float, float]]:
    across, down = 100 * cases.fp / cases.negatives, 100 - 100 * cases.tp / cases.positives
    return list(zip(across.round(2).tolist(), down.round(2).tolist(), strict=True))


def _stop(matrix: Matrix, axis: Axis) -> dict[str, float]:
    return {"at": _along(matrix.threshold, axis), **{name: getattr(matrix, name) for name in _SENT}}
