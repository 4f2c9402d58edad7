import base64
import csv
import html
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import evalreport
from evalreport.errors import InputError
from evalreport.resources import SAMPLES
from evalreport.settings import Settings
from evalreport.teaching.roster import read_roster
from tests.cases import CHURN, HOSTILE, LECTURE, html_text, pdf_pages
from tests.handout.sitting import parse, sit, text
from tests.handout.solving import two

EXAM = ("--kind", "exam")
BLANK = re.compile(r"\{(\d*):(NUMERICAL|MULTICHOICE_V):(.*?)(?<!\\)\}", re.S)


def answers_file(path):
    with path.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert list(rows[0]) == ["version", "item", "value", "tolerance", "points"]
    return rows


def assert_accepts(mine, value, tolerance):
    if callable(mine):
        assert mine(value, tolerance)
    else:
        assert mine == pytest.approx(value, abs=1e-6)
        assert abs(float(two(mine)) - value) <= tolerance < 0.05


def exercises(path):
    """Each one's title, element and chart."""
    for section in parse(path.read_text("utf-8")).iterfind(".//section[@class='exercise']"):
        title = re.fullmatch(r"Exercise \d (.*) [\d.]+ points?", text(section.find("h2")))[1]
        yield title, section, section.find(".//{*}svg")


def questions(path):
    """By category, as Moodle files them."""
    bank = {}
    for question in ElementTree.parse(path).getroot():
        if question.get("type") == "category":
            names = re.split("(?<!/)/(?!/)", question.findtext("category/text"))
            category = bank.setdefault(tuple(html.unescape(name.replace("//", "/")).strip() for name in names), [])
        else:
            assert question.get("type") == "cloze"
            category.append(question)
    return bank


def options(blank):
    """Each option as it shows, and whether it is the right one."""
    written = (re.fullmatch("(=|%0%)([^#]*)", option.replace(r"\#", "\0")) for option in blank.split("~"))
    return {html.unescape(html.unescape(option[2]).replace("\0", "#")): option[1] == "=" for option in written}


@pytest.mark.parametrize(
    "source, rescale, flags, count",
    [
        (CHURN, None, (), 3),
        (LECTURE, None, ("--thresholds", "0.13,0.5,0.76", "--beta", "3"), 1),
        (LECTURE, lambda p: (850 - 500 * p).round(), ("--lower-is-positive", "--inclusive"), 1),
        (SAMPLES / "digits.csv", None, (), 1),
    ],
)
def test_every_version_solved_from_its_page_matches_the_answers_file_and_the_bank(
    cli, tmp_path, source, rescale, flags, count
):
    table = pd.read_csv(source)
    files = {"p.csv": (table.assign(score=rescale(table.score)) if rescale else table).to_csv(index=False)}
    outputs = ("--variants", count, "--answers", "-o", "e.html", "-o", "e.xml")
    assert cli("build", "p.csv", *EXAM, *flags, *outputs, files=files).status == 0
    rows, bank = answers_file(tmp_path / "e-answers.csv"), questions(tmp_path / "e.xml")
    assert [len(category) for category in bank.values()] == [count] * 8
    for version in range(1, count + 1):
        own = [row for row in rows if row["version"] == str(version)]
        assert sum(float(row["points"]) for row in own) == pytest.approx(20, abs=1e-9)
        for (title, section, svg), (names, category) in zip(
            exercises(tmp_path / f"e-0{version}.html"), bank.items(), strict=True
        ):
            offered = iter(section.iterfind(".//p[@class='options']"))
            for mine in sit(title, section, svg):
                row = own.pop(0)
                if isinstance(mine, str):
                    assert f"{row['value']} {mine}" in map(text, next(offered))
                else:
                    assert_accepts(mine, float(row["value"]), float(row["tolerance"]))
            assert title in names[-1]
            assert_bank_agrees(title, category[version - 1])
        assert not own


