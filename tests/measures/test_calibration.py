import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit
from sklearn import metrics

from evalreport import evaluate
from tests.cases import codes, simulated


def calibration(truth, scores, **options):
    return evaluate(truth, {"m": scores}, thresholds=0.5, **options).models["m"].calibration


def fits(truth, p, **options):
    fit = options.pop("fit", {})
    binomial = sm.families.Binomial()
    intercept = sm.GLM(truth, np.ones(len(p)), binomial, offset=logit(p), **options).fit(tol=1e-12, **fit)
    return intercept, sm.GLM(truth, sm.add_constant(logit(p)), binomial, **options).fit(tol=1e-12, **fit)


@given(st.integers(0, 10**6), st.sampled_from([0.4, 1, 3]), st.sampled_from([-3, 0, 1]))
def test_figures_agree_with_statsmodels_and_scikit_learn(seed, stretch, shift):
    truth, scores = simulated(seed, skills=[1.2])
    p = expit(logit(scores["m0"]) * stretch + shift)
    found = calibration(truth, p)
    assert found.brier.value == pytest.approx(metrics.brier_score_loss(truth, p))
    assert found.log_loss.value == pytest.approx(metrics.log_loss(truth, p))
    assert found.observed_expected.value == pytest.approx(truth.sum() / p.sum())
    for figure, fit in zip((found.intercept, found.slope), fits(truth, p), strict=True):
        assert (figure.low, figure.high) == pytest.approx(tuple(fit.conf_int()[-1]), abs=1e-5)


def test_the_coarse_start_for_large_data_changes_nothing():
    truth, scores = simulated(1, 100_000, [1.5])
    p = scores["m0"] ** 2
    found = calibration(truth, p)
    assert [found.intercept.value, found.slope.value] == pytest.approx([f.params[-1] for f in fits(truth, p)], rel=1e-9)


def test_clustered_errors_are_statsmodels_sandwich():
    truth, scores = simulated(1, 600, [1.5])
    cluster = np.arange(600) // 4
    frame = pd.DataFrame({"y": truth, "score": scores["m0"], "c": cluster})
    slope = evaluate(frame, cluster="c").models["score"].calibration.slope
    expected = fits(truth, scores["m0"], fit={"cov_type": "cluster", "cov_kwds": {"groups": cluster}})[1]
    assert slope.se == pytest.approx(expected.bse[-1], rel=0.005)


def test_a_probability_of_the_negative_class_is_turned_round():
    truth, scores = simulated(1)
    turned, plain = calibration(truth, 1 - scores["m0"], lower_is_positive=True), calibration(truth, scores["m0"])
    assert (turned.brier.value, turned.slope.value) == pytest.approx((plain.brier.value, plain.slope.value))


def test_restating_is_weighting_the_classes():
    truth, scores = simulated(1)
    weights = np.where(truth, 0.05 / truth.mean(), 0.95 / (1 - truth.mean()))
    found = calibration(truth, scores["m0"], prevalence=0.05)
    assert found.brier.value == pytest.approx(metrics.brier_score_loss(truth, scores["m0"], sample_weight=weights))
    assert found.intercept.value == pytest.approx(fits(truth, scores["m0"], var_weights=weights)[0].params[0])


def test_certain_scores_give_finite_figures():
    truth, p = [1, 0, 1, 1, 0, 0, 1, 0], [1, 1, 0.7, 0.6, 0.4, 0.3, 0.2, 0]
    found = calibration(truth, p)
    assert found.log_loss.value == pytest.approx(metrics.log_loss(truth, p))
    assert np.isfinite([found.slope.value, found.intercept.high]).all()


@pytest.mark.parametrize("p", [[0.9, 0.8, 0.2, 0.1], [0.1, 0.2, 0.8, 0.9], [0.9, 0.5, 0.5, 0.1], [0.4] * 4])
def test_separation_has_a_reason_and_no_slope(p):
    slope = calibration([1, 1, 0, 0], p).slope
    assert (slope.value, slope.reason) == (None, "separation")


def test_reliability_bins_average_to_the_whole():
    truth, scores = simulated(1, 1000)
    bins = calibration(truth, scores["m0"]).bins
    order = np.argsort(scores["m0"]).reshape(10, 100)
    assert [b.predicted for b in bins] == pytest.approx(scores["m0"][order].mean(axis=1))
    assert [b.observed.value for b in bins] == pytest.approx(truth[order].mean(axis=1))


@pytest.mark.parametrize("stretch, shift, fires", [(1, 0, False), (2.5, 0, True), (0.4, -0.4, True), (1, 1, True)])
def test_miscalibration_is_found(stretch, shift, fires):
    truth, scores = simulated(1, 2000, [1.5])
    assert ("miscalibrated" in codes(evaluate(truth, expit(logit(scores["m0"]) * stretch + shift)))) == fires
