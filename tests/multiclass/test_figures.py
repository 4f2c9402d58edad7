from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

import evalreport
from evalreport.measures.metrics import METRICS, OF_MATRIX
from evalreport.measures.multiclass.matrix import Matrix
from evalreport.measures.multiclass.overall import overall, value_and_influence
from evalreport.predictions import Design, Factor, Model, Predictions, Split
from tests.multiclass.classes import first_model, labelled, simulated

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # scikit-learn's, about rounding and absent classes
seeds = st.integers(0, 10_000)


def numbers(node, path=""):
    """Every number in a result, by its path; NaN for a null, which `approx` cannot compare."""
    if isinstance(node, dict | list):
        items = node.items() if isinstance(node, dict) else enumerate(node)
        return {key: value for step, child in items for key, value in numbers(child, f"{path}/{step}").items()}
    return {} if isinstance(node, str) else {path: np.nan if node is None else node}


def figures(predictions, without=()):
    result = evalreport.evaluate(predictions).to_dict()
    found = numbers({key: result[key] for key in ("models", "comparisons")})
    return {path: value for path, value in found.items() if not set(path.split("/")) & set(without)}


@given(seeds, st.integers(3, 7), st.sampled_from([None, 2]), st.booleans())
def test_values_equal_scikit_learns(seed, size, decimals, weighted):
    weights = np.random.default_rng(seed).uniform(0.2, 5, 80) if weighted else None
    data = simulated(seed, 80, size, (1.2,), skew=1.0, decimals=decimals, design=Design(weights=weights))
    model, truth, scores = first_model(data), data.truth, data.models[0].scores
    answers, present, every, w = scores.argmax(1), np.unique(truth), range(size), {"sample_weight": weights}
    aucs = [metrics.roc_auc_score(truth == index, scores[:, index], **w) for index in present]
    expected = {
        "accuracy": metrics.accuracy_score(truth, answers, **w),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, answers, **w),
        "macro_f1": metrics.f1_score(truth, answers, labels=present, average="macro", **w),
        "weighted_f1": metrics.f1_score(truth, answers, average="weighted", **w),
        "mcc": metrics.matthews_corrcoef(truth, answers, **w),
        "kappa": metrics.cohen_kappa_score(truth, answers, **w),
        "log_loss": metrics.log_loss(truth, scores, labels=every, **w),
        "auc": np.mean(aucs),
    }
    assert {name: getattr(model, name).value for name in expected} == pytest.approx(expected)
    assert model.confusion == pytest.approx(metrics.confusion_matrix(truth, answers, labels=every, **w))
    assert [entry.auc.value for entry in model.classes if entry.n] == pytest.approx(aucs)
    by_class = metrics.precision_recall_fscore_support(truth, answers, labels=every, zero_division=np.nan, **w)
    for name, values in zip(("precision", "recall", "f1"), by_class, strict=False):
        ours = np.array([getattr(entry, name).value for entry in model.classes], dtype=float)
        assert ours == pytest.approx(values, nan_ok=True)
    for top in model.top_k:
        # scikit-learn gives a tie to the later class, so it sees the classes in reverse.
        theirs = metrics.top_k_accuracy_score(size - 1 - truth, scores[:, ::-1], k=top.k, labels=every, **w)
        assert top.accuracy.value == pytest.approx(theirs)


@given(seeds, st.booleans())
@example(7536, False)  # has undefined figures
def test_counted_equals_expanded(seed, clustered):
    rng = np.random.default_rng(seed)
    counts, clusters = rng.integers(1, 5, 60), np.arange(60) // 3 if clustered else None
    group = Factor("g", ("a", "b"), np.arange(60) % 2)
    data = simulated(seed, 60, decimals=1, groups=(group,), design=Design(clusters=clusters))
    counted = replace(data, design=Design(counts.astype(float), None, clusters))
    assert figures(counted) == pytest.approx(figures(data.take(np.repeat(np.arange(60), counts))), nan_ok=True)


@given(seeds, st.sampled_from([1e-6, 1000]))
def test_scaling_the_weights_changes_no_interval(seed, factor):
    weights, data = np.random.default_rng(seed).uniform(0.2, 5, 200), simulated(seed)
    plain, scaled = (figures(replace(data, design=Design(weights=weights * by)), ["confusion"]) for by in (1, factor))
    assert scaled == pytest.approx(plain, nan_ok=True)


def test_counts_in_the_billions_stay_exact():
    model = first_model(labelled([0, 1, 2, 2], [0, 1, 2, 0], design=Design(np.array([7e9, 5e9, 3e9, 1]))))
    assert model.confusion.tolist() == [[7 * 10**9, 0, 0], [0, 5 * 10**9, 0], [1, 0, 3 * 10**9]]
    assert model.mcc.low < model.mcc.value < 1


def test_copies_within_a_cluster_add_no_certainty():
    data = simulated(1, 400, skills=(1.5,))
    rows = np.repeat(np.arange(400), 6)
    once, copied = first_model(data), first_model(replace(data.take(rows), design=Design(clusters=rows)))
    for name in ("accuracy", "auc", "log_loss", *OF_MATRIX):
        one, other = getattr(once, name), getattr(copied, name)
        assert other.high - other.low == pytest.approx(one.high - one.low, rel=0.02)


