import re
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import evalreport
from evalreport.outputs import rendition
from tests.cases import CHURN, LECTURE, simulated
from tests.office.reading import deck, deck_text, pieces_of_text, slide_tables, slide_text, squeezed
from tests.pages.documents import results


@cache
def written(name):
    if name == "twelve":
        truth, scores = simulated(1, 400, np.linspace(0.6, 2, 12))
        scores = {f"gradient_boosting_with_tuned_depth_and_calibration_{name}": p for name, p in scores.items()}
        document = rendition(evalreport.report(evalreport.evaluate(truth, scores), lang="es")._results)
    else:
        document = rendition(results(name))
    return document.composition, deck(document.pptx())


def edges(shape):
    return shape.left, shape.top, shape.left + shape.width, shape.top + shape.height


@pytest.mark.parametrize("name", ["review", "twelve"])
def test_each_slide_has_a_title_and_notes_and_type_for_a_room(name):
    _, slides = written(name)
    assert slides.slide_width / slides.slide_height == pytest.approx(16 / 9)
    for slide in slides.slides:
        assert slide.shapes.title.text and slide.notes_slide.notes_text_frame.text
        assert all(int(size) >= 1400 for size in slide.element.xpath(".//a:rPr/@sz"))
        assert all(slide.element.xpath(".//p:pic/p:nvPicPr/p:cNvPr/@descr"))
        boxes = [edges(shape) for shape in slide.shapes if shape.width > 100_000]  # but a caution's bar
        assert all(a >= 0 and b >= 0 and c <= slides.slide_width and d <= slides.slide_height for a, b, c, d in boxes)
        for one, other in combinations(boxes, 2):
            assert min(min(one[at + 2], other[at + 2]) - max(one[at], other[at]) for at in (0, 1)) < 100


def test_each_section_has_one_slide_and_what_it_leaves_out_is_in_the_notes():
    composition, slides = written("review")
    titles = [squeezed(slide.shapes.title.text) for slide in slides.slides]
    headings = re.findall(r"<header.*?<h2>(.*?)</h2>", composition.markup, re.S)
    assert len(headings) > 10 and len(titles) <= len(headings) + 8
    assert all("".join(pieces_of_text("<main>" + heading)) in titles for heading in headings)
    text = squeezed(deck_text(slides))
    markup = re.sub(r'<nav.*?</nav>|<div class="sign-off">.*?</section>', "", composition.markup, flags=re.S)
    assert [piece for piece in pieces_of_text(markup) if piece.rstrip(".") not in text] == []


def test_a_caution_is_never_left_to_the_notes(cli):
    cli("build", LECTURE, "--kind", "summary", "-o", "r.pptx")
    slides = deck("r.pptx").slides
    assert 4 <= len(slides) <= 6
    assert slides[-1].shapes.title.text == "Before deciding" and "11 positive" in slide_text(slides[-1])


def test_the_figures_are_those_of_the_json(cli):
    models = cli("build", CHURN, "--sections", "ranking,confusion", "-o", "r.pptx", "--json").json["models"]
    (heading, *ranking), matrix, _ = slide_tables(deck("r.pptx"))
    assert heading == ["Model", "AUC"]
    assert {name: re.split("[ –]", auc) for name, auc in ranking} == {
        m["name"]: [f"{m['auc'][end]:.3f}" for end in ("value", "low", "high")] for m in models
    }
    leader = max(models, key=lambda model: model["auc"]["value"])["operating_point"]
    cells = [int(cell.split()[0].replace(",", "")) for row in matrix[1:3] for cell in row[1:3]]
    assert cells == [leader[name] for name in ("tp", "fn", "fp", "tn")]


def test_only_the_key_has_answers_and_each_follows_its_exercise(cli):
    options = (
        "--kind",
        "handout",
        "--thresholds",
        "0.13,0.5,0.76",
        "--sections",
        "formulas,moving,exercises",
        "--answers",
    )
    assert cli("build", LECTURE, *options, "-o", "c.pptx").status == 0
    lesson, key = deck("c.pptx"), deck("c-answers.pptx")
    assert "0.42" not in deck_text(lesson)  # the precision at 0.13
    asked, answered = (slide_text(slide) for slide in key.slides if "another threshold" in slide.shapes.title.text)
    assert "0.42" in answered and asked in map(slide_text, lesson.slides)
    assert len(key.slides) - len(lesson.slides) == 1 + sum("Exercise " in slide_text(s) for s in lesson.slides) > 7
    formulas = slide_tables(lesson)[0]
    assert [row[2:5] for row in formulas[2:4]] == [["TP", "=", "11"], ["TP + FP", "", "11 + 5"]]


def test_long_notes_and_wide_tables_go_on_to_more_slides(cli):
    table = [[f"r{row}c{column}-wide" for column in range(14)] for row in range(25)]
    lines = ["|".join(row) for row in (table[0], ["-"] * 14, *table[1:])]
    notes = "# Plan\n\n" + " ".join(f"Sentence number {number} is here." for number in range(150)) + "\n\n"
    cli(
        "build",
        LECTURE,
        "--sections",
        "notes",
        "--notes",
        "n.md",
        "-o",
        "r.pptx",
        files={"n.md": notes + "\n".join(lines)},
    )
    slides = deck("r.pptx")
    seen = "\n".join(map(slide_text, slides.slides))
    assert all(f"number {number} is" in seen for number in range(150))
    assert {cell for part in slide_tables(slides) for row in part for cell in row} == {c for row in table for c in row}
    assert all(part[0][0] == "r0c0-wide" for part in slide_tables(slides))
    assert all(edges(shape)[3] <= slides.slide_height for slide in slides.slides for shape in slide.shapes)
