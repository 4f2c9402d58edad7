import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import logit
from sklearn.metrics import roc_auc_score
from statsmodels.stats.proportion import proportion_confint

import evalreport
from evalreport.measures.slices.segments.forecast import Forecast
from evalreport.measures.slices.segments.surprise import surprise
from evalreport.resources import SAMPLES
from tests.segments.customers import customers, expit, filtered, planted, searched, status

MISSED = customers(missed=2)


def gist(segments):
    return [(s["conditions"], s["kind"], s["n"], round(s["expected"], 7), f"{s['p']:.2g}") for s in segments]


def test_a_missed_risk_is_named_once_and_its_figures_are_those_of_the_filtered_rows():
    (segment,) = searched(MISSED)["segments"]
    rows = filtered(MISSED, segment["conditions"])
    assert [(c["column"], c["op"]) for c in segment["conditions"]] == [("plan", "="), ("age", "<=")]
    assert planted(rows).mean() > 0.9 and segment["kind"] == "underestimated"
    assert (segment["n"], segment["positives"]) == (len(rows), rows["y"].sum())
    assert segment["predicted"] == pytest.approx(rows["score"].mean())
    assert segment["auc"]["value"] == pytest.approx(roc_auc_score(rows["y"], rows["score"]))
    interval = proportion_confint(rows["y"].sum(), len(rows), method="wilson")
    assert (segment["observed"]["low"], segment["observed"]["high"]) == pytest.approx(interval)
    line = sm.Logit(MISSED["y"], sm.add_constant(logit(MISSED["score"]))).fit(disp=0).predict()
    assert segment["expected"] == pytest.approx(line[rows.index].mean(), abs=0.01)


def test_the_deviance_is_that_of_a_logistic_regression_with_an_offset():
    rows, ones = MISSED[planted(MISSED)], np.ones(planted(MISSED).sum())
    offset = logit(rows["score"].to_numpy())
    fit = sm.GLM(rows["y"], ones, sm.families.Binomial(), offset=offset).fit()
    forecast = Forecast(rows["y"].to_numpy() == 1, offset, ones, ones, None, False)
    found = surprise(forecast, np.arange(len(rows)), "more")
    assert found.deviance == pytest.approx(2 * (fit.llf - fit.model.loglike([0])))


def test_the_order_of_rows_and_of_flags_changes_nothing():
    columns = ["age", "calls", "income", "plan", "region"]
    shuffled = searched(MISSED.sample(frac=1, random_state=1), feature=columns[::-1])
    assert gist(shuffled["segments"]) == gist(searched(MISSED, feature=columns)["segments"])


def test_exchanging_the_classes_mirrors_the_segment():
    (one,), (other,) = (
        searched(f)["segments"] for f in (MISSED, MISSED.assign(y=1 - MISSED["y"], score=1 - MISSED["score"]))
    )
    assert (other["conditions"], other["kind"]) == (one["conditions"], "overestimated")
    assert (1 - other["expected"], other["p"]) == pytest.approx((one["expected"], one["p"]), rel=1e-3)


def test_counts_give_the_result_of_the_expanded_file():
    counted = MISSED.assign(cases=np.random.default_rng(5).integers(0, 3, len(MISSED)))
    expanded = counted.loc[counted.index.repeat(counted["cases"])].drop(columns="cases")
    segments = searched(counted, count="cases")["segments"]
    assert segments and gist(segments) == gist(searched(expanded)["segments"])


def test_weights_have_no_scale_and_enter_the_rates():
    frame = MISSED.assign(w=np.random.default_rng(5).uniform(1, 2, len(MISSED)) * (3 - 2 * MISSED["y"]))
    segments = searched(frame, weight="w")["segments"]
    rows = filtered(frame, segments[0]["conditions"])
    assert segments[0]["observed"]["value"] == pytest.approx(np.average(rows["y"], weights=rows["w"]))
    assert gist(searched(frame.assign(w=frame["w"] * 1000), weight="w")["segments"]) == gist(segments)


