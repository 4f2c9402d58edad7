"""Wrote this folder's files, when run by the Python of release 0.2.0. The data are simulated.

They stand for what users of that release hold, so they are never written again.
"""

import os
from pathlib import Path

import numpy as np

from evalreport.cli import run
from evalreport.version import __version__


def scored(rng, truth, skill):
    return (1 / (1 + np.exp(1 - skill * truth - rng.normal(size=len(truth))))).round(3)


def answered(rng, truth, labels):
    return np.where(rng.random(len(truth)) < 0.7, truth, rng.choice(labels, len(truth)))


def two_classes(rng):
    y = (rng.random(160) < 0.4).astype(int)
    slices = {"region": rng.choice(["north", "south"], 160), "month": np.tile(["2026-01", "2026-02"], 80)}
    return {"y": y, "forest": scored(rng, y, 2), "logistic": scored(rng, y, 1.2)} | slices


def many_classes(rng):
    y = rng.integers(3, size=90)
    odds = np.exp(1.5 * np.eye(3)[y] + rng.normal(size=(90, 3)))
    shares, names = (odds / odds.sum(1, keepdims=True)).round(4), np.array(["cat", "dog", "owl"])
    return {"y": names[y]} | {f"p_{name}": shares[:, at] for at, name in enumerate(names)}


def summary(rng):
    y = (rng.random(120) < 0.5).astype(int)
    return {"y": y, "score": scored(rng, y, 2), "region": rng.choice(["north", "south"], 120)}


def unscored_cases(rng):
    y = (rng.random(120) < 0.5).astype(int)
    return {"y": y, "score": np.where(np.arange(120) % 3, scored(rng, y, 2).astype(str), "")}


def repeated_ids(rng):
    y = (rng.random(120) < 0.5).astype(int)
    return {"patient_id": np.arange(120) // 3, "y": y, "score": scored(rng, y, 2)}


def letter_case(rng):
    labels = ["c", "C", "o", "x"]
    y = rng.choice(labels, 120)
    return {"y": y, "predicted": answered(rng, y, labels)}


def ambiguous_truth(rng):
    disease = (rng.random(120) < 0.5).astype(int)
    return {"disease": disease, "label": answered(rng, disease, [0, 1]), "prob": scored(rng, disease, 2)}


SETTINGS = {
    two_classes: 'score = ["forest", "logistic"]\ngroup = ["region"]\nperiod = "month"\ncost_fp = 1\ncost_fn = 4\n'
    'baseline = "logistic"\nrequire = ["auc@groups>=0.6"]\nsections = "summary,subgroups"\n',
    many_classes: 'sections = "classes"\nlang = "es"\n',
    summary: 'kind = "summary"\ngroup = ["region"]\nprevalence = 0.1\ncost_fp = 1\ncost_fn = 9\n',
    unscored_cases: 'sections = "data"\n',
    repeated_ids: 'sections = "data"\n',
    letter_case: 'sections = "data"\n',
    ambiguous_truth: 'sections = "data"\n',
}

if __name__ == "__main__":
    assert __version__ == "0.2.0"
    os.chdir(Path(__file__).parent)
    for make, settings in SETTINGS.items():
        columns, name = make(np.random.default_rng(1)), make.__name__
        rows = [columns, *zip(*columns.values(), strict=True)]
        Path(f"{name}.csv").write_bytes("".join(",".join(map(str, row)) + "\n" for row in rows).encode())
        Path(f"{name}.toml").write_text(settings + "date = 2026-09-30\n")
        also = ["-o", f"{name}.json"] if make in (two_classes, many_classes) else []
        assert run(["build", f"{name}.csv", f"--config={name}.toml", "-o", f"{name}.pdf", *also]) == 0
