"""Simulated predictions with more than two classes."""

import numpy as np

import evalreport
from evalreport.predictions import Model, Predictions


def simulated(seed, n=200, size=4, skills=(2.0, 1.2), *, skew=0.0, decimals=None, labels=None, **columns):
    """Calibrated models `m0`, `m1`…; `skew` makes later classes rarer, and few decimals give ties."""
    rng = np.random.default_rng(seed)
    prior = np.arange(1.0, size + 1) ** -skew
    truth = rng.choice(size, n, p=prior / prior.sum())
    models = []
    for index, skill in enumerate(skills):
        evidence = rng.normal(size=(n, size))
        evidence[np.arange(n), truth] += skill
        odds = np.exp(skill * evidence) * prior if skill else np.exp(evidence)
        scores = odds / odds.sum(axis=1, keepdims=True)
        models.append(Model(f"m{index}", scores if decimals is None else scores.round(decimals)))
    return Predictions(truth, tuple(labels or (f"c{index}" for index in range(size))), tuple(models), **columns)


def labelled(truth, *answers, size=3, **columns):
    models = tuple(Model(f"m{index}", np.array(given), is_labels=True) for index, given in enumerate(answers))
    return Predictions(np.array(truth), tuple(f"c{index}" for index in range(size)), models, **columns)


def first_model(predictions, **options):
    return evalreport.evaluate(predictions, **options).models["m0"]
