import io
import re
from functools import cache
from itertools import pairwise

import pytest
from PIL import Image

from evalreport.outputs import rendition
from tests.cases import CHURN, LECTURE
from tests.office.reading import pieces_of_text, rows, squeezed, word, word_text
from tests.pages.documents import results


@cache
def written(name, lang, **options):
    document = rendition(results(name, lang, **options))
    return document.composition, word(document.docx())


def styled(document, name):
    return [paragraph.text for paragraph in document.paragraphs if paragraph.style.name == name]


@pytest.mark.parametrize("name, lang", [("review", "en"), ("multiclass-review", "es"), ("handout", "es")])
def test_every_sentence_cell_and_chart_is_there_in_its_order(name, lang):
    composition, document = written(name, lang)
    text, place = squeezed(word_text(document)), 0
    pieces = pieces_of_text(re.sub(r'<td class="where">.*?</td>', "", composition.markup))
    for piece in pieces:
        assert piece in text[place:]
        place = text.index(piece, place) + len(piece)
    assert len(pieces) > 200 and len(text) < 1.02 * sum(map(len, pieces))
    charts = document.element.body.xpath(".//wp:inline[.//pic:pic]/wp:docPr/@descr")
    assert sorted(charts) == sorted(request.alt for request in composition.requests)


def test_an_exam_leaves_room_to_write_each_answer(cli):
    assert cli("build", CHURN, "--kind", "exam", "-o", "r.docx").status == 0
    blanks = [
        cell for table in word("r.docx").tables for row in table.rows for cell in row.cells if cell.text.isspace()
    ]
    assert len(blanks) > 10 and min(cell.width.mm for cell in blanks) > 20


def test_it_is_made_of_words_own_parts():
    composition, document = written("review", "en", sections="all")
    body = document.element.body
    assert len(styled(document, "Title")) == 1
    assert len(styled(document, "Heading 1")) == composition.markup.count("<header")
    links = body.xpath("w:sdt//w:hyperlink/@w:anchor")
    assert links == body.xpath(".//w:bookmarkStart/@w:name") and len(links) == len(styled(document, "Heading 1"))
    fields = [code.split()[:2] for code in body.xpath(".//w:instrText/text()")]
    numbers = [caption.split()[1] for caption in styled(document, "Caption") if caption.startswith("Figure")]
    assert numbers == [f"{number + 1}." for number in range(fields.count(["SEQ", "Figure"]))] != []
    assert ["TOC", "\\o"] in fields
    assert len(body.xpath(".//w:tbl[w:tr/w:trPr/w:tblHeader]")) == composition.markup.count("<thead>")
    assert "PAGE" in document.sections[0].footer.part.element.xml


def test_each_check_links_to_its_section_by_number():
    composition, document = written("review", "en")
    body = document.element.body
    links = body.xpath("w:tbl//w:hyperlink")
    assert len(links) == composition.markup.count('class="where"') > 3
    for link in links:
        (heading,) = body.xpath(f"w:p[w:bookmarkStart/@w:name='{link.anchor}']")
        opening = heading.text if " · " in heading.text else heading.getprevious().text
        assert link.text == f"§\xa0{opening.split()[0]}"


def test_charts_are_at_print_resolution_and_within_the_margins():
    _, document = written("review", "en", sections="all")
    assert len(document.inline_shapes) > 10
    for drawing in document.element.body.xpath(".//wp:inline"):
        (key,) = drawing.xpath(".//a:blip/@r:embed")
        pixels = Image.open(io.BytesIO(document.part.related_parts[key].blob)).width
        assert pixels / drawing.extent.cx.inches == pytest.approx(300, abs=1) and drawing.extent.cx.mm < 172.1


def test_fractions_are_equations():
    composition, document = written("handout", "es")
    above, below = (document.element.body.xpath(f".//m:f/m:{side}") for side in ("num", "den"))
    fractions = [tuple("".join(side.itertext()) for side in pair) for pair in zip(above, below, strict=True)]
    assert len(fractions) == composition.markup.count('class="fraction"')
    assert {("VP", "VP + FP"), ("11", "11 + 5")} <= set(fractions)


def test_the_figures_are_those_of_the_json(cli):
    models = cli("build", CHURN, "--sections", "ranking,confusion", "-o", "r.docx", "--json").json["models"]
    document = word("r.docx")
    heading, *ranking = rows(document.tables[0])
    shown = {row[0]: re.split("[ –]", row[heading.index("AUC")]) for row in ranking}
    assert shown == {m["name"]: [f"{m['auc'][end]:.3f}" for end in ("value", "low", "high")] for m in models}
    matrices = [rows(table.cell(0, 0).tables[0]) for table in document.tables[1:]]
    cells = [[int(cell.split()[0].replace(",", "")) for row in m[1:3] for cell in row[1:3]] for m in matrices]
    assert sorted(cells) == sorted([m["operating_point"][name] for name in ("tp", "fn", "fp", "tn")] for m in models)


def test_language_paper_logo_and_accent(cli):
    logo = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 2"><path d="M0 0H8V2H0Z" fill="red"/></svg>'
    options = "--lang es-MX --paper letter --logo a.svg --accent #7a1030 --author Ana --sections data"
    assert cli("build", LECTURE, *options.split(), "-o", "r.docx", files={"a.svg": logo}).status == 0
    document = word("r.docx")
    assert set(document.styles.element.xpath("//w:lang/@w:val")) == {"es-MX"}
    assert round(document.sections[0].page_width.inches, 2) == 8.5 and document.core_properties.author == "Ana"
    assert str(document.styles["Topic"].font.color.rgb) == "7A1030"
    (image,) = document.part.package.image_parts
    picture, (shape,) = Image.open(io.BytesIO(image.blob)), document.inline_shapes
    assert picture.getpixel((9, 9)) == (255, 0, 0, 255) and (round(shape.width.mm), round(shape.height.mm)) == (44, 11)


def test_a_heading_stays_with_its_chart():
    paragraphs = written("review", "en")[1].paragraphs
    headings = [
        heading
        for heading, chart in pairwise(paragraphs)
        if (heading.style.name, chart.style.name) == ("Heading 1", "Figure")
    ]
    assert headings and all(heading.paragraph_format.keep_with_next for heading in headings)
