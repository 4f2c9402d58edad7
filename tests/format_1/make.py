"""Writes this folder's files: `python tests/format_1/make.py`. The data are simulated.

They stand for what users of format 1 hold. Once a release is out they are never written again: a change that makes
`test_format_1.py` fail breaks those users' reports.
"""

import os
from pathlib import Path

import numpy as np

from evalreport.cli import run

SETTINGS = """\
truth = "y"
score = ["forest", "logistic"]
group = ["region"]
thresholds = [0.25, 0.5]
at = ["recall:0.8", "logistic=0.3"]
cost_fp = 1
cost_fn = 4
baseline = "logistic"
require = ["auc>=0.6", "forest:precision.low>20%"]
kind = "summary"
lang = "es"
date = 2026-03-31
"""

if __name__ == "__main__":
    os.chdir(Path(__file__).parent)
    rng = np.random.default_rng(1)
    truth = rng.random(120) < 0.35
    forest, logistic = (1 / (1 + np.exp(1.4 - skill * truth - rng.normal(size=120))) for skill in (1.8, 1.2))
    rows = zip(truth, forest, logistic, rng.choice(["north", "south"], 120), strict=True)
    lines = ["y,forest,logistic,region", *(f"{y:d},{a:.3f},{b:.3f},{region}" for y, a, b, region in rows)]
    Path("predictions.csv").write_bytes("\n".join([*lines, ""]).encode())
    Path("settings.toml").write_text(SETTINGS)
    raise SystemExit(
        run(["build", "predictions.csv", "--config=settings.toml", "-o", "report.pdf", "-o", "results.json"])
    )
