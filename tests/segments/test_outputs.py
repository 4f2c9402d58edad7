import csv
import html
import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

import evalreport
from evalreport.documents.templating.compose import compose
from tests.cases import HOSTILE, html_text
from tests.schema import check_results
from tests.segments.customers import customers, expit, filtered

MISSED = customers(missed=2)


def page(frame, folder, document=None, **options):
    evaluation = evalreport.evaluate(frame, **{"feature": "all"} | options)
    check_results(evaluation.to_dict())
    evalreport.report(evaluation, **{"sections": "segments"} | (document or {})).save(folder / "page.html")
    return html_text(folder / "page.html"), evaluation.to_dict()["models"][0]["segments"]


def test_the_section_gives_the_segment_its_cost_and_its_neighbours(tmp_path):
    text, (segment,) = page(MISSED, tmp_path, {"case_name": "customer/customers"})
    rows, age = filtered(MISSED, segment["conditions"]), f"{segment['conditions'][1]['value']:g}"
    assert f"underestimates the risk of customers with plan “prepaid” and age {age} or under" in text
    stated, observed, surplus = rows["score"].mean(), rows["y"].mean(), (rows["y"] - rows["score"]).sum()
    assert f"it predicts {stated:.0%}, and the real rate is {observed:.0%}" in text
    assert re.search(rf"or under {len(rows)} {stated:.0%} {observed:.0%} \S+ \+{surplus:.0f} ", text)
    assert f"plan other than “prepaid”; age over {age}" in text


def test_probabilities_that_are_off_everywhere_are_not_quoted(tmp_path):
    text, (segment,) = page(MISSED.assign(score=expit(logit(MISSED["score"]) + 3)), tmp_path)
    assert segment["predicted"] > segment["observed"]["value"] > segment["expected"]
    assert "relative to the rest" in text and "it predicts" not in text


def test_with_nothing_found_the_section_says_what_could_have_been_missed(tmp_path):
    text, _ = page(customers(), tmp_path)
    assert "found no weak segment" in text and "covered 5 columns" in text and "could have been missed" in text


def test_the_first_page_cautions_and_says_whose_rates_it_quotes(tmp_path):
    text, _ = page(MISSED, tmp_path, {"sections": "summary", "kind": "summary"}, prevalence=0.05)
    assert "plan “prepaid” and age" in text and "These rates are the sample’s" in text


def _varieties():
    rng, west = np.random.default_rng(5), MISSED["region"] == "west"
    sound, classes = customers(), rng.integers(0, 3, 2000)
    said = np.where(west & (rng.random(2000) < 0.5), (classes + 1) % 3, classes)
    bare = sound.drop(columns="score").assign(y=classes)
    both = sound.assign(old=sound["score"], score=np.where(west, 1 - sound["score"], sound["score"]))
    yield MISSED.rename(columns={"plan": HOSTILE * 3}), {}
    yield MISSED.assign(score=1 - MISSED["score"], y=1 - MISSED["y"]), {}
    yield MISSED.assign(score=logit(1 - MISSED["score"]), y=1 - MISSED["y"]), {"at": 0}
    yield sound.assign(score=expit(logit(sound["score"]) + 2 * sound["income"].between(-300, 300))), {}
    yield both, {"score": ["score", "old"], "baseline": "old", "cost_fp": 1, "cost_fn": 2, "prevalence": 0.3}
    yield both, {"score": ["old", "score"], "baseline": "score"}
    yield bare.assign(predicted=said), {}
    yield bare.assign(predicted=said, c=rng.uniform(0.5, 1, 2000)), {"predicted": "predicted", "confidence": "c"}
    yield bare.assign(predicted=np.roll(classes, 1)), {}
    yield customers(n=30), {}
    yield customers(intercept=-5), {}


