import re

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader
from sklearn import metrics

import evalreport
from evalreport.resources import SAMPLES
from tests.cases import CHURN, HOSTILE, LECTURE, html_text, pdf_pages, pdf_text, simulated
from tests.handout.sitting import dots, parse
from tests.handout.solving import exercise, solve, threshold, two

HANDOUT = ("--kind", "handout")
TEACHING = (LECTURE, *HANDOUT, "--thresholds", "0.13,0.5,0.76", "--answers")


def unseen_texts(tag):
    """What a PDF's tags tell a screen reader, beyond the pages' own text."""
    tag = tag.get_object()
    if isinstance(tag, dict):
        yield from (str(tag[name]) for name in ("/Alt", "/ActualText", "/T", "/E") if name in tag)
    for child in tag if isinstance(tag, list) else [tag["/K"]] if isinstance(tag, dict) and "/K" in tag else []:
        yield from unseen_texts(child)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_teaching_example_prints_its_table_and_keeps_the_answers_for_the_key(cli, paper):
    assert cli("build", *TEACHING, "--lang", "es", "--paper", paper, "-o", "clase.pdf").status == 0
    copy, key = pdf_text("clase.pdf"), pdf_text("clase-respuestas.pdf")
    worked = "0,50 11 0 5 14 25/30 = 0,83 11/16 = 0,69 11/11 = 1,00"
    assert f"0,13 11 0 15 4 ? ? ? {worked} 0,76 7 4 0 19 ? ? ?" in copy
    assert f"15 4 15/30 = 0,50 11/26 = 0,42 11/11 = 1,00 {worked} 0,76 7 4 0 19 26/30 = 0,87 7/7 = 1,00" in key
    assert 4 <= len(pdf_pages("clase.pdf")) == len(pdf_pages("clase-respuestas.pdf")) <= 6
    reader = PdfReader("clase.pdf")
    tags = " ".join(unseen_texts(reader.root_object["/StructTreeRoot"]))
    assert "0,50" in tags and not re.search(r"0,(42|87|64|63)\b", copy + tags + str(reader.outline))
    assert not reader.attachments


def test_no_answer_is_in_the_source_of_the_students_copy(cli, tmp_path):
    cli("build", *TEACHING, "--lang", "es", "-o", "c.html")
    copy, key = ((tmp_path / name).read_text("utf-8") for name in ("c.html", "c-respuestas.html"))
    answers = ["0,42", "0,87", "0,64", "0,63", "0,91", "11/26", 'class="answer"', "Es peor"]
    assert [answer for answer in answers if re.search(rf"{answer}(?!\d)", key)] == answers
    assert [answer for answer in answers if re.search(rf"{answer}(?!\d)", copy)] == []
    assert (copy.count(">0,13</text>"), key.count(">0,13</text>")) == (0, 1)  # its point on the ROC chart


@pytest.mark.parametrize(
    "rescale, options, flags",
    [
        (lambda p: p, (), np.greater),
        (lambda p: p, ("--inclusive",), np.greater_equal),
        (lambda p: (1 - p).round(2), ("--lower-is-positive",), np.less),
        (lambda p: (850 - 500 * p).round(), ("--lower-is-positive", "--inclusive", "--at", "600"), np.less_equal),
        (lambda p: (8 * p - 4).round(2), (), np.greater),
    ],
)
def test_the_key_agrees_with_a_student_who_works_from_the_data(cli, tmp_path, rescale, options, flags):
    cases = pd.read_csv(LECTURE)
    truth, scores = cases.y.to_numpy(), rescale(cases.score).to_numpy()
    files = {"p.csv": cases.assign(score=scores).to_csv(index=False)}
    result = cli("build", "p.csv", *HANDOUT, *options, "--answers", "-o", "c.html", "--json", files=files).json
    copy, key = html_text(tmp_path / "c.html"), html_text(tmp_path / "c-answers.html")
    charts = parse((tmp_path / "c.html").read_text("utf-8")).iterfind(".//*[@class='exercises']//{*}svg")
    drawn, places = dots(next(charts))
    answers = solve(copy, truth, scores, flags, (drawn, places.round(3 if np.ptp(scores) < 10 else 0)))
    for number in (1, 3, 5):
        assert re.findall(r"\d = (\d\.\d\d)", exercise(key, number))[: len(answers[number])] == answers[number]
    assert re.search(r"{} TP {} FN .* {} FP {} TN".format(*answers[2]), exercise(key, 2))
    assert set(answers[4]) <= set(re.findall(r"= (\d\.\d\d)", exercise(key, 4))) and len(answers[4]) >= 4
    assert f"It gives {answers[6][1]} false" in exercise(key, 6)
    worked = flags(scores, result["models"][0]["operating_point"]["threshold"])
    assert f"Precision {two(metrics.precision_score(truth, worked))}" in copy
    assert "209 such pairs, and 199 are in the right order" in copy


