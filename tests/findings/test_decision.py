"""The decision follows from everything that was found."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.metrics import average_precision_score, precision_score

import evalreport
from tests.cases import CHURN, codes, html_text, simulated
from tests.claims.scenarios import BOTH, COSTS, SCENARIOS, bent, scored, where


def evaluated(frame, **options):
    unused = {"area", "year", "part", "fold", "w"} & set(frame) - set(map(str, options.values()))
    return evalreport.evaluate(frame.drop(columns=unused), truth="y", **options)


def scenario(name, **more):
    frame, options = SCENARIOS[name](np.random.default_rng(0))
    return evaluated(frame, **options | more)


@pytest.fixture
def first_page(tmp_path):
    return lambda evaluation: html_text(evalreport.report(evaluation, sections="summary").save(tmp_path / "r.html"))


@pytest.mark.parametrize(
    "name, code, reasons",
    [
        ("better", "replace", []),
        ("worse", "keep", []),
        ("identical", "keep", []),
        ("level", "keep", []),
        ("equal", "undecided", []),
        ("trade-off", "undecided", []),
        ("four cases", "undecided", []),
        ("held to more", "not_yet", ["requirement_failed"]),
        ("leak", "not_yet", ["near_perfect"]),
        ("lost group", "not_yet", ["worse_in_group"]),
        ("lost period", "not_yet", ["worse_in_group"]),
        ("leak in a group", "not_yet", ["near_perfect"]),
        ("leak in a year", "not_yet", ["near_perfect"]),
        ("reversed baseline", "not_yet", ["worse_than_chance"]),
        ("shared ids", "not_yet", ["ids_in_two_splits"]),
        ("unscored", "not_yet", ["rows_dropped"]),
        ("crossing", "not_yet", ["worse_at_threshold"]),
        ("only the threshold", "move_threshold", []),
        ("recalibrated", "replace", []),
    ],
)
def test_each_row_of_the_table(name, code, reasons):
    decision = scenario(name).decision
    assert (decision.code, [reason.code for reason in decision.reasons]) == (code, reasons)
    assert (decision.threshold is None) == (code != "move_threshold")


def test_the_threshold_to_move_to_is_the_cheapest_by_brute_force():
    frame, options = SCENARIOS["only the threshold"](np.random.default_rng(0))

    def cost(threshold):
        return np.where(frame["y"], 5 * (frame["old"] <= threshold), frame["old"] > threshold).sum()

    assert cost(evaluated(frame, **options).decision.threshold) == min(map(cost, frame["old"]))


def test_a_baseline_under_a_quota_is_not_told_to_break_it():
    assert evaluated(scored(np.random.default_rng(0)), **BOTH, **COSTS, at="top:10%").decision.code == "replace"


def test_a_rival_that_ranks_well_in_a_group_but_flags_nobody_there_is_held_back():
    frame = scored(np.random.default_rng(0), 1.0, 2.4, 5000).assign(area=np.where(np.arange(5000) % 8, "west", "east"))
    sunk = bent(frame, lambda x, frame: x - where("area", "east", 9)(frame))
    (reason,) = evaluated(sunk, **BOTH, group="area").decision.reasons
    assert reason.code == "worse_in_group" and "“east” (share caught: 1% against" in reason.message


def test_a_sound_second_rival_is_chosen_over_one_that_leaks():
    decision = evalreport.evaluate(*simulated(0, 2000, (1, 1.8, 5)), baseline="m0").decision
    assert (decision.code, decision.model) == ("replace", "m1") and "m2 is too good to trust" in decision.message


def test_identical_scores_differ_by_exactly_nothing_and_pass_a_gate_on_the_change():
    evaluation = scenario("identical", require=["auc.change.low>=0", "recall.change.low>=0"])
    difference = evaluation.comparisons[0].auc_difference
    assert evaluation.passed and (difference.low, difference.high) == (0, 0)
    assert "identical_predictions" in codes(evaluation) and evaluation.verdict.code == "practically_tied"


def test_with_rare_positives_a_point_of_accuracy_is_no_tie():
    rows = [(1, 1, 1, 20), (1, 0, 1, 50), (1, 0, 0, 30), (0, 0, 0, 19_900)]
    frame = pd.DataFrame(rows, columns=["y", "old", "new", "n"])
    assert evalreport.evaluate(frame, predicted=["old", "new"], count="n", baseline="old").decision.code == "replace"


def test_the_cases_needed_give_about_80_percent_power():
    first = evalreport.evaluate(*simulated(4, 400, (1.4, 1.2)))
    gap, needed = abs(first.comparisons[0].auc_difference.value), first.verdict.cases_needed
    gaps = [evalreport.evaluate(*simulated(seed, needed, (1.4, 1.2)), at="none") for seed in range(60)]
    error = np.std([one.comparisons[0].auc_difference.value for one in gaps])
    assert first.verdict.code == "no_detectable_difference" and needed > 400
    assert norm.cdf(max(gap, 0.01) / error - 1.96) == pytest.approx(0.8, abs=0.12)


@pytest.mark.parametrize("name, column", [("only the area", "area"), ("fold scales", "fold")])
def test_pooling_that_misleads_is_found_and_reaches_the_lead(name, column, first_page):
    evaluation = scenario(name)
    assert [found.column for found in evaluation.findings if found.code == "pooling_misleads"] == [column]
    assert f"within each “{column}”" in first_page(evaluation).partition("of positive cases are caught")[0]


def test_groups_that_only_differ_in_base_rate_are_no_such_case():
    assert "pooling_misleads" not in codes(scenario("base rates"))


def test_a_reversed_fold_reaches_the_first_page(first_page):
    assert "far worse in fold “f2”" in first_page(scenario("fold reversed"))


def test_a_fall_since_last_time_is_the_headline(first_page):
    assert first_page(scenario("fall")).index("The model is worse than in the previous report") < 250


def test_worse_calibration_is_worse_than_last_time():
    earlier, (y, scores) = evalreport.evaluate(*simulated(1, 3000, (1.5,))), simulated(2, 3000, (1.5,))
    evaluation = evalreport.evaluate(
        y, {"m0": expit(logit(scores["m0"]) + 1.2)}, previous=earlier, forbid="worse_than_previous"
    )
    assert not evaluation.passed and "observed for each one expected" in evaluation.requirements[0].message


def test_noise_in_the_share_of_positives_is_no_difference():
    earlier = evalreport.evaluate(*simulated(1, 300, (1.5,), 0.1))
    now = evalreport.evaluate(*simulated(6, 300, (1.5,), 0.13), previous=earlier)
    assert abs(now.data.positives / earlier.data.positives - 1) > 0.1
    assert now.to_dict()["previous"]["differences"] == []


def test_today_is_said_only_of_a_threshold_that_was_given(first_page):
    options = {"baseline": "Bayes", "cost_fp": 20, "cost_fn": 60}
    tuned, given = (first_page(evalreport.evaluate(CHURN, **options, at=at)) for at in ((), "Bayes=0.5"))
    assert "Today" not in tuned and "Each model is taken at its cheapest threshold" in tuned
    assert "Today Bayes flags scores above 0.50" in given and "2,804 saved" in given
    assert "Moving the threshold of Bayes to 0.2797 would by itself save 1,8" in given


def test_the_first_page_gives_the_good_news_that_was_asked_for(first_page):
    text = first_page(scenario("better"))
    assert "Yes Meets the requirements" in text and "Yes Holds in every “area” group No group stands out" in text


def test_a_tie_that_empties_the_top_share_is_refused_with_shares_that_work():
    truth, scores = [1, 0] * 50, [0.9] * 2 + [0.5] * 38 + [0.1] * 60
    with pytest.raises(evalreport.InputError, match="top:2% or top:40%"):
        evalreport.evaluate(truth, scores, at="top:10%")
    assert evalreport.evaluate(truth, scores, at="top:40%").models["score"].operating_point.flagged == 40


def test_timid_probabilities_near_separation_are_not_called_too_high():
    rng = np.random.default_rng(0)
    truth = rng.random(2000) < 0.2
    evaluation = evalreport.evaluate(truth, 0.35 + 0.3 * truth + rng.normal(0, 0.05, 2000))
    assert [found.message for found in evaluation.findings if found.code == "miscalibrated"] == [
        "The model gives probabilities that are too moderate."
    ]


def test_groups_follow_the_prevalence():
    frame = scored(np.random.default_rng(0), rate=0.5)
    weights = np.where(frame["y"], 0.02 / frame["y"].mean(), 0.98 / (1 - frame["y"].mean()))
    east = (frame["area"] == "east").to_numpy()
    (part, _) = evaluated(frame, score="new", group="area", prevalence=0.02).to_dict()["models"][0]["groups"]
    expected = precision_score(frame["y"][east], frame["new"][east] > 0.5, sample_weight=weights[east])
    assert part["at_prevalence"]["precision"]["value"] == pytest.approx(expected) and expected < 0.2


def test_average_precision_at_a_low_prevalence_is_covered():
    def weighted(y, scores):
        return average_precision_score(
            y, scores["m0"], sample_weight=np.where(y, 0.02 / y.mean(), 0.98 / (1 - y.mean()))
        )

    true = weighted(*simulated(999, 400_000, (1.2,), 0.5))
    samples = (
        evalreport.evaluate(*simulated(seed, 400, (1.2,), 0.5), prevalence=0.02, at="none") for seed in range(60)
    )
    figures = [one.models["m0"].at_prevalence["average_precision"] for one in samples]
    assert sum(figure.low <= true <= figure.high for figure in figures) >= 54


def test_an_average_precision_next_to_one_has_an_interval_next_to_one():
    scores = np.arange(2000.0)
    scores[[999, 1000]] = 1000, 999
    figure = evalreport.evaluate(np.arange(2000) >= 1000, scores).models["score"].average_precision
    assert 0.99 < figure.low < figure.value < 1


@pytest.mark.parametrize("shift, listed", [(0, [0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5]), (4.6, np.arange(1, 10) / 10)])
def test_with_rare_positives_the_listed_thresholds_lie_where_the_scores_do(shift, listed):
    truth, scores = simulated(0, 20_000, (1.5,), 0.009)
    model = evalreport.evaluate(truth, expit(logit(scores["m0"]) + shift)).models["score"]
    assert [point.threshold for point in model.thresholds] == list(listed)