def assert_bank_agrees(title, question):
    """Solved again from the question alone, since Moodle shows it without the rest of its version."""
    asked, figure = question.findtext("questiontext/text"), question.find("questiontext/file")
    assert (figure is not None and f'src="@@PLUGINFILE@@/{figure.get("name")}"' in asked) == ("<img" in asked)
    svg = None if figure is None else ElementTree.fromstring(base64.b64decode(figure.text))
    answers = sit(title, parse(BLANK.sub("", asked)), svg)
    feedback = text(parse(question.findtext("generalfeedback/text")))
    for mine, (_, kind, blank) in zip(answers, BLANK.findall(asked), strict=True):
        if kind == "NUMERICAL":
            assert_accepts(mine, *map(float, blank.removeprefix("=").split(":")))
            assert callable(mine) or two(mine) in feedback or f": {mine} ." in feedback
        else:
            assert [option for option, is_right in options(blank).items() if is_right] == [mine] and mine in feedback


def test_the_marking_table_has_every_answer_of_the_file(cli, tmp_path):
    cli("build", LECTURE, *EXAM, "--variants", 2, "--answers", "-o", "e.html")
    table = parse((tmp_path / "e-answers.html").read_text("utf-8")).find(".//table")
    printed = [[text(cell) for cell in row] for row in table.iter("tr")][1:]
    for version in (1, 2):
        rows = [row for row in answers_file(tmp_path / "e-answers.csv") if row["version"] == str(version)]
        for cells, row in zip(printed, rows, strict=True):
            assert cells[0].split()[0] == row["item"].partition(".")[0]
            if ends := re.fullmatch(r"≥(\S+) <(\S+)", cells[version]):
                assert np.mean([*map(float, ends.groups())]) == pytest.approx(float(row["value"]), abs=1e-6)
            else:
                assert cells[version] == row["value"] or cells[version] == two(float(row["value"]))


def test_the_students_copy_does_not_depend_on_the_answers(cli, tmp_path, monkeypatch):
    """So it can hold none: in its text, its charts, its tags or its source."""
    from evalreport.teaching.exam import questions

    def built(folder):
        outputs = ("-o", f"{folder}/e.pdf", "-o", f"{folder}/e.html", "-o", f"{folder}/e.xml")
        assert cli("build", LECTURE, *EXAM, *outputs).status == 0
        return [(tmp_path / folder / f"e.{suffix}").read_bytes() for suffix in ("pdf", "html", "xml")]

    def with_answers_changed(kind, **changes):
        def init(self, *arguments, plain=kind.__init__, **keywords):
            plain(self, *arguments, **keywords)
            vars(self).update(changes)

        monkeypatch.setattr(kind, "__init__", init)

    true = built("true")
    with_answers_changed(questions.Number, value=7, tolerance=3, working=None)
    with_answers_changed(questions.Choice, right=0)
    with_answers_changed(questions.Part, reasons=())
    false = built("false")
    assert true[:2] == false[:2] and true[2] != false[2]
    assert not PdfReader(tmp_path / "true/e.pdf").attachments and b"<script" not in true[1]
    words = html_text(tmp_path / "true/e.html")
    assert not re.search(r"\b(easy|medium|hard|lesson|handout|Version)\b", words) and "Exam" in words


def test_the_teacher_chooses_the_exercises_and_each_named_version_starts_on_a_front_page(cli, tmp_path):
    names = ["García, Ana", HOSTILE]
    flags = ("--roster", "class.txt", "--exercises", "story=1,5;no=1", "--title", "Midterm", "--answers", "--json")
    outcome = cli("build", LECTURE, *EXAM, *flags, "-o", "e.pdf", files={"class.txt": "\n".join(names)})
    pages = pdf_pages(tmp_path / "e.pdf")
    assert [bool(page) for page in pages] == [True, False, True, False]
    for page, name, other in zip(pages[::2], names, names[::-1], strict=True):
        assert f"Midterm Name {name} Mark / 2.5" in page and other not in page
        assert re.findall(r"(Which error is worse\?|Always say “no”) (\S+ points?)", page) == [
            ("Which error is worse?", "1.5 points"),
            ("Always say “no”", "1 point"),
        ]
    assert re.findall(r"Wrote (\S+)\. It holds the answers", outcome.err) == ["e-answers.pdf", "e-answers.csv"]
    assert names[0] in pdf_pages(tmp_path / "e-answers.pdf")[0]
    assert not re.search("class.txt|García", outcome.out)


