"""Faults of the machine, and other systems' habits as far as they can be simulated here."""

import errno
import io
import os
import resource
import stat
import subprocess
import sys
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from evalreport.cli import app
from evalreport.documents.theme.logo import logo
from tests.cases import EIGHT, LECTURE

COMMAND = [sys.executable, "-m", "evalreport"]


def test_help_can_be_written_in_a_narrow_encoding():
    done = subprocess.run(
        [*COMMAND, "build", "--help-all"], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert done.returncode == 0 and done.stdout.index(b"--baseline") < done.stdout.index(b"--encoding")


def test_on_windows_wildcards_are_expanded(tmp_path, monkeypatch):
    for name in ("b.csv", "a.csv", "c[1].csv"):
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "platform", "win32")
    assert app._expanded(["?.csv", "c[1].csv", "*.tsv"]) == ["a.csv", "b.csv", "c[1].csv", "*.tsv"]


@pytest.mark.parametrize("stream", [1, 2])
def test_a_closed_stream_stops_nothing(tmp_path, stream):
    done = subprocess.run(
        [*COMMAND, "build", LECTURE, "--json", "-o", "r.md"],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=lambda: os.close(stream),
    )
    assert done.returncode == 0 and (tmp_path / "r.md").exists() and done.stdout[:1] in (b"", b"{")


def test_a_pdf_leaves_nothing_in_the_temporary_folder(tmp_path):
    (tmp_path / "tmp").mkdir()
    subprocess.run(
        [*COMMAND, "build", LECTURE, "--sections", "data"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "tmp")},
        check=True,
    )
    assert list((tmp_path / "tmp").iterdir()) == []


def test_a_full_temporary_disk_is_named(cli, monkeypatch):
    def refuse(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    outcome = cli("build", LECTURE, "--sections", "data")
    assert outcome.status == 3 and "TMPDIR" in outcome.err


def test_a_file_name_need_not_be_utf8(cli):
    name = os.fsdecode(b"a\xf1o.csv")
    assert cli("build", name, "--json", files={name: EIGHT}).json["data"]["files"][0]["name"] == "a\ufffdo.csv"
    assert cli("build", LECTURE, "--json", "--name", name).status == 2


@pytest.mark.parametrize("arguments", [["loop.json", "--json"], [LECTURE, "-o", "loop.json"]])
def test_a_loop_of_links_is_refused(cli, tmp_path, arguments):
    (tmp_path / "loop.json").symlink_to("loop.json")
    outcome = cli("build", *arguments)
    assert outcome.status == 2 and "loop.json" in outcome.err


@pytest.mark.parametrize("score, weight, status", [("1e308", "1", 2), ("0.9", "1e-200", 2), ("1e300", "1e-50", 0)])
def test_extreme_magnitudes_are_measured_or_refused(cli, score, weight, status):
    rows = [f"{line},{weight}" for line in EIGHT.replace("0.9", score).splitlines()[1:]]
    outcome = cli(
        "build",
        "p.csv",
        "--weight",
        "w",
        "-o",
        "r.html",
        "--sections",
        "summary,thresholds",
        files={"p.csv": "\n".join(["y,score,w", *rows])},
    )
    assert outcome.status == status, outcome.err


def test_a_private_report_stays_private(cli, tmp_path):
    (tmp_path / "r.json").touch(0o600)
    assert cli("build", LECTURE, "-o", "r.json").status == 0
    assert stat.S_IMODE((tmp_path / "r.json").stat().st_mode) == 0o600


def test_a_named_pipe_is_written_to(cli, tmp_path):
    os.mkfifo(pipe := tmp_path / "r.json")
    with ThreadPoolExecutor(1) as pool:
        read = pool.submit(pipe.read_text)
        assert cli("build", LECTURE, "-o", pipe).status == 0
    assert pipe.is_fifo() and '"format": 1' in read.result()


def test_a_forked_worker_is_refused_at_once():
    program = """
import os, evalreport
evalreport.evaluate([1, 0], [0.9, 0.1])
if os.fork():
    raise SystemExit(os.waitstatus_to_exitcode(os.wait()[1]))
try:
    evalreport.evaluate([1, 0], [0.9, 0.1])
except evalreport.MachineError as error:
    os._exit(7 * ("spawn" in str(error)))
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=120).returncode == 7


def test_a_logo_in_sixteen_bits_keeps_its_greys(tmp_path):
    Image.fromarray(np.full((4, 4), 100 * 257, np.uint16)).save(tmp_path / "logo.png")
    shown = Image.open(io.BytesIO(b64decode(logo(str(tmp_path / "logo.png")).partition(",")[2])))
    assert shown.getpixel((1, 1)) == (100, 100, 100, 255)


def test_a_stream_for_messages_that_cannot_be_written_stops_nothing(tmp_path):
    with LECTURE.open() as read_only:
        done = subprocess.run([*COMMAND, "build", LECTURE, "-o", "r.md"], cwd=tmp_path, stderr=read_only)
    assert done.returncode == 0 and (tmp_path / "r.md").exists()


def test_results_that_are_cut_short_are_no_success(tmp_path):
    with (tmp_path / "r.json").open("w") as output:
        done = subprocess.run(
            [*COMMAND, "build", LECTURE, "--json"],
            stdout=output,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        )
    assert done.returncode == 3 and b"no room to write stdout" in done.stderr


def test_threads_that_load_the_pdf_writer_leave_standard_output_alone():
    script = (
        "from concurrent.futures import ThreadPoolExecutor as Pool\n"
        "from evalreport.documents.writers.pdf import load_weasyprint as load\n"
        "list(Pool(3).map(lambda _: load(), range(3)))\n"
        "print('heard')"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stdout == b"heard\n"
