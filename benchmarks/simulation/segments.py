"""Simulated files with ten mixed columns, four of which drive the risk: sound models, and planted faults."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from evalreport.measures.measurements import measure
from evalreport.measures.slices.segments.segment import Condition
from evalreport.predictions import Array, Design, Feature, Flags, Floats, Model, Predictions
from evalreport.settings import Settings

ROWS = 2000


@dataclass(frozen=True)
class Scenario:
    predictions: Predictions
    planted: Flags | None = None
    baseline: str | None = None


def is_found(scenario: Scenario) -> bool:
    """Any segment, in a sound model; else one that shares half of its union with the planted rows."""
    rows, planted = scenario.predictions, scenario.planted
    models = measure(rows, Settings(baseline=scenario.baseline)).models
    named = [found for model in models for found in (model.regressions or () if scenario.baseline else model.segments)]
    if planted is None:
        return bool(named)
    masks = (np.logical_and.reduce([_meets(rows, one) for one in found.conditions]) for found in named)
    return any(2 * (mask & planted).sum() >= (mask | planted).sum() for mask in masks)


def _meets(rows: Predictions, condition: Condition) -> Flags:
    feature = next(feature for feature in rows.features if feature.column == condition.column)
    if feature.labels:
        return np.asarray(feature.values == feature.labels.index(str(condition.value)))
    if condition.op == "missing":
        return np.asarray(np.isnan(feature.values))
    return np.asarray(feature.values <= condition.value if condition.op == "<=" else feature.values > condition.value)


def _columns(rng: Generator, rows: int) -> tuple[dict[str, Array], Floats]:
    """With the true log odds, about zero."""
    columns = {
        "age": rng.integers(18, 80, rows).astype(float),
        "tenure": rng.gamma(2, 14, rows).round(),
        "spend": rng.lognormal(4, 0.5, rows),
        "calls": rng.poisson(1.5, rows).astype(float),
        "usage": rng.normal(size=rows),
        "income": np.where(rng.random(rows) < 0.1, np.nan, rng.lognormal(10, 1, rows)),
        "plan": rng.choice(3, rows, p=[0.28, 0.42, 0.3]),
        "region": rng.integers(0, 5, rows),
        "channel": rng.integers(0, 8, rows),
        "paperless": rng.integers(0, 2, rows),
    }
    risk = -0.03 * columns["tenure"] + 0.45 * columns["calls"] + columns["usage"] + 0.6 * (columns["plan"] == 1)
    return columns, risk - risk.mean()


def _expit(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits)))


def _drawn(rng: Generator, logits: Floats) -> Flags:
    return np.asarray(rng.random(len(logits)) < _expit(logits))


def _file(columns: dict[str, Array], truth: Array, *scores: Array, design: Design | None = None) -> Predictions:
    features = tuple(
        Feature(name, values, None if values.dtype == float else tuple("abcdefgh")) for name, values in columns.items()
    )
    models = tuple(Model(f"m{at}", own) for at, own in enumerate(scores))
    classes = tuple("012"[: 2 if truth.dtype == bool else 3])
    return Predictions(truth, classes, models, design or Design(), features=features)


def sound(rng: Generator, rows: int = ROWS, intercept: float = -1.4) -> Scenario:
    """Calibrated, with 26% positives."""
    columns, risk = _columns(rng, rows)
    return Scenario(_file(columns, _drawn(rng, risk + intercept), _expit(risk + intercept)))


def rare(rng: Generator) -> Scenario:
    """2% positives."""
    return sound(rng, intercept=-4.7)


def clustered(rng: Generator, size: int = 10) -> Scenario:
    """200 clusters, which share a hidden risk and six of the columns."""
    (columns, risk), clusters = _columns(rng, ROWS), np.arange(ROWS) // size
    columns |= {name: columns[name][clusters] for name in ("age", "spend", "income", "region", "channel", "paperless")}
    truth = _drawn(rng, 1.2 * (risk - 1.4) + 1.2 * rng.normal(size=ROWS)[clusters])
    return Scenario(_file(columns, truth, _expit(risk - 1.4), design=Design(clusters=clusters)))


def few_clusters(rng: Generator) -> Scenario:
    """40 such clusters."""
    return clustered(rng, 50)


def repeated(rng: Generator) -> Scenario:
    """400 cases with 7% positives, each copied five times, as clusters."""
    clusters = np.arange(ROWS) // 5
    copies = sound(rng, ROWS // 5, -3.2).predictions.take(clusters)
    return Scenario(replace(copies, design=Design(clusters=clusters)))


def miscalibrated(rng: Generator) -> Scenario:
    """Too high and too extreme, everywhere alike."""
    columns, risk = _columns(rng, ROWS)
    return Scenario(_file(columns, _drawn(rng, risk - 1.4), _expit(2 * risk)))


def bent(rng: Generator) -> Scenario:
    """Miscalibrated along a curve, everywhere alike."""
    columns, risk = _columns(rng, ROWS)
    return Scenario(_file(columns, _drawn(rng, risk - 1.4), _expit(risk + 1.2 * np.tanh(2 * risk)) ** 2))


def raw(rng: Generator) -> Scenario:
    """Scores that are no probabilities."""
    columns, risk = _columns(rng, ROWS)
    return Scenario(_file(columns, _drawn(rng, risk - 1.4), 100 * np.exp(risk)))


def nearly_perfect(rng: Generator) -> Scenario:
    """An AUC of 0.99."""
    columns, risk = _columns(rng, ROWS)
    return Scenario(_file(columns, _drawn(rng, 7 * (risk - 1)), _expit(7 * (risk - 1))))


def weighted(rng: Generator) -> Scenario:
    """Uneven weights, and a third of the negatives sampled."""
    columns, risk = _columns(rng, ROWS)
    truth = _drawn(rng, risk - 1.4)
    design = Design(weights=rng.lognormal(0, 0.8, ROWS) * np.where(truth, 1, 3))
    return Scenario(_file(columns, truth, _expit(risk - 1.4 - np.log(3)), design=design))


def five_models(rng: Generator) -> Scenario:
    """Five models, each with a calibration of its own."""
    columns, risk = _columns(rng, ROWS)
    scores = (_expit(slope * (risk + 0.1 * rng.normal(size=ROWS))) for slope in (0.5, 0.8, 1, 1.3, 2))
    return Scenario(_file(columns, _drawn(rng, risk - 1.4), *scores))


def three_classes(rng: Generator) -> Scenario:
    """Three classes."""
    columns, risk = _columns(rng, ROWS)
    logits = np.column_stack([risk, -risk, columns["paperless"]])
    truth = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    return Scenario(_file(columns, truth, np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)))


def labels(rng: Generator) -> Scenario:
    """Labels only, wrong as often everywhere."""
    columns, risk = _columns(rng, ROWS)
    said = _drawn(rng, risk - 1.4)
    rows = _file(columns, said ^ (rng.random(ROWS) < np.where(said, 0.3, 0.1)))
    return Scenario(replace(rows, models=(Model("m0", said.astype(float), is_labels=True),)))


def as_good(rng: Generator) -> Scenario:
    """Against a baseline that is just as good."""
    columns, risk = _columns(rng, ROWS)
    scores = (_expit(risk - 1.4 + 0.7 * rng.normal(size=ROWS)) for _ in range(2))
    return Scenario(_file(columns, _drawn(rng, risk - 1.4), *scores), baseline="m0")


def missed_risk(rng: Generator) -> Scenario:
    """A risk of 1.5 in log odds, missed in 7% of the cases (a category and a number)."""
    columns, risk = _columns(rng, ROWS)
    planted = (columns["plan"] == 0) & (columns["age"] <= 33)
    return Scenario(_file(columns, _drawn(rng, risk - 1.4 + 1.5 * planted), _expit(risk - 1.4)), planted)


def useless_scores(rng: Generator) -> Scenario:
    """Useless scores in 20% of the cases (a category)."""
    columns, risk = _columns(rng, ROWS)
    planted = columns["region"] == 0
    scores = _expit(np.where(planted, rng.permutation(risk), risk) - 1.4)
    return Scenario(_file(columns, _drawn(rng, risk - 1.4), scores), planted)


SOUND = (
    *(sound, rare, clustered, few_clusters, repeated, miscalibrated, bent, raw, nearly_perfect, weighted),
    *(five_models, three_classes, labels, as_good),
)
FAULTY = (missed_risk, useless_scores)
