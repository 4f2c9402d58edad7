"""What a model's own scores lead one to expect of each row."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evalreport.measures.binary.tally import Tally, tally
from evalreport.predictions import Array, Design, Flags, Floats, Model

_EVENTS_FOR_A_KNOT = 60
_MOST_PIECES = 10
_NEARLY_CERTAIN = 1e-6
_RIDGE = 0.01  # keeps the fit finite where the classes do not overlap


@dataclass(frozen=True, eq=False)
class Forecast:
    """Events, and the log odds of each if nothing is wrong."""

    events: Flags
    logits: Floats
    counts: Floats
    weights: Floats
    clusters: Array | None
    is_fitted: bool  # to these very events, so that a surplus in a segment leaves a shortfall in the rest

    @cached_property
    def chances(self) -> Floats:
        return expit(self.logits)

    @cached_property
    def residuals(self) -> Floats:
        return self.events - self.chances

    @cached_property
    def variances(self) -> Floats:
        return self.chances * (1 - self.chances)

    @cached_property
    def level_variance(self) -> float:
        """Of the weighted sum of all the residuals."""
        return float((self.counts * self.weights**2 * self.variances).sum())

    @cached_property
    def slope_variance(self) -> float:
        """Of the same sum, with each residual times its log odds less their mean."""
        information = self.counts * self.weights * self.variances
        centred = self.logits - np.average(self.logits, weights=information)
        return float((information * self.weights * centred**2).sum())

    @cached_property
    def correlation(self) -> float:
        """Between the residuals of two cases in one cluster."""
        if self.clusters is None:
            return 0.0
        seen, most = (
            np.square(np.bincount(self.clusters, self.counts * terms)).sum() - (self.counts * terms**2).sum()
            for terms in (self.weights * self.residuals, self.weights * np.sqrt(self.variances))
        )
        return float(np.clip(seen / most, 0, 1)) if most > 1e-9 else 0.0


@dataclass(frozen=True, eq=False)
class Scale:
    """Each row's score, as a place between two knots of a broken line."""

    piece: Array
    along: Floats  # from 0 to 1
    knots: int

    def take(self, rows: Array | slice) -> "Scale":
        return Scale(self.piece[rows], self.along[rows], self.knots)

    def at(self, heights: Floats) -> Floats:
        return np.asarray(heights[self.piece] + np.diff(heights)[self.piece] * self.along)

    def sums(self, of_lower: Floats, of_upper: Floats) -> Floats:
        """By knot."""
        lower, upper = (np.bincount(self.piece, values, self.knots) for values in (of_lower, of_upper))
        return np.asarray(lower + np.roll(upper, 1), float)


def expit(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits.clip(-700, 700))))


def scale(model: Model, events: Flags, counts: Floats | None) -> Scale:
    """Log odds for probabilities, and those of the rank for other scores. Knots weigh both classes alike."""
    tallied = tally(model, events, Design(counts))
    if len(tallied.scores) == 1:
        return Scale(np.zeros(len(events), np.intp), np.zeros(len(events)), 2)
    places = _places(tallied)
    balanced = tallied.tp * tallied.negatives + tallied.fp * tallied.positives
    pieces = min(_MOST_PIECES, 2 + int(min(tallied.positives, tallied.negatives)) // _EVENTS_FOR_A_KNOT)
    ranks = np.linspace(0, balanced[-1], pieces + 1)
    knots = np.unique(np.interp(ranks, (balanced[1:] + balanced[:-1]) / 2, places).round(9))
    if len(knots) == 1:
        knots = np.array([knots[0], knots[0] + 1])
    of_rows = tallied.to_rows(lambda scores: (places[scores], places[scores]))
    piece = np.searchsorted(knots[1:-1], of_rows)
    return Scale(piece, (of_rows - knots[piece]) / np.diff(knots)[piece], len(knots))


def _places(tallied: Tally) -> Floats:
    if tallied.model.is_probability:
        shares = tallied.model.probabilities(tallied.scores).clip(_NEARLY_CERTAIN, 1 - _NEARLY_CERTAIN)
    else:
        cases = tallied.tp + tallied.fp
        shares = 1 - (cases[1:] + cases[:-1]) / (2 * cases[-1])
    return np.asarray(np.log(shares / (1 - shares)))


def recalibrated(scores: Scale, events: Flags, counts: Floats, weights: Floats) -> Floats:
    """Each row's log odds, by logistic regression on a linear spline.

    A straight line would leave the bends of a model that is miscalibrated everywhere alike to be blamed on segments.
    """
    cases = float(counts.sum())
    mass = counts * weights * (cases / (counts * weights).sum())
    hits, upper, lower = float(mass.sum(where=events)), scores.along, 1 - scores.along
    overall = np.log((hits + 0.5) / (cases - hits + 0.5))
    heights = np.full(scores.knots, overall)
    for _ in range(50):
        chances = expit(scores.at(heights))
        residuals, spread = mass * (events - chances), mass * chances * (1 - chances)
        shared = np.diag(np.bincount(scores.piece, spread * lower * upper, scores.knots - 1), 1)
        information = np.diag(scores.sums(spread * lower**2, spread * upper**2) + _RIDGE) + shared + shared.T
        gradient = scores.sums(residuals * lower, residuals * upper) - _RIDGE * (heights - overall)
        step = np.linalg.solve(information, gradient)
        heights += step / max(1, np.abs(step).max() / 3)
        if np.abs(step).max() < 1e-4:
            break
    surest = np.log(4 * cases)  # so many cases cannot show that anything is rarer
    return scores.at(heights).clip(-surest, surest)


def fitted(scores: Scale, events: Flags, design: Design) -> Forecast:
    """Weights that follow the outcome only move every log odds alike, so each class's are scaled to a mean of 1."""
    counts = np.ones(len(events)) if design.counts is None else design.counts
    weights = np.ones(len(events))
    if design.weights is not None:
        means = np.bincount(events, counts * design.weights, 2) / np.maximum(1, np.bincount(events, counts, 2))
        weights = design.weights / means[events.astype(int)]
    return Forecast(events, recalibrated(scores, events, counts, weights), counts, weights, design.clusters, True)
