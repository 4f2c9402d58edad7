"""Every figure of one handout."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.binary.curves import Curve, Histogram, curve, histogram, visible_cuts
from evalreport.measures.binary.tally import Tally
from evalreport.settings import Settings
from evalreport.teaching.lesson.axis import Axis, Dots, axis_of, dots
from evalreport.teaching.lesson.counting import Counting, counting
from evalreport.teaching.lesson.invented import Contest, Story, contest, story
from evalreport.teaching.lesson.matrix import Matrix, matrix_at
from evalreport.teaching.lesson.sampling import pool
from evalreport.teaching.lesson.thresholds import Option, best_options, contrasting, lesson_thresholds
from evalreport.teaching.seed import draws

MOST_THRESHOLDS = 9  # beside the worked one
ATTEMPTS = 300  # at a sample that makes good exercises
_TALLEST_PICTURE = 14  # dots, both classes together
_PLAIN_MOVE = 0.1  # of the axis

_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Lesson:
    cases: Tally
    axis: Axis
    picture: Dots | Histogram
    worked: Matrix
    others: tuple[Matrix, ...]  # the thresholds of the table to complete, in order
    fresh: tuple[Matrix, ...]  # up to two more, so that the exercises do not ask for the table's figures again
    plotted: tuple[Matrix, ...]  # and those of the ROC exercise, where there are any more
    curve: Curve
    counting: Counting
    counts_a_sample: bool  # the cases were not fit to be counted, so some were drawn from them
    contest: Contest
    story: Story
    betas: tuple[float, float]  # one on each side of 1, the user's first

    @property
    def matrices(self) -> list[Matrix]:
        return sorted((self.worked, *self.others), key=lambda matrix: matrix.threshold)

    @property
    def first_exercise(self) -> Matrix:
        return next(matrix for matrix in (*self.fresh, *self.others) if matrix.is_instructive)

    @property
    def f_exercise(self) -> Matrix:
        """Where precision and recall differ, if they do anywhere: otherwise β changes nothing."""
        usable = (*self.fresh[1:], *(matrix for matrix in reversed(self.others) if matrix.is_instructive))
        return next((matrix for matrix in usable if matrix.fp != matrix.fn), usable[0])

    @property
    def to_plot(self) -> list[Matrix]:
        """The thresholds of the ROC exercise: the worked one, and no more others than fit beside the grid."""
        return sorted((self.worked, *(self.plotted or _evenly(self.others, 3))), key=lambda matrix: matrix.threshold)

    @property
    def pairs(self) -> int:
        return self.worked.positives * self.worked.negatives

    @property
    def pairs_in_order(self) -> float:
        """Of a positive and a negative; a tie counts half."""
        below = self.cases.negatives - (self.cases.fp[:-1] + self.cases.fp[1:]) / 2
        return float(np.diff(self.cases.tp) @ below)

    @property
    def auc(self) -> float:
        return min(1.0, self.pairs_in_order / self.pairs)


def whole_lesson(cases: Tally, worked: float, listed: Sequence[float], settings: Settings) -> Lesson:
    """On all the cases. `listed` are the teacher's thresholds, if there are any."""
    cut = cases.cut(worked, settings.inclusive)
    defaults = [t for t in lesson_thresholds(cases, settings) if cases.cut(t, settings.inclusive) != cut]
    others = beside(worked, listed) if listed else defaults
    choice = best_options(cases, settings)
    if not any(matrix_at(cases, threshold, settings.inclusive).is_instructive for threshold in others):
        if not (more := contrasting(cases, choice, [worked, *others], 2, settings)):
            raise InputError("handout.too_few_scores", name=cases.model.name)
        others += more
    random = draws(settings)
    axis = axis_of(cases).reaching([worked, *others])
    own = counting(cases, axis, [worked, *others], settings)
    usable = [own] if own and own.purpose.is_fresh else []
    source = pool(cases, [])
    for _ in range(ATTEMPTS):
        if usable and usable[-1].purpose.is_plain:
            break
        if sampled := counting(source.draw(random), source.axis, [], settings):
            usable.append(sampled)
    if not usable:
        raise InputError("handout.too_few_scores", name=cases.model.name)
    counted = max(usable, key=lambda one: one.purpose.is_plain)
    return lesson(cases, axis, worked, others, choice, counted, random, settings, counts_a_sample=counted is not own)


