import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.app.running import Tab, started


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    with started(tmp_path_factory.mktemp("app")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, app):
    """Opens a tab, and afterwards checks that no script failed and that only the app was asked for anything."""
    contexts, faults, asked, origins = {}, [], [], []

    def opened(at=app, locale="en-US"):
        if locale not in contexts:
            contexts[locale] = browser.new_context(locale=locale)
            contexts[locale].on("request", lambda request: asked.append(request.url))
        page = contexts[locale].new_page()
        page.on("pageerror", lambda fault: faults.append(fault))
        origins.append(f"http://127.0.0.1:{at.port}/")
        page.goto(at.address)
        return Tab(page).settled()

    yield opened
    for context in contexts.values():
        context.close()
    assert faults == []
    assert [url for url in asked if not url.startswith((*origins, "data:", "blob:"))] == []
