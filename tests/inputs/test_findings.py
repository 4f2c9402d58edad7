"""What reading records, and what the report then says of it."""

import numpy as np
import pytest

import evalreport
from evalreport.inputs.formats import rows as blocks

ANSWERS = "y,pred_a,pred_b\nyes,yes,yes\nyes,unsure,yes\nno,unsure,no\nno,no,no\nno,,no\nyes,,no\nno,no,no\n"


def build(cli, text, *flags):
    outcome = cli("build", "p.csv", "--json", *flags, files={"p.csv": text})
    return outcome.json, {found["code"]: found for found in outcome.json["findings"]}, outcome.err


def cells(model):
    return [model["operating_point"][cell] for cell in ("tp", "fp", "fn", "tn")]


def test_an_unknown_answer_is_an_error_and_a_missing_one_names_its_model(cli):
    results, found, said = build(cli, ANSWERS)
    assert [*map(cells, results["models"])] == [[1, 1, 1, 2], [2, 0, 0, 3]]
    assert found["rows_dropped"]["model"] == found["unknown_answers"]["model"] == "pred_a"
    assert "--missing wrong" in said and "“unsure”" in said and "unsure" not in str(results)
    assert "gives 2 invalid answers" in found["unknown_answers"]["message"]


def test_a_missing_answer_may_count_as_wrong(cli):
    results, found, _ = build(cli, ANSWERS, "--missing", "wrong")
    assert [*map(cells, results["models"])] == [[1, 2, 2, 2], [2, 0, 1, 4]] and "rows_dropped" not in found


def test_a_case_that_a_file_lacks_names_its_model_or_counts_as_wrong(cli):
    files = {
        "a.csv": "id,y,pred\n1,cat,cat\n2,dog,dog\n3,fox,fox\n4,fox,fox\n",
        "b.csv": "id,pred\n3,fox\n1,cat\n2,dog\n",
    }
    assert "b has no prediction for one case" in cli("build", *files, "--id", "id", "--json", files=files).err
    models = cli("build", *files, "--id", "id", "--missing", "wrong", "--json").json["models"]
    assert [model["accuracy"]["value"] for model in models] == [1, 0.75]


def test_ignored_rows_are_counted_and_the_rest_are_named(cli):
    text = "y,score\n1,0.9\n0,0.2\n-100,0.95\n-100.0,0.5\n"
    results, _, said = build(cli, text, "--ignore=-100")
    assert (results["data"]["n"], results["data"]["dropped"]) == (2, 2) and "2 rows have the true label “-100”" in said
    assert "count as negative: “-100” and “0”" in build(cli, text, "--positive", "1")[2]


