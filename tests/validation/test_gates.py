import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import recall_score, roc_auc_score

import evalreport
from evalreport.findings.faults import CODES
from evalreport.language.catalog import catalog
from tests.cases import EIGHT, simulated


@pytest.fixture(scope="module")
def frame():
    """The model `m0` is blind in the third quarter."""
    truth, scores = simulated(0, 3000)
    quarter, region = np.repeat(["2026-Q1", "2026-Q2", "2026-Q3"], 1000), np.tile(["north", "south"], 1500)
    scores["m0"][2000:] = np.random.default_rng(0).permutation(scores["m0"][2000:])
    return pd.DataFrame({"y": truth, **scores, "quarter": quarter, "region": region})


def gate(frame, **options):
    evaluation = evalreport.evaluate(frame, **{"score": ["m0", "m1"]} | options)
    return evaluation.to_dict()["requirements"], [one.message for one in evaluation.requirements]


def test_every_slice_must_pass_and_the_worst_is_named(frame):
    (blind, sound), (message, _) = gate(frame, period="quarter", require="auc@periods>=0.7")
    last = frame[2000:]
    assert (blind["passed"], blind["failed"]) == (False, [{"column": "quarter", "label": "2026-Q3"}])
    assert blind["measured"] == round(roc_auc_score(last["y"], last["m0"]), 3) and "2026-Q3" in message
    assert (sound["passed"], sound["failed"]) == (True, [])


def test_an_upper_bound_names_the_highest_slice_and_the_threshold(frame):
    (found,), (message,) = gate(frame, group="region", at=0.35, require="m1:recall@groups<=0.1")
    highest = max(recall_score(rows["y"], rows["m1"] > 0.35) for _, rows in frame.groupby("region"))
    assert (found["measured"], found["threshold"]) == (round(highest, 3), 0.35) and "threshold of 0.35" in message


def test_a_slice_that_cannot_be_measured_fails(frame):
    lopsided = frame.assign(region=np.where((frame["y"] == 0) & (frame.index < 50), "east", frame["region"]))
    (found,), _ = gate(lopsided, group="region", require="m1:auc@groups>=0.5")
    assert (found["passed"], found["measured"], found["failed"]) == (
        False,
        None,
        [{"column": "region", "label": "east"}],
    )


def test_psi_is_a_figure_of_periods(frame):
    shifted = frame.assign(m1=np.where(frame.index >= 2000, frame["m1"] / 3, frame["m1"]))
    assert [one["passed"] for one in gate(shifted, period="quarter", require="psi<=0.25")[0]] == [True, False]


@pytest.mark.parametrize("models", [["m0", "m1"], ["m1", "m0"]])
def test_a_change_from_the_baseline_is_paired_and_leaves_the_baseline_out(frame, models):
    pair = evalreport.evaluate(frame, score=["m1", "m0"]).comparisons[0]
    wanted = ["auc.change.low>=0", "gini.change>=0", "specificity.change.high>=0", "brier.change<=0"]
    found, _ = gate(frame, score=models, baseline="m0", require=wanted)
    expected = [
        pair.auc_difference.low,
        2 * pair.auc_difference.value,
        -pair.fpr_difference.low,
        pair.brier_difference.value,
    ]
    assert [one["model"] for one in found] == ["m1"] * 4
    assert [one["measured"] for one in found] == pytest.approx(expected, abs=5e-4)


def test_a_change_in_every_period_is_against_the_baseline_there(frame):
    (found,), _ = gate(frame, baseline="m1", period="quarter", require="auc.change@periods>=0")
    assert [part["label"] for part in found["failed"]] == ["2026-Q3"]


