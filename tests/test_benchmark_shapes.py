"""The benchmark of shapes still runs, on a tiny input. Nothing here is timed."""

import importlib
from pathlib import Path


def test_it_gives_a_row_for_a_wide_file_with_a_long_label(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).resolve().parent.parent / "benchmarks")
    (row,) = importlib.import_module("shapes").growth(tmp_path, "Both", [(30, 200)], runs=1)
    assert row[:2] == ["Both", "200"]
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
