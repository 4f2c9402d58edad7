import base64
import io
import re
import subprocess

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

import evalreport
from evalreport.documents.theme.accent import accent
from evalreport.documents.warning import DocumentWarning
from evalreport.settings.look import colour
from tests.cases import EIGHT, HOSTILE, LECTURE, html_text, pdf_pages, pdf_text, simulated

SUMMARY = ("build", LECTURE, "--kind", "summary")
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 90 30">{}</svg>'


def picture(kind, size=(300, 100), mode="RGB", **options):
    Image.new(mode, size).save(packed := io.BytesIO(), kind, **options)
    return packed.getvalue()


def embedded_logo(path):
    return Image.open(io.BytesIO(base64.b64decode(re.search(r'<img src="data:[^,]*,([^"]*)', path.read_text())[1])))


def test_the_title_author_and_date_are_on_the_page_and_in_the_metadata(cli):
    cli(*SUMMARY, "--title", HOSTILE, "--author", 'Ana "A" Ruiz', "--date", "2026-03-31", "--lang", "es", "-o", "r.pdf")
    page, metadata = pdf_pages("r.pdf")[0], PdfReader("r.pdf").metadata
    assert HOSTILE in page and 'Ana "A" Ruiz' in page and "31 de marzo de 2026" in page
    assert (metadata.title, metadata.author) == (HOSTILE, 'Ana "A" Ruiz')
    assert metadata["/CreationDate"].startswith("D:20260331")


def test_on_letter_a_long_title_is_cut_in_the_header_and_whole_on_the_first_page(cli):
    title = " ".join(["WORLDWIDE MEMO"] * 20)
    cli("build", LECTURE, "--paper", "letter", "--title", title, "--date", "2026-03-31", "-o", "r.pdf")
    first, second, *_ = pdf_pages("r.pdf")
    assert title in first
    assert re.match(r"[A-Z ]{40,90}… March 31, 2026 ", second)
    assert {(page.mediabox.width, page.mediabox.height) for page in PdfReader("r.pdf").pages} == {(612, 792)}


def test_the_title_stays_when_the_summary_is_left_out(cli, tmp_path):
    cli("build", LECTURE, "--sections", "data", "--author", "Risk team", "-o", "r.html")
    assert html_text(tmp_path / "r.html").count("Risk team") == 1


@pytest.mark.parametrize("written", ["#008080", "008080", " TEAL ", "rgb(0, 128, 128)"])
def test_a_colour_is_read_as_people_write_it(written):
    assert colour(written) == "#008080"


@pytest.mark.parametrize("written", ["blu", "#12345", "#00808080", "rgb(300,0,0)", "red;}body{display:none"])
def test_anything_else_is_no_colour(cli, written):
    outcome = cli(*SUMMARY, "--accent", written)
    assert outcome.status == 2 and "--accent" in outcome.err and written in outcome.err


@given(st.binary(min_size=3, max_size=3))
def test_text_is_legible_on_any_accent(channels):
    def contrast(*colours):
        def light(shade):
            parts = [int(shade[at : at + 2], 16) / 255 for at in (1, 3, 5)]
            linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
            return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

        return max(map(light, colours)) / min(map(light, colours))

    for given_colour in ("#" + channels.hex(), "#ffffff", "#ffff00", "#000000"):
        shades = accent(given_colour)
        pairs = [(shades.text, "#ffffff"), (shades.text, shades.tint), ("#5d6875", shades.tint)]
        assert min(contrast(*pair) for pair in pairs) >= 4.5


def test_a_dark_accent_is_used_as_given(cli, tmp_path):
    cli(*SUMMARY, "--accent", "#7a1030", "-o", "r.html")
    assert "--accent: #7a1030;" in (tmp_path / "r.html").read_text()


@pytest.mark.parametrize("name, content", [("a.png", picture("PNG")), ("a.JPG", picture("JPEG", mode="CMYK"))])
def test_a_picture_is_the_logo(cli, name, content):
    cli(*SUMMARY, "--logo", name, "-o", "r.pdf", files={name: content})
    assert [image.image.size for image in PdfReader("r.pdf").pages[0].images] == [(300, 100)]


