"""Tags: the intervals' coverage, the time and memory of a large run, and a public data set. Prints Markdown."""

import argparse
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from markdown_table import print_table
from scipy.io import arff
from scipy.special import expit, ndtri
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from stopwatch import measure

import evalreport
from evalreport.predictions import Array

FIGURES = ("micro_f1", "macro_f1", "exact_match", "hamming_loss", "auc", "average_precision")
STUDIES = ((50, 4, 0.15), (300, 4, 0.15), (300, 12, 0.02), (1500, 12, 0.02))  # cases, tags, the rarest's share
SCRIPT = """
import sys, numpy as np
from sklearn.metrics import classification_report, roc_auc_score
arrays = np.load(sys.argv[1])
truth, scores = arrays["y_true"], arrays["y_score"]
classification_report(truth, scores > 0.5), roc_auc_score(truth, scores)
"""


def draw(rng: np.random.Generator, cases: int, tags: int, rarest: float) -> tuple[Array, Array, Array]:
    """The truth and two equally good models. A case's tags go together, and so do a model's errors on it."""

    def noise() -> Array:
        return 0.6 * rng.normal(size=(cases, 1)) + 0.8 * rng.normal(size=(cases, tags))

    truth = noise() < ndtri(np.geomspace(0.4, rarest, tags))
    a, b = (expit(2 * (2 * truth + noise() - 1.4)) for _ in "ab")
    return truth, a, b


def by_scikit_learn(truth: Array, scores: Array) -> dict[str, float]:
    given = scores > 0.5
    values = (
        metrics.f1_score(truth, given, average="micro"),
        metrics.f1_score(truth, given, average="macro"),
        metrics.accuracy_score(truth, given),
        metrics.hamming_loss(truth, given),
        metrics.roc_auc_score(truth, scores),
        metrics.average_precision_score(truth, scores),
    )
    return dict(zip(FIGURES, values, strict=True))


def coverage(repeats: int) -> None:
    rng, rows = np.random.default_rng(0), []
    for cases, tags, rarest in STUDIES:
        true = by_scikit_learn(*draw(rng, 300_000, tags, rarest)[:2])
        held: dict[str, list[bool]] = defaultdict(list)
        for _ in range(repeats):
            truth, a, b = draw(rng, cases, tags, rarest)
            result = evalreport.evaluate(truth, {"a": a, "b": b}, thresholds=[0.5])
            for model in result.models.values():
                for name in FIGURES:
                    if (figure := model.metrics[name]).low is not None and figure.high is not None:
                        held[name].append(figure.low <= true[name] <= figure.high)
            held["winner"].append((result.comparisons[0].p or 0) < 0.05)
        rows.append([str(cases), str(tags), f"{rarest:.0%}", *(f"{fmean(held[n]):.1%}" for n in (*FIGURES, "winner"))])
    print_table(["Cases", "Tags", "Rarest", *FIGURES, "False winner"], rows)


def save(path: Path, cases: int, tags: int) -> None:
    truth, scores, _ = draw(np.random.default_rng(0), cases, tags, 0.005)
    np.savez(path, y_true=truth.astype(np.int8), y_score=scores)


def speed(cases: int, tags: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1) as apart:  # a command's peak memory starts from that of this process
            apart.submit(save, path := Path(folder, "tags.npz"), cases, tags).result()
        commands: dict[str, list[Any]] = {
            "scikit-learn": [sys.executable, "-c", SCRIPT, path],
            "evalreport --json": [sys.executable, "-m", "evalreport", "build", path, "--json"],
        }
        used = {name: min(measure(command) for _ in range(3)) for name, command in commands.items()}
    rows = [
        [
            name,
            f"{one.wall:.1f}",
            f"{one.wall / used['scikit-learn'].wall:.2f}",
            f"{one.cpu:.1f}",
            f"{one.memory / 1e6:.0f}",
        ]
        for name, one in used.items()
    ]
    print_table(["Program", "Seconds", "Ratio", "CPU seconds", "MB"], rows)


def emotions(path: Path) -> None:
    """Trohidis, Tsoumakas, Kalliris and Vlahavas (2008): 593 songs, whose last six columns are moods."""
    table = np.array(arff.loadarff(path)[0].tolist()).astype(float)
    table = table[np.random.default_rng(0).permutation(len(table))]
    (train, test), fitted = np.split(table, [391]), make_pipeline(StandardScaler(), LogisticRegression(C=0.1))
    model, truth = OneVsRestClassifier(fitted).fit(train[:, :-6], train[:, -6:].astype(int)), test[:, -6:]
    ours = evalreport.evaluate(truth, {"logistic": model}, X=test[:, :-6]).models["logistic"].metrics
    theirs = by_scikit_learn(truth, model.predict_proba(test[:, :-6]))
    print_table(
        ["Figure", "evalreport", "scikit-learn"], [[n, f"{ours[n].value:.10f}", f"{theirs[n]:.10f}"] for n in FIGURES]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    (one := commands.add_parser("coverage")).add_argument("--repeats", type=int, default=400)
    one.set_defaults(run=lambda given: coverage(given.repeats))
    (one := commands.add_parser("speed")).add_argument("--cases", type=int, default=100_000)
    one.add_argument("--tags", type=int, default=100)
    one.set_defaults(run=lambda given: speed(given.cases, given.tags))
    (one := commands.add_parser("emotions")).add_argument("file", type=Path, help="Mulan's emotions.arff")
    one.set_defaults(run=lambda given: emotions(given.file))
    given = parser.parse_args()
    given.run(given)


if __name__ == "__main__":
    main()
