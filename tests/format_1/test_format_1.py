"""Files written in format 1, which every later release must open."""

import json
from pathlib import Path

from evalreport.evidence.figure_differences import audit_figures
from tests.schema import check_results

FOLDER = Path(__file__).parent
DATA = FOLDER / "predictions.csv"
RESULTS = json.loads((FOLDER / "results.json").read_text("utf-8"))


def test_the_results_follow_the_schema():
    check_results(RESULTS)


def test_the_settings_give_the_same_figures_under_the_same_keys(cli):
    audit = audit_figures(RESULTS, cli("build", DATA, "--config", FOLDER / "settings.toml", "--json").json)
    assert audit.differences == [] and audit.unknown == [] and audit.compared > 300


def test_the_report_verifies(cli):
    outcome = cli("verify", FOLDER / "report.pdf", DATA)
    assert outcome.status == 0, outcome.err
