"""A lesson for each student, on a small sample of their own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.binary.tally import Tally, flagged
from evalreport.measures.binary.thresholds.operating import Choice
from evalreport.settings import Settings
from evalreport.teaching.lesson.counting import counting
from evalreport.teaching.lesson.matrix import matrix_at
from evalreport.teaching.lesson.plan import ATTEMPTS, Lesson, beside, lesson
from evalreport.teaching.lesson.sampling import Pool, pool
from evalreport.teaching.lesson.thresholds import contrasting, options
from evalreport.teaching.seed import draws

_PLAIN_AUC = 0.7
_VISIBLE = 0.01  # a smaller change may round to the same two decimals
_FUSSY_ATTEMPTS = 80  # after these, a sample need only be sound and different
_NARROW_ATTEMPTS = 140  # after these, the scores are taken to be too crowded for a wide range of right thresholds


@dataclass(frozen=True, eq=False)
class Variant:
    number: int
    lesson: Lesson
    is_resampled: bool


def variants(whole: Tally, choice: Choice, listed: Sequence[float], count: int, settings: Settings) -> list[Variant]:
    """Each depends only on the seed and on those before it, so asking for more leaves the first ones as they were."""
    worked: float | None = choice.threshold
    if choice.is_default and not listed and not _can_be_taught(pool(whole, [choice.threshold]), choice.threshold):
        worked = None  # as with rare events, where 0.5 flags nothing: each sample finds a threshold of its own
    others = beside(choice.threshold, listed)
    lines = others if worked is None else [worked, *others]
    source = pool(whole, lines)
    for line in lines:
        if not _can_be_taught(source, line):
            raise InputError("handout.barren_threshold", threshold=line)
    made: list[Variant] = []
    samples: set[object] = set()
    answers: set[object] = set()
    for number in range(1, count + 1):
        random = draws(settings, number)
        for attempt in range(ATTEMPTS):
            # Scores with few distinct values have room for only one threshold beside the worked one.
            candidate = _attempt(source, worked, others, 2 if attempt < ATTEMPTS / 2 else 1, random, settings)
            if not candidate or candidate.counting.dots in samples:
                continue
            if settings.kind == "exam" and not _can_be_marked(candidate):
                continue
            if attempt < _NARROW_ATTEMPTS and not candidate.counting.purpose.is_plain:
                continue
            if attempt >= _FUSSY_ATTEMPTS or (candidate.first_exercise not in answers and _is_rich(candidate)):
                break
        else:
            key = "handout.too_few_variants" if made else "handout.no_variants"
            raise InputError(key, count=len(made), name=whole.model.name)
        samples.add(candidate.counting.dots)
        answers.add(candidate.first_exercise)
        made.append(Variant(number, candidate, source.repeats_cases))
    return made


def _can_be_taught(source: Pool, threshold: float) -> bool:
    """Some positive lies beyond the line, and some case short of it. No score is on it, so strictness is moot."""
    if not source.has_both_classes:
        return False
    positives, negatives = (flagged(source.with_scores(urn.scores), threshold, False) for urn in source.urns)
    return bool(positives.any() and not (positives.all() and negatives.all()))


def _attempt(
    source: Pool, worked: float | None, others: list[float], more: int, random: np.random.Generator, settings: Settings
) -> Lesson | None:
    """Without `others`, it finds `more` thresholds of its own."""
    cases = source.draw(random)
    choice = options(cases, settings, source.axis)
    if not choice:
        return None
    if worked is None:
        (worked,) = contrasting(cases, choice, [], 1, settings)
    others = others or contrasting(cases, choice, [worked], more, settings)
    shown = [worked, *others]
    if not others or not all(matrix_at(cases, line, settings.inclusive).is_instructive for line in shown):
        return None
    counted = counting(cases, source.axis, shown, settings)
    return lesson(cases, source.axis, worked, others, choice, counted, random, settings) if counted else None


def _is_rich(candidate: Lesson) -> bool:
    """The classes part visibly, moving the threshold changes something, and precision differs from recall."""
    plotted, worked, for_f = candidate.to_plot, candidate.worked, candidate.f_exercise
    distinct = len({matrix.flagged for matrix in plotted}) == len(plotted)
    sound = distinct and len(candidate.fresh) == 2 and _can_be_marked(candidate) and candidate.auc >= _PLAIN_AUC
    finds_most = 2 * candidate.counting.purpose.wanted > worked.positives
    return sound and finds_most and for_f.fp != for_f.fn and worked.fp != worked.fn


def _can_be_marked(candidate: Lesson) -> bool:
    """No answer needs a finer reading than the eye gives, or a third decimal, and no exercise solves another."""
    purpose = candidate.counting.purpose
    changes = [
        abs((candidate.worked.working(metric).value or 0) - (candidate.first_exercise.working(metric).value or 0))
        for metric in ("accuracy", "precision", "recall")
    ]
    is_hidden = purpose.is_fresh and not purpose.is_met_by(candidate.counting.matrix)
    return purpose.is_plain and is_hidden and not any(0 < change < _VISIBLE for change in changes)
