"""The API as an editor, a type checker and a notebook see it."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import evalreport
from evalreport.api import options
from evalreport.settings import OPTIONS
from tests.cases import CHURN, HOSTILE, simulated

ROOT = Path(__file__).parents[2]
PROGRAM = """\
import evalreport

evaluation: evalreport.Evaluation = evalreport.evaluate([1, 0], {"m": [0.9, 0.1]}, thresholds=[0.5], at="youden")
auc: float | None = evaluation.models["m"].auc.value
recall: evalreport.Estimate = evaluation.models["m"].operating_point.recall
groups: list[float | None] = [group.auc.low for group in evaluation.models["m"].groups]
evalreport.report(evaluation, kind="summary").save("r.pdf")
evalreport.evaluate([1, 0], [0.9, 0.1], tresholds=[0.5])  # wrong
evaluation.models["m"].acu  # wrong
evaluation.models["m"].operating_point.recal  # wrong
evalreport.report(evaluation, kind="sumary")  # wrong
evalreport.load("p.csv", beta=2)  # wrong
evalreport.Evaluaton  # wrong
"""


def test_mypy_finds_each_mistake_and_nothing_else(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", tmp_path / "program.py"], cwd=ROOT, capture_output=True, text=True
    )
    wrong = {number for number, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"program\.py:(\d+): error", checked.stdout))) == wrong, checked.stdout


@pytest.mark.parametrize(
    "function, groups",
    [(evalreport.load, {"data"}), (evalreport.evaluate, {"data", "evaluation"}), (evalreport.report, {"document"})],
)
def test_every_option_is_a_typed_and_documented_keyword(function, groups):
    keywords = {name for name, p in inspect.signature(function).parameters.items() if p.kind == p.KEYWORD_ONLY}
    keywords.discard("X")  # it is data, and no option
    assert keywords == {name for name, option in OPTIONS.items() if option.group in groups} | {
        "config",
        "lang",
        "templates",
    }
    assert keywords <= set(re.findall(r'^    (\w+): .*\n    """', inspect.getsource(options), re.M))


def test_every_public_name_exists_and_is_in_the_reference():
    reference = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in evalreport.__all__ if not (getattr(evalreport, name) and f"`{name}" in reference)] == []


def test_importing_the_package_loads_no_large_library():
    program = "import evalreport, sys; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_requirements_and_metrics_are_those_of_the_json():
    evaluation = evalreport.evaluate(CHURN, require="auc>=0.83")
    results, metrics = evaluation.to_dict(), evaluation.metrics()
    assert [(r.model, r.passed) for r in evaluation.requirements] == [
        (r["model"], r["passed"]) for r in results["requirements"]
    ]
    assert not evaluation.passed and evalreport.evaluate(CHURN, require="auc>=0.5").passed
    forest = results["models"][1]
    assert (metrics["Forest.auc"], metrics["Forest.recall.low"]) == (
        forest["auc"]["value"],
        forest["operating_point"]["recall"]["low"],
    )
    assert {type(value) for value in metrics.values()} == {float}


@pytest.mark.parametrize("table", ["thresholds", "comparisons", "deciles", "curve-1-Boosting"])
def test_a_frame_is_the_table_that_export_writes(cli, table):
    cli("build", CHURN, "--json", "--export", "out", "--sections", "decisions")
    exported, evaluation = pd.read_csv(f"out/{table}.csv"), evalreport.evaluate(CHURN)
    for frame in (evaluation.to_pandas(table), pd.DataFrame(evaluation.to_polars(table).to_dict(as_series=False))):
        pd.testing.assert_frame_equal(frame, exported, check_dtype=False)


def test_an_unknown_table_lists_the_others():
    with pytest.raises(evalreport.InputError, match="thresholds"):
        evalreport.evaluate(CHURN).to_polars("treshold")


def test_a_notebook_shows_a_short_table_in_which_names_stay_text():
    truth, scores = simulated(1)
    evaluation = evalreport.evaluate(truth, {HOSTILE: scores["m0"], "other": scores["m1"]})
    shown = evaluation._repr_html_()
    assert shown.count("<tr>") == 3 and "<b>" not in shown and len(repr(evaluation.models)) < 300


@pytest.mark.parametrize(
    "given",
    [
        lambda y, p: (y, p),
        lambda y, p: (y, pl.Series(p)),
        lambda y, p: (pd.DataFrame({"y": y, "score": p}, copy=False),),
    ],
)
def test_an_evaluation_keeps_its_own_data(given):
    truth, scores = simulated(1)
    evaluation = evalreport.evaluate(*given(truth, scores["m0"]))
    before = evaluation.curve("score").recall
    scores["m0"][:], truth[:] = scores["m1"], 1 - truth
    assert np.array_equal(evaluation.curve("score").recall, before)