def test_a_forbidden_finding_passes_only_when_it_is_ruled_out(frame):
    def passed(rows, code, **options):
        return [one["passed"] for one in gate(rows, forbid=code, **options)[0]]

    assert passed(frame, "m0:performance_drift", period="quarter") == [False]
    assert passed(frame, "near_perfect") == passed(frame, "hard_labels") == [True, True]
    assert passed(frame[:40], "m1:miscalibrated") == [False]
    assert passed(frame.assign(m1=frame["m1"] * 100), "m1:miscalibrated") == [False]
    assert passed(frame[:40], "few_cases") == [False, False]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"require": "auc.change>=0"}, "--baseline.*--previous"),
        ({"require": "auc@groups>=0.5"}, "--group"),
        ({"require": "auc@weeks>=0.5"}, "@periods"),
        ({"require": "auc.low.change>=0"}, "low.change"),
        ({"require": "psi.low<=0.2", "period": "quarter"}, "no interval"),
        ({"require": "m0:auc.change>=0", "baseline": "m0"}, "itself"),
        ({"require": "f1.change.low>=0", "baseline": "m0"}, "no interval.*auc"),
        ({"forbid": "overfit"}, "--split"),
        ({"forbid": "overfitt"}, "Did you mean “overfit”"),
        ({"forbid": "tree:drift"}, "no model"),
    ],
)
def test_a_gate_that_could_never_be_checked_is_refused(frame, options, said):
    with pytest.raises(evalreport.InputError, match=said):
        gate(frame[:200], **options)


def test_every_finding_has_a_name():
    assert [code for code in CODES if f"check.{code}" not in catalog("en")] == []


def test_markdown_carries_the_notes_without_their_html_or_images(cli, tmp_path):
    notes = "# Why\n\n**Retrained** <img src=x> ![plot](http://example.org/p.png)\n\n```\n# a <b>\n```\n"
    cli("build", "p.csv", "--notes", "n.md", "-o", "r.md", files={"p.csv": EIGHT, "n.md": notes})
    expected = "#### Why\n\n**Retrained** \\<img src=x> !\\[plot](http://example.org/p.png)\n\n```\n# a <b>\n```\n"
    assert (tmp_path / "r.md").read_text().endswith(expected)


@pytest.mark.parametrize("blank", ["y", "m1"])
@pytest.mark.parametrize(
    ("option", "column", "label"),
    [("group", "region", "south"), ("period", "quarter", "2026-Q2"), ("fold", "quarter", "2026-Q3")],
)
def test_a_slice_whose_rows_were_all_dropped_fails(frame, blank, option, column, label):
    rows = frame.assign(**{blank: frame[blank].astype(float).where(frame[column] != label)})
    (found,), (message,) = gate(rows, score="m1", require=f"auc@{option}s>=0.5", missing="drop", **{option: column})
    assert (found["passed"], found["failed"]) == (False, [{"column": column, "label": label}]) and label in message


def test_a_dropped_band_fails_and_a_slice_that_keeps_rows_does_not(frame):
    rows = frame.assign(age=frame.index, m1=frame["m1"].where(frame.index <= 2500))
    found, _ = gate(rows, group=["age:2500", "quarter"], require="m1:auc@groups>=0.5", missing="drop")
    assert found[0]["failed"] == [{"column": "age", "label": "> 2500"}]


def test_drift_is_not_ruled_out_in_a_period_that_was_dropped(frame):
    rows, options = frame.assign(m1=frame["m1"].where(frame.index < 2000)), {"period": "quarter", "forbid": "m1:drift"}
    (whole,), _ = gate(frame, **options)
    (found,), (message,) = gate(rows, missing="drop", **options)
    assert whole["passed"] and not found["passed"] and "2026-Q3" in message


def test_one_period_has_a_psi_only_against_training_rows(frame):
    rows, options = frame.assign(quarter="2026-Q1"), {"period": "quarter", "require": "m1:psi<=0.25"}
    (found,), (message,) = gate(rows, **options)
    assert (found["passed"], found["measured"]) == (False, None) and "only one period" in message
    assert gate(rows.assign(part=["train", "test"] * 1500), split="part", **options)[0][0]["passed"]


def test_a_change_names_both_thresholds_where_they_differ(frame):
    then, wanted = evalreport.evaluate(frame, score=["m0", "m1"], at=0.45), "m1:recall.change>=-0.05"
    (moved,), (same,) = (gate(frame, at=at, previous=then, require=wanted)[1] for at in (0.25, 0.45))
    (paired,) = gate(frame, at=["m0=0.45", "m1=0.25"], baseline="m0", require=wanted)[1]
    assert all("of 0.25" in message and "0.45" in message for message in (moved, paired)) and same.count("0.45") == 1
