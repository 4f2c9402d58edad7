import json
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import evalreport
from tests.cases import codes, html_text, simulated

RELEASED = Path(__file__).parents[1] / "format_1"


def evaluated(seed, skill, n=3000, **options):
    return evalreport.evaluate(*simulated(seed, n, (skill,)), **options)


def csv(seed, skill):
    truth, scores = simulated(seed, 1500, (skill,), decimals=3)
    return pd.DataFrame({"y": truth, "score": scores["m0"], "region": ["a", "b"] * 750}).to_csv(index=False)


def changes(evaluation):
    return {one["figure"]: one for one in evaluation.to_dict()["previous"]["changes"]}


def differences(evaluation):
    return {one["code"] for one in evaluation.to_dict()["previous"]["differences"]}


def status(evaluation):
    return next(check.status for check in evaluation.checks if check.code == "worse_than_previous")


def test_only_a_fall_is_found_and_only_enough_cases_rule_one_out():
    then = evaluated(0, 1.5)
    assert status(evaluated(1, 1.0, previous=then)) == "found"
    assert status(evaluated(1, 2.0, previous=then)) == status(evaluated(2, 1.5, previous=then.to_dict())) == "clear"
    assert status(evaluated(1, 1.5, n=60, previous=then)) == "untested"


def test_more_than_two_classes_are_judged_by_accuracy():
    def labels(share, **options):
        rng = np.random.default_rng(0)
        truth = rng.choice(list("abc"), 900)
        said = np.where(rng.random(900) < share, truth, "a")
        return evalreport.evaluate(pd.DataFrame({"y": truth, "said": said}), predicted="said", **options)

    now = labels(0.6, previous=labels(0.8), require="accuracy.change>=-0.05")
    assert "worse_than_previous" in codes(now) and not now.passed
    assert changes(now)["accuracy"]["then"] == labels(0.8).models["said"].accuracy.value
    with pytest.raises(evalreport.InputError, match="two classes"):
        evaluated(0, 1.5, previous=now)


def test_what_differs_in_the_basis_is_said_and_what_it_changes_is_not_compared():
    now = evaluated(1, 1.5, previous=evaluated(0, 1.5, at=0.3), prevalence=0.1, require="precision.change>=-1")
    assert differences(now) == {"threshold", "prevalence"}
    assert changes(now)["precision"]["change"]["reason"] == "other_basis" and not now.passed
    assert changes(now)["recall"]["change"]["value"] < 0


def test_the_earlier_intervals_are_brought_to_this_level():
    usual, other = (
        changes(evaluated(1, 1.5, previous=evaluated(0, 1.5, level=level)))["slope"] for level in (0.95, 0.8)
    )
    assert other["change"] == pytest.approx(usual["change"])


def test_reversed_classes_and_unmatched_models_are_refused():
    truth, scores = simulated(0)
    then = evalreport.evaluate(truth, scores)
    with pytest.raises(evalreport.InputError, match="--positive"):
        evalreport.evaluate(truth, scores, positive=0, previous=then)
    with pytest.raises(evalreport.InputError, match="--name"):
        evalreport.evaluate(truth, {"other": scores["m0"]}, previous=then)
    now = evalreport.evaluate(truth, {"m1": scores["m1"], "new": scores["m0"]}, previous=then, require="auc.change>=0")
    assert [(one.model, one.passed) for one in now.requirements] == [("m1", True), ("new", False)]


def test_a_finding_is_gone_only_once_it_is_ruled_out():
    truth, scores = simulated(0, 8000, (1.5,))
    sound, off = {"m": scores["m0"]}, {"m": np.sqrt(scores["m0"])}

    def turnover(then, now, rows=slice(None)):
        results = evalreport.evaluate(truth[rows], {"m": now["m"][rows]}, previous=evalreport.evaluate(truth, then))
        return {one["code"]: one["status"] for one in results.to_dict()["previous"]["findings"]}["miscalibrated"]

    assert (turnover(sound, off), turnover(off, sound), turnover(off, sound, slice(40))) == ("new", "gone", "unchecked")


@pytest.mark.parametrize("name", ["results.json", "report.pdf"])
def test_the_first_releases_files_are_read(cli, tmp_path, name):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("0.*"))
    outcome = cli("build", "predictions.csv", "--config", "settings.toml", "--previous", name, "--json")
    found = [one["change"]["value"] for one in outcome.json["previous"]["changes"] if one["figure"] == "auc"]
    assert found and found == pytest.approx([0] * len(found)) and "--baseline" in outcome.err


