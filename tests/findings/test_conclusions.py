"""Verdicts, decisions and checks on data whose truth is known."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import evalreport
from evalreport.language.translator import Translator
from evalreport.settings import Settings
from tests.cases import CHURN, codes, html_text, simulated


def counted(*lines):
    return pd.DataFrame(lines, columns=["y", "old", "new", "n"])


def labels(frame, **options):
    return evalreport.evaluate(frame, predicted=["old", "new"], count="n", **options)


def statuses(evaluation, code):
    return [check.status for check in evaluation.checks if check.code == code]


@pytest.fixture
def page(tmp_path):
    return lambda evaluation, **options: html_text(evalreport.report(evaluation, **options).save(tmp_path / "r.html"))


@pytest.mark.parametrize(
    "skills, code, headline",
    [
        ((2, 1), "replace", "Replace m1 with m0"),
        ((1, 2), "keep", "Keep m1"),
        ((1.5, 1.5), "undecided", "These data do not settle whether to replace m1 with m0"),
    ],
)
def test_with_a_baseline_the_headline_is_the_decision(skills, code, headline, page, tmp_path):
    evaluation = evalreport.evaluate(*simulated(2, 1000, skills), baseline="m1")
    comment = evalreport.report(evaluation).save(tmp_path / "r.md").read_text().split("\n\n")[1]
    assert evaluation.decision.code == code and headline in page(evaluation, kind="summary")
    assert comment.startswith(f"**{headline}.**") and "95% interval" in comment


@pytest.mark.parametrize(
    "wins, losses, code, decision",
    [(130, 0, "small_lead", "replace"), (40, 0, "practically_tied", "keep"), (400, 0, "clear_winner", "replace")],
)
def test_a_lead_is_too_small_to_matter_only_by_its_whole_interval(wins, losses, code, decision):
    frame = counted(
        (1, 1, 1, 6000), (0, 0, 0, 6000), (1, 0, 0, 1000), (0, 1, 1, 1000), (1, 0, 1, wins), (0, 0, 1, losses)
    )
    evaluation = labels(frame, baseline="old")
    assert (evaluation.verdict.code, evaluation.decision.code) == (code, decision)


def test_accuracy_alone_does_not_keep_a_model_that_misses_a_class():
    frame = counted(
        ("a", "a", "a", 500), ("b", "b", "b", 400), ("b", "b", "c", 90), ("c", "a", "c", 35), ("c", "a", "a", 5)
    )
    evaluation = labels(frame, baseline="old")
    assert (evaluation.verdict.code, evaluation.verdict.model, evaluation.decision.code) == (
        "trade_off",
        None,
        "undecided",
    )
    assert "“c”, new gets 88% right, against 0% for old" in evaluation.verdict.message


def test_a_constant_answer_never_wins():
    evaluation = labels(counted((1, 0, 1, 40), (1, 0, 0, 10), (0, 0, 1, 150), (0, 0, 0, 800)))
    assert evaluation.verdict.model == "new" and "old gives every case the same answer" in evaluation.verdict.message


def test_four_cases_show_nothing():
    assert evalreport.evaluate([1, 1, 0, 0], [0.9, 0.6, 0.4, 0.2]).verdict.code == "too_few_cases"


def test_few_clusters_take_students_quantile():
    truth, scores = simulated(1, 600)
    evaluation = evalreport.evaluate(
        pd.DataFrame({"y": truth, **scores, "site": np.arange(600) % 4}), score=["m0", "m1"], cluster="site"
    )
    pair = evaluation.comparisons[0]
    assert "few_clusters" in codes(evaluation) and pair.p == pytest.approx(2 * stats.t.sf(abs(pair.z), 3))
    assert pair.auc_difference.high / pair.auc_difference.value - 1 == pytest.approx(stats.t.ppf(0.975, 3) / pair.z)


def test_the_allowance_for_tuning_is_what_fresh_cases_show():
    fresh, fresh_scores = simulated(999, 200_000, (1.2,), 0.2)
    allowed, seen = [], []
    for seed in range(40):
        truth, scores = simulated(seed, 200, (1.2,), 0.2)
        model = evalreport.evaluate(truth, scores, cost_fp=1, cost_fn=4, thresholds=0.5).models["m0"]
        excess = []
        for y, score in ((fresh, fresh_scores["m0"]), (truth, scores["m0"])):
            chosen, best = (np.mean(np.where(y, 4 * (score <= t), score > t)) for t in (model.choice.threshold, 0.2))
            excess.append(chosen - best)
        allowed.append(model.plot_data.costs.allowance)
        seen.append(excess[0] - excess[1])
    assert np.mean(allowed) == pytest.approx(np.mean(seen), rel=0.3)


def sliced(change, seed=1, n=4000, **options):
    truth, scores = simulated(seed, n, (1.5,), 0.4)
    place = np.arange(n) * 4 // n
    log_odds = change(np.log(scores["m0"] / (1 - scores["m0"])), place)
    return evalreport.evaluate(
        pd.DataFrame({"y": truth, "score": 1 / (1 + np.exp(-log_odds)), "part": place}), **options
    )


@pytest.mark.parametrize(
    "change, options, code, words",
    [
        (lambda x, at: x + 1.2 * np.sin(4 * x), {}, "miscalibrated", "probabilities"),
        (lambda x, at: x - 0.8, {}, "miscalibrated", "more positive cases than"),
        (lambda x, at: x + np.where(at < 2, 0.9, -0.9), {"group": "part"}, "group_miscalibrated", "too low in “2”"),
        (lambda x, at: x + np.where(at < 2, 0.9, -0.9), {"group": "part"}, "group_miscalibrated", "too high in “1”"),
        (
            lambda x, at: np.where(at == 3, np.roll(x, 1), x),
            {"period": "part"},
            "performance_drift",
            "did worse in “3”",
        ),
        (lambda x, at: x - (at == 3), {"period": "part"}, "performance_drift", "rate rose"),
    ],
)
def test_a_fault_is_found_and_its_absence_is_clear_only_with_enough_cases(change, options, code, words):
    assert any(words in found.message for found in sliced(change, **options).findings if found.code == code)
    assert statuses(sliced(lambda x, at: x, **options), code) == ["clear"]
    assert statuses(sliced(lambda x, at: x, n=60, **options), code) == ["untested"]


def test_an_untested_check_does_not_reassure(page):
    text = page(sliced(lambda x, at: x, n=60, group="part"), sections="data,subgroups")
    assert "These data cannot rule out gaps between groups" in text and "stands out" not in text


def test_a_group_with_none_of_nine_found_is_a_gap():
    frame = pd.DataFrame(
        [(1, 1, "big", 160), (1, 0, "big", 40), (0, 0, "big", 300), (1, 0, "small", 9), (0, 0, "small", 30)],
        columns=["y", "predicted", "g", "n"],
    )
    assert statuses(evalreport.evaluate(frame, count="n", group="g"), "group_gap") == ["found"]


def test_groups_that_differ_only_in_base_rate_are_said_to(page):
    parts = [simulated(seed, 2000, (1.5,), rate) for seed, rate in ((1, 0.15), (2, 0.5))]
    frame = pd.concat(
        pd.DataFrame({"y": truth, "score": scores["m0"], "g": at}) for at, (truth, scores) in enumerate(parts)
    )
    low, high = frame.groupby("g")["y"].mean()
    text = page(evalreport.evaluate(frame, group="g"), sections="subgroups")
    assert f"commoner in “1” ({high:.0%}) than in “0” ({low:.0%})" in text


def test_the_first_page_keeps_to_the_threshold_that_a_requirement_rests_on(page):
    data = simulated(1, 5000, (1.0,), 0.02)
    assert "takes the top tenth" in page(evalreport.evaluate(*data), kind="summary")
    text = page(evalreport.evaluate(*data, require="recall>=0.25"), kind="summary")
    assert "top tenth" not in text and "above 0.50" in text and "--" not in text


def test_the_focus_is_tabulated_and_the_verdict_stays(page):
    evaluation = evalreport.evaluate(*simulated(1, 1000, (2, 1)), focus="m1")
    text = page(evaluation, sections="summary,decisions")
    assert evaluation.verdict.model == "m0" and "m1 catches" in text and "as m1 ranks them" in text


def test_a_loss_is_called_a_loss(page):
    assert "loses" in page(
        evalreport.evaluate(*simulated(1, 1000, (1,)), cost_fp=1, cost_fn=20, at=0.6), kind="summary"
    )


def test_weights_that_sum_to_one_are_shown_with_the_digits_that_they_need(page):
    frame = pd.DataFrame({"y": [1] * 30 + [0] * 70, "score": [0.9] * 20 + [0.1] * 75 + [0.8] * 5, "w": 0.01})
    text = page(evalreport.evaluate(frame, weight="w"), sections="confusion")
    assert (
        "0.20 caught (TP) 0.10 missed (FN) 0.30" in text and "0.05 false alarms (FP) 0.65 left alone (TN) 0.70" in text
    )


@pytest.mark.parametrize(
    "lang, value, form, written",
    [
        ("en", -1.1770000000000003, "threshold", "−1.177"),
        ("en", 0.123456789012, "threshold", "0.123456789012"),
        ("es-AR", 15000, "money", "$\u00a015.000"),
    ],
)
def test_numbers_read_right(lang, value, form, written):
    assert Translator(Settings(lang=lang, currency="ARS")).write(value, form) == written


def collapsing(classes, parts, collapse=True, seed=0):
    """Labels that are 92% right, but for a rare class that goes unseen in the last part."""
    rng = np.random.default_rng(seed)
    truth = np.where(rng.random(8000) < 0.03, 1, rng.choice([0, *range(2, classes)], 8000))
    part = np.repeat(parts, 8000 // len(parts))
    said = np.where(rng.random(8000) < 0.92, truth, (truth + 1) % classes)
    said[(truth == 1) & (part == parts[-1]) & collapse] = 0
    return pd.DataFrame({"y": truth, "pred": said, "part": part})


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    "option, parts, code",
    [
        ("period", ["q1", "q2", "q3", "q4"], "performance_drift"),
        ("split", ["train", "test"], "overfit"),
        ("group", ["north", "south"], "group_gap"),
    ],
)
def test_accuracy_does_not_hide_a_rare_class_that_collapses(classes, option, parts, code):
    found, sound = (
        evalreport.evaluate(collapsing(classes, parts, collapse), predicted="pred", **{option: "part"})
        for collapse in (True, False)
    )
    assert statuses(found, code) == ["found"] and "found" not in statuses(sound, code)
    assert " 0%" in next(one.message for one in found.findings if one.code == code)


def test_a_rise_is_not_called_no_change_and_months_with_no_year_follow_on(page):
    truth, scores = simulated(3, 8000, (1.5,), 0.4)
    months = np.repeat(["Nov", "Dec", "Jan", "Feb"], 2000)
    ranks = stats.rankdata(scores["m0"])
    frame = pd.DataFrame({"y": truth, "score": np.where(months == "Nov", ranks[::-1], ranks), "month": months})
    evaluation = evalreport.evaluate(frame, period="month")
    assert [part.label for part in evaluation.models["score"].periods] == ["Nov", "Dec", "Jan", "Feb"]
    text = page(evaluation, sections="stability")
    assert statuses(evaluation, "performance_drift") != ["found"] and "no large change" not in text
    assert re.search(r"Nov 2,000 \d+% 0\.4\d.* Dec 2,000 \d+% 0\.8\d", text)


def test_a_fall_from_validation_to_test_is_said(page):
    truth, scores = simulated(3, 4000, (1.5,), 0.4)
    part = np.repeat(["validation", "test"], 2000)
    noise = np.random.default_rng(0).normal(size=4000) * (part == "test")
    evaluation = evalreport.evaluate(pd.DataFrame({"y": truth, "score": scores["m0"] + noise, "s": part}), split="s")
    assert "worse on the “test” rows than on the “validation” rows" in page(evaluation, sections="splits")


def test_a_better_auc_does_not_replace_a_model_that_is_better_at_the_job_asked_for():
    rng = np.random.default_rng(0)
    truth = rng.random(6000) < 0.2
    old = rng.normal(size=6000) + 9 * truth * (rng.random(6000) < 0.3)
    scores = {"old": old, "new": rng.normal(size=6000) + 1.1 * truth}
    assert evalreport.evaluate(truth, scores, baseline="old", at="top:50%").decision.code == "replace"
    evaluation = evalreport.evaluate(truth, scores, baseline="old", at="top:5%")
    (reason,) = evaluation.decision.reasons
    assert (evaluation.decision.code, reason.code) == ("not_yet", "worse_at_threshold")
    assert "new catches fewer than old" in reason.message and "worse_at_threshold" in codes(evaluation)


def test_a_rival_that_is_plainly_better_is_not_hidden_by_a_lazy_one():
    rows = [
        (1, 1, 0, 1, 140),
        (1, 0, 0, 1, 30),
        (1, 0, 1, 0, 30),
        (0, 1, 0, 1, 300),
        (0, 1, 0, 0, 200),
        (0, 0, 0, 0, 3300),
    ]
    frame = pd.DataFrame(rows, columns=["y", "old", "lazy", "good", "n"])
    evaluation = evalreport.evaluate(frame, predicted=["old", "lazy", "good"], count="n", baseline="old")
    assert (evaluation.decision.code, evaluation.decision.model) == ("replace", "good")


def test_keeping_the_more_accurate_model_says_where_the_other_is_better():
    frame = counted((1, 1, 1, 300), (1, 0, 1, 100), (1, 0, 0, 100), (0, 0, 1, 200), (0, 0, 0, 300))
    decision = labels(frame, baseline="old").decision
    assert decision.code == "keep" and "“1”, new gets 80% right, against 60% for old" in decision.message


def test_a_replacement_names_the_rival_that_may_do_as_well():
    decision = evalreport.evaluate(*simulated(2, 1000, (1, 2, 2)), baseline="m0").decision
    assert decision.code == "replace" and "m2 is not clearly better or worse than m1" in decision.message


def test_probabilities_that_say_nothing_are_not_called_extreme():
    rng = np.random.default_rng(0)
    evaluation = evalreport.evaluate(rng.random(3000) < 0.5, rng.uniform(0.3, 0.7, 3000))
    assert any("does not clearly rise" in found.message for found in evaluation.findings)


def test_an_interval_that_misses_zero_says_why_it_decides_nothing(page):
    evaluation = evalreport.evaluate(CHURN, baseline="Bayes", cost_fp=10, cost_fn=50)
    assert evaluation.decision.code == "undecided" and "would take about" in evaluation.decision.message
    assert "only just misses zero decides nothing" in page(evaluation, kind="summary")


@pytest.mark.parametrize("costs", [{}, {"cost_fp": 1, "cost_fn": 3, "at": 0.25}])
def test_a_model_that_is_behind_in_the_latest_period_replaces_nothing(costs):
    y, early = simulated(1, 9000, (1, 2.5))
    late_y, late = simulated(2, 3000, (1.5, 0.7))
    scores = {name: np.concatenate([early[name], late[name]]) for name in early}
    year = ["2024"] * 9000 + ["2025"] * 3000
    evaluation = evalreport.evaluate(np.concatenate([y, late_y]), scores, period=year, baseline="m0", **costs)
    assert evaluation.verdict.model == "m1" and evaluation.decision.code == "not_yet"
    assert [reason.code for reason in evaluation.decision.reasons] == ["worse_in_group"]
    assert "m1 does worse than m0 in the latest period, “2025”" in evaluation.decision.message


def test_a_decision_by_cost_says_when_another_threshold_would_turn_it():
    options = {"baseline": "m0", "cost_fp": 1, "cost_fn": 8}
    data = simulated(3, 4000, (1, 2))
    spoilt = evalreport.evaluate(*data, at=["m0=0.1", "m1=0.9"], **options).decision
    assert spoilt.code == "keep" and re.search(r"m1 at a threshold of 0\.08\d* would cost less than m0", spoilt.message)
    assert "at a threshold of" not in evalreport.evaluate(*data, **options).decision.message


def test_a_rival_that_already_costs_less_is_not_told_to_move_its_threshold():
    options = {"baseline": "m0", "cost_fp": 1, "cost_fn": 8, "at": ["m0=0.28", "m1=0.25"]}
    evaluation = evalreport.evaluate(*simulated(3, 400, (1.5, 1.5)), **options)
    assert evaluation.decision.code == "undecided"
    assert evaluation.models["m1"].cost.value < evaluation.models["m0"].cost.value
    assert "at a threshold of" not in evaluation.decision.message


def test_the_first_page_counts_the_classes_that_occur(page):
    truth = list("abc") * 40
    evaluation = evalreport.evaluate(pd.DataFrame({"y": truth, "predicted": ["d", "d", *truth[2:]]}))
    assert "120 cases in 3 classes" in page(evaluation, kind="summary")


@pytest.mark.parametrize("baseline", [None, "m0"])
def test_the_comment_says_when_no_model_would_be_cheaper(baseline, tmp_path):
    evaluation = evalreport.evaluate(*simulated(3, 1000, (1, 1)), baseline=baseline, cost_fp=1, cost_fn=100, at=0.3)
    comment = evalreport.report(evaluation).save(tmp_path / "r.md").read_text()
    assert re.search(rf"{baseline or evaluation.verdict.model} loses [^.]* flagging all cases", comment)


def test_a_recalibrated_risk_model_is_not_called_no_better():
    rng = np.random.default_rng(0)
    risk = rng.beta(2, 8, 4000)
    evaluation = evalreport.evaluate(
        rng.random(4000) < risk, {"old": risk**0.5, "new": risk}, baseline="old", at="none"
    )
    assert evaluation.decision.code == "replace" and "new beats old on its probabilities" in evaluation.decision.message


def test_a_trade_off_says_that_a_default_threshold_can_move(page):
    rng = np.random.default_rng(0)
    risk = rng.beta(1, 6, 6000)
    frame = pd.DataFrame({"y": rng.random(6000) < risk, "rule": risk + rng.normal(0, 0.1, 6000) > 0.2, "model": risk})
    evaluation = evalreport.evaluate(frame, truth="y", predicted="rule", score="model", baseline="rule")
    assert (evaluation.verdict.code, evaluation.decision.code) == ("trade_off", "undecided")
    assert "0.50 is only the usual default" in page(evaluation, kind="summary")


@pytest.mark.parametrize("missed, is_mix", [(400, True), (900, False)])
def test_a_fall_in_accuracy_is_put_down_to_the_mix_of_classes_only_where_it_is(missed, is_mix):
    rows = [("a", 1, 1, 60), ("a", 1, 0, 40), ("a", 0, 1, 60), ("a", 0, 0, 1940)]
    rows += [("b", 1, 1, 1000 - missed), ("b", 1, 0, missed), ("b", 0, 1, 30), ("b", 0, 0, 970)]
    frame = pd.DataFrame(rows, columns=["month", "y", "said", "n"])
    evaluation = evalreport.evaluate(frame, truth="y", predicted="said", count="n", period="month")
    (message,) = (found.message for found in evaluation.findings if found.code == "performance_drift")
    assert ("different mix of classes" in message) == is_mix


@pytest.mark.parametrize("only_positives", [True, False])
def test_dropped_rows_are_said_to_differ_where_their_classes_show_it(only_positives):
    y, scores = simulated(0, 2000, (1,))
    lost = np.flatnonzero(y)[:150] if only_positives else np.arange(150)
    scores["m0"][lost] = np.nan
    findings = evalreport.evaluate(y, scores, missing="drop").findings
    (message,) = (found.message for found in findings if found.code == "rows_dropped")
    assert ("but 100% of those left out" in message) == only_positives


def test_a_period_that_lost_all_its_rows_is_named_and_leaves_no_heading_clear(page):
    y, scores = simulated(0, 9000, (1.5,))
    scores["m0"][6000:] = np.nan
    evaluation = evalreport.evaluate(y, scores, period=np.repeat(["Q1", "Q2", "Q3"], 3000), missing="drop")
    text = page(evaluation, sections="summary,stability")
    assert statuses(evaluation, "performance_drift") == statuses(evaluation, "drift") == ["untested"]
    assert "Nothing could be measured in “Q3”" in text and "no large decline" not in text


@pytest.mark.parametrize("least, baseline_passes", [(0.5, True), (0.99, False)])
def test_a_rival_that_fails_a_requirement_replaces_nothing(least, baseline_passes):
    evaluation = evalreport.evaluate(
        *simulated(2, 2000, (1, 2)), baseline="m0", at=["m0=0.2", "m1=0.95"], require=f"recall>={least}"
    )
    assert {one.model: one.passed for one in evaluation.requirements} == {"m0": baseline_passes, "m1": False}
    assert evaluation.decision.code == "not_yet"
    assert [reason.code for reason in evaluation.decision.reasons] == ["requirement_failed"]


def test_the_baseline_is_not_held_against_itself():
    data, age = simulated(2, 3000, (1, 2)), np.arange(3000) % 60
    evaluation = evalreport.evaluate(*data, baseline="m0", feature={"age": age}, forbid="segment_regression")
    assert [outcome.model for outcome in evaluation.requirements] == ["m1"]


def test_probabilities_that_are_off_in_two_ways_are_described_by_the_worse():
    rng = np.random.default_rng(0)
    odds = rng.normal(0, 1.5, 5000)
    y = rng.random(5000) < 1 / (1 + np.exp(-odds))
    evaluation = evalreport.evaluate(y, 1 / (1 + np.exp(-odds / 3 - 0.4)))
    (message,) = (found.message for found in evaluation.findings if found.code == "miscalibrated")
    assert evaluation.models["score"].intercept.high < -0.25 and "too moderate" in message and "too high" not in message


def test_sound_probabilities_in_few_clusters_are_seldom_called_miscalibrated():
    def is_warned(rng):
        odds, cluster = rng.normal(-0.8, 1.2, 40), np.repeat(np.arange(40), 20)
        y = rng.random(40) < 1 / (1 + np.exp(-odds))
        scores = 1 / (1 + np.exp(-odds[cluster] - rng.normal(0, 0.1, 800)))
        return statuses(evalreport.evaluate(y[cluster], scores, cluster=cluster, at="none"), "miscalibrated") == [
            "found"
        ]

    assert sum(is_warned(np.random.default_rng(seed)) for seed in range(30)) <= 2


def test_a_group_with_reversed_probabilities_is_not_called_extreme():
    y, scores = simulated(0, 4000, (1.5,), prevalence=0.5)
    scores["m0"][:1000] = 1 - scores["m0"][:1000]
    findings = evalreport.evaluate(y, scores, group=["a"] * 1000 + ["b"] * 3000).findings
    (message,) = (found.message for found in findings if found.code == "group_miscalibrated")
    assert "poorly calibrated in “a”" in message and "extreme" not in message
