import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from evalreport import evaluate
from evalreport.resources import SAMPLES
from tests.cases import codes, simulated

WORKFLOW = pd.read_csv(SAMPLES / "churn_workflow.csv")
TEST = WORKFLOW[WORKFLOW["split"] == "test"]
OPTIONS = {"score": ["Boosting", "Forest"], "split": "split", "group": "region", "period": "month", "fold": "fold"}


@pytest.fixture(scope="module")
def evaluation():
    return evaluate(WORKFLOW, at="f1", **OPTIONS)


@pytest.mark.parametrize(
    "kind, rows, column",
    [("groups", TEST, "region"), ("folds", TEST, "fold"), ("periods", TEST, "month"), ("splits", WORKFLOW, "split")],
)
def test_each_slice_is_measured_on_its_own_rows_at_the_one_threshold(evaluation, kind, rows, column):
    model = evaluation.models["Forest"]
    found = {part.label: (part.n, part.auc.value, part.operating_point.flagged) for part in getattr(model, kind)}
    threshold = model.operating_point.threshold
    assert found == {
        str(label): pytest.approx(
            (len(part), roc_auc_score(part["churned"], part["Forest"]), (part["Forest"] > threshold).sum())
        )
        for label, part in rows.groupby(column)
    }


def test_the_threshold_is_chosen_on_validation_rows(evaluation):
    validation = WORKFLOW[WORKFLOW["split"] == "validation"]
    alone = evaluate(validation["churned"], {"m": validation["Forest"]}, at="f1").models["m"]
    assert evaluation.models["Forest"].operating_point.threshold == alone.operating_point.threshold
    assert evaluation.data.n == len(TEST)


def test_the_samples_faults_are_found(evaluation):
    assert {"group_gap", "drift", "overfit"} <= codes(evaluation)
    assert "threshold_tuned_on_test" not in codes(evaluation)


def test_psi_is_over_the_first_periods_deciles():
    truth, scores = simulated(1, 2000, [1.5])
    first, second = scores["m0"][:1000], scores["m0"][1000:] ** 0.8
    data = pd.DataFrame({"y": truth, "score": np.concatenate([first, second]), "t": np.repeat(["a", "b"], 1000)})
    shares = np.bincount(np.searchsorted(np.sort(first)[99:-1:100], second), minlength=10) / 1000
    periods = evaluate(data, period="t").models["score"].periods
    assert [part.psi for part in periods] == pytest.approx([0, ((shares - 0.1) * np.log(shares / 0.1)).sum()])


def test_healthy_data_seldom_raise_a_warning():
    alarms = 0
    for seed in range(40):
        truth, scores = simulated(seed, 400, (1.5, 1.5, 1.5))
        rng = np.random.default_rng(seed)
        columns = {"g": rng.integers(0, 5, 400), "t": rng.integers(0, 6, 400), "s": rng.choice(["train", "test"], 400)}
        data = pd.DataFrame({"y": truth, **scores, **columns})
        found = codes(evaluate(data, score=list(scores), group="g", period="t", split="s", thresholds=0.5))
        alarms += bool(found & {"group_gap", "drift", "overfit", "miscalibrated"})
    assert alarms <= 2


def clinics(seed, count, gap):
    """Two groups of `count` clinics each. Clinics differ by chance, and the groups by `gap`."""
    rng = np.random.default_rng(seed)
    clinic = np.repeat(np.arange(2 * count), 100)
    truth, group = rng.integers(0, 2, len(clinic)), clinic % 2
    signal = 2 * truth - 1 + rng.normal(0, 0.7, 2 * count)[clinic] + gap * group + rng.normal(size=len(clinic))
    data = pd.DataFrame({"y": truth, "score": 1 / (1 + np.exp(-signal)), "clinic": clinic, "g": group})
    return codes(evaluate(data, score="score", group="g", cluster="clinic", thresholds=0.5))


@pytest.mark.parametrize("count", [1, 2, 4])
def test_a_few_clusters_seldom_pass_for_a_gap_between_groups(count):
    assert sum("group_gap" in clinics(seed, count, gap=0) for seed in range(30)) <= 2


def test_a_wide_gap_is_found_in_a_few_clusters():
    assert "group_gap" in clinics(0, 8, gap=3)
