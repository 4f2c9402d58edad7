import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from evalreport import evaluate
from evalreport.measures.statistics.significance import sign_test
from evalreport.measures.statistics.sorting import sort
from tests.cases import LECTURE, simulated

seeds = st.integers(0, 10**6)
ties = st.sampled_from([1, 2, None])


def brute_force_delong(truth, columns):
    """AUCs and their covariance, from every pair of a positive and a negative."""
    wins = [np.sign(s[truth == 1][:, None] - s[truth == 0][None, :]) / 2 + 0.5 for s in columns]
    of_positives, of_negatives = np.array([w.mean(1) for w in wins]), np.array([w.mean(0) for w in wins])
    covariance = np.cov(of_positives) / of_positives.shape[1] + np.cov(of_negatives) / of_negatives.shape[1]
    return of_positives.mean(1), covariance


@given(seeds, ties)
def test_areas_agree_with_scikit_learn(seed, decimals):
    truth, scores = simulated(seed, decimals=decimals)
    model, s = evaluate(truth, scores).models["m0"], scores["m0"]
    assert model.auc.value == pytest.approx(metrics.roc_auc_score(truth, s))
    assert model.gini.value == pytest.approx(2 * metrics.roc_auc_score(truth, s) - 1)
    assert model.average_precision.value == pytest.approx(metrics.average_precision_score(truth, s))
    assert model.ks == pytest.approx(stats.ks_2samp(s[truth == 1], s[truth == 0], method="asymp").statistic)


@given(seeds, ties)
def test_the_exact_curve_is_scikit_learns_and_its_thresholds_make_its_counts(seed, decimals):
    truth, scores = simulated(seed, n=80, decimals=decimals)
    curve = evaluate(truth, scores).curve("m0")
    fpr, recall, _ = metrics.roc_curve(truth, scores["m0"], drop_intermediate=False)
    assert curve.fpr == pytest.approx(fpr) and curve.recall == pytest.approx(recall)
    assert [((scores["m0"] > t) & (truth == 1)).sum() for t in curve.threshold] == list(curve.tp)


@given(seeds, ties)
def test_delong_agrees_with_brute_force(seed, decimals):
    truth, scores = simulated(seed, n=120, decimals=decimals)
    evaluation = evaluate(truth, scores)
    aucs, covariance = brute_force_delong(truth, scores.values())
    z = (aucs[0] - aucs[1]) / np.sqrt(covariance[0, 0] + covariance[1, 1] - 2 * covariance[0, 1])
    assert evaluation.models["m0"].auc.se == pytest.approx(np.sqrt(covariance[0, 0]))
    assert evaluation.comparisons[0].z == pytest.approx(z)
    assert evaluation.comparisons[0].p == pytest.approx(2 * stats.norm.sf(abs(z)))


@given(seeds)
def test_holm_and_mcnemar_agree_with_statsmodels(seed):
    truth, scores = simulated(seed, skills=(1.5, 1.3, 1.0, 0.8))
    pairs = evaluate(truth, scores).comparisons
    assert [pair.p_holm for pair in pairs] == pytest.approx(multipletests([p.p for p in pairs], method="holm")[1])
    for pair in pairs:
        right = [(scores[name] > 0.5) == truth for name in (pair.a, pair.b)]
        assert pair.mcnemar_p == pytest.approx(mcnemar(metrics.confusion_matrix(*right)).pvalue)


@pytest.mark.parametrize("wins, losses", [(0, 7), (400_000, 401_000), (3_000_000_000, 3_000_100_000)])
def test_the_sign_test_is_exact_at_any_size(wins, losses):
    assert sign_test(wins, losses) == pytest.approx(2 * stats.binom.cdf(wins, wins + losses, 0.5))


@given(seeds, ties)
def test_row_order_never_changes_a_result(seed, decimals):
    truth, scores = simulated(seed, decimals=decimals)
    order = np.random.default_rng(seed).permutation(len(truth))
    shuffled = evaluate(truth[order], {name: s[order] for name, s in scores.items()}, at="youden")
    assert shuffled.to_dict() == evaluate(truth, scores, at="youden").to_dict()


def test_the_teaching_examples_widest_gap_leaves_four_false_alarms():
    model = evaluate(LECTURE, at="youden").models["score"]
    assert model.ks == pytest.approx(15 / 19)
    assert (model.operating_point.tp, model.operating_point.fp) == (11, 4)


def test_identical_rankings_give_p_of_one():
    truth, scores = simulated(1)
    assert evaluate(truth, {"a": scores["m0"], "b": scores["m0"] ** 2}).comparisons[0].p == 1


def test_a_perfect_model_against_a_constant_one_is_judged_by_signs():
    pair = evaluate([1, 1, 1, 0, 0, 0], {"a": [0.9, 0.8, 0.7, 0.3, 0.2, 0.1], "b": [0.4] * 6}).comparisons[0]
    assert (pair.z, pair.p) == (None, pytest.approx(0.25))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("kind", ["spread", "tied", "crowded"])
def test_the_packed_sort_is_a_sort(kind, dtype):
    rng = np.random.default_rng(0)
    scores = rng.normal(size=150_000)
    if kind != "spread":
        scores = scores.round(1) if kind == "tied" else np.append(1 + scores * 1e-12, [-1e30, 1e30, 0.0, -0.0])
    scores = scores.astype(dtype)
    order, ordered = sort(scores)
    assert np.array_equal(ordered, np.sort(scores)) and np.array_equal(scores[order], ordered)
    assert np.array_equal(np.sort(order), np.arange(len(scores)))


@pytest.mark.parametrize("decimals", [None, 6])
def test_many_blocks_on_several_threads_give_scikit_learns_figures(decimals):
    truth, scores = simulated(1, 1_200_000, [1.5], decimals=decimals)
    model, s = evaluate(truth, scores).models["m0"], scores["m0"]
    assert model.auc.value == pytest.approx(metrics.roc_auc_score(truth, s), rel=1e-12)
    assert model.average_precision.value == pytest.approx(metrics.average_precision_score(truth, s), rel=1e-12)
    assert model.calibration.brier.value == pytest.approx(metrics.brier_score_loss(truth, s), rel=1e-12)
    placements = [
        (stats.rankdata(s)[rows] - stats.rankdata(s[rows])) / (~rows).sum() for rows in (truth == 1, truth == 0)
    ]
    assert model.auc.se == pytest.approx(np.sqrt(sum(v.var(ddof=1) / len(v) for v in placements)))