def test_copies_of_a_case_are_no_evidence_once_declared_as_clusters():
    few = customers(n=300).assign(person=np.arange(300))
    copies = few.loc[few.index.repeat(10)]
    assert searched(copies.drop(columns="person"))["segments"]
    assert not searched(copies, cluster="person")["segments"]
    assert searched(MISSED.assign(person=np.arange(2000) // 4), cluster="person")["segments"]


@pytest.mark.parametrize("intercept", [-1.2, -4.5])
@pytest.mark.parametrize("distort", [lambda p: p, lambda p: p**0.3, lambda p: 40 * logit(p) ** 3])
def test_a_model_that_is_off_everywhere_alike_has_no_segment(distort, intercept):
    frames = [customers(seed, intercept=intercept) for seed in range(4)]
    assert not any(searched(frame.assign(score=distort(frame["score"])))["segments"] for frame in frames)


def test_missing_values_ranges_and_useless_scores_are_segments():
    frame, rng = customers(n=6000), np.random.default_rng(1)
    west, middle = frame["region"] == "west", frame["age"].between(42, 53)
    frame.loc[west, "score"] = rng.permutation(frame.loc[west, "score"])
    frame["score"] = expit(logit(frame["score"]) + 2 * frame["income"].isna() - 1.5 * middle)
    segments = searched(frame)["segments"]
    faults = {"overestimated": frame["income"].isna(), "underestimated": middle, "uninformative": west}
    assert sorted(s["kind"] for s in segments) == sorted(faults)
    for segment in segments:
        named, fault = frame.index.isin(filtered(frame, segment["conditions"]).index), faults[segment["kind"]]
        assert (named & fault).sum() > 0.5 * (named | fault).sum()
    assert [s["n"] for s in segments] == [len(filtered(frame, s["conditions"])) for s in segments]
    assert [s["p"] for s in segments] == sorted(s["p"] for s in segments)


@pytest.mark.parametrize("side", ["a", "b"])
def test_of_two_halves_the_blame_goes_to_the_one_whose_probabilities_are_off(side):
    frame = customers().assign(half=["a", "b"] * 1000)
    frame["score"] = expit(logit(frame["score"]) + 1.5 * (frame["half"] == side))
    (segment,) = searched(frame)["segments"]
    assert (segment["conditions"][0]["value"], segment["kind"]) == (side, "overestimated")


def test_a_trifle_is_not_named_however_many_cases_show_it():
    cells = [(plan, p, y) for plan in "ab" for p in (0.2, 0.6) for y in (0, 1)]
    frame = pd.DataFrame(cells, columns=["plan", "score", "y"])

    def with_gap(gap):
        risk = expit(logit(frame["score"]) + gap * (frame["plan"] == "a"))
        return searched(frame.assign(n=(1e7 * np.where(frame["y"], risk, 1 - risk)).round()), count="n")["segments"]

    assert not with_gap(0.2) and with_gap(0.5)


def test_a_lower_score_may_be_the_positive_one():
    segments = searched(MISSED.assign(score=1 - MISSED["score"]), lower_is_positive=True)["segments"]
    assert gist(segments) == gist(searched(MISSED)["segments"])


def test_labels_only_and_many_classes_have_more_errors():
    frame, rng = customers().drop(columns="score"), np.random.default_rng(1)
    is_wrong = rng.random(2000) < np.where(planted(frame), 0.55, 0.1)
    three = rng.integers(0, 3, 2000)
    for truth, said in ((frame["y"], frame["y"] ^ is_wrong), (three, (three + is_wrong) % 3)):
        labelled = frame.assign(y=truth, predicted=said)
        (segment,) = searched(labelled, predicted="predicted")["segments"]
        rows = filtered(labelled, segment["conditions"])
        assert segment["kind"] == "more_errors" and planted(rows).mean() > 0.8
        assert segment["observed"]["value"] == pytest.approx((rows["y"] != rows["predicted"]).mean())


def test_only_the_test_rows_are_searched():
    frame = pd.concat([MISSED.assign(split="train"), customers(1).assign(split="test")])
    assert status(evalreport.evaluate(frame, split="split", feature="all")) == "clear"


@pytest.mark.parametrize(
    "frame", [customers(n=30), customers(n=250), customers().assign(y=1), customers(intercept=-6)], ids=len
)
def test_too_few_cases_are_never_clear(frame):
    assert status(evalreport.evaluate(frame, feature="all")) == "untested"


def test_the_fault_that_could_have_been_missed_is_found_about_four_times_in_five():
    frame, rng = customers().assign(tenth=np.arange(2000) % 10 == 0), np.random.default_rng(0)
    reach = evalreport.evaluate(frame, feature="all").models["score"].search.reach
    risk = expit(logit(frame["score"]) + reach.log_odds * frame["tenth"])
    assert risk[frame["tenth"]].mean() == pytest.approx(reach.above, abs=0.03)
    found = [bool(searched(frame.assign(y=rng.random(2000) < risk))["segments"]) for _ in range(20)]
    assert 13 <= sum(found) < 20


def test_among_many_columns_a_pair_is_still_found():
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(2000, 40))).add_prefix("x")
    model = searched(MISSED.join(noise), score="score")
    assert model["search"]["paired_columns"] == 4
    assert {c["column"] for c in model["segments"][0]["conditions"]} == {"plan", "age"}


