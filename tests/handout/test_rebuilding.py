"""Building again in the same place: whose files are replaced or removed, and which seed is used."""

import json
import re
import secrets
from pathlib import Path

import pytest
from pypdf import PdfReader

import evalreport
from evalreport.teaching import seed
from tests.cases import LECTURE, pdf_pages


@pytest.fixture
def exam(cli):
    return lambda options: cli("build", LECTURE, "--kind", "exam", "--exercises", "no", *options.split())


@pytest.fixture
def export(cli):
    options = ("--sections", "thresholds", "--export", "out", "--json")
    return lambda *more: cli("build", LECTURE, *options, *more)


@pytest.fixture
def drawn(monkeypatch):
    monkeypatch.setattr(seed, "secrets", secrets)


def names(folder="."):
    return sorted(path.name for path in Path(folder).iterdir() if path.is_file() and path.name[0] != ".")


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_an_export_replaces_its_own_files_and_leaves_others(export):
    export("--thresholds", "0.2")
    Path("out/mine.csv").write_text("mine")
    assert export("--thresholds", "0.3").status == 0
    assert ",0.3," in Path("out/thresholds.csv").read_text() and Path("out/mine.csv").read_text() == "mine"


@pytest.mark.parametrize("is_edited, words", [(False, "no record of writing it"), (True, "has been changed")])
def test_an_export_never_replaces_a_file_that_the_user_wrote_or_edited(export, is_edited, words):
    if is_edited:
        export()
    Path("out").mkdir(exist_ok=True)
    Path("out/thresholds.csv").write_text("mine")
    before = everything()
    outcome = export("-o", "r.md")
    assert outcome.status == 2 and "thresholds.csv" in outcome.err and words in outcome.err
    assert everything() == before


@pytest.mark.parametrize("ledger", ["", "[]", '{"thresholds.csv": 1}'])
def test_a_damaged_ledger_vouches_for_nothing_but_equal_files_are_no_loss(export, ledger):
    export()
    Path("out/.evalreport").write_text(ledger)
    assert export("--thresholds", "0.3").status == 2
    assert export().status == 0


@pytest.mark.parametrize(
    "suffix, again, left",
    [
        ("html", "--variants 2 --answers", "e-01.html e-02.html e-answers.csv e-answers.html e.html"),
        ("html", "--variants 1", "e-01.html e.html"),
        ("html", "--answers --lang es", "e-respuestas.csv e-respuestas.html e.html"),
        ("pdf", "", "e.pdf"),
        ("docx", "", "e.docx"),
        ("xml", "--variants 2", "e.xml"),
    ],
)
def test_an_exam_leaves_none_of_its_old_files_and_all_of_the_users(exam, suffix, again, left):
    exam(f"--variants 3 --answers -o e.{suffix}")
    mine = [f"e-07.{suffix}", f"e-notes.{suffix}"]
    for name in mine:
        Path(name).write_text("mine")
    assert exam(f"{again} --seed 5 -o e.{suffix}").status == 0
    assert names() == sorted([*left.split(), *mine])


def test_a_handout_loses_its_old_key_and_cases(cli):
    handout = ("build", LECTURE, "--kind", "handout", "--sections", "matrix", "-o", "h.html", "--export", "cases")
    cli(*handout, "--variants", "3", "--answers")
    assert "Exported 2 files" in cli(*handout, "--variants", "2").err
    assert names() == ["h-01.html", "h-02.html", "h.html"] and names("cases") == ["cases-01.csv", "cases-02.csv"]


@pytest.mark.parametrize("name", ["e-01.html", "e-03.html", "e-answers.csv"])
def test_a_file_that_the_teacher_edited_stops_the_build(exam, name):
    exam("--variants 3 --answers -o e.html")
    Path(name).write_text("marks")
    before = everything()
    outcome = exam("--variants 2 -o e.html")
    assert outcome.status == 2 and name in outcome.err and everything() == before
    Path(name).unlink()
    assert exam("--variants 2 -o e.html").status == 0 and names() == ["e-01.html", "e-02.html", "e.html"]


@pytest.mark.parametrize("name, options", [("e-answers.html", "-o e.html"), ("e.docx", "--variants 2 -o e.docx")])
def test_an_unknown_file_that_would_pass_for_part_of_the_exam_stops_the_build(exam, name, options):
    Path(name).write_text("older")
    outcome = exam(options)
    assert outcome.status == 2 and name in outcome.err and names() == [name]


def test_another_format_leaves_the_first_with_its_own_answers(exam):
    exam("--variants 2 --answers --seed 1 -o e.html")
    before = everything()
    outcome = exam("--variants 2 --answers --seed 2 -o e.xml")
    assert outcome.status == 2 and "answers to e.html" in outcome.err and everything() == before
    assert exam("--variants 2 --answers --seed 1 -o e.xml").status == 0
    assert exam("--variants 2 -o e.xml").status == 0
    assert names() == ["e-01.html", "e-02.html", "e-answers.csv", "e-answers.html", "e.html", "e.xml"]
    assert exam("--answers --seed 2 -o e.xml -o e.html").status == 0
    assert names() == ["e-answers.csv", "e-answers.html", "e.html", "e.xml"]


def test_a_ledger_removes_nothing_outside_its_folder(exam):
    exam("--variants 1 -o class/e.html")
    Path("copy.html").write_bytes(Path("class/e-01.html").read_bytes())
    entry = json.loads((ledger := Path("class/.e.evalreport")).read_text())["e-01.html"]
    ledger.write_text(json.dumps({"../copy.html": entry}))
    assert exam("-o class/e.html").status == 0 and names() == ["copy.html"]


def test_the_seed_is_drawn_told_to_the_teacher_alone_and_repeats_the_exam(exam, drawn):
    options = "--variants 2 --answers --date 2026-03-31"
    first, second = (
        re.search(r"--seed (\d+)", exam(f"{options} -o {folder}/e.pdf -o {folder}/e.html").err)[1] for folder in "ab"
    )
    assert first != second and first in "".join(pdf_pages("a/e-answers.pdf"))
    for name in ("e.pdf", "e-01.pdf"):
        paper = PdfReader(f"a/{name}")
        about = f"{paper.metadata} {paper.xmp_metadata and paper.xmp_metadata.stream.get_data()}"
        assert first not in "".join(pdf_pages(f"a/{name}")) + about and not paper.attachments
    assert first not in Path("a/e.html").read_text() + Path("a/.e.evalreport").read_text()
    assert "--seed" not in exam(f"{options} --seed {first} -o c/e.html").err
    assert Path("c/e.html").read_bytes() == Path("a/e.html").read_bytes() != Path("b/e.html").read_bytes()


def test_a_report_draws_its_seed_once_and_only_for_papers_that_are_marked(drawn):
    evaluation = evalreport.evaluate(LECTURE)
    report, other = (evalreport.report(evaluation, kind="exam", exercises="count") for _ in range(2))
    again = evalreport.report(evaluation, kind="exam", exercises="count", seed=report.seed)
    assert report._repr_html_() == report._repr_html_() == again._repr_html_() != other._repr_html_()
    assert evalreport.report(evaluation, kind="handout", variants=2).seed is not None
    assert evalreport.report(evaluation, kind="handout").seed is None
    assert evalreport.report(evaluation, kind="exam", seed=0).seed == 0
