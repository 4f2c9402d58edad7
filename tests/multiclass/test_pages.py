import csv
import re
from dataclasses import replace

import numpy as np
import pytest

import evalreport
from evalreport.predictions import Design, Factor, Model, Split
from evalreport.resources import SAMPLES
from tests.cases import HOSTILE, html_text, pdf_pages, pdf_text
from tests.multiclass.classes import labelled, simulated

DIGITS = SAMPLES / "digits.csv"
ROWS = np.arange(300)
MIXED = simulated(1, skills=(0.5,))
AWKWARD = {
    "one case": labelled([0], [1]),
    "one true class": simulated(1, 50).take(simulated(1, 50).truth == 0),
    "flawless": labelled([0, 1, 2], [0, 1, 2], [0, 1, 2]),
    "labels beside probabilities": replace(MIXED, models=(*MIXED.models, Model("l", MIXED.truth, is_labels=True))),
    "certain": simulated(1, skills=(4, 9), decimals=0),
    "eight models": simulated(1, skills=np.linspace(0, 2, 8)),
    "more classes than cases": simulated(1, 100, 150),
    "every column": simulated(
        1,
        300,
        design=Design(np.full(300, 1e9), ROWS / 1e6 + 1e-5, ROWS // 3),
        groups=(Factor("g", ("a", ""), ROWS // 150), Factor("h", ("x", "y"), (ROWS == 1).astype(int))),
        fold=Factor("f", ("1", "2", "3"), ROWS % 3),
        period=Factor("p", ("May", "June"), ROWS // 150),
        split=Split("s", ("train", "test"), ROWS % 2, test=1, train=0),
    ),
}


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_leave_no_hole_in_the_page(tmp_path, name, lang):
    evaluation = evalreport.evaluate(AWKWARD[name])
    text = html_text(evalreport.report(evaluation, lang=lang).save(tmp_path / "r.html"))
    assert len(text) > 2000
    assert re.findall(r"\b(?:nan|None|inf)\b|[{}]", text) == []
    assert evalreport.report(evaluation).save(tmp_path / "r.json").stat().st_size > 1000


def test_a_hostile_class_prints_as_exactly_that(tmp_path):
    evaluation = evalreport.evaluate(simulated(1, size=3, labels=(HOSTILE, "b", "c")))
    path = evalreport.report(evaluation).save(tmp_path / "r.html")
    assert HOSTILE in html_text(path) and HOSTILE not in path.read_text("utf-8")


def test_many_classes_make_no_larger_table(tmp_path):
    evaluation = evalreport.evaluate(simulated(1, 3000, 300, (4,)))
    page = evalreport.report(evaluation).save(tmp_path / "r.html").read_text("utf-8")
    assert 150 < page.count("<td") < 500


def test_the_pdf_prints_the_jsons_matrix_and_its_commonest_error(cli):
    result = cli("build", DIGITS, "-o", "r.pdf", "--json").json
    text, matrix = pdf_text("r.pdf"), np.array(result["models"][0]["confusion"])
    errors = matrix - np.diag(matrix.diagonal())
    actual, predicted = np.unravel_index(errors.argmax(), errors.shape)
    of_class, of_errors = errors.max() / matrix[actual].sum(), errors.max() / errors.sum()
    assert f"{of_class:.1%} of the class “{actual}” for “{predicted}”: {of_errors:.0%} of all its errors" in text
    assert all(f" {count} " in text for count in matrix.diagonal())
    assert result["verdict"]["message"].removesuffix(".") in text


@pytest.mark.parametrize("lang", ["en", "es"])
def test_the_summary_is_one_page(cli, lang):
    assert cli("build", DIGITS, "--kind", "summary", "--lang", lang, "-o", "s.pdf").status == 0
    assert len(pdf_pages("s.pdf")) == 1


def test_exports_hold_every_model_and_curves_with_the_exact_area(cli, tmp_path):
    result = cli("build", DIGITS, "--export", "out", "--json").json

    def rows(name):
        return list(csv.DictReader((tmp_path / "out" / name).read_text().splitlines()))

    bayes = result["models"][1]
    assert [float(row["f1"]) for row in rows("classes.csv")[10:]] == [
        entry["f1"]["value"] for entry in bayes["classes"]
    ]
    assert [int(row["8"]) for row in rows("confusion-2-Bayes.csv")] == [row[8] for row in bayes["confusion"]]
    fpr, recall = np.array([(r["fpr"], r["recall"]) for r in rows("curve-2-Bayes.csv") if r["class"] == "8"], float).T
    assert np.trapezoid(recall, fpr) == pytest.approx(bayes["classes"][8]["auc"]["value"])
