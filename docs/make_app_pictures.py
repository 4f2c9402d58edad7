"""Remakes app.png and app-es.png, beside this file."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

with subprocess.Popen([sys.executable, "-m", "evalreport", "app", "--no-browser"], stdout=subprocess.PIPE) as app:
    try:
        address = app.stdout.readline().decode().strip()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for locale, name in (("en", "app.png"), ("es", "app-es.png")):
                page = browser.new_page(locale=locale, viewport={"width": 1280, "height": 720})
                page.goto(address)
                page.click("[value=churn]")
                page.click("#onward")
                page.select_option("#field-baseline", "Bayes")
                for field, value in (("cost_fp", "20"), ("cost_fn", "60"), ("currency", "EUR")):
                    page.fill(f"#field-{field}", value)
                page.locator("h1").focus()
                page.frame_locator("#preview:not(.stale)").locator("h1").wait_for()
                page.wait_for_timeout(500)  # for the frame's fonts
                page.screenshot(path=Path(__file__).with_name(name))
    finally:
        app.terminate()
