import io
import re
import sys

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import evalreport
from evalreport.outputs import write_outputs
from evalreport.teaching import parallel_pdf
from tests.cases import CHURN, LECTURE, html_text, pdf_pages
from tests.handout.sitting import parse, text
from tests.handout.solving import solve, three, two


@pytest.mark.parametrize("source, words", [(LECTURE, "resampled from the 30"), (CHURN, "a sample of the 2,000")])
def test_the_marking_table_agrees_with_each_students_exported_cases(cli, tmp_path, source, words):
    options = ("--kind", "handout", "--variants", 3, "--seed", 7, "--answers", "--export", "out")
    assert cli("build", source, *options, "-o", "c.html").status == 0
    key = html_text(tmp_path / "c-answers.html")
    table = parse((tmp_path / "c-answers.html").read_text("utf-8")).find(".//table")
    rows = [[text(cell) for cell in row] for row in table.iterfind("tbody/tr")]
    assert len(rows) * 3 == len(pd.read_csv(tmp_path / "c-answers.csv"))
    for number in (1, 2, 3):
        copy, cases = html_text(tmp_path / f"c-0{number}.html"), pd.read_csv(tmp_path / f"out/cases-0{number}.csv")
        truth, scores = cases.y.to_numpy(), cases.score.to_numpy()
        answers = solve(copy, truth, scores)
        marked = {place: [row[number] for row in rows if row[0].startswith(place)] for place in "T1234567"}
        _, fn, fp, tn = map(int, answers[2])
        answers[2] += [two(tn / (tn + fp)), two(tn / (tn + fn))]
        answers[5] += ["0.00"]
        assert [marked[str(place)] for place in range(1, 6)] == [answers[place] for place in range(1, 6)]
        to_complete = re.findall(r"(\S+) (?:\d+ ){4}\? \? \?", copy)
        assert marked["T"] == [figure for t in to_complete for figure in three(truth, scores > float(t))]
        assert len(marked["7"]) == 3
        (low, high), alarms = map(float, re.fullmatch(r"≥(\S+) <(\S+)", marked["6"][0]).groups()), int(marked["6"][1])
        wanted, fewest = answers[6]
        for threshold in np.linspace(low + 1e-3, high - 1e-3, 5):
            flagged = truth[scores > threshold]
            assert flagged.sum() >= wanted and (flagged == 0).sum() == fewest == alarms
        worked = key.rpartition(f"Version {number} ")[2]
        assert re.findall(r"[\d)] = (\d\.\d\d)", worked)[:3] == answers[1]
        assert words in copy and copy.partition("Name")[2] in html_text(tmp_path / "c.html")


def test_one_file_holds_every_version_with_its_number_on_each_page(tmp_path, monkeypatch):
    monkeypatch.setattr(parallel_pdf, "cores", lambda: 2)
    results = evalreport.report(evalreport.evaluate(LECTURE), kind="handout", variants=5, answers=True)._results
    steps = []
    written = write_outputs(results, [tmp_path / "c.pdf"], None, [], lambda *step: steps.append(step))
    assert [path.name for path in written] == [
        *(f"c-0{n}.pdf" for n in range(1, 6)),
        "c.pdf",
        "c-answers.pdf",
        "c-answers.csv",
    ]
    assert steps == [(done, 6) for done in range(1, 7)]
    copies = [pdf_pages(path) for path in written[:5]]
    assert all(f"Version {number}" in page for number, pages in enumerate(copies, 1) for page in pages)
    assert pdf_pages(written[5]) == [page for pages in copies for page in pages]
    assert "Marking table" in pdf_pages(written[6])[0]
    bound = PdfReader(written[5])
    assert [entry.title for entry in bound.outline] == [f"Version {number}" for number in range(1, 6)]
    tags = bound.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    tags = dict(zip(tags[::2], tags[1::2], strict=True))
    for page in bound.pages:
        assert tags[page["/StructParents"]].get_object()[0].get_object().raw_get("/Pg") == page.indirect_reference


def test_the_work_of_a_worker_that_dies_is_done_without_it(monkeypatch):
    monkeypatch.setattr(parallel_pdf, "cores", lambda: 2)
    monkeypatch.setattr(sys, "executable", "false")
    results = evalreport.report(evalreport.evaluate(LECTURE), kind="handout")._results
    pages = [f"<html lang='en'><head></head><body><p>copy {number}</p></body></html>" for number in range(6)]
    made = [PdfReader(io.BytesIO(pdf)).pages[0].extract_text() for pdf in parallel_pdf.parallel_pdf(pages, 6, results)]
    assert made == [f"copy {number}" for number in range(6)]


def test_the_same_seed_gives_the_same_handouts(tmp_path):
    def saved(name, **options):
        report = evalreport.report(evalreport.evaluate(LECTURE), kind="handout", sections="dots", **options)
        return report.save(tmp_path / name / "c.pdf").read_bytes()

    assert saved("a", variants=2, seed=7) == saved("b", variants=2, seed=7) != saved("c", variants=2, seed=8)
    saved("d", variants=3, seed=7)
    assert (tmp_path / "a/c-02.pdf").read_bytes() == (tmp_path / "d/c-02.pdf").read_bytes()
