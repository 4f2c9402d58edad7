"""What holds in both formats."""

import io
import subprocess
import sys
import zipfile

import docx
import pptx
import pytest
from docx.shared import Mm, Pt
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


def test_a_reference_gives_its_styles_and_master_and_none_of_its_content(cli, own):
    house = docx.Document()
    house.styles["Heading 1"].font.size = Pt(31)
    house.styles["Heading 1"].style_id = "Ttulo1"
    house.add_paragraph("Old words")
    house.sections[0].header.paragraphs[0].text = "House header"
    house.add_section().left_margin = Mm(50)
    house.save(own / "reference.docx")
    slides = pptx.Presentation()
    slides.slides.add_slide(slides.slide_layouts[0]).shapes.title.text = "Old words"
    slides.slide_layouts[1].name = "Contenido de la casa"
    slides.save(own / "reference.pptx")
    assert cli("build", LECTURE, "--templates", "own", "--sections", "thresholds", *BOTH).status == 0
    document, slides = word("r.docx"), deck("r.pptx")
    (section,) = document.sections
    assert [p.style.font.size.pt for p in document.paragraphs if p.style.name == "Heading 1"] == [31]
    assert section.header.paragraphs[0].text == "House header"
    assert document.inline_shapes[0].width <= section.page_width - section.left_margin - section.right_margin
    assert slides.slides[1].slide_layout.name == "Contenido de la casa" and slides.slide_width == 9_144_000
    assert all(shape.left + shape.width <= slides.slide_width for shape in slides.slides[1].shapes)
    for name in ("r.docx", "r.pptx"):
        archive = zipfile.ZipFile(name)
        assert not any(b"Old words" in archive.read(part) for part in archive.namelist())


def saved(file):
    file.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("suffix, other", [("docx", pptx.Presentation), ("pptx", docx.Document)])
def test_a_broken_reference_is_refused_by_name(cli, own, tmp_path, suffix, other):
    for content in (b"", b"words", saved(other()), saved(other())[:2000]):
        (own / f"reference.{suffix}").write_bytes(content)
        outcome = cli("build", LECTURE, "--templates", "own", "--sections", "data", *BOTH)
        assert outcome.status == 2 and f"reference.{suffix} cannot be read" in outcome.err
        assert not list(tmp_path.glob("r.*"))


def test_a_master_without_titles_is_refused(cli, own):
    slides = pptx.Presentation()
    for layout in [layout for layout in slides.slide_layouts if layout.name != "Blank"]:
        slides.slide_layouts.remove(layout)
    slides.save(own / "reference.pptx")
    outcome = cli("build", LECTURE, "--templates", "own", "--sections", "data", "-o", "r.pptx")
    assert outcome.status == 2 and "reference.pptx has no slide layout with a title" in outcome.err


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
    assert round(picture.info["dpi"][0]) == 300 and picture.width == pytest.approx(84 / 25.4 * 300, abs=1)
