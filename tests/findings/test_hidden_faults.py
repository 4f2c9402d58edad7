"""Faults that the main figure does not show, and differences that are no fault."""

import numpy as np
import pandas as pd
import pytest

import evalreport
from tests.cases import codes, html_text, simulated


def statuses(evaluation, code):
    return [check.status for check in evaluation.checks if check.code == code]


def test_groups_are_not_called_alike_at_a_default_that_flags_nothing():
    rng = np.random.default_rng(0)
    group = rng.choice(["online", "store"], 20_000)
    risk = rng.beta(2, np.where(group == "online", 30, 80))
    evaluation = evalreport.evaluate(rng.random(20_000) < risk, risk, group=group)
    assert statuses(evaluation, "group_gap") == ["untested"]


@pytest.mark.parametrize("slide, status", [(0, "clear"), (0.2, "found")])
def test_raw_scores_that_slide_under_the_threshold_are_a_decline(slide, status):
    rng = np.random.default_rng(0)
    truth, month = rng.random(20_000) < 0.2, np.repeat(range(1, 5), 5000)
    scores = 1.5 * truth + rng.normal(size=20_000) - slide * month
    assert statuses(evalreport.evaluate(truth, scores, period=month, at=1), "performance_drift") == [status]


def test_a_balanced_training_set_is_no_overfitting():
    rows = [("train", 1, 1, 950), ("train", 1, 0, 50), ("train", 0, 0, 750), ("train", 0, 1, 250)]
    rows += [("test", 1, 1, 190), ("test", 1, 0, 10), ("test", 0, 0, 2250), ("test", 0, 1, 750)]
    frame = pd.DataFrame(rows, columns=["split", "y", "pred", "n"])
    assert "overfit" not in codes(evalreport.evaluate(frame, split="split", count="n"))


def test_half_the_recall_is_worse_though_the_accuracy_rose(tmp_path):
    truth, scores = simulated(1, 8000, (1, 1.5), prevalence=0.2)
    before = evalreport.evaluate(truth, scores["m0"], at=0.2)
    earlier = evalreport.report(before).save(tmp_path / "before.json")
    now = evalreport.evaluate(truth, scores["m1"] ** 4, at=0.2, previous=earlier)
    (then_model,), (model,) = before.models.values(), now.models.values()
    assert model.accuracy.value > then_model.accuracy.value and model.auc.value > then_model.auc.value
    assert "worse_than_previous" in codes(now)


def test_a_tie_over_all_periods_says_who_is_ahead_in_the_latest():
    truth, scores = simulated(1, 6000, (1, 2))
    is_late = np.arange(6000) >= 3000
    models = {"old": np.where(is_late, *scores.values()), "new": np.where(~is_late, *scores.values())}
    decision = evalreport.evaluate(truth, models, baseline="old", period=2024 + is_late).decision
    assert decision.code == "undecided" and "old does worse than new in the latest period, “2025”" in decision.message


def test_when_the_best_rival_fails_a_requirement_one_that_passes_is_chosen():
    truth, scores = simulated(1, 6000, (1, 1.5, 2))
    models = scores | {"m2": scores["m2"] ** 0.3}
    decision = evalreport.evaluate(truth, models, baseline="m0", require="ici<=0.05").decision
    assert (decision.code, decision.model) == ("replace", "m1") and "m2 fails a requirement" in decision.message
    decision = evalreport.evaluate(truth, models, baseline="m1", require="ici<=0.05").decision
    assert (decision.code, decision.model) == ("not_yet", "m2")


@pytest.mark.parametrize(
    "focus, row", [("new", "1,356 of the 4,000 positive cases, against 1,448"), ("old", "1,448 of 4,000")]
)
def test_page_one_gives_the_real_counts_of_the_model_in_focus(tmp_path, focus, row):
    rows = [(1, 1, 1, 1356), (1, 1, 0, 92), (1, 0, 0, 2552), (0, 1, 1, 4960), (0, 1, 0, 6800), (0, 0, 0, 84240)]
    frame = pd.DataFrame(rows, columns=["y", "old", "new", "n"])
    evaluation = evalreport.evaluate(frame, predicted=["old", "new"], count="n", baseline="old", focus=focus)
    assert row in html_text(evalreport.report(evaluation, kind="summary").save(tmp_path / "s.html"))
