from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import evalreport
from evalreport.teaching.course import course
from evalreport.teaching.exam.papers import printed_paper
from evalreport.teaching.lesson.axis import CLEAR, DOT, roundest
from evalreport.teaching.lesson.invented import contest
from evalreport.teaching.lesson.matrix import matrix_at
from tests.cases import LECTURE, simulated

SCALES = {
    "probability": lambda p: p,
    "float32": lambda p: p.astype(np.float32),
    "rounded": lambda p: p.round(1),
    "rare": lambda p: p / 20,
    "logit": lambda p: np.log(p / (1 - p)),
    "points": lambda p: (300 + 550 * p).round(),
}


def taught(*data, kind="handout", **options):
    document = {name: options.pop(name) for name in ("variants", "seed") if name in options}
    return course(evalreport.report(evalreport.evaluate(*data, **options), kind=kind, **document)._results)


@given(st.integers(0, 999), st.sampled_from(list(SCALES)), st.sampled_from([40, 400, 4000]), st.booleans())
def test_every_variant_can_be_counted_and_has_no_undefined_answer(seed, scale, n, inclusive):
    truth, scores = simulated(seed, n, skills=(1.5,))
    scores = SCALES[scale](scores["m0"])
    variants = taught(truth, scores, inclusive=inclusive, variants=4, seed=seed).variants
    assert len({variant.lesson.counting.dots for variant in variants}) == 4
    for variant in variants:
        lesson, dots = variant.lesson, variant.lesson.counting.dots
        shown = [*lesson.matrices, *lesson.fresh, lesson.counting.matrix]
        assert lesson.worked.total <= 30 and all(m.tp and m.negatives and m.unflagged for m in shown)
        assert (lesson.counting.matrix.tp, lesson.counting.matrix.fp) not in [(m.tp, m.fp) for m in lesson.matrices]
        for row, label in ((dots.positives, 1), (dots.negatives, 0)):
            drawn, real = Counter(dot.score for dot in row), Counter(scores[truth == label].tolist())
            assert drawn.keys() <= real.keys() and (variant.is_resampled or drawn <= real)
            assert min(abs(d.score - m.threshold) for d in row for m in shown) > 0.999 * CLEAR * lesson.axis.span
            beside = [abs(a.score - b.score) for a, b in combinations(row, 2) if a.level == b.level]
            assert min(beside, default=np.inf) >= DOT * lesson.axis.span


@given(st.integers(0, 999), st.sampled_from(list(SCALES)), st.sampled_from([40, 400, 4000]))
def test_the_default_thresholds_are_three_that_behave_differently(seed, scale, n):
    truth, scores = simulated(seed, n, skills=(1.5,))
    scores = SCALES[scale](scores["m0"])
    lesson = taught(truth, scores).lesson
    assert len({matrix.flagged for matrix in lesson.matrices}) == 3
    assert lesson.worked.threshold == 0.5 or scale in ("logit", "points")
    assert lesson.auc == pytest.approx(metrics.roc_auc_score(truth, scores))


@given(st.integers(0, 999), st.sampled_from(list(SCALES)), st.sampled_from([40, 400, 4000]), st.booleans())
def test_an_exam_accepts_a_wide_range_of_thresholds_that_no_other_exercise_shows(seed, scale, n, inclusive):
    truth, scores = simulated(seed, n, skills=(1.5,))
    scores = SCALES[scale](scores["m0"])
    for variant in taught(truth, scores, kind="exam", inclusive=inclusive, variants=2, seed=seed).variants:
        lesson, purpose = variant.lesson, variant.lesson.counting.purpose
        assert purpose.high - purpose.low >= 0.05 * lesson.axis.span
        for end in (purpose.low, purpose.high):
            reached = matrix_at(lesson.cases, end, inclusive)
            assert reached.tp >= purpose.wanted and reached.fp == purpose.matrix.fp
        shown = [*lesson.matrices, *lesson.fresh, lesson.counting.matrix]
        assert not [matrix for matrix in shown if purpose.low <= matrix.threshold <= purpose.high]


def assert_accepts_the_right_thresholds_alone(taught, variant, flags):
    """Tried on each dot, just beside it, and across the axis, with the spreadsheet's rule."""
    counting = (variant.lesson if variant else taught.lesson).counting
    item = printed_paper(taught, variant).marks["6.threshold"].item
    rows = (counting.dots.positives, counting.dots.negatives)
    positives, negatives = (np.array([dot.score for dot in row]) for row in rows)
    span, scores = counting.axis.span, np.concatenate([positives, negatives])
    tried = np.concatenate([scores - span / 1e5, scores + span / 1e5, np.linspace(scores.min(), scores.max(), 97)[1:]])
    tried = tried[np.abs(tried[:, None] - scores).min(axis=1) > span / 2e5]
    if len(set(scores.round(2)) - set(scores)) == 0:  # only a short score can be typed exactly
        tried = np.concatenate([tried, scores])
    found, alarms = (flags(row, tried[:, None]).sum(axis=1) for row in (positives, negatives))
    is_enough = found >= counting.purpose.wanted
    is_accepted = (np.abs(tried - float(item.written)) - item.tolerance).round(9) <= 0
    assert (is_accepted == (is_enough & (alarms == alarms[is_enough].min()))).all()
    low, high = item.gap.printed
    assert 2 * item.tolerance >= 0.05 * span and low <= tried[is_accepted].min() and tried[is_accepted].max() <= high


@pytest.mark.parametrize("flags", [np.greater, np.greater_equal, np.less, np.less_equal])
@pytest.mark.parametrize("kind, count", [("handout", None), ("handout", 4), ("exam", 4)])
def test_the_answers_accept_every_right_threshold_and_no_other(kind, count, flags):
    options = {"inclusive": bool(flags(0, 0)), "lower_is_positive": bool(flags(0, 1))}
    truth, lecture = np.loadtxt(LECTURE, delimiter=",", skiprows=1, unpack=True)
    others, scores = simulated(4, 400, skills=(1.5,))
    for y, p in ((truth.astype(int), lecture), (others, scores["m0"])):
        p = (1 - p).round(10) if options["lower_is_positive"] else p
        made = taught(y, p, kind=kind, variants=count, **options)
        for variant in made.variants or [None]:
            assert_accepts_the_right_thresholds_alone(made, variant, flags)


def test_the_smallest_file_gives_a_large_class_different_variants():
    variants = taught(LECTURE, thresholds=[0.13, 0.5, 0.76], variants=60).variants
    assert len({variant.lesson.counting.dots for variant in variants}) == 60


def test_the_invented_curves_have_two_different_winners_under_any_letter():
    contests = [contest(np.random.default_rng(seed)) for seed in range(40)]
    for drawn in contests:
        areas = sorted((metrics.auc(*zip(*curve.corners, strict=True)), curve.letter) for curve in drawn.curves)
        assert (pytest.approx(drawn.by_area.auc), drawn.by_area.letter) == areas[-1]
        assert areas[-1][0] - areas[-2][0] > 0.07 and drawn.at_limit is not drawn.by_area
    assert len({(drawn.by_area.letter, drawn.at_limit.letter) for drawn in contests}) == 6


@pytest.mark.parametrize(
    "low, high, number", [(0.11, 0.16, 0.14), (0.45, 0.52, 0.5), (580, 640, 600), (-0.3, 0.2, 0), (0.5, 0.5, None)]
)
def test_the_roundest_number_between_two(low, high, number):
    assert roundest(low, high) == number
