"""What must change no conclusion, with two classes or with three."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, average_precision_score, f1_score

import evalreport
from tests.cases import simulated

SEEDS = st.integers(0, 10_000)
few = settings(max_examples=8)


def rows(seed, classes, n=600):
    """Two models, of which `a` may be at fault in a group and in the last period."""
    rng = np.random.default_rng(seed)
    truth, place = rng.integers(classes, size=n), rng.integers(2, size=(3, n))
    frame = {"y": truth, "g": place[0], "h": place[1], "t": place[2]}
    for name, skill in (
        ("a", 1.8 - rng.choice([0, 1.6]) * place[0] * place[2]),
        ("b", rng.uniform(0.8, 2) + 0 * truth),
    ):
        odds = np.exp(skill[:, None] * (skill[:, None] * np.eye(classes)[truth] + rng.normal(size=(n, classes))))
        odds[:, 0] *= np.exp(rng.choice([0, 1]))
        frame |= {f"{name}_prob_{label}": p for label, p in enumerate(odds.T / odds.sum(axis=1))}
    return pd.DataFrame(frame)


def conclusions(frame, names=("a", "b"), baseline=1, **options):
    """With each model as its place in `names`."""
    options = {"group": ["g", "h"], "period": "t", "name": names} | options
    found, place = evalreport.evaluate(frame, baseline=names[baseline], **options), {None: None}
    place |= {name: at for at, name in enumerate(names)}
    checks = {(check.code, check.status, place[check.model], check.column) for check in found.checks}
    return found.verdict.code, place[found.verdict.model], found.decision.code, checks


@pytest.mark.parametrize("classes", [2, 3])
@few
@given(seed=SEEDS)
def test_names_and_orders_change_no_conclusion(classes, seed):
    frame = rows(seed, classes)
    costs = {"cost_fp": 1, "cost_fn": 3} if classes == 2 and seed % 2 else {}
    other = conclusions(frame.sample(frac=1, random_state=seed), ("z", "k"), group=["h", "g"], **costs)
    assert other == conclusions(frame, **costs)


@pytest.mark.parametrize("classes", [2, 3])
@few
@given(seed=SEEDS)
def test_exchanging_two_classes_changes_no_conclusion(classes, seed):
    frame = rows(seed, classes)
    swap = {f"{name}_prob_{label}": f"{name}_prob_{1 - label}" for name in "ab" for label in (0, 1)}
    exchanged, usual = conclusions(frame.rename(columns=swap).replace({"y": {0: 1, 1: 0}})), conclusions(frame)
    assert exchanged[:3] == usual[:3]
    # That one is measured in the share of positives caught, so it depends on which class they are.
    assert {code for code, *_ in exchanged[3] ^ usual[3]} <= {"worse_at_threshold"}


@few
@given(seed=SEEDS)
def test_a_model_never_beats_its_copy(seed):
    truth, scores = simulated(seed, 800, (1.2,), 0.2)
    copies = {"new": scores["m0"], "old": scores["m0"]}
    for options in ({}, {"cost_fp": 1, "cost_fn": 9}):
        found = evalreport.evaluate(truth, copies, baseline="old", **options)
        assert (found.verdict.code, found.decision.code) == ("practically_tied", "keep")
    found = evalreport.evaluate(truth, copies, baseline="old", cost_fp=1, cost_fn=9, at="old=0.1")
    assert (found.verdict.code, found.decision.code) == ("no_detectable_difference", "undecided")
    frame = rows(seed, 3)
    frame[[f"b_prob_{label}" for label in range(3)]] = frame[[f"a_prob_{label}" for label in range(3)]].to_numpy()
    assert conclusions(frame)[:3:2] == ("practically_tied", "keep")


@few
@given(seed=SEEDS, is_labels=st.booleans())
def test_a_prevalence_gives_the_conclusions_of_a_file_with_that_rate(seed, is_labels):
    truth, scores = simulated(seed, 4000, (2.4, 1.2), 0.5)
    frame = pd.DataFrame({"y": truth, "a": scores["m0"], "b": scores["m1"], "n": np.where(truth, 1, 9)})
    if is_labels:
        frame[["a", "b"]] = (frame[["a", "b"]] > [0.3, 0.8]).astype(int)
    options = {
        "predicted" if is_labels else "score": ["a", "b"],
        "baseline": "b",
        "require": ["f1>=0.6", "accuracy>=0.85"],
    }
    whole = evalreport.evaluate(frame, count="n", **options)
    restated = evalreport.evaluate(frame, prevalence=whole.data.prevalence, **options)

    def said(found):
        return found.verdict, found.decision.code, found.requirements, [(f.code, f.model) for f in found.findings]

    assert said(restated) == said(whole)


def test_restated_figures_are_scikit_learns_with_weights():
    truth, scores = simulated(4, 500, (1.5,), 0.5, decimals=2)
    score, weights = scores["m0"], np.where(truth, 0.02 / truth.mean(), 0.98 / (1 - truth.mean()))
    restated = evalreport.evaluate(truth, score, prevalence=0.02).models["score"].at_prevalence
    assert restated["average_precision"].value == pytest.approx(
        average_precision_score(truth, score, sample_weight=weights)
    )
    assert restated["f1"].value == pytest.approx(f1_score(truth, score > 0.5, sample_weight=weights))
    assert restated["accuracy"].value == pytest.approx(accuracy_score(truth, score > 0.5, sample_weight=weights))