def test_a_report_verifies_without_the_earlier_file_and_holds_no_path(cli, tmp_path):
    cli(
        "build", "a.csv", "--group", "region", "-o", "secret/old.json", files={"a.csv": csv(0, 1.8), "b.csv": csv(1, 1)}
    )
    options = ["--previous", tmp_path / "secret/old.json", "--group", "region", "--require", "auc.change@groups>=-0.02"]
    outcome = cli("build", "b.csv", *options, "--kind", "summary", "-o", "r.pdf", "-o", "r.md", "--json")
    assert outcome.status == 1 and "secret" not in outcome.out and len(outcome.json["requirements"][0]["failed"]) == 2
    opening = (tmp_path / "r.md").read_text().split("\n\n")[1]
    assert opening.startswith("**The model fails the requirement “AUC, change from the previous report")
    assert "** The model is worse than in the previous report" in opening
    cli("build", "b.csv", *options, "-o", "review.pdf")
    shutil.rmtree(tmp_path / "secret")
    assert cli("verify", "review.pdf", "b.csv", files={"old.json": "not to be read"}).status == 0
    assert "was not checked again" in cli("verify", "r.pdf", "b.csv").err  # a summary shows no group


def test_counting_ties_the_other_way_is_no_fall_and_is_said():
    rng = np.random.default_rng(0)
    truth = rng.binomial(1, 0.3, 4000)
    frame = {"y": truth, "score": (rng.normal(0.35 + 0.25 * truth, 0.15).clip(0, 1) * 4).round() / 4}
    now = evalreport.evaluate(frame, inclusive=True, previous=evalreport.evaluate(frame)).to_dict()
    assert "worse_than_previous" not in [one["code"] for one in now["findings"]]
    assert "threshold" in [one["code"] for one in now["previous"]["differences"]]


def test_the_earlier_file_is_never_overwritten(cli, tmp_path):
    cli("build", "a.csv", "-o", "r.json", files={"a.csv": csv(0, 1.8)})
    before = (tmp_path / "r.json").read_bytes()
    assert cli("build", "a.csv", "--previous", "r.json", "-o", "./r.json").status == 2
    assert (tmp_path / "r.json").read_bytes() == before


def damaged(**changes):
    return json.dumps(json.loads((RELEASED / "results.json").read_text("utf-8")) | changes)


@pytest.mark.parametrize(
    "content",
    [
        "",
        "y,p\n1,0.5",
        "[]",
        "null",
        "%PDF-1.7",
        b"\xff\xd8",
        damaged(format=2),
        damaged(models=[]),
        damaged(data=3),
        damaged(models=[{"name": "m", "auc": "high"}]),
    ],
    ids=range(10),
)
def test_anything_else_is_refused_by_name(cli, content):
    outcome = cli("build", "a.csv", "--previous", "old.json", "--json", files={"a.csv": csv(0, 1), "old.json": content})
    assert outcome.status == 2 and "old.json (--previous)" in outcome.err


def test_an_earlier_name_stays_text(tmp_path):
    truth, scores = simulated(0)
    then = evalreport.evaluate(truth, {"<script>x": scores["m0"]})
    now = evalreport.evaluate(truth, scores["m1"], previous=then)
    evalreport.report(now, sections="previous").save(tmp_path / "r.html")
    assert "was named “<script>x”" in html_text(tmp_path / "r.html")


@pytest.mark.parametrize(
    "now, figure",
    [({"predicted": "never"}, "on average by class: 50"), ({"score": "shrunk", "at": 0.1}, "expected: 10.5")],
)
def test_a_model_that_now_flags_nobody_is_worse_though_more_accurate(now, figure):
    rng = np.random.default_rng(0)
    risk = rng.beta(1, 9, 3000)
    frame = pd.DataFrame({"y": (rng.random(3000) < risk) * 1, "risk": risk, "shrunk": risk / 10, "never": 0})
    then = evalreport.evaluate(frame, score="risk", at=0.1)
    found = evalreport.evaluate(frame, **now, previous=then, forbid="worse_than_previous")
    assert status(found) == "found" and figure in found.requirements[0].message
    assert changes(found)["recall"]["now"] == 0