def beside(worked: float, listed: Sequence[float]) -> list[float]:
    return _evenly([threshold for threshold in listed if threshold != worked], MOST_THRESHOLDS)


def lesson(
    cases: Tally,
    axis: Axis,
    worked: float,
    others: Sequence[float],
    choice: Sequence[Option],
    counted: Counting,
    random: np.random.Generator,
    settings: Settings,
    *,
    counts_a_sample: bool = False,
) -> Lesson:
    picture: Dots | Histogram | None = dots(cases, axis)
    if not isinstance(picture, Dots) or sum(picture.heights) > _TALLEST_PICTURE:
        picture = histogram(cases, round(cases.positives + cases.negatives), settings.inclusive)
    beta = 2.0 if settings.beta == 1 else settings.beta
    fresh = _fresh(cases, axis, choice, [worked, *others], None if counts_a_sample else counted, settings)
    return Lesson(
        cases=cases,
        axis=axis,
        picture=picture,
        worked=matrix_at(cases, worked, settings.inclusive),
        others=tuple(matrix_at(cases, threshold, settings.inclusive) for threshold in sorted(others)),
        fresh=fresh[:2],
        plotted=fresh[2:] if len(fresh) == 4 else (),
        curve=curve(cases, settings, visible_cuts(cases)),
        counting=counted,
        counts_a_sample=counts_a_sample,
        contest=contest(random),
        story=story(random),
        betas=(beta, 0.5 if beta > 1 else 2.0),
    )


def _fresh(
    cases: Tally,
    axis: Axis,
    choice: Sequence[Option],
    shown: Sequence[float],
    counted: Counting | None,
    settings: Settings,
) -> tuple[Matrix, ...]:
    """For the exercises on metrics, on F and, where there is a table, on the ROC points; `shown` opens with the worked.

    None solves an exercise that counts these cases, and each has a recall of its own as far as the cases allow.
    """
    taken = [matrix_at(cases, threshold, settings.inclusive) for threshold in shown]
    free = {option: matrix_at(cases, option.threshold, settings.inclusive) for option in choice}
    if counted:
        taken.append(counted.matrix)
        free = {option: matrix for option, matrix in free.items() if not counted.purpose.is_met_by(matrix)}
    length = min((len(str(option.threshold)) for option in free), default=0) + 1

    def is_short(matrix: Matrix) -> bool:
        return len(str(matrix.threshold)) <= length

    def is_new(matrix: Matrix) -> bool:
        return matrix.fn > 0 and all(matrix.tp != other.tp for other in taken)

    def is_far(matrix: Matrix) -> bool:
        """From the worked threshold, and from the last one taken."""
        return all(abs(matrix.threshold - t.threshold) >= _PLAIN_MOVE * axis.span for t in (taken[0], taken[-1]))

    def has_alarms(matrix: Matrix) -> bool:
        return matrix.fp > 0

    def is_uneven(matrix: Matrix) -> bool:
        return matrix.fp != matrix.fn

    wishes: list[tuple[Callable[[Matrix], bool], ...]] = [
        (is_new, is_far, is_short, has_alarms),
        (is_uneven, is_new, is_short),
    ]
    if settings.kind != "exam":
        wishes += [(is_new, is_short, has_alarms), (is_new, is_far, is_short)]
    known = len(taken)
    for in_order in wishes:
        left = [option for option, matrix in free.items() if all(matrix.flagged != other.flagged for other in taken)]
        for wish in in_order:
            left = [option for option in left if wish(free[option])] or left
        chosen = contrasting(cases, left, [matrix.threshold for matrix in taken], 1, settings)
        taken += [matrix_at(cases, threshold, settings.inclusive) for threshold in chosen]
    return tuple(taken[known:])


def _evenly(items: Sequence[_T], most: int) -> list[_T]:
    return [items[index] for index in np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]