def test_the_lesson_defines_its_terms_first_and_leaves_the_exercises_their_answers(cli, tmp_path):
    nouns = ("--case-name", "patient/patients", "--positive-name", "ill patient/ill patients", "--notes", "n.md")
    cli("build", CHURN, *HANDOUT, *nouns, "--answers", "-o", "c.html", files={"n.md": "# Today\nBring a pencil."})
    copy, key = html_text(tmp_path / "c.html"), html_text(tmp_path / "c-answers.html")
    lesson = copy.partition("Exercise 1")[0]
    assert copy.index("Bring a pencil") < copy.index("The workflow")
    assert "called the threshold" in copy[: copy.index("threshold") + 9]
    assert copy.index("or flagged") + 3 == copy.index("flag")
    assert not re.search("curves cross|between the two thresholds|more false alarms|more misses", lesson)
    assert "Ill patients, missed" in lesson and all("patient" in exercise(copy, number) for number in range(1, 7))
    in_table = {float(written) for written in re.findall(r"(\S+) (?:[\d,]+ ){4}\? \? \?", lesson)}
    assert len(in_table | {threshold(exercise(copy, number)) for number in (1, 3)}) == 4
    assert "Which error is worse" in exercise(copy, 8) and " is worse: " in key and " is worse: " not in copy


@pytest.mark.parametrize(
    "lang, move, corner",
    [("en", r"moves from 0\.50 to (\S+),", "In which corner"), ("es", r"umbral de 0,50 a (\S+),", "En qué esquina")],
)
def test_the_questions_say_which_way_the_threshold_moves_and_ask_for_a_corner(cli, tmp_path, lang, move, corner):
    cli("build", LECTURE, *HANDOUT, "--lang", lang, "--sections", "exercises", "-o", "c.html")
    copy = html_text(tmp_path / "c.html")
    moved = re.search(move, copy)[1]
    assert float(moved.replace(",", ".")) >= 0.6 and corner in copy
    assert re.search(rf"(Raise the threshold to|Subir el umbral a) {moved} ", copy)


def test_no_recall_of_the_lesson_is_asked_for_twice(cli, tmp_path):
    cli("build", LECTURE, *HANDOUT, "--answers", "-o", "c.html")
    values = pd.read_csv(tmp_path / "c-answers.csv").set_index("item").value
    in_table = {*values.filter(regex=r"^T\.recall").astype(float)}
    asked = {*values.filter(regex=r"^[134]a\.recall").astype(float)}
    assert len(asked) == 4 and not asked & {1, *in_table}


def test_counted_rows_give_the_lesson_of_the_expanded_file(cli, tmp_path):
    truth, scores = simulated(3, n=900, decimals=2)
    expanded = pd.DataFrame({"y": truth, "score": scores["m0"]})
    counted = expanded.value_counts().reset_index(name="cases")
    texts = []
    for table, options in ((expanded, ()), (counted, ("--count", "cases"))):
        files = {"p.csv": table.to_csv(index=False)}
        assert cli("build", "p.csv", *HANDOUT, *options, "--answers", "-o", "c.html", files=files).status == 0
        texts.append(html_text(tmp_path / "c-answers.html"))
    assert texts[0] == texts[1] and "bars show where each class lies" in texts[0]


def test_with_splits_the_lesson_is_about_the_test_rows(cli, tmp_path):
    cases = pd.read_csv(LECTURE)
    table = pd.concat([cases.assign(part="train", y=1 - cases.y), cases.assign(part="test")])
    cli("build", "p.csv", *HANDOUT, "--split", "part", "-o", "c.html", files={"p.csv": table.to_csv(index=False)})
    assert "on 30 cases whose true class is known: 11 positive cases and 19" in html_text(tmp_path / "c.html")


