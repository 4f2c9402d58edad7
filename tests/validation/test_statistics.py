"""Each statistic that validation adds, against statsmodels, scipy or brute force."""

import numpy as np
import pandas as pd
import patsy
import pytest
import statsmodels.api as sm
from scipy import special, stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

import evalreport
from tests.cases import simulated


def bent(seed, n):
    """Probabilities whose true risks bend around them."""
    rng = np.random.default_rng(seed)
    p = special.expit(rng.normal(-0.8, 1.3, n))
    return pd.DataFrame({"y": (rng.random(n) < p + 0.4 * p * (1 - p) * np.sin(7 * p)).astype(int), "p": p})


def spline_fit(frame, shares, weights=None, **options):
    """patsy's natural cubic spline, with the knots at the quantiles of the two classes weighed alike."""
    x, mass = special.logit(frame["p"].to_numpy()), np.ones(len(frame)) if weights is None else weights
    balanced, order = mass / np.bincount(frame["y"], mass)[frame["y"]] / 2, np.argsort(x)
    knots = np.interp(shares, np.cumsum(balanced[order]) - balanced[order] / 2, x[order])

    def basis(values):
        return np.asarray(patsy.cr(values, knots=knots[1:-1], lower_bound=knots[0], upper_bound=knots[-1]))

    return sm.GLM(frame["y"].to_numpy(), basis(x), sm.families.Binomial(), var_weights=weights).fit(**options), basis


def calibration(frame, **options):
    return evalreport.evaluate(frame, truth="y", score="p", **options).models["p"].calibration


def assert_same_curve(found, fit, basis, tolerance):
    expected = fit.get_prediction(basis(special.logit(found.curve.predicted))).summary_frame()
    for ours, theirs in (("observed", "mean"), ("low", "mean_ci_lower"), ("high", "mean_ci_upper")):
        assert getattr(found.curve, ours) == pytest.approx(expected[theirs].to_numpy(), abs=tolerance)


@pytest.mark.parametrize(
    ("n", "shares", "tolerance"),
    [
        (150, (0.1, 0.5, 0.9), 1e-6),
        (1500, (0.05, 0.35, 0.65, 0.95), 1e-6),
        (30_000, (0.05, 0.275, 0.5, 0.725, 0.95), 2e-4),
    ],
)
def test_the_smooth_curve_its_band_and_the_ici_are_those_of_a_spline_regression(n, shares, tolerance):
    frame = bent(1, n)
    found, (fit, basis) = calibration(frame), spline_fit(frame, shares)
    assert_same_curve(found, fit, basis, tolerance)
    assert found.ici.value == pytest.approx(np.abs(fit.fittedvalues - frame["p"]).mean(), abs=tolerance)


@pytest.mark.filterwarnings("ignore:cov_type not fully supported")
def test_weights_and_clusters_give_the_band_of_the_sandwich():
    frame, rng = bent(2, 1500), np.random.default_rng(0)
    frame, shares = frame.assign(w=rng.uniform(0.5, 3, 1500), c=rng.integers(500, size=1500)), (0.05, 0.35, 0.65, 0.95)
    assert_same_curve(
        calibration(frame, weight="w"), *spline_fit(frame, shares, frame["w"].to_numpy(), cov_type="HC0"), 1e-5
    )
    clustered = spline_fit(frame, shares, cov_type="cluster", cov_kwds={"groups": frame["c"]})
    assert_same_curve(calibration(frame, cluster="c"), *clustered, 5e-4)


def test_the_ici_is_the_same_for_counted_rows_and_for_the_other_class():
    frame = bent(3, 2000).round(2).clip(0, 1)
    counted, ici = frame.value_counts().rename("n").reset_index(), calibration(frame).ici
    assert vars(calibration(counted, count="n").ici) == pytest.approx(vars(ici))
    assert calibration(1 - frame).ici.value == pytest.approx(ici.value)


def test_the_ici_of_a_few_grades_is_their_mean_miss():
    frame = pd.DataFrame({"y": [1, 0] * 3, "p": np.repeat([0.1, 0.3, 0.6], 2), "n": [20, 80, 25, 75, 90, 110]})
    assert calibration(frame, count="n").ici.value == pytest.approx((0.1 + 0.05 + 2 * 0.15) / 4)


@pytest.mark.parametrize("seed", range(12))
def test_small_and_tied_samples_give_an_ici_or_a_reason(seed):
    truth, scores = simulated(seed, 8 + 6 * seed, (2.5,), 0.2, decimals=seed % 3)
    ici = evalreport.evaluate(truth, scores).models["m0"].ici
    assert ici.reason if ici.value is None else 0 <= ici.low <= ici.value <= ici.high <= 1


