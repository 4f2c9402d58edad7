"""The HTML report in Chromium."""

import csv
import io
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import evalreport
from evalreport.resources import SAMPLES
from tests.cases import CHURN, HOSTILE, LECTURE, simulated

CELLS = ("tp", "fn", "fp", "tn")
SHOWN = """() => Object.fromEntries(
    [...document.querySelectorAll("[data-figure]")].map((element) => [element.dataset.figure, element.textContent]))"""
EVERY_STOP = f"""(slider) => Array.from({{length: Number(slider.max) + 1}}, (_, stop) => {{
    slider.value = stop;
    slider.dispatchEvent(new Event("input"));
    return ({SHOWN})();
}})"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a file, and afterwards checks that it logged nothing and asked for nothing else."""
    pages, messages, requests = [], [], []

    def open_page(name="r.html", width=1100, **options):
        pages.append(page := browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options))
        address = (tmp_path / name).as_uri()
        page.on("console", lambda message: messages.append(message.text))
        page.on("pageerror", lambda error: messages.append(error))
        page.on("request", lambda request: request.url == address or requests.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert (messages, requests) == ([], [])


def counts(shown):
    return [int(shown[cell].replace(",", "")) for cell in CELLS]


@pytest.mark.parametrize("flags, beyond", [((), np.greater), (("--lower-is-positive", "--inclusive"), np.less_equal)])
def test_every_stop_shows_the_counts_of_the_threshold_that_it_prints(cli, visit, flags, beyond):
    result = cli("build", CHURN, "--kind", "summary", "--at", "0.3137", *flags, "-o", "r.html", "--json").json
    rows = list(csv.DictReader(CHURN.read_text().splitlines()))
    truth = np.array([row["churned"] == "1" for row in rows])
    page = visit()
    for model in result["models"]:
        page.select_option("select", label=model["name"])
        page.locator(".controls button").dispatch_event("click")
        start = page.evaluate(SHOWN)
        assert start["threshold"] == "0.3137" and counts(start) == [model["operating_point"][cell] for cell in CELLS]
        scores = np.array([float(row[model["name"]]) for row in rows])
        every_stop = page.locator("input").evaluate(EVERY_STOP)
        assert 200 < len(every_stop) <= 500
        for shown in every_stop:
            flag = beyond(scores, float(shown["threshold"].replace("−", "-")))
            assert counts(shown) == [
                (cell).sum() for cell in (flag & truth, ~flag & truth, flag & ~truth, ~flag & ~truth)
            ]
            assert float(shown["recall"][:-1]) == pytest.approx(100 * flag[truth].mean(), abs=0.5001)


def test_the_keyboard_moves_the_figures_the_sentence_the_cost_and_the_dot(cli, visit):
    options = ("--lang", "es", "--at", "0.5", "--cost-fp", "3", "--cost-fn", "60", "--currency", "EUR")
    cli("build", LECTURE, *options, "--case-name", "la paciente/las pacientes", "-o", "r.html")
    page = visit()

    def state():
        shown, dot = page.evaluate(SHOWN), page.locator(".here")
        figures = [" ".join(shown[name].split()) for name in ("precision", "cost")]
        return [*counts(shown), *figures, *(round(float(dot.get_attribute(axis))) for axis in ("cx", "cy"))]

    assert state() == (start := [11, 0, 5, 14, "69 %", "500 €", 26, 0])
    assert " ".join(page.inner_text(".sentence").split()).startswith(
        "Con el umbral en 0,50, el modelo marca el 53 % de las pacientes y detecta el 100 %"
    )
    page.locator(".controls button").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    assert state()[:4] == [11, 0, 6, 13]
    page.keyboard.press("End")
    assert state() == [0, 11, 0, 19, "—", "22 000 €", 0, 100] and "marca el 0" in page.inner_text(".sentence")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    assert state() == start


def test_dragging_moves_the_threshold(cli, visit):
    cli("build", LECTURE, "--kind", "summary", "-o", "r.html")
    page = visit()
    page.locator("input").hover()
    page.mouse.down()
    page.mouse.move(0, 400, steps=3)
    assert counts(page.evaluate(SHOWN)) == [11, 0, 19, 0]


def test_it_counts_the_weight_of_the_test_rows_alone(cli, visit):
    rows = "y,score,w,part\n" + "1,0.9,10,test\n0,0.8,20,test\n1,0.3,30,test\n0,0.2,40,test\n" * 5
    rows += "1,0.7,5,train\n0,0.1,5,train\n"
    cli(
        "build", "p.csv", "--weight", "w", "--split", "part", "--kind", "summary", "-o", "r.html", files={"p.csv": rows}
    )
    assert counts(visit().evaluate(SHOWN)) == [50, 150, 100, 200]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_nothing_overflows_a_phone_and_names_stay_text(cli, visit, lang):
    names = (HOSTILE + "</script><!--", "a_long_name_" * 8, "Лес")
    flags = [word for name in names for word in ("--name", name)]
    costs = ("--cost-fp", "1000000", "--cost-fn", "8000000")
    cli("build", CHURN, *flags, *costs, "--group", "region", "--title", "word" * 30, "--lang", lang, "-o", "r.html")
    page = visit(width=340)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert sorted(page.locator("option").all_text_contents()) == sorted(names)
    assert page.locator("input").is_visible()


@pytest.mark.parametrize("arguments", [(LECTURE, "--kind", "handout"), (SAMPLES / "digits.csv",)])
def test_nor_does_a_handout_or_a_review_of_many_classes_overflow_a_phone(cli, visit, arguments):
    cli("build", *arguments, "--lang", "es", "-o", "r.html")
    assert visit(width=340).evaluate("document.documentElement.scrollWidth") == 340


def test_without_scripts_and_on_paper_it_is_a_plain_document(cli, visit):
    cli("build", LECTURE, "--kind", "summary", "-o", "r.html")
    printed = visit()
    printed.emulate_media(media="print")
    for page in (visit(java_script_enabled=False), printed):
        assert page.locator("h1").is_visible() and page.locator("#explore").count() == 1
        assert not page.locator("#explore").is_visible()


def test_in_a_notebook_it_works_and_restyles_nothing(visit, tmp_path):
    cell = evalreport.report(evalreport.evaluate(LECTURE), kind="summary")._repr_html_()
    (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8"><h1>Notebook</h1>{cell}', "utf-8")
    page = visit("notebook.html")
    assert page.locator("h1").evaluate("(heading) => getComputedStyle(heading).fontSize") == "32px"
    assert page.frame_locator("iframe").locator('[data-figure="tp"]').inner_text() == "11"


def test_the_browser_loads_no_other_file_even_when_a_script_asks(cli, browser, tmp_path):
    (tmp_path / "own").mkdir()
    files = {
        "own/summary.html": '<script>document.write(`<script src="../other.js"><\\/script>`)</script><p>Mine</p>',
        "other.js": 'document.title = "loaded"',
    }
    cli("build", LECTURE, "--kind", "summary", "--templates", "own", "-o", "out/r.html", files=files)
    page = browser.new_page()
    page.goto((tmp_path / "out/r.html").as_uri())
    assert page.locator("script[src]").count() == 1 and page.title() == ""


@pytest.mark.parametrize(
    "rows",
    ["y,score\n1,0.9\n1,0.2\n", "y,predicted\nyes,yes\nno,yes\nno,no\nyes,no\n", "y,predicted\na,a\nb,b\nc,a\nc,c\n"],
)
def test_there_is_no_slider_for_one_class_for_labels_or_for_many_classes(cli, tmp_path, rows):
    assert cli("build", "p.csv", "--kind", "summary", "-o", "r.html", files={"p.csv": rows}).status == 0
    assert "<script" not in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize("rows, models", [(1_000_000, 1), (20_000, 50)])
def test_the_page_stays_under_two_megabytes(tmp_path, rows, models):
    evaluation = evalreport.evaluate(*simulated(0, rows, np.linspace(1, 2, models)), cost_fp=1, cost_fn=5)
    assert evalreport.report(evaluation, lang="es").save(tmp_path / "r.html").stat().st_size < 2_000_000


def drag_to(page, threshold):
    every_stop = [shown["threshold"] for shown in page.locator("input").evaluate(EVERY_STOP)]
    page.locator("input").fill(str(every_stop.index(str(threshold))))


def test_a_dragged_threshold_outlasts_a_change_of_model_and_the_reports_own_is_named(cli, visit):
    names = [f"gradient_boosting_with_tuned_depth_and_isotonic_calibration_{end}" for end in "abc"]
    flags = [word for name in names for word in ("--name", name)]
    cli("build", CHURN, *flags, "--kind", "summary", "--at", "0.4", "--thresholds", "0.2137,0.4", "-o", "r.html")
    page = visit(width=375)
    drag_to(page, 0.2137)
    for name in names:
        page.select_option("select", label=name)
        assert page.evaluate(SHOWN)["threshold"] == "0.2137"
        shown = page.locator(".chosen-name:visible")
        assert shown.inner_text() == name and shown.evaluate("(name) => name.scrollWidth <= name.clientWidth")
        assert "rest of the report keeps this model’s threshold at 0.40" in page.inner_text(".kept:visible")
    page.get_by_text("Back to the report’s threshold").click()
    page.select_option("select", index=0)
    assert page.evaluate(SHOWN)["threshold"] == "0.40"


def test_the_listed_thresholds_are_stops_and_the_cheapest_is_marked(cli, visit):
    listed = [0.1111, 0.11111, 0.7654]
    options = ("--cost-fp", "20", "--cost-fn", "70", "--at", "0.5", "--thresholds", ",".join(map(str, listed)))
    cli("build", CHURN, *options, "--kind", "summary", "-o", "r.html")
    rows = list(csv.DictReader(CHURN.read_text().splitlines()))
    truth, page = np.array([row["churned"] == "1" for row in rows]), visit()
    for name in page.locator("option").all_text_contents():
        page.select_option("select", label=name)
        assert {
            float(shown["threshold"].replace("−", "-")) for shown in page.locator("input").evaluate(EVERY_STOP)
        } > set(listed)
        scores = np.array([float(row[name]) for row in rows])
        flags = scores > np.unique(scores)[:, None]
        page.locator("[data-stop]:visible").click()
        _, missed, alarms, _ = counts(page.evaluate(SHOWN))
        assert 20 * alarms + 70 * missed == (20 * (flags & ~truth) + 70 * (~flags & truth)).sum(axis=1).min()
        mark, track = page.locator(".cheapest:visible").bounding_box(), page.locator("input").bounding_box()
        along = page.locator("input").evaluate("(slider) => slider.value / slider.max")
        assert mark["x"] + mark["width"] / 2 == pytest.approx(track["x"] + along * track["width"], abs=10)


@pytest.mark.parametrize(
    "arguments",
    [
        (SAMPLES / "digits.csv", "--kind", "summary"),
        (LECTURE, "--kind", "handout", "--sections", "dots"),
        (CHURN, "--sections", "thresholds,calibration"),
    ],
)
def test_a_phone_shows_these_charts_whole(cli, visit, arguments):
    cli("build", *arguments, "--lang", "es", "-o", "r.html")
    marks = visit(width=375).locator(".chart:visible text")
    edges = marks.evaluate_all(
        "(all) => all.map((text) => text.getBoundingClientRect()).flatMap((b) => [b.left, b.right])"
    )
    assert len(edges) > 10 and min(edges) >= 0 and max(edges) <= 375


def test_shades_survive_a_printer_and_labels_a_dark_theme(cli, visit):
    cli("build", LECTURE, "--sections", "ranking,confusion", "-o", "r.html")
    page = visit()
    style = "(element, name) => getComputedStyle(element).getPropertyValue(name)"
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for colours in ("none", "active"):
        page.emulate_media(color_scheme="dark", forced_colors=colours)
        picture = Image.open(io.BytesIO(page.locator(".chart").first.screenshot())).convert("L")
        assert np.median(picture) == 255
    page.emulate_media(media="print")
    assert page.locator(".right").first.evaluate(style, "print-color-adjust") == "exact"


def test_the_contents_are_one_click_away_but_not_on_paper(cli, visit):
    cli("build", LECTURE, "-o", "r.html")
    page = visit()
    page.click('.contents a[href="#method"]')
    expect(page.locator(".contents")).not_to_be_in_viewport()
    expect(page.locator(".to-contents")).to_be_in_viewport()
    page.click(".to-contents")
    expect(page.locator(".contents h2")).to_be_in_viewport()
    page.emulate_media(media="print")
    assert not page.locator(".to-contents").is_visible()
