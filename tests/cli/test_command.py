import os
import subprocess
import sys

import pytest

from evalreport.settings import OPTIONS
from evalreport.settings.declaration import flag
from tests.cases import EIGHT, LECTURE

HEAVY = {"numpy", "polars", "matplotlib", "weasyprint", "babel"}


def in_a_new_process(*arguments, before=""):
    """Also prints, last, the modules that were loaded."""
    command = "from evalreport.cli import run; status = run(sys.argv[1:]); print(*sys.modules); sys.exit(status)"
    code = f"import sys\n{before}\n{command}"
    return subprocess.run([sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True)


def loaded(process):
    return HEAVY & set(process.stdout.splitlines()[-1].split())


def test_help_loads_no_heavy_library_and_json_no_drawing_library():
    assert loaded(in_a_new_process("build", "--help")) == set()
    assert loaded(in_a_new_process("build", LECTURE, "--json")) == {"numpy", "polars", "babel"}


def test_help_is_in_the_users_language(cli):
    assert "La clase positiva." in cli("build", "--lang", "es", "--help").out


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["build", LECTURE, "--treshold", "1", "--lang", "es"], "¿Será --thresholds?"),
        (["build", LECTURE, "--at"], "--at lacks its value"),
        (["build", LECTURE, "--level", "95"], "--level must be"),
        (["build", LECTURE, "--lang", "fr"], "en or es"),
        (["build", LECTURE, "-o", "r.odt"], ".pdf"),
        (["build"], "at least one file"),
        (["biuld"], "no command"),
    ],
)
def test_bad_usage_exits_2_with_the_fix(cli, arguments, words):
    outcome = cli(*arguments)
    assert outcome.status == 2 and words in outcome.err


def test_json_alone_writes_no_document(cli, tmp_path):
    assert cli("build", LECTURE, "--json").json["format"] == 1
    assert os.listdir(tmp_path) == []  # noqa: PTH208


def test_a_name_cannot_steer_the_terminal(cli):
    assert "\\x1b[31m[bold]x" in cli("build", LECTURE, "--json", "--name", "\x1b[31m[bold]x").err


@pytest.mark.parametrize("columns", [20, 60, 80])
def test_a_narrow_terminal_splits_no_number_and_no_word_of_a_heading(cli, monkeypatch, columns):
    name = "boosting tuned on the second quarter"
    arguments = ("build", LECTURE, "--json", "--lang", "es", "--name", name, "--cost-fp", 20, "--cost-fn", 60)
    wide = cli(*arguments).err.split()
    monkeypatch.setenv("COLUMNS", str(columns))
    narrow = cli(*arguments).err.split()
    assert "0,82–0,99" in narrow and narrow != wide and sorted(narrow) == sorted(wide)


def test_a_failed_run_leaves_earlier_outputs_untouched(cli, tmp_path):
    files = {"p.csv": EIGHT, "r.json": "earlier", "blocked": ""}
    assert cli("build", "p.csv", "-o", "r.json", "-o", "blocked/r.json", files=files).status == 2
    assert (tmp_path / "r.json").read_text() == "earlier"
    assert {path.name for path in tmp_path.iterdir()} == set(files)


def test_an_export_never_replaces_an_input(cli, tmp_path):
    assert cli("build", "ranking.csv", "--json", "--export", ".", files={"ranking.csv": EIGHT}).status == 2
    assert (tmp_path / "ranking.csv").read_text() == EIGHT


def test_without_pango_a_pdf_exits_3_and_html_still_works(tmp_path):
    no_libraries = "import cffi\ndef fail(*a): raise OSError('not found')\ncffi.FFI.dlopen = fail"
    refused = in_a_new_process("build", LECTURE, "-o", tmp_path / "r.pdf", "--json", before=no_libraries)
    assert refused.returncode == 3 and "pango" in refused.stderr
    assert len(refused.stdout.splitlines()) == 1
    assert in_a_new_process("build", LECTURE, "-o", tmp_path / "r.html", before=no_libraries).returncode == 0


@pytest.mark.parametrize("lang", ["en", "es"])
def test_help_fits_one_screen_and_help_all_has_every_option(cli, lang):
    brief, whole = (cli("build", "--lang", lang, option) for option in ("--help", "--help-all"))
    lines = brief.out.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80 and "--help-all" in lines[-1]
    assert whole.status == 0
    assert [name for name in OPTIONS if f"{flag(name)} " not in whole.out] == []
