"""An organisation's own Word and PowerPoint files."""

import io
import zipfile

import docx
import pptx
import pytest
from docx.enum.section import WD_ORIENT
from docx.enum.text import WD_BREAK
from docx.shared import Mm, Pt
from PIL import Image
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import RELATIONSHIP_TYPE

from tests.cases import LECTURE
from tests.office.reading import deck, package_faults, rows, word, word_text

BOTH = ("-o", "r.docx", "-o", "r.pptx")
BUILD = ("build", LECTURE, "--templates", "own", "--sections", "summary,ranking")


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own").mkdir()
    return tmp_path / "own"


def picture():
    Image.new("RGB", (8, 8), "teal").save(content := io.BytesIO(), "png")
    return content


def test_our_own_files_are_sound(cli):
    notes = {"n.md": "See [the policy](https://example.org/)."}
    assert cli("build", LECTURE, "--notes", "n.md", *BOTH, files=notes).status == 0
    assert package_faults("r.docx") == package_faults("r.pptx") == []


def test_the_report_takes_the_place_of_its_marker_and_the_rest_stays(cli, own):
    house = docx.Document()
    house.add_paragraph("Our cover")
    house.add_picture(picture())
    house.add_section().left_margin = Mm(60)
    marker = house.add_paragraph("{{rep")
    marker.add_run("ort}}").bold = True  # as Word's spelling checker leaves it
    last = house.add_section()
    last.orientation, last.page_width, last.left_margin = WD_ORIENT.LANDSCAPE, Mm(297), Mm(10)
    house.add_table(1, 2).cell(0, 0).text = "Approved by"
    house.save(own / "reference.docx")
    assert cli(*BUILD, "-o", "r.docx").status == 0
    document = word("r.docx")
    text, (cover, report, _) = word_text(document), document.sections
    assert text.startswith("Our cover") and "What was checked" in text and "{{" not in text
    assert rows(document.tables[-1]) == [["Approved by", ""]] and text.endswith("Approved by")
    assert max(shape.width for shape in document.inline_shapes) < report.page_width - Mm(60) - report.right_margin
    assert "PAGE" in report.footer.part.element.xml and "PAGE" not in cover.footer.part.element.xml
    ids = document.element.xpath("//wp:docPr/@id")
    assert package_faults("r.docx") == [] and len(set(ids)) == len(ids) > 2


def test_page_breaks_in_the_markers_paragraph_stay_on_their_sides(cli, own):
    house = docx.Document()
    house.add_paragraph("Our cover")
    marker = house.add_paragraph()
    marker.add_run().add_break(WD_BREAK.PAGE)
    marker.add_run("{{report}}").add_break(WD_BREAK.PAGE)
    house.add_paragraph("Approved by")
    house.save(own / "reference.docx")
    assert cli(*BUILD, "-o", "r.docx").status == 0
    _, first, *_, last, closing = word("r.docx").paragraphs
    assert first.paragraph_format.page_break_before and first.text == "Model evaluation"
    assert last.text == "" and last._p.xpath(".//w:br/@w:type") == ["page"] and closing.text == "Approved by"


def test_nothing_keeps_a_reference_decks_slides_in_the_file(cli, own):
    house = pptx.Presentation()
    old = house.slides.add_slide(house.slide_layouts[0])
    old.shapes.title.text = "Old words"
    old.shapes.add_picture(picture(), 0, 0)
    house.part.part_related_by(RELATIONSHIP_TYPE.VIEW_PROPS).relate_to(old.part, RELATIONSHIP_TYPE.SLIDE)
    house.slide_layouts[1].placeholders[0].click_action.target_slide = old
    house.save(own / "reference.pptx")
    assert cli(*BUILD, "-o", "r.pptx").status == 0
    archive = zipfile.ZipFile("r.pptx")
    assert package_faults("r.pptx") == [] and not any(b"Old words" in archive.read(n) for n in archive.namelist())


def test_a_link_in_the_footer_leads_where_it_did(cli, own):
    house = pptx.Presentation()
    (footer,) = (s for s in house.slide_layouts[1].placeholders if s.placeholder_format.type == PP_PLACEHOLDER.FOOTER)
    run = footer.text_frame.paragraphs[0].add_run()
    run.text, run.hyperlink.address = "Our site", "https://example.org/"
    house.save(own / "reference.pptx")
    assert cli(*BUILD, "-o", "r.pptx").status == 0
    assert package_faults("r.pptx") == []
    for slide in list(deck("r.pptx").slides)[1:]:
        (footer,) = (shape for shape in slide.placeholders if shape.text_frame.text == "Our site")
        assert footer.text_frame.paragraphs[0].runs[0].hyperlink.address == "https://example.org/"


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
        assert package_faults(name) == []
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