@pytest.mark.parametrize(
    "header, value, options, repeated",
    [
        ("patient_id", lambda n: n // 3, {}, 30),
        ("patient_id", lambda n: n // 3, {"cluster": "patient_id"}, None),
        ("rowIndex", lambda n: n % 30, {}, 30),
        ("index", lambda n: n % 45, {}, None),  # folds joined end to end: the truths differ
        ("region_id", lambda n: n % 4, {}, None),
        ("id", lambda n: f"Fold{n % 10}", {}, None),
    ],
)
def test_ids_that_repeat_are_recorded(load, header, value, options, repeated):
    read = load(f"{header},y,score\n" + "".join(f"{value(n)},{n % 2},0.{n}\n" for n in range(90)), **options)
    assert (read.origin.repeated_ids and read.origin.repeated_ids.ids) == repeated


@pytest.mark.parametrize(
    "labels, options, roles",
    [
        ("Development OOT", {}, "train test"),
        ("desarrollo validación external", {}, "train validation test"),
        ("dev OOT", {}, "train test"),
        ("dev test", {}, "validation test"),
        ("train dev OOT", {}, "train validation test"),
        ("B A C", {"train": "B", "validation": "A"}, "train validation test"),
    ],
)
def test_each_split_has_its_role(load, labels, options, roles):
    read = load("y,score,s\n" + "".join(f"1,0.5,{label}\n" for label in labels.split()), split="s", **options)
    assert read.split.roles == dict(zip(labels.split(), roles.split(), strict=True))


def test_the_terminal_says_each_role(cli):
    said = build(cli, "y,score,s\n1,0.5,train\n1,0.5,test\n0,0.4,test\n1,0.5,OOT\n", "--split", "s")[2]
    assert "Training rows: “train”" in said and "“OOT” has no role" in said


def test_a_key_has_several_columns_and_one_is_stored_as_before(load):
    read = load("a,b,score\n1,23,0.9\n12,3,0.2\n", labels="a,b,y\n12,3,0\n1,23,1\n", id=["a", "b"])
    assert (read.truth.tolist(), read.origin.options["id"]) == ([True, False], ["a", "b"])
    assert load("a,y,score\n1,1,0.9\n", id="a").origin.options["id"] == "a"


@pytest.mark.parametrize("block", [blocks.BLOCK, 40])
@pytest.mark.parametrize("one, other", [("10.1", "10.10"), ("7", "007")])
def test_codes_that_differ_in_zeros_stay_apart(load, monkeypatch, block, one, other):
    monkeypatch.setattr(blocks, "BLOCK", block)
    read = load("y,pred\n" + f"{one},{other}\n{other},{other}\n22,22.0\n" * 9)
    assert sorted(read.classes) == sorted([one, other, "22"])
    assert (read.models[0].scores == read.truth).tolist() == [False, True, True] * 9


def test_a_full_stop_does_not_make_an_answer_wrong(load):
    assert load("y,pred\n1,Yes.\n0,No.\n1,yes\n").models[0].scores.tolist() == [1, 0, 1]


def test_a_dropped_row_does_not_decide_whether_scores_are_probabilities(load):
    assert load("y,score\n1,0.9\n0,\n,7\n0,0.2\n").models[0].is_probability


def test_a_truth_that_weka_lacks_is_missing(load):
    assert load("actual,predicted\n1:no,1:no\n2:yes,2:yes\n1:?,2:yes\n").origin.dropped == 1


@pytest.mark.parametrize(
    "values, labels",
    [
        (["Bogotá", "Bogota\u0301"], ("Bogotá",)),
        (["1", "True", "0.0"], ("0", "1")),
        (["Sur", "Sur.", "Ｓｕｒ"], ("Sur",)),
    ],
)
def test_spellings_of_a_group_are_one(load, values, labels):
    assert load("y,score,g\n" + "".join(f"1,0.5,{value}\n" for value in values), group="g").groups[0].labels == labels


@pytest.mark.parametrize(
    "date",
    ["20 Feb 2026", "20-feb-26", "20FEB2026:10:30:00", "February 20, 2026", "Fri, 20 Feb 2026 10:30", "2026-Feb-20",
     "viernes, 20 de febrero de 2026", "20 feb. 2026", "Feb 20th 2026", "Fri Feb 20 10:30:00 UTC 2026"],
)  # fmt: skip
def test_a_date_may_name_its_month(load, date):
    assert load(f'y,score,day\n1,0.5,"{date}"\n', period="day").period.labels == ("2026-02",)


@pytest.mark.parametrize("options", [{}, {"predicted": "label", "confidence": "score"}])
def test_a_confidence_among_many_classes_is_calibrated(options, tmp_path):
    rng = np.random.default_rng(0)
    truth, sure = rng.choice(["cat", "dog", "fox"], 200), rng.uniform(0.85, 1, 200)
    said = np.where(rng.random(200) < 0.5, truth, "cat")
    evaluation = evalreport.evaluate({"gold": truth, "label": said, "score": sure}, **options)
    assert evaluation.models["label"].calibration.mean_probability == pytest.approx(sure.mean())
    assert "miscalibrated" in [found.code for found in evaluation.findings]
    evalreport.report(evaluation).save(tmp_path / "r.html")
    assert "labels, not a score for each class" in (tmp_path / "r.html").read_text("utf-8")
