"""The web page at a phone's width, in Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from evalreport.resources import SAMPLES
from tests.cases import CHURN, LECTURE

WIDTH = 360
DOT_SIZES = """(charts) => charts.flatMap((svg) => [...svg.querySelectorAll('path[style*="cap: round"]')].slice(0, 1)
    .map((dots) => parseFloat(dots.style.strokeWidth) * dots.getScreenCTM().a))"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def phone(browser, cli, tmp_path):
    def opened(*arguments):
        assert cli("build", *arguments, "-o", "r.html").status == 0
        page = browser.new_page(offline=True, viewport={"width": WIDTH, "height": 740})
        page.goto((tmp_path / "r.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
        return page

    return opened


def test_a_weak_segment_is_in_view_and_its_check_leads_to_it(phone):
    page = phone(SAMPLES / "subscribers.csv", "--feature", "all", "--sections", "summary,segments")
    row = page.locator(".checklist .found")
    assert row.locator("th + td").bounding_box()["width"] > 0.85 * WIDTH
    row.get_by_role("link").click()
    assert page.url.endswith("#segments")
    labels = page.locator("section:has(#segments) svg:visible text")
    boxes = labels.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().toJSON())")
    assert any(label.startswith("observed") for label in labels.all_text_contents())
    assert all(box["left"] >= 0 and box["right"] <= WIDTH and box["height"] > 10 for box in boxes)


def test_a_wide_table_keeps_its_first_column_in_view(phone):
    table = phone(CHURN, "--sections", "figures").locator(".scroll")
    first, second = table.locator("td").first, table.locator("td").nth(1)
    before = [cell.bounding_box()["x"] for cell in (first, second)]
    table.evaluate("(table) => table.scrollBy(999, 0)")
    assert first.bounding_box()["x"] == pytest.approx(before[0], abs=1) and second.bounding_box()["x"] < before[1] - 30


def test_the_dots_are_large_enough_to_count(phone):
    sizes = phone(LECTURE, "--kind", "handout").locator("svg.on-phone").evaluate_all(DOT_SIZES)
    assert len(sizes) == 3 and min(sizes) > 7


def test_the_chart_of_groups_is_in_view_and_legible(phone):
    labels = phone(CHURN, "--group", "region", "--sections", "subgroups").locator("svg:visible text")
    boxes = labels.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().toJSON())")
    assert {"AUC", "Recall", "FPR"} <= set(labels.all_text_contents())
    assert all(box["left"] >= 0 and box["right"] <= WIDTH and box["height"] > 10 for box in boxes)