def test_a_photograph_is_turned_upright_scaled_down_and_loses_its_metadata(cli, tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "a camera"
    cli(*SUMMARY, "--logo", "a.jpg", "-o", "r.html", files={"a.jpg": picture("JPEG", (1000, 3000), exif=exif)})
    logo = embedded_logo(tmp_path / "r.html")
    assert logo.size == (720, 240) and not logo.getexif()


def test_a_drawing_is_the_logo(cli):
    drawing = SVG.format('<defs><rect id="r" width="9" height="9"/></defs><use href="#r"/><text y="25">Acme</text>')
    cli(*SUMMARY, "--logo", "a.svg", "-o", "r.pdf", files={"a.svg": drawing})
    assert "Acme" in pdf_pages("r.pdf")[0]


@pytest.mark.parametrize(
    "inner",
    [
        '<image href="other.png"/>',
        '<use xlink:href="other.png#a"/>',
        '<style>@import "other.png";</style>',
        '<rect style="fill: url(other.png#a)"/>',
    ],
)
def test_a_logo_that_refers_to_another_file_is_refused(cli, tmp_path, inner):
    files = {"a.svg": SVG.format(inner), "other.png": picture("PNG")}
    outcome = cli(*SUMMARY, "--logo", "a.svg", "-o", "r.html", files=files)
    assert outcome.status == 2 and "a.svg" in outcome.err and "other.png" in outcome.err
    assert not (tmp_path / "r.html").exists()


NOT_LOGOS = {
    "text.png": EIGHT,
    "cut.png": picture("PNG")[:60],
    "a.gif": picture("GIF"),
    "page.svg": "<html/>",
    "entity.svg": '<!DOCTYPE svg [<!ENTITY e SYSTEM "text.png">]>' + SVG.format("<text>&e;</text>"),
    "heavy.svg": SVG.format(" " * 1_000_001),
    "vast.png": picture("PNG", (10_000, 10_000), "1"),
}


@pytest.mark.parametrize("name", [*NOT_LOGOS, "missing.png", "."])
def test_what_cannot_be_a_logo_is_refused_by_name(cli, name):
    outcome = cli(*SUMMARY, "--logo", name, "-o", "r.html", files=NOT_LOGOS)
    assert outcome.status == 2 and f"{name} (--logo)" in outcome.err


def test_notes_are_markdown_under_their_own_heading(cli, tmp_path):
    notes = "\ufeff# Fit for a *pilot*\r\n\r\n## Next\r\n\r\n**Go** {{ 1 + 1 }}\r\n\r\n|a|b|\r\n|-|-|\r\n|1|2|\r\n"
    cli("build", LECTURE, "--notes", "n.md", "-o", "r.html", "-o", "r.pdf", files={"n.md": notes})
    page = (tmp_path / "r.html").read_text()
    assert all(part in page for part in ("<h3>Next</h3>", "<strong>Go</strong> {{ 1 + 1 }}", "<td>2</td>"))
    assert "Fit for a pilot" in [entry.title for entry in PdfReader("r.pdf").outline]


def test_notes_load_nothing_and_link_only_to_the_web(tmp_path):
    (tmp_path / "n.md").write_text('![a plot](p.png) <img src="p.png"> [mine](p.png) [site](https://example.org)')
    report = evalreport.report(evalreport.evaluate(LECTURE), kind="summary", notes=tmp_path / "n.md")
    with pytest.warns(DocumentWarning, match="p.png"):
        page = report.save(tmp_path / "r.html").read_text()
    assert "<p>a plot &lt;img src=&quot;p.png&quot;&gt; <a>mine</a> <a href=" in page


@pytest.mark.parametrize("files", [{}, {"n.md": "año".encode("cp1252")}, {"n.md": "a" * 200_001}])
def test_notes_that_cannot_be_used_are_refused_by_name(cli, files):
    outcome = cli(*SUMMARY, "--notes", "n.md", "-o", "r.html", files=files)
    assert outcome.status == 2 and "n.md (--notes)" in outcome.err


def test_a_settings_file_names_files_beside_itself_and_flags_win(cli, tmp_path):
    (tmp_path / "house").mkdir()
    settings = 'title = "A"\nauthor = "Risk team"\ndate = 2026-03-31\nlogo = "a.png"\nnotes = "n.md"\noutput = "r.html"'
    files = {"house/s.toml": settings, "house/a.png": picture("PNG"), "house/n.md": "Approved."}
    cli(*SUMMARY, "--config", "house/s.toml", "--title", "Churn", files=files)
    text = html_text(tmp_path / "house/r.html")
    assert "Churn Risk team · March 31, 2026" in text and "Approved." in text
    assert embedded_logo(tmp_path / "house/r.html").size == (300, 100)


@pytest.mark.parametrize("line, hint", [('acent = "red"', "“accent”"), ("title = Churn", "line 1")])
def test_a_faulty_settings_file_is_named_with_the_fix(cli, line, hint):
    outcome = cli(*SUMMARY, "--config", "s.toml", files={"s.toml": line})
    assert outcome.status == 2 and "s.toml" in outcome.err and hint in outcome.err


def stays_inside(path):
    words = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, text=True, check=True).stdout
    return max(map(float, re.findall(r'xMax="([\d.]+)"', words))) * 25.4 / 72 < 210 - 19 + 0.1


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("length", [3, 9, 12, 15])
def test_a_wide_table_stays_inside_the_margin(tmp_path, length, lang):
    truth, scores = simulated(2, 8000, (2.2, 1.8), prevalence=0.01)
    evaluation = evalreport.evaluate(truth, {name.ljust(length, "n"): values for name, values in scores.items()})
    assert stays_inside(evalreport.report(evaluation, sections="calibration", lang=lang).save(tmp_path / "r.pdf"))


@pytest.mark.parametrize("models, length", [(2, 48), (3, 16), (3, 24), (4, 16), (4, 48)])
def test_so_does_one_whose_headings_are_long_names(tmp_path, models, length):
    truth, scores = simulated(2, 900, (2.2, 1.8, 1.5, 1.2)[:models])
    named = {name.ljust(length, letter): scores[name] for name, letter in zip(scores, "nouh", strict=False)}
    column, baseline = "region".ljust(length, "n"), list(named)[1]
    frame = pd.DataFrame({"y": truth, **named, column: ["north", "south", "east"] * 300})
    evaluation = evalreport.evaluate(frame, score=list(named), group=column, baseline=baseline, cost_fp=20, cost_fn=60)
    report = evalreport.report(evaluation, sections=["figures", "subgroups"], lang="es", currency="EUR")
    assert stays_inside(report.save(tmp_path / "r.pdf"))


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("name", ["Boosting", "RandomForest"])
def test_a_wide_table_keeps_a_short_name_whole(tmp_path, name, lang):
    truth, scores = simulated(2, 2000, (2.2, 1.8))
    evaluation = evalreport.evaluate(truth, dict(zip((name, "Tree"), scores.values(), strict=True)))
    path = evalreport.report(evaluation, sections="calibration", lang=lang).save(tmp_path / "r.pdf")
    words = pdf_text(path).split()
    assert {word for word in words if len(word) > 2 and name.startswith(word)} == {name}
