import csv
import re
import subprocess
from decimal import ROUND_HALF_UP, Decimal
from xml.etree import ElementTree

import numpy as np
import pytest

import evalreport
from evalreport.resources import SAMPLES
from tests.cases import CHURN, HOSTILE, LECTURE, html_text, pdf_pages, pdf_text, simulated


@pytest.mark.parametrize("lang, mark", [("en", "."), ("es", ",")])
def test_the_pdf_prints_the_jsons_numbers(cli, lang, mark):
    result = cli("build", CHURN, "--thresholds", "0.2,0.35,0.5", "--lang", lang, "-o", "r.pdf", "--json").json
    text = pdf_text("r.pdf")

    def printed(figure, digits, form="{} {}–{}"):
        ends = (
            Decimal(str(figure[end])).quantize(Decimal(10) ** -digits, ROUND_HALF_UP)
            for end in ("value", "low", "high")
        )
        return form.format(*ends).replace(".", mark)

    assert result["verdict"]["message"].removesuffix(".") in text
    best_first = sorted(result["models"], key=lambda model: -model["auc"]["value"])
    areas = " ".join(printed(model["auc"], 3, "{} ({}–{})") for model in best_first)
    assert re.search(rf"AUC [^\d]+ {re.escape(areas)}", text.replace(f"0{mark}5 ", ""))
    names = "|".join(model["name"] for model in best_first)
    blocks = dict(re.findall(rf"({names})( 0\{mark}20 (?:(?!{names}).)+)", text))
    for model in result["models"]:
        for point in model["thresholds"]:
            counts = " ".join(f"{point[cell]:{',' * (lang == 'en')}d}" for cell in ("tp", "fn", "fp", "tn"))
            recall, specificity = (
                "|".join(re.escape(printed(point[name], digits)) for digits in (2, 3))
                for name in ("recall", "specificity")
            )
            assert re.search(rf"\d {counts} ({recall}) ({specificity}) ", blocks[model["name"]])


def test_a_hostile_name_prints_as_exactly_that(cli, tmp_path):
    outcome = cli("build", LECTURE, "--name", HOSTILE, "-o", "r.pdf", "-o", "r.html", "--export", "out")
    assert HOSTILE in outcome.err and HOSTILE in pdf_pages("r.pdf")[0] and HOSTILE in html_text(tmp_path / "r.html")
    assert HOSTILE not in (tmp_path / "r.html").read_text("utf-8")
    assert HOSTILE in "".join(ElementTree.parse(tmp_path / "out/gains.svg").getroot().itertext())


def test_the_html_needs_no_other_file(cli, tmp_path):
    cli("build", LECTURE, "-o", "r.html")
    addresses = re.findall(r'(?:src="|href="|url\()([^")]{1,5})', (tmp_path / "r.html").read_text("utf-8"))
    assert addresses and all(address.startswith(("data:", "#")) for address in addresses)


def test_exports_hold_every_digit_and_no_formula(cli, tmp_path):
    result = cli("build", LECTURE, "--name", "=1+1", "--export", "out", "--json").json
    rows = list(csv.DictReader((tmp_path / "out/thresholds.csv").read_text().splitlines()))
    assert [float(row["f1_low"]) for row in rows] == [p["f1"]["low"] for p in result["models"][0]["thresholds"]]
    assert rows[0]["model"] == "'=1+1"
    assert len((tmp_path / "out/curve-1-1-1.csv").read_text().splitlines()) == 32


AWKWARD = {
    "one case": ([1], [0.7]),
    "no positives": ([0, 0, 0], [0.7, 0.2, 0.1]),
    "no negatives": ([1, 1, 1], {"a": [7, 2, 1], "b": [0.2, 0.2, 0.9]}),
    "one positive": ([1, 0, 0], {"a": [0.7, 0.2, 0.1], "b": [0.1, 0.2, 0.3]}),
    "a constant score": ([1, 0, 1, 0], [0.3] * 4),
    "a constant raw score": ([1, 0, 1, 0], [30] * 4),
    "tiny scores": ([0, 1, 0, 1], [1e-12, 2e-12, 3e-12, 4e-12]),
    "huge scores": ([0, 1, 0, 1], [-1e200, 2e12, 3e12, 4e200]),
    "rare positives": simulated(1, 20_000, (1.5,), 0.002),
    "twelve models": simulated(1, 300, np.linspace(0, 2, 12)),
}


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_leave_no_hole_in_the_page(tmp_path, name, lang):
    path = evalreport.report(evalreport.evaluate(*AWKWARD[name]), lang=lang).save(tmp_path / "r.html")
    text = html_text(path)
    assert len(text) > 2000
    assert re.findall(r"\b(?:nan|None|inf)\b|[{}]", text) == []


def test_with_rare_positives_the_review_keeps_to_the_first_pages_threshold(tmp_path):
    truth, scores = simulated(1, 8000, (1.2,), 0.01)
    (score,) = scores.values()
    text = html_text(evalreport.report(evalreport.evaluate(truth, score)).save(tmp_path / "r.html"))
    threshold = re.search(r"flags scores above (\S+) \(10% of cases\)", text)[1]
    flagged = truth[score > float(threshold)]
    assert (
        f"catches {flagged.sum()} of the {truth.sum()} positive cases and raises {(flagged == 0).sum()} false" in text
    )
    assert f"what is flagged {threshold} " in text and "flags nothing" not in text


def test_the_figures_of_a_column_have_the_same_digits(cli, tmp_path):
    cli(
        "build",
        SAMPLES / "churn_workflow.csv",
        "--split",
        "split",
        "--period",
        "month",
        "--sections",
        "stability",
        "-o",
        "r.html",
    )
    areas = re.findall(r"2026-0\d \d+ \d+% (\S+) (\S+)–(\S+)", html_text(tmp_path / "r.html"))
    assert len(areas) == 6 and {len(number) for row in areas for number in row} == {len("0.817")}


def test_the_calibration_heading_is_about_a_model_that_is_drawn(tmp_path):
    truth, scores = simulated(1, 4000, (2.4, 2.2, 2.0, 1.8, 1.6, 1.4, 1.2))
    evaluation = evalreport.evaluate(truth, {**scores, "last": scores["m6"] ** 4})
    markup = evalreport.report(evaluation, sections="calibration").save(tmp_path / "r.html").read_text("utf-8")
    (heading,) = re.findall(r"<h2.*?</h2>", markup, re.S)
    assert ("miscalibrated", "last") in {(one.code, one.model) for one in evaluation.findings}
    assert "m0" in heading and "last" not in heading


def test_every_table_has_a_caption_and_a_long_topic_wraps_in_the_contents(cli):
    options = ("--tag-separator", "|", "--baseline", "current", "--sections", "all", "--lang", "es")
    cli("build", SAMPLES / "tickets.csv", *options, "-o", "r.pdf")
    lines = subprocess.run(["pdftotext", "-layout", "r.pdf", "-"], capture_output=True, text=True, check=True).stdout
    captions = re.findall(r"^ *Tabla \d+\.(.*)$", lines, re.M)
    assert len(captions) > 4 and all(caption.strip() for caption in captions)
    assert re.search(r"Q ?U ?E S ?E +Cuando candidate omite", lines)
