"""Simulated evaluations whose documents hold, between them, every table and every chart."""

from functools import cache

import numpy as np
import pandas as pd

import evalreport
from evalreport.outputs import rendition
from tests.cases import LECTURE, simulated
from tests.segments.customers import customers

NAMES = ("forest", "bayes", "boosting", "svm", "knn", "tree")
SLICES = {"group": "region", "period": "month", "split": "part", "fold": "fold"}


def _with_slices(columns):
    rng, n = np.random.default_rng(0), len(columns["y"])
    levels = {
        "region": ["north", "south", "west"],
        "month": ["2026-01", "2026-02", "2026-03"],
        "part": ["train", "test", "test"],
        "fold": ["fold1", "fold2"],
    }
    return pd.DataFrame(columns | {name: rng.choice(labels, n) for name, labels in levels.items()})


def _two_classes(*skills):
    """Two decimals, so that charts draw every cut."""
    truth, scores = simulated(5, 1500, skills, decimals=2)
    return _with_slices(
        {"y": truth} | {name: p.clip(0.01, 0.99) for name, p in zip(NAMES, scores.values(), strict=False)}
    )


def _blind_spot():
    """The better model misses a risk in one segment, and there errs more than the other."""
    frame = customers(missed=2.5, n=1500)
    knows = (frame["plan"] == "prepaid") & (frame["age"] <= 35)
    scores = {
        "forest": frame["score"].round(2).clip(0.01, 0.99),
        "bayes": np.where(knows, 0.71, frame.index % 40 / 100 + 0.01),
    }
    return pd.DataFrame({"y": frame["y"], **scores, "plan": frame["plan"], "age": frame["age"]})


def _held_back():
    """The better model knows nothing in one region."""
    frame = _two_classes(2.6, 1.0)
    noise = np.random.default_rng(0).uniform(0.1, 0.5, len(frame)).round(2)
    return frame.assign(forest=frame["forest"].where(frame["region"] != "west", noise))


def _classes(count, **skills):
    rng, labels = np.random.default_rng(2), np.array([f"kind{letter}" for letter in "abcdefghijklmnop"[:count]])
    truth = rng.choice(count, 1500, p=np.arange(3, count + 3) / np.arange(3, count + 3).sum())
    columns = {"y": labels[truth]}
    for name, skill in skills.items():
        odds = np.exp(skill * (skill * np.eye(count)[truth] + rng.normal(size=(1500, count))))
        columns |= {f"{name}_{label}": p for label, p in zip(labels, (odds.T / odds.sum(axis=1)), strict=True)}
    return _with_slices(columns)


COSTS = {"cost_fp": 2, "cost_fn": 7, "at": 0.35, "baseline": "bayes", "require": ["auc>=0.7", "recall.low>=0.9"]}


def _graded():
    frame = _two_classes(1.6, 1.0)
    return frame.assign(rating=pd.cut(frame["forest"], [0, 0.1, 0.3, 0.6, 1], labels=list("ABCD")).astype(str))


def _earlier():
    return evalreport.evaluate(_two_classes(1.9, 1.0).drop(columns="part").head(900), at="none")


RISKS = {"at": "none", "grade": "rating", "require": ["auc>=0.7"], "previous": _earlier()}
WHOLE = {"sections": "all"}
DOCUMENTS = {
    "risks": (_graded, SLICES | RISKS, WHOLE),
    "review": (lambda: _two_classes(1.6, 1.0), SLICES | COSTS, {}),
    "whole-review": (lambda: _two_classes(1.6, 1.0), SLICES | COSTS, WHOLE),
    "held-back": (_held_back, {"group": "region", "baseline": "bayes"}, {"kind": "summary"}),
    "summary": (lambda: _two_classes(1.6, 1.0), {}, {"kind": "summary"}),
    "one-model": (lambda: _two_classes(1.6), {}, {"kind": "summary"}),
    "many-models": (lambda: _two_classes(1.0, 1.2, 2.0, 1.4, 1.6, 1.8), {"thresholds": [0.3, 0.5]}, {}),
    "segments": (_blind_spot, {"score": NAMES[:2], "feature": "all", "baseline": "bayes"}, {"sections": "segments"}),
    "multiclass-review": (lambda: _classes(4, forest=1.8, bayes=1.2), SLICES, {}),
    "multiclass-whole": (lambda: _classes(4, forest=1.8, bayes=1.2), {"group": "region"}, WHOLE),
    "multiclass-summary": (lambda: _classes(4, forest=1.8), {}, {"kind": "summary"}),
    "many-classes": (lambda: _classes(14, forest=2.0), {}, {}),
    "handout": (lambda: pd.read_csv(LECTURE), {"thresholds": [0.13, 0.5, 0.76]}, {"kind": "handout"}),
}


@cache
def evaluated(name):
    """The test rows, and the evaluation."""
    make, options, _ = DOCUMENTS[name]
    frame = make() if "split" in options else make().drop(columns="part", errors="ignore")
    return frame[frame["part"] == "test"] if "split" in options else frame, evalreport.evaluate(frame, **options)


def results(name, lang="en", **options):
    return evalreport.report(evaluated(name)[1], lang=lang, date="2026-03-31", **DOCUMENTS[name][2], **options)._results


def composed(name, lang="en"):
    return rendition(results(name, lang)).composition


@cache
def referring():
    """The rows, and the policy's section of a review that sends a band to a person."""
    truth, scores = simulated(5, 600, [1.6])
    rows = _with_slices({"y": truth, "score": next(iter(scores.values()))})[["y", "score", "month"]]
    evaluation = evalreport.evaluate(rows, refer="0.3:0.7", period="month", capacity=200)
    return rows, rendition(evalreport.report(evaluation, sections="policy")._results).composition
