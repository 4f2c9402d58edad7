"""Simulated customers, with a sound model or a planted fault."""

import numpy as np
import pandas as pd

import evalreport


def expit(logits):
    return 1 / (1 + np.exp(-logits))


def customers(seed=0, n=2000, missed=0.0, intercept=-1.2):
    """The model misses a risk of `missed`, in log odds, among prepaid customers aged 35 or under."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "age": rng.integers(18, 78, n),
            "calls": rng.poisson(2, n),
            "income": np.where(rng.random(n) < 0.12, np.nan, rng.normal(0, 900, n).round(2)),
            "plan": rng.choice(["prepaid", "monthly", "annual"], n),
            "region": rng.choice(["north", "south", "east", "west"], n),
        }
    )
    logits = intercept + 0.5 * (frame["calls"] - 2) + rng.normal(size=n)
    truth = rng.random(n) < expit(logits + missed * planted(frame))
    return frame.assign(y=truth.astype(int), score=expit(logits).round(3).clip(0.001, 0.999))


def planted(frame):
    return (frame["plan"] == "prepaid") & (frame["age"] <= 35)


def searched(frame, **options):
    """The first model, as the JSON has it."""
    return evalreport.evaluate(frame, **{"feature": "all"} | options).to_dict()["models"][0]


def filtered(frame, conditions):
    """As a reader would."""
    tests = {"=": pd.Series.eq, "<=": pd.Series.le, ">": pd.Series.gt, "missing": lambda cells, _: cells.isna()}
    return frame[np.logical_and.reduce([tests[c["op"]](frame[c["column"]], c["value"]) for c in conditions])]


def status(evaluation, code="weak_segment"):
    return next(check.status for check in evaluation.checks if check.code == code)