@pytest.mark.parametrize("name", OF_MATRIX)
def test_each_formulas_influence_is_its_slope(name):
    mass = np.random.default_rng(3).uniform(1, 30, (4, 4))
    value, influence = value_and_influence(METRICS[name], mass)
    slopes = [
        (value_and_influence(METRICS[name], mass + 1e-4 * step.reshape(4, 4))[0] - value) / 1e-4 for step in np.eye(16)
    ]
    assert influence.ravel() == pytest.approx(slopes, abs=1e-7)


def test_intervals_agree_with_statsmodels():
    model = first_model(simulated(2, 5000, skew=1.0))
    wilson = proportion_confint(model.confusion.trace(), 5000, method="wilson")
    assert (model.accuracy.low, model.accuracy.high) == pytest.approx(wilson)
    kappa = cohens_kappa(model.confusion)
    assert (model.kappa.low, model.kappa.high) == pytest.approx((kappa.kappa_low, kappa.kappa_upp), abs=5e-4)


def test_intervals_cover_the_populations_figures():
    population = simulated(0, 60_000, 5, (1.8,), skew=1.0)
    true, names = first_model(population), ("auc", "log_loss", *OF_MATRIX)
    samples = [first_model(population.take(np.arange(start, start + 200))) for start in range(0, 60_000, 200)]
    for name in names:
        held = [getattr(m, name).low <= getattr(true, name).value <= getattr(m, name).high for m in samples]
        assert 0.91 < np.mean(held) < 0.99, name


def test_macro_f1s_interval_allows_for_its_bias_in_many_small_classes():
    rng, held = np.random.default_rng(0), []
    for _ in range(150):
        truth = rng.integers(200, size=2000)
        answers = np.where(rng.random(2000) < 0.6, truth, rng.integers(200, size=2000))
        f1 = overall("macro_f1", Matrix(truth, answers, Design(), 200), 0.95)
        held.append(f1.low <= 0.6 + 0.4 / 200 <= f1.high)
    assert np.mean(held) > 0.9


def test_models_are_compared_by_exact_mcnemar_with_holm():
    data = simulated(4, 300, skills=(2, 1.7, 1.2))
    right = [model.scores.argmax(1) == data.truth for model in data.models]
    pairs = [(right[a], right[b]) for a, b in ((0, 1), (0, 2), (1, 2))]
    expected = [mcnemar(metrics.confusion_matrix(a, b)).pvalue for a, b in pairs]
    ours = evalreport.evaluate(data).comparisons
    assert [pair.mcnemar_p for pair in ours] == pytest.approx(expected)
    assert [pair.p_holm for pair in ours] == pytest.approx(multipletests(expected, method="holm")[1])
    assert [pair.accuracy_difference.value for pair in ours] == pytest.approx([a.mean() - b.mean() for a, b in pairs])


def test_a_tie_goes_to_the_first_class_and_is_counted():
    scores = np.array([[0.4, 0.4, 0.2], [0.2, 0.4, 0.4], [0.1, 0.1, 0.8]])
    model = first_model(Predictions(np.array([1, 1, 2]), ("a", "b", "c"), (Model("m0", scores),)))
    assert model.confusion.tolist() == [[0, 0, 0], [1, 1, 0], [0, 0, 1]]
    assert model.ties == 2


def test_a_class_that_is_never_true_keeps_its_row_and_stays_out_of_averages():
    model = first_model(labelled([0, 0, 1, 1, 2], [0, 3, 1, 1, 0], size=4))
    assert (model.classes[2].precision.reason, model.classes[3].recall.reason) == ("never_predicted", "never_true")
    assert model.macro_f1.value == pytest.approx((0.5 + 1 + 0) / 3)


def test_a_flawless_sample_still_has_room_below():
    model = first_model(labelled([0, 1, 2] * 10, [0, 1, 2] * 10))
    assert all(getattr(model, name).low < 0.9 and getattr(model, name).value == 1 for name in OF_MATRIX)


def test_the_figures_are_those_of_the_test_rows_and_slices_those_of_their_own():
    rows = np.arange(400)
    split, fold = Split("s", ("train", "test"), rows % 2, test=1, train=0), Factor("f", ("a", "b"), rows // 200)
    data = simulated(5, 400, split=split, fold=fold)
    model, right = first_model(data), data.models[0].scores.argmax(1) == data.truth
    assert model.accuracy.value == pytest.approx(right[1::2].mean())
    assert [part.accuracy.value for part in model.splits] == pytest.approx([right[::2].mean(), right[1::2].mean()])
    auc = metrics.roc_auc_score(data.truth[1:200:2], data.models[0].scores[1:200:2], multi_class="ovr")
    assert (model.folds[0].n, model.folds[0].auc.value) == (100, pytest.approx(auc))


def test_a_curve_sets_one_class_against_the_rest():
    data = simulated(6)
    evaluation = evalreport.evaluate(data)
    fpr, recall, _ = metrics.roc_curve(data.truth == 2, data.models[1].scores[:, 2], drop_intermediate=False)
    curve = evaluation.curve("m1", "c2")
    assert (curve.fpr, curve.recall) == (pytest.approx(fpr), pytest.approx(recall))
    with pytest.raises(evalreport.InputError, match="c3"):
        evaluation.curve("m1")