@pytest.mark.parametrize("prevalence", [None, 0.05])
def test_net_benefit_and_its_interval_agree_with_the_mean_of_each_cases_gain(prevalence):
    truth, scores = simulated(4, 4000, (1.5,))
    gains = (scores["m0"] > 0.2) * np.where(truth, 1, -0.25)
    strata = [(1, gains)] if prevalence is None else [(0.05, gains[truth == 1]), (0.95, gains[truth == 0])]
    value = sum(share * part.mean() for share, part in strata)
    half = 1.96 * np.hypot.reduce([0, *(share * stats.sem(part) for share, part in strata)])
    found = evalreport.evaluate(truth, scores, at=0.2, prevalence=prevalence).models["m0"].net_benefit
    assert found.value == pytest.approx(value)
    assert [found.low, found.high] == pytest.approx([value - half, value + half], abs=half / 8)


def test_net_benefit_reads_a_reversed_probability_as_a_risk():
    truth, scores = simulated(4, 400, (1.5,))
    mirrored = evalreport.evaluate(truth, {"m0": 1 - scores["m0"]}, at=0.8, lower_is_positive=True)
    usual = evalreport.evaluate(truth, scores, at=0.2)
    assert mirrored.models["m0"].net_benefit.value == pytest.approx(usual.models["m0"].net_benefit.value)


def test_the_difference_in_brier_score_is_a_paired_test():
    truth, scores = simulated(5, 2000)
    differences = (truth - scores["m0"]) ** 2 - (truth - scores["m1"]) ** 2
    pair, error = evalreport.evaluate(truth, scores).comparisons[0], stats.sem(differences)
    assert pair.brier_difference.value == pytest.approx(differences.mean())
    assert (pair.brier_difference.low, pair.brier_difference.high) == pytest.approx(
        stats.norm.interval(0.95, differences.mean(), error)
    )
    assert pair.brier_p_holm == pytest.approx(2 * stats.norm.sf(abs(differences.mean()) / error), rel=1e-6)


def test_each_grade_has_jeffreys_test_and_interval_in_order_of_risk():
    frame = bent(6, 3000)
    frame["rating"] = pd.cut(frame["p"], [0, 0.1, 0.3, 1], labels=["z", "a", "m"]).astype(str)
    model = evalreport.evaluate(frame, grade="rating").models["p"]
    assert [grade.label for grade in model.grades] == ["z", "a", "m"]
    for grade in (*model.grades, model.grade_total):
        rows = frame[frame["rating"] == grade.label] if grade.label else frame
        events = rows["y"].sum()
        assert (grade.n, grade.positives, grade.expected) == pytest.approx((len(rows), events, rows["p"].mean()))
        assert grade.exact_p == pytest.approx(stats.binom.sf(events - 1, len(rows), rows["p"].mean()))
        assert grade.jeffreys_p == pytest.approx(
            stats.beta.cdf(rows["p"].mean(), events + 0.5, len(rows) - events + 0.5)
        )
        assert (grade.observed.low, grade.observed.high) == pytest.approx(
            proportion_confint(events, len(rows), method="jeffreys")
        )


def test_the_scale_of_weights_gives_a_grade_no_more_evidence():
    frame = bent(6, 500).assign(rating="A", w=1000.0)
    plain, weighted = (evalreport.evaluate(frame, score="p", grade="rating", weight=w).models["p"] for w in (None, "w"))
    assert weighted.grades[0].jeffreys_p == pytest.approx(plain.grades[0].jeffreys_p)


def test_a_change_in_a_rate_has_newcombes_interval():
    then = evalreport.evaluate(*simulated(7, 500, (1.5,)))
    now = evalreport.evaluate(*simulated(8, 300, (1.0,)), previous=then)
    a, b = (evaluation.models["m0"].operating_point for evaluation in (now, then))
    (found,) = (one["change"] for one in now.to_dict()["previous"]["changes"] if one["figure"] == "recall")
    expected = confint_proportions_2indep(a.tp, a.positives, b.tp, b.positives, method="newcomb")
    assert (found["low"], found["high"]) == pytest.approx(expected)


def test_the_change_in_slope_between_splits_is_the_test_of_an_interaction():
    frame = bent(9, 3000).assign(part=["train", "test"] * 1500)
    x, is_test = special.logit(frame["p"]), frame["part"] == "test"
    fit = sm.Logit(frame["y"].to_numpy(), np.column_stack([x * is_test, x, is_test, np.ones(3000)])).fit(disp=0)
    changes = evalreport.evaluate(frame, split="part").to_dict()["split_changes"]
    (found,) = (one for one in changes if one["figure"] == "slope")
    assert (found["split"], found["change"]["value"], found["p"]) == (
        "test",
        pytest.approx(fit.params[0]),
        pytest.approx(fit.pvalues[0], rel=1e-4),
    )
