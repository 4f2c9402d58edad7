"""Policies as a user meets them: periods, refusals, pages and evidence."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import evalreport
from evalreport.documents.templating.compose import compose
from evalreport.resources import SAMPLES
from tests.schema import check_results

MONEY = "--cost-fn amount --cost-fp 5"


@pytest.fixture
def frame(tmp_path):
    rows = pd.read_csv(SAMPLES / "payments.csv").iloc[:900]
    rows.to_csv(tmp_path / "p.csv", index=False)
    return rows


@pytest.mark.parametrize(
    ("unit", "labels"),
    [
        ("day", ["2026-12-27", "2026-12-31", "2027-01-03"]),
        ("week", ["2026-W52", "2026-W53"]),
        ("month", ["2026-12", "2027-01"]),
        ("quarter", ["2026-Q4", "2027-Q1"]),
        ("year", ["2026", "2027"]),
    ],
)
def test_dates_are_taken_by_their_unit(unit, labels):
    rows = pd.DataFrame({"y": [0, 1] * 3, "score": [0.2, 0.7] * 3, "on": ["3/1/2027", "31/12/2026", "27/12/2026"] * 2})
    (model,) = evalreport.evaluate(rows, period=f"on:{unit}").models.values()
    assert [part.label for part in model.periods] == labels


@pytest.mark.parametrize(("cell", "cause"), [("", "missing"), ("-3", "negative"), ("much", "much")])
def test_a_faulty_amount_is_refused_with_its_line(cli, frame, cell, cause):
    frame.assign(amount=frame.amount.astype(str).mask(frame.index == 6, cell)).to_csv("p.csv", index=False)
    outcome = cli("build", "p.csv", *MONEY.split(), "--json")
    assert outcome.status == 2 and "line 8" in outcome.err and cause in outcome.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (f"{MONEY} --prevalence 0.1", "--prevalence"),
        (f"{MONEY} --kind handout -o h.html", "--kind handout"),
        (f"{MONEY} --refer 0.1:0.5", "--cost-refer"),
        ("--cost-tp 1", "--cost-fp"),
        ("--at expected", "--cost-fp"),
        ("--cost-refer 1", "--refer"),
        ("--capacity 5 --weight amount", "--weight"),
        ("--capacity 5 --at 0.1", "It needs --capacity"),
        ("--capacity 5 --at recall:0.9", "The best that it reaches"),
        ("--capacity 5 --refer 0.1:0.5", "It needs --capacity"),
        ("--refer 0.5:0.1", "lower end first"),
        ("--refer 0.1:0.5 --require recall>0.1", "cannot be combined"),
        ("--period amount:day", "line 2"),
    ],
)
def test_what_cannot_be_done_rightly_is_refused(cli, frame, options, words):
    outcome = cli("build", "p.csv", "--json", *options.split())
    assert outcome.status == 2 and words in " ".join(outcome.err.split())


def test_what_is_out_of_reach_is_refused_with_the_best_that_is_not():
    truth, scores = [1, 1, 1, 0, 0, 1], [0.9, 0.9, 0.9, 0.9, 0.4, 0.4]
    with pytest.raises(ValueError, match=r"capacity.4"):
        evalreport.evaluate(truth, scores, capacity=3)
    with pytest.raises(ValueError, match=r"0\.75"):
        evalreport.evaluate(truth, scores, refer="accuracy:0.9")


@pytest.mark.parametrize("policy", ['at = "expected"', 'refer = "cost"\ncost_refer = 1\nlang = "es"'])
def test_a_settings_file_gives_a_pdf_that_verifies_and_serves_as_last_time(cli, frame, policy):
    Path("s.toml").write_text(f'cost_fn = "amount"\ncost_fp = 5\nperiod = "date:day"\ncapacity = 20\n{policy}')
    assert cli("build", "p.csv", "--config", "s.toml", "--kind", "summary", "-o", "r.pdf", "-o", "r.json").status == 0
    check_results(json.loads(Path("r.json").read_text("utf-8")))
    assert cli("verify", "r.pdf", "p.csv").status == 0
    assert cli("build", "p.csv", *MONEY.split(), "--previous", "r.json", "--json").status == 0


def test_the_first_page_says_when_a_handful_make_the_saving(frame):
    def page(amounts):
        return compose(evalreport.evaluate(frame, cost_fn=amounts, cost_fp=40, at=0.1)._results).markup

    even = pd.Series(200.0, frame.index)
    assert "Just 5 cases" not in page(even)
    assert "Just 5 cases" in page(even.mask(frame.index == (frame.score * frame.actual).idxmax(), 2e4))


def test_the_bands_handles_show_the_counts_of_the_rows(cli, frame, tmp_path):
    assert cli("build", "p.csv", *MONEY.split(), "--refer", "0.1:0.5", "--cost-refer", "2", "-o", "r.html").status == 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(offline=True)
        page.goto((tmp_path / "r.html").as_uri())
        seen = set()
        for handle, stop in ((None, None), ("#band-low", "5"), ("#band-high", "40"), ("#band-low", "45")):
            if handle:
                page.fill(handle, stop)
            low, high = map(float, page.locator("[data-end]").all_text_contents())
            seen.add((low, high))
            alarms, missed = (frame.score > high) & (frame.actual == 0), (frame.score <= low) & (frame.actual == 1)
            spent = 5 * alarms.sum() + frame.amount[missed].sum() + 2 * frame.score.between(low, high, "right").sum()
            fp, fn, cost = (
                page.text_content(f"[data-figure={name}]").replace(",", "") for name in ("fp", "fn", "cost")
            )
            assert (int(fp), int(fn)) == (alarms.sum(), missed.sum())
            assert float(cost) == pytest.approx(1000 * spent / len(frame), abs=0.51)
    assert len(seen) == 4 and (0.1, 0.5) in seen
