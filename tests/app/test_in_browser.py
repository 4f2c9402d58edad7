import json
import re
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader

from evalreport.app.uploads import MAX_BYTES
from evalreport.evidence.opening import open_report
from evalreport.resources import SAMPLES
from tests.app.running import started

CHURN, LECTURE = SAMPLES / "churn.csv", SAMPLES / "lecture.csv"
pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder


def written(name, text):
    Path(name).write_text(text)
    return name


def assert_same_figures(pdf, outcome):
    stored, expected = open_report(pdf).results, outcome.json
    for part in ("verdict", "decision", "requirements"):
        assert stored.get(part) == expected.get(part)
    for ours, theirs in zip(stored["models"], expected["models"], strict=True):
        assert (ours["auc"], ours["operating_point"]) == (theirs["auc"], theirs["operating_point"])


def test_deciding_gives_the_commands_figures_and_a_pdf_that_verifies(visit, cli):
    tab = visit().choose(CHURN)
    assert tab.roles == {"churned": "truth", "Boosting": "score", "Forest": "score", "Bayes": "score", "region": ""}
    tab.onward().page.get_by_label("The model in use today").select_option("Bayes")
    pdf = tab.fill({"Cost of a false alarm": "20", "Cost of a miss": "60"}).download("Download PDF")
    flags = ["--kind", "summary", "--baseline", "Bayes", "--cost-fp", 20, "--cost-fn", 60]
    assert_same_figures(pdf, cli("build", CHURN, *flags, "--json"))
    assert "Bayes" in tab.preview

    tab.page.evaluate("location.hash = 'file'")
    tab.page.wait_for_selector("#files", state="attached")
    tab.choose(pdf, CHURN).page.wait_for_selector("#verification.sound")
    tab.page.go_back()
    assert tab.page.get_by_label("Cost of a miss").input_value() == "60"

    other = visit().choose(pdf).choose(CHURN)
    assert "decision.pdf" in other.page.inner_text("#verification.sound")
    other.choose(pdf, Path(written("churn.csv", CHURN.read_text().replace("\n1,", "\n0,", 1))))
    assert other.page.locator("#verification.faulty li").count()


def test_a_review_is_reproduced_by_its_command_and_by_its_settings_file(visit, cli):
    tab = visit().choose(LECTURE).onward().click("Review", "radio")
    tab.page.click("#own-words summary")
    tab.fill({"Threshold": "0,4", "Title": 'Ann’s "best" $model', "Your notes": "Some **notes**."})
    page = tab.download("Web page").read_text()
    tab.page.click("#same summary")
    for name in ("settings.toml", "notes.md", "lecture.csv"):
        shutil.copy(tab.download(name, "link"), name)
    flags, with_settings = (shlex.split(tab.page.inner_text(place))[1:] for place in ("#flags", "#with-settings"))
    results = cli(*with_settings, "-o", "same.html", "--json").json
    assert Path("same.html").read_text() == page
    assert flags[-2:] == ["--output", "review.pdf"]
    assert cli(*flags[:-2], "--json").json == results
    assert results["models"][0]["operating_point"]["threshold"] == 0.4


def test_validating_checks_requirements_and_last_times_report(visit, cli):
    cli("build", LECTURE, "-o", "last.json")
    tab = visit().choose(LECTURE).onward().click("Validate", "radio")
    tab.page.get_by_label("Last time’s report").set_input_files("last.json")
    pdf = tab.settled().fill({"Requirements": "auc >= 0.5\nrecall >= 0.99"}).download("Download PDF")
    flags = ["--require", "auc >= 0.5", "--require", "recall >= 0.99", "--previous", "last.json"]
    assert_same_figures(pdf, cli("build", LECTURE, *flags, "--json"))
    assert open_report(pdf).results["previous"]


def test_a_teacher_makes_a_lesson_in_spanish_from_a_sample_by_keyboard(visit, cli):
    tab = visit(locale="es-AR")
    for _ in range(5):  # the file's picker, and three other samples
        tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("Enter")
    tab.settled("columns").page.locator("#onward").press("Enter")
    archive = zipfile.ZipFile(tab.settled("report").download("Página web"))
    cli("build", LECTURE, "--kind", "handout", "--answers", "--lang", "es", "-o", "clase.html")
    assert sorted(archive.namelist()) == ["clase-respuestas.csv", "clase-respuestas.html", "clase.html"]
    assert [name for name in archive.namelist() if archive.read(name) != Path(name).read_bytes()] == []
    assert tab.click("English").page.get_by_role("button", name="Download PDF").is_visible()


def test_an_exams_archive_has_the_answers_of_the_seed_that_is_shown(visit, cli):
    tab = visit().choose(LECTURE).onward().click("Set an exam", "radio")
    tab.page.get_by_label("List of students").set_input_files(written("class.txt", "Student One\nStudent Two\n"))
    seed = re.search(r"seed (\d+)", tab.settled().page.inner_text("#notes"))[1]
    archive = zipfile.ZipFile(tab.download("Download PDF"))
    cli("build", LECTURE, "--kind", "exam", "--roster", "class.txt", "--seed", seed, "--answers", "-o", "exam.html")
    assert archive.read("exam-answers.csv") == Path("exam-answers.csv").read_bytes()
    assert "Student One" in PdfReader(archive.extract("exam.pdf")).pages[0].extract_text()
    handout = tab.click("Teach", "radio").settled().page.inner_text("#notes")
    assert re.search(r"seed (\d+)", handout)[1] != seed


