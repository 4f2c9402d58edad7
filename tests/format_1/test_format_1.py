"""What earlier releases wrote in format 1, which every later one must open. The data are simulated.

The files beside this one are from 0.1.0, as are those in its folder, which it got wrong in some way.
"""

import json
import tomllib
from pathlib import Path

import pytest
from pypdf import PdfReader

from evalreport.evidence.figure_differences import compare_figures
from evalreport.evidence.migration import migrated_settings
from evalreport.settings import DATA, DOCUMENT, EVALUATION, Settings
from evalreport.settings.file import with_config
from tests.schema import check_results

FOLDER = Path(__file__).parent
FIRST, SECOND = FOLDER / "0.1.0", FOLDER / "0.2.0"
SAVED = [  # data, settings, results and report
    pytest.param(
        *(FOLDER / name for name in ("predictions.csv", "settings.toml", "results.json", "report.pdf")), id="0.1.0"
    ),
    *(
        pytest.param(*(SECOND / f"{name}.{suffix}" for suffix in ("csv", "toml", "json", "pdf")), id=name)
        for name in ("two_classes", "many_classes")
    ),
]
OF_SECOND = "two_classes many_classes summary unscored_cases repeated_ids letter_case ambiguous_truth"
SOUND = [
    *(FIRST / f"{name}.pdf" for name in ("close_labels", "even_classes", "three_sites", "tuned_copy")),
    *(SECOND / f"{name}.pdf" for name in OF_SECOND.split()),
]


def attached(report, name):
    return PdfReader(report).attachments[name][0].decode()


@pytest.mark.parametrize("data, settings, results, report", SAVED)
def test_the_settings_give_the_same_figures_under_the_same_keys(cli, data, settings, results, report):
    check_results(stored := json.loads(results.read_text("utf-8")))
    comparison = compare_figures(stored, cli("build", data, "--config", settings, "--json").json)
    assert comparison.differences == [] and comparison.compared > 50
    assert cli("verify", report, data).status == 0


@pytest.mark.parametrize("data, settings, results, report", SAVED)
def test_results_and_reports_serve_as_the_previous_ones(cli, data, settings, results, report):
    for previous in (results, report):
        changes = cli("build", data, "--config", settings, "--previous", previous, "--json").json["previous"]["changes"]
        assert len(changes) > 3 and [one["now"] for one in changes] == pytest.approx([one["then"] for one in changes])


@pytest.mark.parametrize("report", sorted(FOLDER.rglob("*.pdf")), ids=lambda path: path.stem)
def test_every_attached_setting_is_still_taken(tmp_path, report):
    (config := tmp_path / "settings.toml").write_text(written := attached(report, "settings.toml"), "utf-8")
    groups = (DATA, EVALUATION, DOCUMENT)
    assert (
        Settings().updated(with_config({"config": config}, groups)).stored(*groups).items()
        >= tomllib.loads(written).items()
    )


@pytest.mark.parametrize("report", SOUND, ids=lambda path: path.stem)
def test_a_report_verifies_by_its_counts_and_point_figures_and_says_so(cli, report):
    check_results(json.loads(attached(report, "results.json")))
    outcome = cli("verify", report, report.with_suffix(".csv"))
    assert outcome.status == 0, outcome.err
    assert f"version {report.parent.name}, so only its counts and point figures were compared" in outcome.err


@pytest.mark.parametrize("name", ["lone_baseline", "unsure_answers"])
@pytest.mark.parametrize("added", ["", "\n"])
def test_a_misread_file_fails_and_only_its_very_bytes_are_called_intact(cli, name, added):
    data = (FIRST / f"{name}.csv").read_text() + added
    outcome = cli("verify", FIRST / f"{name}.pdf", "p.csv", files={"p.csv": data})
    assert outcome.status == 1 and ("the pages are intact" in outcome.err) == (not added)


def test_of_several_readings_the_one_that_matches_is_taken_and_named(cli):
    outcome = cli("verify", SECOND / "ambiguous_truth.pdf", SECOND / "ambiguous_truth.csv")
    assert outcome.status == 0 and "--truth label" in outcome.err


def test_a_file_that_is_now_asked_about_fails_when_no_reading_gives_its_figures(cli):
    data = (SECOND / "ambiguous_truth.csv").read_text() + "1,1,0.9\n"
    outcome = cli("verify", SECOND / "ambiguous_truth.pdf", "p.csv", files={"p.csv": data})
    assert outcome.status == 1 and "data.n: the report has 120, and the data give 121" in outcome.err


@pytest.mark.parametrize(
    "version, given, meant",
    [
        ("0.1.0", {}, {"missing": "drop", "cluster": "none", "letter_case": "merge"}),
        ("0.2.0", {"missing": "wrong", "cluster": "id"}, {"missing": "wrong", "cluster": "id", "letter_case": "merge"}),
        ("0.3.0", {}, {}),
    ],
)
def test_earlier_settings_keep_what_they_meant(version, given, meant):
    assert migrated_settings({"version": version, "settings": given}) == meant
