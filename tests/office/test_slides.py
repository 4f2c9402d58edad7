import re
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import evalreport
from evalreport.charts.drawing.canvas import shorten
from evalreport.charts.drawing.svg import register_fonts
from evalreport.documents.content.deck import deck_context
from evalreport.documents.content.first_page import first_page
from evalreport.outputs import rendition
from evalreport.resources import SAMPLES
from tests.cases import CHURN, LECTURE, simulated
from tests.office.reading import deck, deck_text, slide_tables, slide_text, titles
from tests.pages.documents import results


def twelve(lang, **options):
    truth, scores = simulated(1, 400, np.linspace(0.6, 2, 12))
    scores = {f"gradient_boosting_with_tuned_depth_and_calibration_{name}": p for name, p in scores.items()}
    return evalreport.report(evalreport.evaluate(truth, scores), lang=lang, **options)._results


@cache
def written(name, lang="en", **options):
    found = twelve(lang, **options) if name == "twelve" else results(name, lang, **options)
    return found, deck(rendition(found).pptx())


def edges(shape):
    return shape.left, shape.top, shape.left + shape.width, shape.top + shape.height


def topics(slides):
    return [run.text for slide in slides.slides for run in slide.element.xpath(".//a:r[a:rPr/@cap='all']/a:t")]


REPORTS = [
    ("review", "en"),
    ("risks", "es"),
    ("twelve", "es"),
    ("segments", "en"),
    ("multiclass-review", "es"),
    ("many-classes", "en"),
    ("summary", "es"),
    ("one-model", "en"),
    ("multiclass-summary", "en"),
]


@pytest.mark.parametrize("name, lang", [*REPORTS, ("handout", "es")])
def test_each_slide_has_its_own_title_and_notes_and_type_for_a_room(name, lang):
    _, slides = written(name, lang)
    assert slides.slide_width / slides.slide_height == pytest.approx(16 / 9)
    assert len(set(titles(slides))) == len(slides.slides) and not re.search(r"\(\d/\d\)", "".join(titles(slides)))
    for slide in slides.slides:
        assert slide.shapes.title.text and slide.notes_slide.notes_text_frame.text
        assert all(int(size) >= 1400 for size in slide.element.xpath(".//a:rPr/@sz"))
        assert all(slide.element.xpath(".//p:pic/p:nvPicPr/p:cNvPr/@descr"))
        boxes = [edges(shape) for shape in slide.shapes]
        assert all(a >= 0 and b >= 0 and c <= slides.slide_width and d <= slides.slide_height for a, b, c, d in boxes)
        for one, other in combinations(boxes if name != "handout" else (), 2):  # a diagram's boxes lie on its lanes
            assert min(min(one[at + 2], other[at + 2]) - max(one[at], other[at]) for at in (0, 1)) < 100


@pytest.mark.parametrize("name, lang", REPORTS)
def test_a_deck_is_short_and_each_slide_after_the_answer_has_an_exhibit(name, lang):
    found, slides = written(name, lang)
    if not found.settings.sections:  # those that are asked for by name all get their slides
        assert len(slides.slides) in ((3, 4) if found.settings.kind == "summary" else range(2, 11))
        assert titles(slides)[1] == found.translator().heading(first_page(found).headline)
    for slide in list(slides.slides)[2:]:
        assert slide.element.xpath(".//p:pic | .//a:tbl")
        assert not re.search(r"\w…\w", slide_text(slide))


def test_every_check_is_shown_and_a_finding_keeps_its_slide_when_others_go():
    found, slides = written("risks", "es")
    rows, say = first_page(found).checklist, found.translator().translate
    (shown,) = (table for table in slide_tables(slides) if table[0][0] == say(rows[0].mark))
    assert [row[:2] for row in shown] == [[say(row.mark), say(row.topic)] for row in rows]
    _, whole = written("review", sections="all")
    found, slides = written("review")
    assert len(slides.slides) == 10 < len(whole.slides) and set(titles(slides)) < set(titles(whole))
    assert "Requirements" in topics(slides)  # one fails; where all are met, it is among the first to go
    assert "Thresholds" in set(topics(whole)) - set(topics(slides))


def test_a_slide_of_groups_shows_those_that_its_title_names():
    rng = np.random.default_rng(0)
    group = rng.choice(list("abcdefghiz"), 6000, p=[0.105] * 9 + [0.055])
    truth = rng.random(6000) < 0.4
    score = rng.normal(size=6000) + np.where(group == "z", 0, 2) * truth
    frame = pd.DataFrame({"y": truth, "score": score, "site": group})
    found = evalreport.report(evalreport.evaluate(frame, group="site", at=1))._results
    (slide,) = (slide for slide in deck_context(found)["slides"] if slide.name == "subgroups")
    labels = [part.label for part in slide.slices.parts[0]]
    assert len(labels) == 6 and len(named := re.findall("“(.)”", slide.title)) == 2 and "z" in named
    assert set(named) <= set(labels)