def test_questions_are_asked_in_place_and_users_text_stays_text(visit):
    rows = "".join(f"{'<i>ill' if at % 3 else '<u>well'},0.{at + 10},<s>{at % 2}\n" for at in range(40))
    tab = visit().choose(written("<em>a.csv", "y_true,score,<q>site\n" + rows))
    assert "<em>a.csv: which class" in tab.page.inner_text("#asked")
    assert tab.roles == {"y_true": "truth", "score": "score", "<q>site": ""}
    tab.click("The class to find: <i>ill").page.get_by_label("What “<q>site” holds").select_option("group")
    assert tab.settled().roles == {"y_true": "truth", "score": "score", "<q>site": "group"}
    assert tab.page.locator("i, u, s, em, q").count() == 0
    assert "<i>ill" in tab.onward().preview
    assert tab.page.get_attribute("#preview", "sandbox") == "allow-scripts"


def test_a_dropped_file_may_need_several_models_ticked(visit):
    rows = "".join(f"{at % 2},{at * 7 % 40},{at * 11 % 37},{at * 3 % 31}\n" for at in range(40))
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "a.csv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    tab = visit()
    tab.page.evaluate(drop, "y_true,north,south,east\n" + rows)
    for column in ("north", "east"):
        tab.settled("columns").click(f"A model’s score: {column}", "checkbox")
    assert tab.click("Use these").roles == {"y_true": "truth", "north": "score", "south": "", "east": "score"}


def test_a_role_can_be_changed_and_the_truth_can_come_apart(visit):
    tab = visit().choose(CHURN)
    tab.page.get_by_label("What “Forest” holds").select_option("")
    assert [column for column, role in tab.settled().roles.items() if role == "score"] == ["Boosting", "Bayes"]
    tab.page.get_by_label("What “churned” holds").select_option("")
    assert tab.settled().roles["churned"] == "truth"  # nothing else can be
    tab.page.go_back()
    scores = written("model.csv", "id,score\n" + "".join(f"c{at},0.{at + 10}\n" for at in range(40)))
    truth = written("truth.csv", "id,y_true\n" + "".join(f"c{at},{at % 2}\n" for at in range(40)))
    tab.settled("file").choose(scores, truth).page.check("#labels-2")
    assert (tab.settled().roles["y_true"], tab.roles["score"]) == ("truth", "score")


def test_a_fault_shows_its_line_and_a_huge_file_is_not_sent(visit):
    tab = visit()
    with Path("huge.csv").open("wb") as huge:
        huge.truncate(MAX_BYTES + 1)
    assert "up to 500 MB" in tab.choose("huge.csv").page.inner_text("#error")
    tab.choose(written("bad.csv", LECTURE.read_text() + "1,high\n"))
    assert tab.page.inner_text("#question p").startswith("bad.csv, line 32")
    assert tab.page.inner_text("#question pre") == "1,high"


def test_an_error_stands_by_its_field_and_nothing_typed_is_lost_or_shared(visit):
    tab = visit().choose(LECTURE).onward().fill({"Cost of a miss": "much"})
    assert "has no column “much”" in tab.page.inner_text("#error-cost_fn")
    assert visit().choose(LECTURE).onward().page.input_value("#field-cost_fn") == ""
    tab.page.go_back()
    tab.settled("columns").onward().page.reload()
    assert tab.settled("report").page.input_value("#field-cost_fn") == "much"


def test_a_late_answer_never_replaces_a_newer_one(visit):
    tab, held = visit().choose(LECTURE).onward(), []
    tab.page.route("**/previews?*", lambda route: held.append(route), times=1)
    with tab.page.expect_request("**/previews?*"):
        tab.page.fill("#field-at", "0.3")
    tab.page.fill("#field-at", "0.7")
    held[0].fulfill(body=json.dumps({"address": "/previews/late", "command": "late"}))
    assert "--at 0.7" in tab.settled().page.text_content("#command")
    assert "late" not in tab.page.get_attribute("#preview", "src")


def test_without_pango_it_gives_office_files_and_the_browsers_print(visit, tmp_path):
    written("weasyprint.py", "raise OSError('no Pango')")
    with started(tmp_path, LECTURE, PYTHONPATH=str(tmp_path)) as app:
        tab = visit(app).onward()
        assert "no evidence to verify" in tab.page.inner_text(".sheet")
        assert "word/document.xml" in zipfile.ZipFile(tab.download("Word")).namelist()
        assert "ppt/presentation.xml" in zipfile.ZipFile(tab.download("PowerPoint")).namelist()
        tab.page.context.add_init_script("window.print = () => (document.title = 'printed')")
        with tab.page.context.expect_page() as opening:
            tab.click("Print to PDF")
        opening.value.wait_for_function("() => document.title === 'printed'")
