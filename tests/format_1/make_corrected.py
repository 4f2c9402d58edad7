"""Wrote `corrected/` with release 0.1.0: reports whose conclusions later releases correct. The data are simulated.

Like the rest of this folder, they are never written again.
"""

import os
from pathlib import Path

import numpy as np

from evalreport.cli import run


def calibrated(rng, n, prevalence, skill):
    truth = rng.random(n) < prevalence
    log_odds = np.log(prevalence / (1 - prevalence)) + skill * (skill * truth + rng.normal(size=n) - skill / 2)
    return truth.astype(int), (1 / (1 + np.exp(-log_odds))).round(3)


def tuned_copy(rng):
    y, score = calibrated(np.random.default_rng(15), 600, 0.2, 1.2)  # a sample in which tuning gains much
    return {"y": y, "new": score, "old": score}


def even_classes(rng):
    return dict(zip(("y", "score"), calibrated(rng, 400, 0.5, 2), strict=True))


def three_sites(rng):
    return dict(zip(("y", "score"), calibrated(rng, 300, 0.4, 1.2), strict=True)) | {"site": np.arange(300) % 3}


def two_systems(rng):
    y, score = calibrated(rng, 100, 0.4, 1.6)
    both = {"id": np.tile(np.arange(100), 2), "arm": np.repeat(["east", "west"], 100), "y": np.tile(y, 2)}
    return both | {"score": np.concatenate([score, rng.random(100).round(3)])}


def lone_baseline(rng):
    y = rng.choice(["cat", "dog", "owl"], 150)
    return {"y": y, "predicted": np.where(rng.random(150) < 0.7, y, rng.choice(["cat", "dog", "owl"], 150))}


def close_labels(rng):
    return {
        "y": [1, 0, 1, 0, 1, 0],
        "a": [1, 0, 0, 1, 1, 0],
        "b": [1, 0, 0, 1, 0, 1],
        "n": [9000, 9000, 900, 900, 9, 9],
    }


def unsure_answers(rng):
    y = rng.choice(["yes", "no"], 150)
    return {"y": y, "predicted": np.where(rng.random(150) < 0.75, y, rng.choice(["yes", "no", "unsure"], 150))}


REPORTS = {
    tuned_copy: "--score new --score old --cost-fp 1 --cost-fn 9 --at old=0.1 --baseline old",
    even_classes: "--prevalence 0.02 --require f1>=0.7 --require average_precision>=0.8",
    three_sites: "--cluster site",
    two_systems: "",
    lone_baseline: "--baseline predicted",
    close_labels: "--predicted a --predicted b --count n",
    unsure_answers: "--positive yes",
}

if __name__ == "__main__":
    os.chdir(Path(__file__).parent / "corrected")
    for make, options in REPORTS.items():
        columns, name = make(np.random.default_rng(1)), make.__name__
        rows = [columns, *zip(*columns.values(), strict=True)]
        Path(f"{name}.csv").write_bytes("".join(",".join(map(str, row)) + "\n" for row in rows).encode())
        run(["build", f"{name}.csv", *options.split(), "--kind=summary", "--date=2026-03-31", "-o", f"{name}.pdf"])
