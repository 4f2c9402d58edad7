"""How soon a changed setting shows in the app's preview, against the command's PDF: `preview.py [ROWS] [REPEATS]`.

The time runs in Chromium, from the keystroke until the new preview has loaded, so it includes the pause for typing.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from make_data import write
from playwright.sync_api import Page, sync_playwright
from stopwatch import measure

COMMAND = [sys.executable, "-m", "evalreport"]


def time_to_show(page: Page, threshold: str) -> float:
    start = time.perf_counter()
    with page.expect_event("framenavigated", lambda frame: "/previews/" in frame.url) as shown:
        page.fill("#field-at", threshold)
    shown.value.wait_for_load_state()
    return time.perf_counter() - start


def race(folder: Path, rows: int, repeats: int) -> tuple[float, float]:
    write(data := folder / "predictions.csv", rows, 3, 0)
    build = [*COMMAND, "build", data, "--kind", "summary", "-o", folder / "summary.pdf"]
    with subprocess.Popen([*COMMAND, "app", data, "--no-browser"], stdout=subprocess.PIPE, text=True) as app:
        try:
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.goto(app.stdout.readline().strip() + "#report")
                page.frame_locator("#preview[src]").locator("h1").wait_for()
                thresholds = [f"0.{20 + at}" for at in range(repeats)]
                pairs = [(time_to_show(page, at), measure([*build, "--at", at]).wall) for at in thresholds]
        finally:
            app.terminate()
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def main(rows: int = 10_000, repeats: int = 5) -> None:
    with tempfile.TemporaryDirectory() as folder:
        preview, command = race(Path(folder), rows, repeats)
    print(f"preview {preview:.2f} s, command {command:.2f} s, ratio {preview / command:.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
