"""The manual's examples are run, a page at a time and in order. A block with a title is a file."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from evalreport.resources import SAMPLES
from tests.app.running import started

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", ROOT / "README.es.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.M | re.S)


def run_line(line, cli):
    program, *arguments = shlex.split(line, comments=True)
    if program == "evalreport" and arguments[0] == "app":
        with started(Path.cwd(), *arguments[1:]) as app:
            assert app.send("GET", "/").status == 200
    elif program == "evalreport":
        outcome = cli(*arguments)
        assert outcome.status == 0, f"{line}\n{outcome.err}"
    elif program == "make":  # these run the tests themselves, or take minutes
        subprocess.run([program, "--dry-run", *arguments], cwd=ROOT, check=True, capture_output=True)
    else:
        assert line == "pip install .", f"nothing runs: {line}"  # `make wheel` installs the package


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, cli, tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "sample_data")
    for language, title, text in BLOCK.findall(page.read_text("utf-8")):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), {})
        elif language == "sh":
            for line in text.splitlines():
                run_line(line, cli)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []
