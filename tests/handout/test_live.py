"""The handout's movable threshold, in Chromium."""

import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

from tests.cases import LECTURE
from tests.handout.solving import three, two

STATE = """() => ({
    texts: Object.fromEntries([...document.querySelectorAll("[data-live]")].map(e => [e.dataset.live, e.textContent])),
    line: parseFloat(document.querySelector(".handle").style.left),
    zone: ["x", "width"].map(name => +document.querySelector(".zone").getAttribute(name)),
    point: ["cx", "cy"].map(name => +document.querySelector(".point").getAttribute(name)),
})"""
EVERY_STOP = f"""(track) => Array.from({{length: +track.getAttribute("aria-valuemax") + 1}}, (_, stop) => {{
    track.dispatchEvent(new KeyboardEvent("keydown", {{key: stop ? "ArrowRight" : "Home"}}));
    return ({STATE})();
}})"""
DOTS = "(dots) => dots.map(dot => [dot.classList.contains('positives'), dot.cx.baseVal.value])"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def lesson(browser, cli, tmp_path):
    errors = []

    def opened(*flags, scores=lambda p: p, **options):
        table = pd.read_csv(LECTURE)
        files = {"p.csv": table.assign(score=scores(table.score)).to_csv(index=False)}
        cli("build", "p.csv", "--kind", "handout", "--sections", "live", *flags, "-o", "c.html", files=files)
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "c.html").as_uri())
        return page

    yield opened
    assert errors == []


@pytest.mark.parametrize("is_reversed", [False, True])
def test_at_every_stop_the_figures_are_those_of_the_dots_and_of_no_exercise(lesson, is_reversed):
    page = lesson("--lower-is-positive", scores=lambda p: (1 - p).round(2)) if is_reversed else lesson()
    truth, places = np.array(page.locator(".track circle").evaluate_all(DOTS)).T
    states = page.get_by_role("slider").evaluate(EVERY_STOP)
    assert len(states) > 50 and truth.sum() != 11 and (1 - truth).sum() != 19 and len(truth) != 30
    for state in states[::3]:
        line, texts = state["line"], state["texts"]
        flagged = places < line - 1e-3 if is_reversed else places > line + 1e-3
        assert float(texts["threshold"]) == pytest.approx(line / 100)
        assert state["zone"] == pytest.approx([0, line] if is_reversed else [line, 100 - line])
        assert [texts[name] for name in ("accuracy", "precision", "recall")] == three(truth, flagged)
        assert [int(texts[name]) for name in ("tp", "fp")] == [flagged[truth == label].sum() for label in (1, 0)]
        fpr, recall = (flagged[truth == label].mean() for label in (0, 1))
        assert state["point"] == pytest.approx([100 * fpr, 100 - 100 * recall], abs=0.01) and texts["fpr"] == two(fpr)
    assert not [state for state in states if state["point"] in ([0, 100], [100, 0])]


def test_it_follows_the_keyboard_the_mouse_and_a_finger_on_a_phone(lesson):
    page = lesson(viewport={"width": 340, "height": 800}, has_touch=True)
    slider = page.get_by_role("slider")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    assert slider.get_attribute("aria-valuetext") == "0.49"
    box = slider.bounding_box()
    outline = "e => ['outlineOffset', 'outlineWidth'].map(name => parseFloat(getComputedStyle(e)[name]))"
    assert box["y"] + box["height"] + sum(slider.evaluate(outline)) < page.locator(".live .legend").bounding_box()["y"]
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 200)
    page.mouse.up()
    assert slider.get_attribute("aria-valuetext") == "0.30"
    page.touchscreen.tap(box["x"] + 0.7 * box["width"], box["y"] + 10)
    assert slider.get_attribute("aria-valuetext") == "0.70"
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    page.emulate_media(media="print")
    assert not page.locator(".live").is_visible()


def test_a_finger_that_scrolls_the_page_leaves_the_threshold_and_one_that_goes_sideways_moves_it(lesson):
    page = lesson(viewport={"width": 340, "height": 500}, has_touch=True, is_mobile=True)
    slider, session = page.get_by_role("slider"), page.context.new_cdp_session(page)

    def swipe(across, down):
        slider.evaluate("(track) => track.scrollIntoView({block: 'center'})")
        box = slider.bounding_box()
        for step in range(11):
            x, y = box["x"] + (0.2 + across * step / 10) * box["width"], box["y"] + 20 + down * step / 10
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return slider.get_attribute("aria-valuetext")

    assert swipe(0.5, 3) == "0.70"
    assert swipe(0.02, -90) == "0.70"
