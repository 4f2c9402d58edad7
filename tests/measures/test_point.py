import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

from evalreport import evaluate
from evalreport.measures.metrics import AT_THRESHOLD, METRICS
from tests.cases import LECTURE, simulated


def point(truth, scores, **options):
    return evaluate(truth, {"m": scores}, **options).models["m"].operating_point


@given(st.integers(0, 10**6), st.sampled_from([0.2, 0.3, 0.5]), st.booleans())
def test_metrics_agree_with_scikit_learn_under_heavy_ties(seed, threshold, inclusive):
    truth, scores = simulated(seed, decimals=1)
    said = scores["m0"] >= threshold if inclusive else scores["m0"] > threshold
    at = point(truth, scores["m0"], at=threshold, inclusive=inclusive, beta=3)
    assert [at.tn, at.fp, at.fn, at.tp] == metrics.confusion_matrix(truth, said).ravel().tolist()
    expected = {
        "accuracy": metrics.accuracy_score(truth, said),
        "precision": metrics.precision_score(truth, said),
        "recall": metrics.recall_score(truth, said),
        "specificity": metrics.recall_score(truth, said, pos_label=0),
        "npv": metrics.precision_score(truth, said, pos_label=0),
        "fpr": 1 - metrics.recall_score(truth, said, pos_label=0),
        "f1": metrics.f1_score(truth, said),
        "fbeta": metrics.fbeta_score(truth, said, beta=3),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, said),
        "mcc": metrics.matthews_corrcoef(truth, said),
        "share_flagged": said.mean(),
    }
    assert {name: at.metrics[name].value for name in expected} == pytest.approx(expected)
    for name in AT_THRESHOLD:
        metric = METRICS[name]
        figure = at.metrics[name]
        assert metric.bounds[0] <= figure.low <= figure.value <= figure.high <= metric.bounds[1]


@pytest.mark.parametrize("level", [0.9, 0.95])
def test_wilson_agrees_with_statsmodels(level):
    at = evaluate(LECTURE, level=level).models["score"].operating_point
    for figure, hits, total in (
        (at.precision, 11, 16),
        (at.recall, 11, 11),
        (at.npv, 14, 14),
        (at.fpr, 5, 19),
    ):
        assert (figure.low, figure.high) == pytest.approx(proportion_confint(hits, total, 1 - level, "wilson"))
    low, high = proportion_confint(11, 16, 1 - level, "wilson")
    assert (at.f1.low, at.f1.high) == pytest.approx((2 * low / (1 + low), 2 * high / (1 + high)))


def test_the_teaching_example_has_the_lessons_counts():
    points = evaluate(LECTURE, thresholds=[0.13, 0.5, 0.76]).models["score"].thresholds
    assert [(p.tp, p.fn, p.fp, p.tn) for p in points] == [(11, 0, 15, 4), (11, 0, 5, 14), (7, 4, 0, 19)]


def test_a_score_equal_to_the_threshold_is_negative():
    assert point([1, 0], [0.5, 0.1]).tp == 0
    assert point([1, 0], [0.5, 0.1], inclusive=True).tp == 1
    assert point([1, 0], [0.5, 0.9], lower_is_positive=True).tp == 0


def test_a_float32_is_compared_in_its_own_precision():
    assert point([1, 0], np.array([0.3, 0.1], np.float32), at=0.3).tp == 0


def test_an_undefined_figure_is_none_with_a_reason():
    precision = point([1, 0], [0.2, 0.1]).precision
    assert (precision.value, precision.low, precision.reason) == (None, None, "nothing_flagged")


@given(st.integers(0, 10**6), st.booleans(), st.booleans(), st.sampled_from([np.float32, np.float64]))
def test_youden_is_the_best_cut_and_its_threshold_gives_its_counts(seed, lower, inclusive, dtype):
    truth, scores = simulated(seed, n=40, decimals=2)
    s, options = scores["m1"].astype(dtype), {"lower_is_positive": lower, "inclusive": inclusive}
    chosen = point(truth, s, at="youden", **options)
    fpr, recall, _ = metrics.roc_curve(truth, -s if lower else s)
    assert chosen.recall.value - chosen.fpr.value == pytest.approx((recall - fpr).max())
    assert point(truth, s, at=repr(chosen.threshold), **options) == chosen
