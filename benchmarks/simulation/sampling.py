"""Samples from a binormal population: a model's signal is standard normal, and higher for a positive."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, ndtri

from evalreport.predictions import Design, Flags, Floats, Model

CLUSTER_SIZE = 10
SHARED = 0.5  # the correlation between two models' noise, and between two rows of a cluster


@dataclass(frozen=True)
class Study:
    cases: int
    prevalence: float
    design: str = ""  # "weighted", "clustered", or "ignored": clustered, but evalreport is not told
    models: int = 2
    groups: int = 4

    @property
    def heading(self) -> str:
        note = f"{self.models} models, {self.groups} groups" if self.models > 2 else self.design
        return "<br>".join(filter(None, (f"{self.cases:,}", f"{self.prevalence:.0%}", note)))

    @property
    def is_held_to_aim(self) -> bool:
        """Whether each class can expect 20 cases, and the design is declared."""
        return self.cases * self.prevalence >= 20 and self.design != "ignored"


@dataclass(frozen=True, eq=False)
class Draw:
    truth: Flags
    noise: Floats  # a row for each model
    design: Design
    prevalence: float

    def model(self, index: int, auc: float) -> Model:
        return as_model(index, self.log_odds(index, auc))

    def log_odds(self, index: int, auc: float) -> Floats:
        return calibrated(self.noise[index] + separation(auc) * self.truth, auc, self.prevalence)


def as_model(index: int, log_odds: Floats) -> Model:
    return Model(f"model {index}", expit(log_odds))


def separation(auc: float) -> float:
    """How far the positives' signal lies above the negatives'."""
    return math.sqrt(2) * float(ndtri(auc))


def calibrated(signal: Floats, auc: float, prevalence: float) -> Floats:
    """The true log odds of a signal, by Bayes's rule."""
    gap = separation(auc)
    return np.asarray(gap * (signal - gap / 2) + logit(prevalence))


def draw(study: Study, rng: np.random.Generator, parts: int = 1) -> Draw:
    """`parts` times the study's cases. Every design has the same population, and so the same true figures."""
    cases = study.cases * parts
    pool = cases * 12 if study.design == "weighted" else cases
    normals = rng.standard_normal((study.models + 2, pool))
    if study.design in ("clustered", "ignored"):
        of_clusters = rng.standard_normal((len(normals), pool // CLUSTER_SIZE))
        normals = _mixed(np.repeat(of_clusters, CLUSTER_SIZE, axis=1), normals)
    truth, noise = normals[0] < ndtri(study.prevalence), _mixed(normals[1], normals[2:])
    if study.design == "weighted":
        # Positives and high scores are likelier to be drawn, so that ignoring the weights would bias every figure.
        weights = np.where(truth, 1.0, 3.0) * np.where(noise[0] > 0, 1, 3)
        kept = np.flatnonzero(rng.random(pool) < 1 / weights)[:cases]
        return Draw(truth[kept], noise[:, kept], Design(weights=weights[kept]), study.prevalence)
    clusters = np.arange(cases) // CLUSTER_SIZE if study.design == "clustered" else None
    return Draw(truth, noise, Design(clusters=clusters), study.prevalence)


def _mixed(common: Floats, own: Floats) -> Floats:
    return math.sqrt(SHARED) * common + math.sqrt(1 - SHARED) * own