def test_many_classes_with_one_that_dominates_are_not_judged_by_accuracy():
    rng = np.random.default_rng(0)
    truth = rng.choice(list("abc"), 3000, p=[0.9, 0.05, 0.05])
    frame = pd.DataFrame({"y": truth, "fair": np.where(rng.random(3000) < 0.7, truth, "b"), "lazy": "a"})
    then = evalreport.evaluate(frame, predicted="fair")
    assert not evalreport.evaluate(frame, predicted="lazy", previous=then, forbid="worse_than_previous").passed


def test_a_renamed_positive_class_is_refused_where_its_share_is_that_of_the_negatives():
    truth, scores = simulated(0, 1500, (1.5,))
    then, renamed = evalreport.evaluate(truth, scores), np.where(truth, "bad", "good")
    assert "positive_class" in differences(evalreport.evaluate(renamed, scores, positive="bad", previous=then))
    with pytest.raises(evalreport.InputError, match="opposite"):
        evalreport.evaluate(renamed, 1 - scores["m0"], positive="good", previous=then)


def statuses(evaluation):
    return {one["code"]: one["status"] for one in evaluation.to_dict()["previous"]["findings"]}


@pytest.mark.parametrize("lists_checks", [True, False])
def test_a_caution_is_new_only_where_it_was_looked_for(lists_checks):
    truth, scores = simulated(0, 3000, (1.5,))
    sound = pd.DataFrame({"y": truth, "score": scores["m0"], "region": ["a", "b"] * 1500})
    uneven = sound.assign(score=np.where(sound["region"] == "a", sound["score"], sound["score"] / 4))

    def found(**options):
        then = evalreport.evaluate(sound, **options).to_dict()
        then = {key: then[key] for key in then if lists_checks or key != "checks"}
        return statuses(evalreport.evaluate(uneven, group="region", previous=then))

    without, grouped = found(), found(group="region")
    assert (without["group_gap"], grouped["group_gap"], without["miscalibrated"]) == ("first_checked", "new", "new")


def test_cautions_about_a_threshold_do_not_apply_to_a_risk_model():
    rng = np.random.default_rng(0)
    risk = rng.beta(1, 19, 1000)
    truth = rng.random(1000) < risk
    then = evalreport.evaluate(truth, risk, at=0.9)
    about_it = {"accuracy_misleads", "no_positive_predictions"}
    assert about_it <= set(codes(then))
    assert not about_it & statuses(evalreport.evaluate(truth, risk, at="none", previous=then)).keys()


def test_the_section_names_the_new_findings(tmp_path):
    truth, scores = simulated(0, 3000, (1.5,))
    then = evalreport.evaluate(truth, scores)
    now = evalreport.evaluate(truth, 1 - scores["m0"], previous=then)
    evalreport.report(now, sections="previous").save(tmp_path / "r.html")
    listed = re.search(r"New since then: (.*?)\.", html_text(tmp_path / "r.html"))[1]
    assert "results below chance" in listed and "miscalibration" in listed


def test_scores_that_slide_under_the_same_threshold_are_a_decline(tmp_path):
    truth, scores = simulated(2, 3000, (1.5,))
    now = evalreport.evaluate(truth, {"m0": scores["m0"] ** 3}, previous=evaluated(0, 1.5))
    comment = evalreport.report(now).save(tmp_path / "r.md").read_text()
    recall = changes(now)["recall"]
    assert status(now) == "found" and "**The model is worse than in the previous report" in comment
    assert f"| Recall | {recall['then']:.2f} " in comment and recall["change"]["high"] < -0.2


def test_a_small_class_that_collapses_is_a_decline():
    def counted(found, **options):
        rows = [("a", "a", 2300), ("a", "b", 400), ("b", "b", 2300), ("b", "a", 400), ("c", "c", found)]
        frame = pd.DataFrame([*rows, ("c", "a", 300 - found), ("a", "c", found // 2)], columns=["y", "said", "n"])
        return evalreport.evaluate(frame, truth="y", predicted="said", count="n", **options)

    now = counted(150, previous=counted(250))
    assert status(now) == "found" and changes(now)["accuracy"]["p"] > 0.05


def test_no_fall_is_ruled_out_where_many_positives_went_unscored():
    truth, scores = simulated(2, 3000, (1.5,))
    scores["m0"][np.flatnonzero(truth)[:300]] = np.nan
    assert status(evalreport.evaluate(truth, scores, previous=evaluated(0, 1.5), missing="drop")) == "untested"
