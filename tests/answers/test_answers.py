"""A language model's answers, against pandas and statsmodels."""

import csv
import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.proportion import proportion_confint

import evalreport
from evalreport.resources import SAMPLES
from tests.schema import check_results

PROMPTS = SAMPLES / "prompts.csv"
ROWS = pd.read_csv(PROMPTS)
LONG = {"truth": "label", "predicted": "answer", "model_column": "prompt", "id": "ticket"}
SAMPLED = LONG | {"sample": "sample"}
EVERYTHING = SAMPLED | {"overhead": ["usd", "seconds"], "text": "text"}
MARKUP = '=1+1 <script>alert("x")</script> **b** {case} \x0b\u202e & more'


def flags(options):
    pairs = ((name, one) for name, value in options.items() for one in np.ravel(value))
    return [word for name, one in pairs for word in ("--" + name.replace("_", "-"), str(one))]


@pytest.fixture(scope="module")
def whole():
    return evalreport.evaluate(PROMPTS, **EVERYTHING)


def test_the_figures_are_those_of_pandas(whole):
    for name, rows in ROWS.groupby("prompt"):
        model, agree = whole.models[name], rows.groupby("ticket")["answer"].nunique() == 1
        assert model.invalid.value == pytest.approx((~rows["answer"].isin(ROWS["label"])).mean())
        assert model.consistency.value == pytest.approx(agree.mean())
        ends = proportion_confint(agree.sum(), len(agree), method="wilson")
        assert (model.consistency.low, model.consistency.high) == pytest.approx(ends)
        assert [one.mean for one in model.overheads] == pytest.approx(rows[["usd", "seconds"]].mean().tolist())
    check_results(whole.to_dict())


def test_of_two_classes_an_invalid_answer_is_not_the_other_class():
    rows = pd.DataFrame({"id": [1, 1, 2, 2], "s": [1, 2] * 2, "y": ["yes"] * 2 + ["no"] * 2, "t": list("aabb")})
    rows["said"] = ["no", "I cannot say", "Well, maybe", "no"]
    found = evalreport.evaluate(rows, truth="y", predicted="said", id="id", sample="s", text="t", require="invalid<0.5")
    model = found.models["said"]
    assert (model.invalid.value, model.consistency.value, found.passed) == (0.5, 0, False)
    assert [one.predicted for one in model.examples if one.text == "b"] == [None]


def test_copies_of_an_answer_settle_nothing():
    once = ROWS[(ROWS["sample"] == 1) & (ROWS["prompt"] != "terse")].drop(columns="sample")
    one = evalreport.evaluate(once, **LONG)
    five = evalreport.evaluate(pd.concat(once.assign(sample=n) for n in range(5)), **SAMPLED)
    a, b = (found.models["few-shot"].accuracy for found in (one, five))
    assert (b.low, b.high) == pytest.approx((a.low, a.high), abs=0.001)
    assert five.verdict.code == one.verdict.code == "no_detectable_difference"
    assert five.verdict.cases_needed == pytest.approx(one.verdict.cases_needed, rel=0.02)


def test_the_cheapest_is_among_those_that_do_not_trail(whole):
    assert (whole.verdict.model, whole.verdict.cheapest) == ("reasoning", "few-shot")
    alone = evalreport.evaluate(ROWS[ROWS["prompt"] != "few-shot"], **SAMPLED, overhead="usd")
    assert alone.verdict.cheapest == "reasoning"


def test_of_two_that_beat_the_baseline_the_cheaper_replaces_it():
    decision = evalreport.evaluate(ROWS, **SAMPLED, overhead="usd", baseline="terse").decision
    assert (decision.code, decision.model) == ("replace", "few-shot")


def test_examples_are_mistakes_of_the_kind_that_they_say():
    found = evalreport.evaluate(ROWS, **EVERYTHING, baseline="reasoning").models["terse"].examples
    assert len({one.text for one in found}) == 10
    assert {one.kind for one in found} == {"unanimous", "baseline_right", "common"}
    for one in found:
        rows = ROWS[ROWS["text"] == one.text]
        said = rows.groupby("prompt")["answer"].agg(set)
        assert one.truth == rows["label"].iloc[0] != one.predicted and one.predicted in {None, *said["terse"]}
        assert (one.kind == "unanimous") == (set(rows["answer"]) == {one.predicted})
        assert one.kind != "baseline_right" or one.truth in said["reasoning"]