@pytest.mark.parametrize(("frame", "options"), list(_varieties()))
def test_every_kind_of_result_has_its_words(frame, options):
    evaluation = evalreport.evaluate(frame, feature="all", **options)
    check_results(evaluation.to_dict())
    columns = [one.column for segment in next(iter(evaluation.models.values())).segments for one in segment.conditions]
    for lang, topic in (("en", "Where it fails"), ("es", "Dónde falla")):
        composition = compose(evalreport.report(evaluation, lang=lang, sections="segments")._results)
        text = html.unescape(composition.markup)
        assert topic in text and all(column[:15] in text for column in columns) and "<b>$a" not in composition.markup
    assert all("<b>" not in drawing.svg for _, drawing in composition.charts)


def test_the_errors_are_the_most_confident_of_each_kind():
    errors = evalreport.evaluate(MISSED.assign(id=MISSED.index + 70), feature="all").to_pandas("errors")
    misses, alarms = MISSED.query("y == 1 and score <= 0.5"), MISSED.query("y == 0 and score > 0.5")
    assert errors["score"].tolist() == [*misses["score"].nsmallest(50), *alarms["score"].nlargest(50)]
    rows = MISSED.iloc[errors["row"] - 1].reset_index()
    assert (errors["id"] == rows["index"] + 70).all() and (errors["truth"].astype(int) == rows["y"]).all()
    columns = ["age", "income", "plan", "score"]
    pd.testing.assert_frame_equal(errors[columns], rows[columns], check_dtype=False)


def test_errors_of_many_classes_come_from_each_models_own_test_rows():
    frame = pd.DataFrame(
        [
            ("a", "train", 1, "cat", 0.0, 0.0, 1.0),
            ("a", "test", 2, "dog", 0.6, 0.3, 0.1),
            ("a", "test", 3, "owl", 0.1, 0.8, 0.1),
            ("b", "test", 3, "owl", 0.1, 0.2, 0.7),
            ("b", "test", 2, "dog", 0.1, 0.4, 0.5),
            ("b", "train", 1, "cat", 0.0, 0.0, 1.0),
        ],
        columns=["model", "split", "id", "y", "cat", "dog", "owl"],
    )
    errors = evalreport.evaluate(frame, model_column="model", split="split", id="id").to_polars("errors")
    assert errors.rows() == [
        ("a", 3, 3, "owl", "dog", 0.8),
        ("a", 2, 2, "dog", "cat", 0.6),
        ("b", 5, 2, "dog", "owl", 0.5),
    ]


@pytest.mark.parametrize("cell", ["plain", '"two\nlines"'])
def test_exported_errors_give_the_line_of_the_file_and_keep_text_as_text(cell, cli, tmp_path):
    lines = ["y,score,kind", f"1,0.9,{cell}", "", ",0.3,dropped", "1,0.1,=SUM(A1)", "0,0.2,b", "", "0,0.8,@c"]
    (tmp_path / "f.csv").write_text(text := "\n".join(lines) + "\n")
    assert not cli(
        "build", "f.csv", "--feature", "kind", "--sections", "data", "-o", "f.json", "--export", "out"
    ).status
    with (tmp_path / "out/errors.csv").open() as file:
        found = [(text.split("\n")[int(row["line"]) - 1], row["kind"]) for row in csv.DictReader(file)]
    assert found == [("1,0.1,=SUM(A1)", "'=SUM(A1)"), ("0,0.8,@c", "'@c")]


def test_a_report_verifies_and_only_the_errors_hold_ids(cli, tmp_path):
    MISSED.assign(id=[f"person-{row}" for row in MISSED.index]).to_csv(tmp_path / "f.csv", index=False)
    options = ["--id", "id", "--feature", "all", "--group", "age:q2", "--sections", "segments", "--export", "out"]
    assert not cli("build", "f.csv", *options, "-o", "f.pdf", "-o", "f.html", "-o", "f.json", "-o", "f.md").status
    assert not cli("verify", "f.pdf", "f.csv").status
    files = [path for path in tmp_path.rglob("*.*") if b"person-" in path.read_bytes()]
    assert sorted(path.name for path in files) == ["errors.csv", "f.csv"]
