"""Every figure of one handout."""

from collections.abc import Sequence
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

MOST_THRESHOLDS = 9  # beside the worked one
ATTEMPTS = 300  # at a sample that makes good exercises
_TALLEST_PICTURE = 14  # dots, both classes together

_T = TypeVar("_T")


@dataclass(frozen=True, eq=False)
class Lesson:
    cases: Tally
    axis: Axis
    picture: Dots | Histogram
    worked: Matrix
    others: tuple[Matrix, ...]  # the thresholds of the table to complete, in order
    fresh: tuple[Matrix, ...]  # up to two more, so that the exercises do not ask for the table's figures again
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
        usable = self.fresh[1:] or tuple(matrix for matrix in reversed(self.others) if matrix.is_instructive)
        return next((matrix for matrix in usable if matrix.fp != matrix.fn), usable[0])

    @property
    def to_plot(self) -> list[Matrix]:
        """The thresholds of the ROC exercise: the worked one, and no more others than fit beside the grid."""
        return sorted((self.worked, *_evenly(self.others, 3)), key=lambda matrix: matrix.threshold)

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
    random = np.random.default_rng(settings.seed)
    axis = axis_of(cases).reaching([worked, *others])
    if (own := counting(cases, axis, [worked, *others], settings)) and own.purpose.is_fresh:
        return lesson(cases, axis, worked, others, choice, own, random, settings)
    source = pool(cases, [])
    for _ in range(ATTEMPTS):
        if sampled := counting(source.draw(random), source.axis, [], settings):
            return lesson(cases, axis, worked, others, choice, sampled, random, settings, counts_a_sample=True)
    raise InputError("handout.too_few_scores", name=cases.model.name)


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
    return Lesson(
        cases=cases,
        axis=axis,
        picture=picture,
        worked=matrix_at(cases, worked, settings.inclusive),
        others=tuple(matrix_at(cases, threshold, settings.inclusive) for threshold in sorted(others)),
        fresh=_fresh(cases, choice, [worked, *others], None if counts_a_sample else counted, settings),
        curve=curve(cases, settings, visible_cuts(cases)),
        counting=counted,
        counts_a_sample=counts_a_sample,
        contest=contest(random),
        story=story(random),
        betas=(beta, 0.5 if beta > 1 else 2.0),
    )


def _fresh(
    cases: Tally, choice: Sequence[Option], shown: Sequence[float], counted: Counting | None, settings: Settings
) -> tuple[Matrix, ...]:
    """Neither solves an exercise that counts these cases. In the second, precision differs from recall."""
    matrices = {option.threshold: matrix_at(cases, option.threshold, settings.inclusive) for option in choice}
    if counted:
        shown = [*shown, counted.matrix.threshold]
        choice = [option for option in choice if not counted.purpose.is_met_by(matrices[option.threshold])]
    length = min((len(str(option.threshold)) for option in choice), default=0) + 1
    short = [option for option in choice if len(str(option.threshold)) <= length]
    choice = short if len(short) >= len(shown) + 2 else choice
    first = contrasting(cases, choice, shown, 1, settings)
    uneven = [option for option in choice if matrices[option.threshold].fp != matrices[option.threshold].fn]
    return tuple(matrices[t] for t in first + contrasting(cases, uneven, [*shown, *first], 1, settings))


def _evenly(items: Sequence[_T], most: int) -> list[_T]:
    return [items[index] for index in np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]
