"""What holds in both formats."""

import subprocess
import sys
import zipfile

import pytest
from PIL import Image

from tests.cases import HOSTILE, LECTURE
from tests.office.reading import deck, deck_text, slide_text, word, word_text

BOTH = ("-o", "r.docx", "-o", "r.pptx")
SECTION = """{% import "parts.html" as parts %}
<style>.unheard-of { color: #123456; font-weight: 600 } .unseen { display: none }</style>
<section>{{ parts.opening("data", "A new finding") }}
<new-box>Loose words <span class="unheard-of">in colour</span><div><p>A deep paragraph.</p> a tail</div></new-box>
<p class="unseen">Hidden words</p><!-- a comment -->
<table><caption>Its caption</caption><tr><td rowspan="2">tall</td><td><p>one</p><p>two</p></td></tr>
<tr><td>low</td></tr>
<tr><td colspan="2">wide</td></tr></table></section>"""


def both_texts():
    return word_text(word("r.docx")), deck_text(deck("r.pptx"))


@pytest.fixture
def own(tmp_path):
    for folder in ("sections", "locales"):
        (tmp_path / "own" / folder).mkdir(parents=True)
    return tmp_path / "own"


def test_an_unknown_section_a_locale_and_notes_arrive_with_no_code(cli, own):
    files = {
        "own/sections/data.html": SECTION,
        "own/deck.html": '{% extends "review.html" %}',
        "own/locales/en.toml": '[data]\ntopic = "Our own topic"',
        "n.md": "# Advice\n\nSee [the policy](https://example.org/?a=1&b=2).\n\n3. third\n   - inner\n",
    }
    outcome = cli(
        "build", LECTURE, "--templates", "own", "--sections", "data,notes", "--notes", "n.md", *BOTH, files=files
    )
    assert outcome.status == 0, outcome.err
    pieces = (
        "A new finding|Our own topic|Loose words in colour|A deep paragraph.|a tail|Its caption|tall|two|wide|inner"
    )
    for text in both_texts():
        assert [piece for piece in pieces.split("|") if piece not in text] == []
        assert "Hidden" not in text and "comment" not in text and "AUC" not in text
    document = word("r.docx")
    (run,) = (run for paragraph in document.paragraphs for run in paragraph.runs if run.text == "in colour")
    assert run.bold and str(run.font.color.rgb) == "123456" and document.tables[0].cell(1, 1).text == "low"
    assert [link.url for p in document.paragraphs for link in p.hyperlinks] == ["https://example.org/?a=1&b=2"]


def test_users_text_stays_text(cli):
    name = HOSTILE + "]]>\"'"
    awkward = name.replace("a_1", "a_\x01\x1b\x7f1")
    options = ("--name", awkward, "--title", awkward, "--author", awkward, "--sections", "ranking,thresholds")
    assert cli("build", LECTURE, *options, *BOTH).status == 0
    assert all(text.count(name) >= 3 for text in both_texts())
    assert word("r.docx").core_properties.author == deck("r.pptx").core_properties.title == name


def test_another_process_without_pango_gives_the_same_bytes_and_json_loads_no_writer(cli, tmp_path):
    arguments = ["build", str(LECTURE), "--sections", "ranking", "--date", "2026-03-31"]
    cli(*arguments, *BOTH)
    script = f"""
import sys
from evalreport.cli import run
sys.modules["weasyprint"] = None
assert run({arguments} + ["-o", "a.json", "-o", "a.html"]) == 0
assert not {{"docx", "pptx", "resvg_py", "tinyhtml5"}} & set(sys.modules)
assert run({arguments} + ["-o", "again.docx", "-o", "again.pptx"]) == 0
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    for suffix in ("docx", "pptx"):
        assert (tmp_path / f"again.{suffix}").read_bytes() == (tmp_path / f"r.{suffix}").read_bytes()
        assert {entry.date_time[0] for entry in zipfile.ZipFile(f"r.{suffix}").infolist()} == {1980}


def test_each_version_of_a_handout_has_its_file(cli, tmp_path):
    options = ("--kind", "handout", "--variants", "2", "--answers", "--sections", "matrix")
    assert cli("build", LECTURE, *options, *BOTH).status == 0
    assert {path.stem for path in tmp_path.glob("*.docx")} == {"r-01", "r-02", "r-answers"}
    assert "Version 2" in word_text(word("r-02.docx")) and "Version 2" in slide_text(deck("r-02.pptx").slides[0])
    assert all(f"Version {number}" in word_text(word("r-answers.docx")) for number in (1, 2))


def test_export_writes_each_chart_at_300_dpi(cli, tmp_path):
    cli("build", LECTURE, "--sections", "ranking", "--export", "out", "--json")
    assert {path.stem for path in tmp_path.glob("out/*.png")} == {"roc", "precision_recall"}
    picture = Image.open("out/roc.png")
    assert round(picture.info["dpi"][0]) == 300 and picture.width == pytest.approx(70 / 25.4 * 300, abs=1)