def test_the_surest_miss_and_false_alarm_are_shown():
    score, truth = np.linspace(0.01, 0.99, 80), np.arange(80) % 2 == 0
    rows = pd.DataFrame({"y": truth, "score": score, "t": [f"case {99 - n}" for n in range(80)]})
    found = evalreport.evaluate(rows, truth="y", score="score", text="t").models["score"].examples
    assert {"case 99", "case 20"} <= {one.text for one in found if one.kind == "confident"}


def test_the_order_of_the_rows_changes_nothing(whole):
    shuffled = evalreport.evaluate(ROWS.sample(frac=1, random_state=0), **EVERYTHING)
    assert shuffled.verdict == whole.verdict
    for name, model in whole.models.items():
        assert (shuffled.models[name].examples, shuffled.models[name].overheads) == (model.examples, model.overheads)


def test_without_consent_no_text_is_kept_even_from_an_earlier_report(whole):
    assert "Ticket " in json.dumps(whole.to_dict()) and "more details" not in json.dumps(whole.to_dict())
    rows = ROWS.assign(channel=ROWS["ticket"] % 2)
    later = evalreport.evaluate(rows, **SAMPLED, overhead="usd", feature="all", previous=whole)
    assert "Ticket " not in json.dumps(later.to_dict())


def test_the_pdf_verifies_and_text_stays_text(cli, tmp_path):
    rows = ROWS[ROWS["ticket"] <= 40].assign(text=lambda rows: MARKUP + rows["text"])
    rows.to_csv(tmp_path / "a.csv", index=False)
    outputs = [word for kind in ("pdf", "html", "docx") for word in ("-o", f"r.{kind}")]
    built = cli("build", "a.csv", *flags(EVERYTHING), "--kind", "summary", *outputs, "--export", "out")
    assert built.status == 0 and "alert" not in built.out + built.err
    assert cli("verify", "r.pdf", "a.csv").status == 0
    for page in ((tmp_path / "r.html").read_text(), zipfile.ZipFile("r.docx").read("word/document.xml").decode()):
        assert "&lt;script&gt;alert" in page and "**b** {case} &amp; more" in page and "<script>alert" not in page
    errors = list(csv.DictReader(io.StringIO((tmp_path / "out/errors.csv").read_text())))
    assert len(errors) == (rows["answer"] != rows["label"]).sum()
    assert all(row["text"].startswith("'" + MARKUP) for row in errors)


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (ROWS, SAMPLED | {"id": None}, "must name the case"),
        (ROWS, SAMPLED | {"cluster": "none"}, "Leave out"),
        (ROWS, SAMPLED | {"cluster": "sample"}, "whole cases"),
        (ROWS[ROWS["sample"] == 1], SAMPLED, "more than one answer"),
        (ROWS.assign(label=ROWS["label"].mask(ROWS["sample"] == 2, "bug")), SAMPLED, "different true classes"),
        (ROWS.assign(usd=-1), EVERYTHING, "negative"),
        (ROWS.assign(usd=ROWS["usd"].mask(ROWS["prompt"] == "terse")), EVERYTHING, "empty for terse"),
        (ROWS.assign(other=ROWS["answer"]), EVERYTHING | {"predicted": ["answer", "other"]}, "share each row"),
    ],
)
def test_what_cannot_be_measured_rightly_is_refused(rows, options, cause):
    with pytest.raises(evalreport.InputError, match=cause):
        evalreport.evaluate(rows, **options)


def test_a_text_that_repeats_in_each_sample_is_still_free_text():
    found = evalreport.evaluate(
        ROWS.assign(text="note " + ROWS["ticket"].astype(str), channel=ROWS["ticket"] % 2),
        **SAMPLED,
        feature="all",
        overhead=["usd", "seconds"],
    )
    assert [feature.column for feature in found._results.predictions.features] == ["channel"]


def test_a_prompt_with_fewer_samples_is_refused_and_not_marked_wrong():
    fewer = ROWS[(ROWS["prompt"] != "terse") | (ROWS["sample"] == 1)]
    with pytest.raises(evalreport.InputError, match=r"terse.*fewer samples"):
        evalreport.evaluate(fewer, **SAMPLED, missing="wrong")


def test_the_terminal_quotes_each_prompts_own_invalid_answers(cli):
    rows = "id,prompt,label,answer\n1,a,x,x\n2,a,y,y\n3,a,z,z\n1,b,x,x\n2,b,y,y\n3,b,z,sorry\n"
    said = cli("build", "a.csv", *flags(LONG | {"id": "id"}), "--json", files={"a.csv": rows}).err
    assert "answers of b that are no class: “sorry”" in said and "answers of a that" not in said
