"""The back-test of rating grades: each grade's observed rate against its mean probability."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from evalreport.measures.binary.thresholds import confusion
from evalreport.measures.data import class_counts
from evalreport.measures.metrics import METRICS
from evalreport.measures.statistics.estimate import Estimate, student_effect
from evalreport.predictions import Model, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class Grade:
    """`jeffreys_p` is small where the grade had more events than its probabilities allow."""

    label: str  # "" for the cases without a grade
    n: int
    positives: int
    expected: float  # the mean probability
    observed: Estimate
    jeffreys_p: float
    exact_p: float  # binomial; unlike Jeffreys', it keeps its level where under one event is expected


@dataclass(frozen=True)
class BackTest:
    column: str
    grades: tuple[Grade, ...]  # the safest first
    total: Grade

    @property
    def out_of_order(self) -> list[tuple[Grade, Grade]]:
        """Neighbours of which the safer had the higher rate."""
        return [
            (safer, riskier)
            for safer, riskier in pairwise(grade for grade in self.grades if grade.label)
            if safer.expected < riskier.expected and (safer.observed.value or 0) > (riskier.observed.value or 0)
        ]


def back_tests(rows: Predictions, settings: Settings) -> dict[str, BackTest]:
    """For each model that gives probabilities."""
    if rows.grade is None:
        return {}
    places = [at for at, model in enumerate(rows.models) if model.is_probability]
    by_grade = [
        [_grade(label, part.models[at], part, settings) for at in places] for label, part in rows.parts(rows.grade)
    ]
    return {
        rows.models[at].name: BackTest(
            rows.grade.column,
            tuple(sorted(grades, key=lambda grade: (not grade.label, round(grade.expected, 12)))),
            _grade("", rows.models[at], rows, settings),
        )
        for at, grades in zip(places, zip(*by_grade, strict=True), strict=True)
    }


def _grade(label: str, model: Model, rows: Predictions, settings: Settings) -> Grade:
    """The test and the interval both read Beta(positives + ½, negatives + ½).

    With weights or clusters, the counts are those of an independent sample that would be as informative.
    """
    from scipy.special import betainc, betaincinv

    matrix = confusion.of_rows(np.ones_like(rows.truth), rows.truth, rows.design)
    unit = matrix.unit(METRICS["precision"], settings) * student_effect(settings.level, matrix.freedom)
    positives, negatives = matrix.mass[:2] / unit
    expected = float(np.average(model.probabilities(model.scores), weights=rows.design.mass))
    tail = (1 - settings.level) / 2
    low, high = betaincinv(positives + 0.5, negatives + 0.5, [tail, 1 - tail]).tolist()
    rate, cases = float(positives / (positives + negatives)), class_counts(rows)
    p = float(betainc(positives + 0.5, negatives + 0.5, min(1.0, expected)))
    exact = float(betainc(positives, negatives + 1, min(1.0, expected))) if positives else 1.0
    return Grade(label, sum(cases), cases[1], expected, Estimate(rate, min(low, rate), max(high, rate)), p, exact)