def test_a_lead_that_could_be_luck_is_not_called_better(cli, tmp_path):
    for skills, words in (((2.5, 0.5), "it ranks the cases better"), ((1.5, 1.45), "do not show which is better")):
        truth, scores = simulated(1, skills=skills)
        evaluation = evalreport.evaluate(truth, {HOSTILE: scores["m0"], "other": scores["m1"]})
        text = html_text(evalreport.report(evaluation, kind="handout").save("c.html"))
        assert words in text and HOSTILE in text and HOSTILE not in (tmp_path / "c.html").read_text("utf-8")


def test_an_evaluation_without_thresholds_gets_the_commands_three(cli, tmp_path):
    listed = cli("build", CHURN, *HANDOUT, "-o", "command.html", "--json").json["models"][0]["thresholds"]
    evalreport.report(evalreport.evaluate(CHURN), kind="handout").save("api.html")
    assert len(listed) == 3 and listed[1]["threshold"] == 0.5
    assert html_text(tmp_path / "api.html") == html_text(tmp_path / "command.html")


def test_an_undefined_metric_is_called_so(cli, tmp_path):
    cli("build", LECTURE, *HANDOUT, "--at", "0.99", "-o", "c.html")
    text = html_text(tmp_path / "c.html")
    assert "Precision undefined" in text and "no case is in the shaded zone" in text


def test_more_classes_teach_one_against_the_rest_and_both_averages(cli, tmp_path):
    rng = np.random.default_rng(5)
    labels = np.array(["cat", "dog", "fox", "owl"])
    truth = rng.choice(4, 600, p=[0.6, 0.2, 0.12, 0.08])
    odds = np.exp(rng.normal(size=(600, 4)) + np.eye(4)[truth] * [3, 1.5, 1.2, 1])
    shares = odds / odds.sum(axis=1, keepdims=True)
    table = pd.DataFrame(shares, columns="p_" + labels).assign(y=labels[truth])
    cli("build", "p.csv", *HANDOUT, "--answers", "-o", "c.html", files={"p.csv": table.to_csv(index=False)})
    copy, key = html_text(tmp_path / "c.html"), html_text(tmp_path / "c-answers.html")
    taught = list(labels).index(re.search("“(\\w+)” is positive", copy)[1])
    assert f"Precision {two(metrics.precision_score(truth == taught, shares[:, taught] > 0.5))}" in copy
    predicted, averages = shares.argmax(axis=1), ("macro", "weighted")
    assert re.findall(r"≈ (\S+)", copy) == [two(metrics.recall_score(truth, predicted, average=a)) for a in averages]
    assert "the weighted one is higher" in copy
    asked = [index for index, label in enumerate(labels) if label in exercise(copy, 7)]
    precisions = [two(metrics.precision_score(truth, predicted, labels=asked, average=a)) for a in averages]
    assert re.findall(r"≈ (\S+)", exercise(key, 7)) == precisions and len(asked) == 3


def test_the_longest_lesson_fits_six_pages(cli):
    cli("build", SAMPLES / "digits.csv", *HANDOUT, "--lang", "es", "--paper", "letter", "-o", "c.pdf")
    assert len(pdf_pages("c.pdf")) == 6


@pytest.mark.parametrize(
    "rows, options, words",
    [
        ("y,score\n1,0.9\n1,0.2\n1,0.6\n", HANDOUT, "both classes"),
        ("y,pred\n1,1\n0,1\n1,0\n0,0\n", (*HANDOUT, "--predicted", "pred"), "labels alone"),
        ("y,score\n1,0.3\n0,0.3\n1,0.3\n", HANDOUT, "too few distinct values"),
        ("y,score,w\n1,0.9,2\n0,0.2,1.5\n1,0.6,1\n", (*HANDOUT, "--weight", "w"), "Leave out --weight"),
        (None, ("--answers",), "--answers applies only to a handout"),
        (None, ("--kind", "summary", "--variants", "2"), "--variants applies only to a handout"),
        (None, (*HANDOUT, "--variants", "2", "--thresholds", "0.99"), "cannot use the threshold 0.99"),
    ],
)
def test_what_makes_no_lesson_is_refused_with_its_cause(cli, tmp_path, rows, options, words):
    outcome = cli("build", "p.csv", *options, "-o", "c.html", files={"p.csv": rows or LECTURE.read_text()})
    assert outcome.status == 2 and words in outcome.err and not list(tmp_path.glob("c*"))


def test_answers_need_a_document(cli):
    outcome = cli("build", LECTURE, *HANDOUT, "--answers", "--json")
    assert outcome.status == 2 and "needs a document" in outcome.err
