import os
import subprocess
import sys

import pytest

from evalreport.resources import SAMPLES
from evalreport.workers import Worker, soon, spare_worker


def test_calls_run_in_another_process_and_answer_in_order():
    with spare_worker("math"):
        where, *powers = soon(os.getpid), *(soon(pow, 2, n) for n in range(20))
        assert [power() for power in reversed(powers)] == [2**n for n in reversed(range(20))]
        assert where() != os.getpid()
    assert soon(os.getpid)() == os.getpid()


def test_a_call_that_fails_or_cannot_be_sent_runs_here_and_the_next_still_goes_there():
    with Worker() as worker:
        failing, unsendable, sound = worker.start(int, "x"), worker.start(lambda: os.getpid()), worker.start(os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            failing()
        assert unsendable() == os.getpid() != sound()


def test_a_report_is_the_same_whichever_process_draws_its_charts(cli, tmp_path):
    arguments = ["build", SAMPLES / "churn.csv", "--kind", "summary", "--date", "2026-01-31", "-o"]
    script = "import sys; from evalreport.cli import app, run; app.cores = lambda: 2; run(sys.argv[1:]); "
    script += "sys.exit('matplotlib' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, *arguments, "there.pdf"], check=True, capture_output=True)
    import matplotlib  # noqa: F401

    assert cli(*arguments, "here.pdf").status == 0
    assert (tmp_path / "here.pdf").read_bytes() == (tmp_path / "there.pdf").read_bytes()
