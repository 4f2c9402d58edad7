import gc
import json
import logging
from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from evalreport.cli import run
from evalreport.teaching import seed
from tests.schema import check_results

settings.register_profile(
    "seeded", derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As the command does: the usual collections take a fifth of the suite's time."""
    gc.freeze()
    gc.set_threshold(500_000, 5, 5)


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    """WeasyPrint reports bad CSS and missing glyphs only in its log."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.WARNING] == []


@pytest.fixture(autouse=True, scope="session")
def every_drawn_seed_is_zero():
    """So that no test of an exam depends on luck."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seed, "secrets", SimpleNamespace(randbelow=lambda limit: 0))
        yield


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        results = json.loads(self.out)
        check_results(results)
        return results


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, after writing `files` there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "300")

    def invoke(*arguments, files=None):
        for name, content in (files or {}).items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return invoke
