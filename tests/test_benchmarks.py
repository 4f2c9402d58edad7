"""The benchmarks still run, on tiny inputs. Nothing here is timed."""

import importlib
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

BENCHMARKS = Path(__file__).resolve().parent.parent / "benchmarks"


@pytest.fixture
def module(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return importlib.import_module


def test_the_race_prints_a_row_for_each_program(tmp_path):
    programs = ["review", "script", "floor"]
    options = ["--only", "race", "--rows", "300", "--formats", "csv", "--repeats", "1", "--folder", tmp_path]
    command = [sys.executable, BENCHMARKS / "speed.py", *options, "--contenders", *programs]
    table = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert [line.split("|")[3].strip() for line in table.strip().splitlines()[2:]] == programs


def test_the_intervals_for_money_cover_with_fifty_positives(module):
    assert min(module("policies").coverage(1.0, 150, population=300_000).values()) >= 0.9


def test_the_manuals_sql_gives_the_figures_of_the_rounded_rows(module, tmp_path):
    spark, rows = module("spark"), module("make_data").part(0, 2000, models=2, groups=0)
    counted = spark.figures(spark.count_in_sqlite(rows, tmp_path), count="cases")
    assert counted == pytest.approx(spark.figures(spark.rounded(rows, spark.DECIMALS)))


def test_simulated_intervals_mostly_hold_the_truth(module):
    intervals, study = module("simulation.intervals"), module("simulation.sampling").Study(200, 0.5)
    held = intervals.simulate_intervals(study, 0.8, 40, np.random.default_rng(0))
    assert 0.9 < fmean(fmean(held[name]) for name in intervals.FIGURES) < 0.99


def test_simulated_faults_are_found(module):
    alarms, study = module("simulation.alarms"), module("simulation.sampling").Study(4000, 0.5)
    assert alarms.simulate_power(study, 0.8, 1, np.random.default_rng(0)) == {code: [True] for code in alarms.FAULTS}
