"""Where a model does worse than its own scores, recalibrated on all the rows, expect."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from evalreport.measures.binary.ranking import area
from evalreport.measures.binary.tally import tally
from evalreport.measures.multiclass.matrix import share_of
from evalreport.measures.slices.segments.forecast import Forecast, Scale, expit, fitted, recalibrated, scale
from evalreport.measures.slices.segments.scan import Fault, Space, Terms
from evalreport.measures.slices.segments.search import Hit, Trial
from evalreport.measures.slices.segments.segment import SMALLEST_SHIFT, Condition, Kind, Part, Reach, Segment
from evalreport.measures.slices.segments.surprise import reach
from evalreport.measures.statistics.estimate import Estimate, undefined
from evalreport.measures.statistics.variance import Sample, freedom
from evalreport.predictions import Array, Flags, Floats, Model, Predictions
from evalreport.settings import Settings

_AUC_GAP = 0.05
_KINDS: dict[Fault, Kind] = {"more": "underestimated", "fewer": "overestimated", "flatter": "uninformative"}


@dataclass(frozen=True, eq=False)
class Weakness:
    """One model's segments. With labels only, or more than two classes, the events are its errors."""

    rows: Predictions
    model: Model
    answers: Array | None  # the class that it gives each row, if it has a threshold
    space: Space
    settings: Settings

    @property
    def counts_errors(self) -> bool:
        return self.rows.is_multiclass or self.model.is_labels

    @property
    def has_scores(self) -> bool:
        return self._risk.is_probability or not self.model.is_labels

    @property
    def is_testable(self) -> bool:
        return bool(self.space.columns) and bool(self._events.any()) and not self._events.all()

    def segments(self) -> list[tuple[Segment, Flags, int]]:
        """Each with its rows, and the number of tests that it was picked from."""
        hits = [self._turned(hit) or hit for hit in self._trial.hits()]
        return [(self._segment(hit), hit.rows, self._trial.tests(len(hit.terms))) for hit in hits]

    def reach(self) -> Reach:
        whole = freedom(self.rows.design)
        critical = self._trial.critical(whole and max(1.0, whole / 10))  # a segment may hold a tenth of the clusters
        found = reach(self._whole, self._logits, self._mass, critical)
        return replace(found, below=None) if self.counts_errors else found

    @cached_property
    def _events(self) -> Flags:
        return np.asarray(self.answers != self.rows.truth) if self.counts_errors else self.rows.truth

    @cached_property
    def _risk(self) -> Model:
        """What the model says of each event. A bare label of two says which kind of error can be made."""
        if not self.rows.is_multiclass:
            return self.model
        if self.model.confidence is not None:
            return Model("", self.model.confidence, lower_is_positive=True)
        if self.model.is_labels:
            return Model("", np.zeros(len(self._events)), is_labels=True)
        return Model("", np.minimum(self.model.scores.max(axis=1), 1), lower_is_positive=True)

    @cached_property
    def _scale(self) -> Scale:
        return scale(self._risk, self._events, self.rows.design.counts)

    @cached_property
    def _whole(self) -> Forecast:
        return fitted(self._scale, self._events, self.rows.design)

    @cached_property
    def _mass(self) -> Floats:
        return self._whole.counts if self.rows.design.mass is None else self.rows.design.mass

    @cached_property
    def _logits(self) -> Floats:
        """In the population that the weights stand for."""
        if (weights := self.rows.design.weights) is None:
            return self._whole.logits
        return recalibrated(self._scale, self._events, self._whole.counts, weights)

    @cached_property
    def _chances(self) -> Floats:
        return expit(self._logits)

    @cached_property
    def _trial(self) -> Trial:
        faults: tuple[Fault, ...] = ("more",) if self.counts_errors else ("more", "fewer", "flatter")
        return Trial(self.space, faults, len(self.rows.models), self._whole.counts, self._forecast, self._merit)

    def _extra_errors(self, surplus: Floats, rows: Flags) -> float:
        if self.answers is None:
            return 0.0
        return self._mean(surplus if self.counts_errors else np.where(self.answers, -surplus, surplus), rows)

    def _forecast(self, rows: Array | slice) -> Forecast:
        if isinstance(rows, slice):
            return self._whole
        return fitted(self._scale.take(rows), self._events[rows], self.rows.design.take(rows))

    def _merit(self, hit: Hit) -> int:
        """The figures of all its cases must bear it out.

        A segment and the rest mirror each other, so blame goes first to where the stated probabilities are off.
        """
        if hit.fault == "flatter":
            auc, rivals = self._auc(hit.rows).value, (self._expected_auc(hit.rows), self._auc(~hit.rows).value)
            return 2 * all(auc is not None and rival is not None and auc < rival - _AUC_GAP for rival in rivals)
        observed, sign = self._mean(self._events, hit.rows), 1 if hit.fault == "more" else -1
        if sign * (observed - self._mean(self._chances, hit.rows)) <= 0:
            return 0
        stated = None if self.settings.prevalence else self._predicted(hit.rows)
        is_off = stated is None or sign * (_log_odds(observed) - _log_odds(stated)) > SMALLEST_SHIFT
        return 1 + (is_off or self._turned(hit) is not None)

    def _is_right(self, hit: Hit) -> bool:
        """Whether it stands out only because the stated probabilities hold there, and not in the rest."""
        if hit.fault == "flatter" or self.settings.prevalence or not self._risk.is_probability:
            return False
        return self._part((), hit.rows).holds_unlike(self._part((), ~hit.rows))

    def _turned(self, hit: Hit) -> Hit | None:
        """The rest, where the fault is theirs and a condition names them. The test of the two sides is the same."""
        terms = None if self.counts_errors else self.space.complement(hit.terms)
        if terms is None or not self._is_right(hit):
            return None
        return Hit(terms, "fewer" if hit.fault == "more" else "more", ~hit.rows, hit.p)

    def _segment(self, hit: Hit) -> Segment:
        kind: Kind = "more_errors" if self.counts_errors else _KINDS[hit.fault]
        # A category reads best before a number; the two ends of a range keep their order.
        terms = tuple(sorted(hit.terms, key=lambda term: self.space.conditions((term,))[0].op in ("<=", ">")))
        own, *neighbours = self._parts(terms)
        surplus = self._events - self._chances
        return Segment(
            **vars(own),
            kind="off_elsewhere" if self._is_right(hit) else kind,
            p=hit.p,
            rest=self._part((), ~hit.rows),
            extra_errors=self._extra_errors(surplus, hit.rows),
            neighbours=tuple(neighbours),
        )

    def _parts(self, terms: Terms) -> list[Part]:
        """The segment, and then each other way of meeting its conditions or not."""
        sides = []
        for index, at in terms:
            column = self.space.columns[index]
            condition, rows = column.conditions[at], column.meets(at)
            sides.append([(condition, rows), (condition.opposite(has_missing=column.has_missing), ~rows)])
        ways = [
            (tuple(condition for condition, _ in way), np.logical_and.reduce([rows for _, rows in way]))
            for way in product(*sides)
        ]
        if len({index for index, _ in terms}) < len(terms):  # a range: above it, under it, and missing
            alone = [replace(sides[end][1][0], or_missing=False) for end in (1, 0)]
            ways[1:] = zip(
                [(condition,) for condition in (*alone, Condition(alone[0].column, "missing"))],
                [rows for _, rows in ways[1:]],
                strict=True,
            )
        return [self._part(conditions, rows) for conditions, rows in ways if rows.any()]

    def _part(self, conditions: tuple[Condition, ...], rows: Flags) -> Part:
        counts = self._whole.counts
        return Part(
            conditions=conditions,
            n=round(counts.sum(where=rows)),
            positives=None if self.rows.is_multiclass else round(counts.sum(where=rows & self.rows.truth)),
            share=float(self._mass.sum(where=rows) / self._mass.sum()),
            predicted=self._predicted(rows),
            expected=self._mean(self._chances, rows),
            observed=share_of(self._events[rows], self.rows.design.take(rows), replace(self.settings, prevalence=None)),
            auc=self._auc(rows),
            expected_auc=None if self.counts_errors else self._expected_auc(rows),
        )

    def _mean(self, values: Array, rows: Flags) -> float:
        return float(np.average(values[rows], weights=self._mass[rows]))

    def _predicted(self, rows: Flags) -> float | None:
        risk = self._risk
        return self._mean(risk.probabilities(risk.scores), rows) if risk.is_probability else None

    def _auc(self, rows: Flags) -> Estimate:
        if self.counts_errors:
            return undefined("labels_only" if self.model.is_labels else "many_classes")
        truth, design = self.rows.truth[rows], self.rows.design.take(rows)
        return area(tally(self.model.take(rows), truth, design), Sample(truth, design), self.settings.level).auc

    def _expected_auc(self, rows: Flags) -> float:
        """Each case counts as a positive by its chance, and as a negative by the remainder."""
        scores, chances = self.model.scores[rows], self._chances[rows]
        ranks = np.unique(-scores if self.model.lower_is_positive else scores, return_inverse=True)[1]
        positives, negatives = (np.bincount(ranks, self._mass[rows] * share) for share in (chances, 1 - chances))
        return float((positives * (np.cumsum(negatives) - negatives / 2)).sum() / (positives.sum() * negatives.sum()))


def _log_odds(share: float) -> float:
    return math.log((share + 1e-9) / (1 - share + 1e-9))
