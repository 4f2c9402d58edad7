"""Counted, weighted and clustered rows."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

from evalreport import evaluate
from tests.cases import simulated

seeds = st.integers(0, 10**6)
OPTIONS = {"score": ["m0", "m1"], "thresholds": [0.3], "cost_fp": 1, "cost_fn": 3, "group": "g"}


def frame(seed, n=120):
    truth, scores = simulated(seed, n, decimals=2)
    rng = np.random.default_rng(seed)
    extra = {"n": rng.integers(0, 6, n), "w": rng.lognormal(size=n), "g": rng.choice(["a", "b"], n), "c": np.arange(n)}
    return pd.DataFrame({"y": truth, **scores, **extra})


def leaves(node, path=""):
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from leaves(child, f"{path}/{key}")
    else:
        yield path, node


def figures(data, without=(), **options):
    result = evaluate(data, **OPTIONS, **options).to_dict()
    found = leaves([result["data"]["n"], result["models"], result["comparisons"]])
    return {path: value for path, value in found if not path.endswith(without)}


@given(seeds)
def test_counted_equals_expanded(seed):
    counted = frame(seed)
    assert figures(counted, count="n") == pytest.approx(
        figures(counted.loc[counted.index.repeat(counted["n"])]), abs=1e-9
    )


def test_counts_in_the_billions_do_not_overflow():
    small = frame(1)
    a, b = (evaluate(data, count="n", **OPTIONS) for data in (small, small.assign(n=small["n"] * 10**9)))
    assert b.data.n == a.data.n * 10**9
    assert b.models["m0"].operating_point.mcc.value == pytest.approx(a.models["m0"].operating_point.mcc.value)


@given(seeds)
def test_weighted_values_are_scikit_learns(seed):
    data = frame(seed)
    model, weights = evaluate(data, weight="w", at=0.3, **OPTIONS).models["m0"], {"sample_weight": data["w"]}
    y, p, point = data["y"], data["m0"], model.operating_point
    assert model.auc.value == pytest.approx(metrics.roc_auc_score(y, p, **weights))
    assert model.average_precision.value == pytest.approx(metrics.average_precision_score(y, p, **weights))
    assert model.calibration.brier.value == pytest.approx(metrics.brier_score_loss(y, p, **weights))
    assert point.mcc.value == pytest.approx(metrics.matthews_corrcoef(y, p > 0.3, **weights))
    size = data["w"][y == 1].sum() ** 2 / (data["w"][y == 1] ** 2).sum()
    expected = proportion_confint(metrics.recall_score(y, p > 0.3, **weights) * size, size, method="wilson")
    assert (point.recall.low, point.recall.high) == pytest.approx(expected)


@given(seeds)
def test_the_scale_of_the_weights_changes_no_interval(seed):
    data, cells = frame(seed), ("/tp", "/fp", "/fn", "/tn")
    scaled = figures(data.assign(w=data["w"] * 1000), cells, weight="w")
    assert scaled == pytest.approx(figures(data, cells, weight="w"), abs=1e-6)


def test_copies_within_a_cluster_add_no_certainty():
    data = frame(1, 400)
    once, copied = evaluate(data, **OPTIONS), evaluate(pd.concat([data] * 12), cluster="c", **OPTIONS)

    def widths(evaluation):
        model, pair = evaluation.models["m0"], evaluation.comparisons[0]
        point = model.operating_point
        estimates = (model.auc, model.average_precision, model.calibration.brier, point.recall, point.mcc, point.cost)
        return [e.high - e.low for e in (*estimates, pair.auc_difference, pair.recall_difference)]

    assert widths(copied) == pytest.approx(widths(once), rel=0.08)