def test_against_a_baseline_a_deck_states_one_saving(cli):
    options = ("--baseline", "Bayes", "--cost-fp", "20", "--cost-fn", "60", "--currency", "EUR")
    assert cli("build", CHURN, *options, "-o", "r.pptx").status == 0
    slides = deck("r.pptx")
    said = [slide_text(slide) for slide in slides.slides]
    assert "€921" in said[1] and "Decisions" in topics(slides)
    assert [text for text in (*said[2:], *titles(slides)) if re.search(r"saves? €|€[\d,]+ less", text)] == []


def test_one_or_two_checks_get_no_slide_of_their_own_and_a_failure_is_still_told(cli):
    assert (
        cli(
            "build",
            CHURN,
            "--kind",
            "summary",
            "--baseline",
            "Bayes",
            "--cost-fp",
            "1",
            "--cost-fn",
            "3",
            "--group",
            "region",
            "-o",
            "a.pptx",
        ).status
        == 0
    )
    assert topics(deck("a.pptx"))[1:] == ["The evidence", "Subgroups · region"]
    assert cli("build", LECTURE, "--kind", "summary", "-o", "b.pptx").status == 0
    slides = deck("b.pptx")
    assert "What was checked" not in topics(slides) and "only 11 positive cases" in slide_text(slides.slides[1])


def test_sections_choose_the_slides_and_an_unknown_one_is_refused(cli):
    assert cli("build", CHURN, "--sections", "calibration,method,ranking", "-o", "r.pptx").status == 0
    assert topics(deck("r.pptx")) == ["Ranking", "Calibration"]
    outcome = cli("build", CHURN, "--sections", "rnaking", "-o", "other.pptx")
    assert outcome.status == 2 and "rnaking" in outcome.err


def test_the_authors_notes_follow_what_was_checked_and_count_among_the_ten(cli):
    notes = {"n.md": "# Opinion\n\nFit for use.\n\n## Conditions\n\n- Review in June"}
    options = ("--group", "region", "--require", "auc>=0.7", "--cost-fp", "1", "--cost-fn", "3", "--notes", "n.md")
    assert cli("build", CHURN, *options, "-o", "r.pptx", files=notes).status == 0
    slides = deck("r.pptx")
    assert len(slides.slides) == 10 and topics(slides)[2:4] == ["What was checked", "Notes"]
    assert titles(slides)[4] == "Opinion" and "Fit for use.\nConditions\nReview in June" in slide_text(slides.slides[4])


def test_the_figures_are_those_of_the_json(cli):
    models = cli("build", CHURN, "--sections", "ranking,confusion", "-o", "r.pptx", "--json").json["models"]
    (heading, *ranking), matrix = slide_tables(deck("r.pptx"))
    assert heading == ["Model", "AUC"]
    assert {name: re.split("[ –]", auc) for name, auc in ranking} == {
        m["name"]: [f"{m['auc'][end]:.3f}" for end in ("value", "low", "high")] for m in models
    }
    leader = max(models, key=lambda model: model["auc"]["value"])["operating_point"]
    cells = [int(cell.split()[0].replace(",", "")) for row in matrix[1:3] for cell in row[1:3]]
    assert cells == [leader[name] for name in ("tp", "fn", "fp", "tn")]


@pytest.mark.parametrize(
    "name, among, short",
    [
        ("pd_challenger_of_2026", ["pd_champion"], r"pd_chall\w*…"),
        ("boosting_with_depth_11", ["boosting_with_depth_12", "forest"], r"…\w*_11"),
        ("forest", ["boosting"], "forest"),
    ],
)
def test_a_chart_cuts_a_name_at_an_end_and_keeps_what_tells_it_apart(name, among, short):
    register_fonts()
    assert re.fullmatch(short, shorten(name, 18, among=[name, *among]))


@pytest.mark.parametrize("data", [LECTURE, CHURN])
def test_each_exercise_is_whole_on_one_slide_and_so_is_its_answer(cli, data):
    assert cli("build", data, "--kind", "handout", "--sections", "exercises", "--answers", "-o", "c.pptx").status == 0
    lesson, key = deck("c.pptx"), deck("c-answers.pptx")
    assert [topic.split()[1] for topic in topics(lesson)] == list("12345678")
    assert [topic.split()[1] for topic in topics(key)] == sorted("12345678" * 2)
    assert len(set(titles(key))) == len(key.slides)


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


def test_a_slide_on_miscalibration_names_the_model_to_recalibrate(cli):
    assert cli("build", SAMPLES / "digits.csv", "-o", "r.pptx").status == 0
    assert any("Recalibrate Logistic" in slide_text(slide) for slide in deck(Path("r.pptx")).slides)
