"""Files written in format 1, which every later release must open."""

import json
import shutil
from copy import deepcopy
from pathlib import Path

import pytest

from evalreport.evidence import auditing
from evalreport.evidence.figure_differences import audit_figures
from evalreport.resources import SAMPLES
from evalreport.results.serialise import to_dict
from tests.schema import check_results

FOLDER = Path(__file__).parent
DATA = FOLDER / "predictions.csv"
CORRECTED = {
    "close_labels",
    "even_classes",
    "lone_baseline",
    "three_sites",
    "tuned_copy",
    "two_systems",
    "unsure_answers",
}
RESULTS = json.loads((FOLDER / "results.json").read_text("utf-8"))


def test_the_results_follow_the_schema():
    check_results(RESULTS)


def test_the_settings_give_the_same_figures_under_the_same_keys(cli):
    now = cli("build", DATA, "--config", FOLDER / "settings.toml", "--json").json
    audit = audit_figures(RESULTS, now, may_correct=True)
    assert audit.differences == [] and audit.unknown == [] and audit.compared > 300


def test_the_report_verifies(cli):
    outcome = cli("verify", FOLDER / "report.pdf", DATA)
    assert outcome.status == 0, outcome.err


@pytest.mark.parametrize("report", sorted(FOLDER.glob("corrected/*.pdf")), ids=lambda path: path.stem)
def test_a_report_whose_conclusions_were_corrected_verifies(cli, report):
    outcome = cli("verify", report, report.with_suffix(".csv"))
    assert outcome.status == 0, outcome.err
    assert ("correction" in outcome.err) == (report.stem in CORRECTED)


@pytest.mark.parametrize("name", ["close_labels", "lone_baseline", "unsure_answers"])
def test_other_data_are_no_correction(cli, name):
    data = (FOLDER / f"corrected/{name}.csv").read_text() + "\n"
    outcome = cli("verify", FOLDER / f"corrected/{name}.pdf", "p.csv", files={"p.csv": data})
    assert outcome.status == 1 and "correction" not in outcome.err


def test_a_changed_figure_fails_where_the_file_is_read_as_it_was(cli, monkeypatch):
    def with_another_count(results):
        found = to_dict(results)
        found["data"]["n"] += 1
        return found

    monkeypatch.setattr(auditing, "to_dict", with_another_count)
    outcome = cli("verify", FOLDER / "report.pdf", DATA)
    assert outcome.status == 1 and "data.n" in outcome.err


@pytest.mark.parametrize(
    "edit, is_correction",
    [
        (lambda results: results["verdict"].update(code="other"), True),
        (lambda results: results["requirements"][0].update(passed=None), True),
        (lambda results: results["models"][0]["auc"].update(low=0), True),
        (lambda results: results["findings"].append({"code": "gone"}), True),
        (lambda results: results["models"][0]["auc"].update(value=1), False),
        (lambda results: results["models"][0]["operating_point"].update(fp=0), False),
    ],
)
def test_only_conclusions_and_intervals_can_be_corrected(edit, is_correction):
    edit(stored := deepcopy(RESULTS))
    assert (not audit_figures(stored, RESULTS, may_correct=True).differences) == is_correction
    assert audit_figures(stored, RESULTS).differences


CHURN = "churn_workflow.csv --id id --split split --group region --period month --fold fold --require auc>=0.5"
BUILDS = {
    "review": f"{CHURN} --cost-fp 20 --cost-fn 60 --prevalence 0.1 --baseline Forest",
    "summary": "churn.csv --kind summary --baseline Bayes",
    "classes": "digits.csv",
    "handout": "lecture.csv --kind handout --answers",
    "versions": "lecture.csv --kind handout --answers --variants 2",
}


@pytest.mark.parametrize("kept, lang", [("*", "es"), ("*.html", "en"), ("*.toml", "en")])
@pytest.mark.parametrize("build", BUILDS)
def test_a_copy_of_the_released_templates_builds_whole_or_in_part(cli, tmp_path, build, kept, lang):
    shutil.copytree(FOLDER / "templates", tmp_path / "own")
    for file in list((tmp_path / "own").rglob("*.*")):
        if not file.match(kept):
            file.unlink()
    data, *options = BUILDS[build].split()
    outcome = cli("build", SAMPLES / data, *options, "--templates", "own", "--lang", lang, "-o", "r.html")
    assert outcome.status == 0, outcome.err
    assert (tmp_path / "r.html").read_text("utf-8").count("<svg") >= 2
