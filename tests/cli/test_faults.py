"""Whatever stops a run, it leaves no partial file and no traceback."""

import errno
import json
import os
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import matplotlib
import pytest

import evalreport
from tests.cases import CHURN, LECTURE, pdf_pages

BUILD = [sys.executable, "-m", "evalreport", "build"]


def start(folder, *arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([*BUILD, *map(str, arguments)], cwd=folder, text=True, **options)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_full_disk_exits_3_and_keeps_the_earlier_file(tmp_path):
    (tmp_path / "r.json").write_text("earlier")
    process = start(
        tmp_path, CHURN, "-o", "r.json", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    )
    assert "no room to write r.json" in process.communicate()[1] and process.returncode == 3
    assert names(tmp_path) == ["r.json"] and (tmp_path / "r.json").read_text() == "earlier"


def test_a_read_only_folder_is_named(cli, tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "write_bytes", refuse)  # permissions would not stop root
    outcome = cli("build", LECTURE, "-o", "new/r.json")
    assert (outcome.status, names(tmp_path)) == (2, []) and "read-only" in outcome.err


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_closed_pipe_does_not_stop_the_report(tmp_path, stream):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(tmp_path, LECTURE, "--json", "-o", "r.json", **{stream: writing})
    os.close(writing)
    assert "Error" not in (process.communicate()[1] or "")
    assert json.loads((tmp_path / "r.json").read_text())["data"]["n"] == 30


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_run_leaves_nothing(tmp_path, sign):
    def as_in_a_terminal():
        signal.signal(sign, signal.SIG_DFL)

    process = start(tmp_path, CHURN, "-o", "r.json", "-o", "r.pdf", preexec_fn=as_in_a_terminal)
    while not names(tmp_path):  # the first draft is written, and the PDF is under way
        assert process.poll() is None
    process.send_signal(sign)
    assert "Traceback" not in process.communicate()[1]
    # Python ends by the signal if it came during an `exec`, even though it was caught. A shell gives 130 for both.
    assert process.returncode in (130, -signal.SIGINT) and names(tmp_path) == []


def test_two_runs_at_once_leave_one_whole_file(tmp_path):
    processes = [start(tmp_path, LECTURE, "--kind", "summary", "--lang", lang) for lang in ("en", "es")]
    assert [(process.communicate() and process.returncode) for process in processes] == [0, 0]
    assert names(tmp_path) == ["report.pdf"] and len(pdf_pages(tmp_path / "report.pdf")) == 1


@pytest.mark.parametrize("suffix", ["html", "pdf"])
def test_threads_do_not_mix_languages_or_styles(tmp_path, suffix):
    evaluation, before = evalreport.evaluate(CHURN), dict(matplotlib.rcParams)
    looks = [{"lang": "en", "accent": "#700000"}, {"lang": "es"}, {"lang": "es-MX", "accent": "#004000"}]

    def written(look):
        document = evalreport.report(evaluation, kind="summary", date="2026-01-01", **look)
        return document.save(tmp_path / f"{look['lang']}.{suffix}").read_bytes()

    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(written, looks))
    assert together == [written(look) for look in looks]
    assert dict(matplotlib.rcParams) == before