@pytest.mark.parametrize("options", [{}, {"cost_fp": 1, "cost_fn": 3, "at": 0.5}, {"prevalence": 0.4}], ids=str)
def test_a_new_model_is_held_against_the_baseline_in_each_segment(options):
    frame = customers().rename(columns={"score": "old"})
    frame["new"] = np.where(frame["region"] == "east", 1 - frame["old"], frame["old"])
    evaluation = evalreport.evaluate(frame, score=["new", "old"], baseline="old", feature="all", **options)
    new, old = evaluation.to_dict()["models"]
    (found,) = new["regressions"]
    rows, rate = frame[frame["region"] == "east"], frame["y"].mean()
    wanted = options.get("prevalence", rate)
    weights, prices = (
        np.where(rows["y"], wanted / rate, (1 - wanted) / (1 - rate)),
        options.get("cost_fn", 1) ** rows["y"],
    )
    losses = [np.average(prices * ((rows[name] > 0.5) != rows["y"]), weights=weights) for name in ("new", "old")]
    assert (found["n"], [found["loss"], found["baseline_loss"]]) == (len(rows), pytest.approx(losses))
    assert "regressions" not in old and status(evaluation, "segment_regression") == "found"
    assert not searched(frame, score=["old", "new"], baseline="new", **options)["regressions"]


def test_the_samples_blind_spot_is_found():
    (segment,) = searched(SAMPLES / "subscribers.csv")["segments"]
    assert [tuple(c.values()) for c in segment["conditions"]] == [("plan", "=", "prepaid"), ("age", "<=", 30)]


def rare_claims():
    """With 5% flagged, the two make nearly the same errors in any segment."""
    rng = np.random.default_rng(1)
    y, line = rng.random(12_000) < 0.055, rng.choice(["car", "home", "travel"], 12_000, p=[0.5, 0.38, 0.12])
    old, new = (rng.normal(skill * y) for skill in (0.9, np.where(line == "travel", 0, 1.5)))
    return pd.DataFrame({"y": y, "old": expit(old - 3), "new": expit(new - 3), "line": line})


def test_a_rival_whose_ranking_collapses_in_a_segment_is_held_back_although_few_are_flagged(tmp_path):
    frame = rare_claims()
    evaluation = evalreport.evaluate(frame, score=["old", "new"], baseline="old", at="top:5%", feature="line")
    rows = frame[frame["line"] == "travel"]
    new, old = (roc_auc_score(rows["y"], rows[name]) for name in ("new", "old"))
    (reason,) = evaluation.to_dict()["decision"]["reasons"]
    assert (evaluation.decision.code, reason["code"]) == ("not_yet", "worse_in_group")
    assert f"line “travel” (AUC: {new:.3f} against {old:.3f})" in reason["message"]
    assert not evaluation.models["new"].regressions
    page = evalreport.report(evaluation, kind="summary").save(tmp_path / "s.html").read_text("utf-8")
    assert all(f">{label}</text>" in page for label in ("Cases with line “travel”", f"{new:.3f}", f"{old:.3f}"))


def test_a_segment_that_neither_model_can_rank_holds_no_rival_back():
    frame = rare_claims()
    frame["old"] = frame["old"].where(frame["line"] != "travel", np.random.default_rng(2).permutation(frame["old"]))
    evaluation = evalreport.evaluate(frame, score=["old", "new"], baseline="old", at="top:5%", feature="line")
    assert evaluation.models["new"].segments and evaluation.decision.code == "replace"