def test_a_key_in_several_parts_covers_every_version(cli, tmp_path):
    cli("build", LECTURE, *EXAM, "--exercises", "no", "--variants", 13, "--answers", "-o", "e.pdf")
    key = tmp_path / "e-answers.pdf"
    titles = [entry.title for entry in PdfReader(key, strict=True).outline]
    assert titles == ["Answer key, versions 1 to 12", "Answer key, version 13"]
    assert re.findall(r"Version (\d+) 1 a\)", " ".join(pdf_pages(key))) == [str(n) for n in range(1, 14)]


def test_a_format_that_cannot_be_bound_gives_each_version_and_one_whole_key(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("evalreport.teaching.files._CAN_BE_BOUND", ())
    cli("build", LECTURE, *EXAM, "--exercises", "no", "--variants", 13, "--answers", "-o", "e.html")
    assert "Version 13" in html_text(tmp_path / "e-13.html") and not (tmp_path / "e.html").exists()
    tables = parse((tmp_path / "e-answers.html").read_text("utf-8")).iterfind(".//table/thead")
    assert [text(table).split()[1:-1] for table in tables] == [list(map(str, range(1, 13))), ["13"]]


def test_users_words_stay_words_in_the_bank(cli, tmp_path):
    noun, option = "{1:NUMERICAL:=1} {#1} @@PLUGINFILE@@ $$ ]]> <i>", "=up~ #1 \\ <b> & {{x}}"
    (tmp_path / "own/locales").mkdir(parents=True)
    files = {"own/locales/en.toml": f"exam.story.raise = '{option}'"}
    flags = ("--case-name", f"one/{noun}", "--title", "A/B <5/", "--templates", "own", "--exercises", "no=6,story")
    outcome = cli("build", LECTURE, *EXAM, *flags, "-o", "q.xml", files=files)
    assert "q.xml. It holds the answers" in outcome.err
    (names, (first,)), (_, (second,)) = questions(tmp_path / "q.xml").items()
    assert names == ("top", "A/B <5/", "1. Always say “no” (6 points)")
    asked = first.findtext("questiontext/text")
    assert [weight for weight, _, _ in BLANK.findall(asked)] == ["2"] * 3
    assert noun in text(parse(asked)) and not re.search(r"[{}@$]", BLANK.sub("", asked))
    assert set(options(BLANK.findall(second.findtext("questiontext/text"))[2][2])) == {"down", option.format()}


@pytest.mark.parametrize(
    "saved",
    [
        "Ana García\nLuis O'Neil\n",
        "\ufeffName\r\n Ana  García \r\n\r\nLuis O'Neil",
        'id,student\n7,"Ana García"\n8,Luis O\'Neil\n,\n',
        "Nombre;Apellido(s);Dirección de correo\nAna;García;a@example.org\nLuis;O'Neil;l@example.org\n",
        '"First name"\t"Last name"\tGroup\nAna\tGarcía\t1\nLuis\tO\'Neil\t2\n',
        "Apellido, Nombre\nAna García\nLuis O'Neil\n",
    ],
)
def test_a_roster_as_people_save_it(tmp_path, saved):
    (tmp_path / "r.csv").write_bytes(saved.encode())
    assert read_roster(str(tmp_path / "r.csv")) == ("Ana García", "Luis O'Neil")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_roster_is_read_in_the_encoding_of_the_predictions(cli, tmp_path, encoding):
    files = {"p.csv": LECTURE.read_text().encode(encoding), "r.csv": "Nombre;Grupo\r\nJosé Muñoz;A".encode(encoding)}
    flags = ("--roster", "r.csv", "--encoding", encoding, "--exercises", "no", "-o", "e.html")
    assert cli("build", "p.csv", *EXAM, *flags, files=files).status == 0
    assert "José Muñoz" in html_text(tmp_path / "e-01.html")


def test_a_missing_roster_is_called_missing(cli):
    outcome = cli("build", LECTURE, *EXAM, "--roster", "r.csv", "-o", "e.html")
    assert outcome.status == 2 and "r.csv does not exist" in outcome.err


@pytest.mark.parametrize(
    "roster, flags, words",
    [
        ("Ana\nAna\n", (), "more than once"),
        ("name\n", (), "lists 0 students"),
        ("\n".join(f"Student {n}" for n in range(501)), (), "from 1 to 500"),
        ("1,Ana\n2,Luis\n", (), "more than a name"),
        ("id,name\n1,García, Ana\n", (), "more cells than the header"),
        ("id,name\n1,\n", (), "has no name"),
        ("José".encode("cp1252"), (), "is not text in UTF-8. Name its encoding, as in --encoding cp1252"),
        ("Ana".encode("utf-16-le"), (), "is not text in UTF-8"),
        ("Ana\n" * 250_001, (), "too long"),
        ("Ana\nLuis\n", ("--variants", 3), "Leave out --variants"),
        ("Ana\n", ("--kind", "review"), "--roster applies only to a handout or an exam"),
        ("Ana\n", ("--kind", "handout", "--exercises", "f"), "applies only to an exam"),
        ("Ana\n", ("--exercises", "f,f=2"), "twice"),
        ("Ana\n", ("--exercises", "f=0"), "0.01"),
        ("Ana\n", ("--exercises", "storey"), "story"),
        ("Ana\n", ("--exercises", "averages"), "more than two classes"),
        ("Ana\n", ("--sections", "dots"), "--exercises"),
        ("Ana\n", ("--kind", "summary", "-o", "e.xml"), "Moodle question bank"),
        ("Ana\n", ("--answers", "--exercises", "no"), "e-answers.csv"),  # it would replace the roster
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_makes_no_exam_is_refused_with_its_cause(cli, tmp_path, roster, flags, words):
    files = {"e-answers.csv": roster}
    kind = () if "--kind" in flags else EXAM
    outcome = cli("build", LECTURE, *kind, "--roster", "e-answers.csv", *flags, "-o", "e.html", files=files)
    assert outcome.status == 2 and words in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["e-answers.csv"]
    assert (tmp_path / "e-answers.csv").read_bytes() == (roster if isinstance(roster, bytes) else roster.encode())


def test_exercises_from_python_and_from_stored_settings(tmp_path):
    settings = Settings().updated({"exercises": {"roc": 2.5, "f": 1}})
    assert settings == Settings().updated({"exercises": "ROC = 2,5, f:1"}) != Settings()
    assert Settings().updated(settings.stored("document")) == settings
    with pytest.raises(InputError, match="Add --kind exam"):
        evalreport.report(evalreport.evaluate(LECTURE)).save(tmp_path / "q.xml")


def test_no_letter_is_a_good_guess_and_the_answers_name_each_student(cli, tmp_path):
    names = ["=Ana", *(f"Student {number}" for number in range(59))]
    options = ("--roster", "class.txt", "--exercises", "f,no,story", "--answers", "-o", "e.xml")
    assert cli("build", CHURN, *EXAM, *options, files={"class.txt": "\n".join(names)}).status == 0
    answers = pd.read_csv(tmp_path / "e-answers.csv")
    assert answers.groupby("version")["student"].agg(set).tolist() == [{"'=Ana"}, *({name} for name in names[1:])]
    lettered = answers[answers["value"].str.isalpha()].groupby("item")["value"]
    assert len(lettered) == 5
    for _, letters in lettered:
        assert letters.value_counts(normalize=True).max() < 1 / letters.nunique() + 0.2
    assert lettered.nunique()["1b.highest"] == 4


def test_each_moodle_question_with_a_number_asks_for_a_decimal_point(cli, tmp_path):
    cli("build", LECTURE, *EXAM, "--lang", "es", "-o", "e.xml")
    asked = [category[0].findtext("questiontext/text") for category in questions(tmp_path / "e.xml").values()]
    assert {("NUMERICAL" in one, one.count("con punto, no con coma")) for one in asked} == {(True, 1), (False, 0)}


def test_all_the_positives_are_not_asked_for_as_at_least_so_many(cli, tmp_path):
    options = ("--positive", "malignant", "--exercises", "purpose", "--variants", 40, "-o", "e.xml")
    cli("build", SAMPLES / "breast_cancer.csv", *EXAM, *options)
    bank = (tmp_path / "e.xml").read_text("utf-8")
    assert re.search(r"find all \d+ ", bank) and not re.search(r"at least (\d+) of the \1 ", bank)
