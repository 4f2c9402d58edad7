"""Figures over all the tags. One case's tags go together, so every interval treats the case as the unit."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evalreport.measures.comparison import NO_DIFFERENCE, PairedTest, accuracy_test
from evalreport.measures.formulas import ratio
from evalreport.measures.statistics.estimate import Estimate, critical, student_effect, undefined, wilson
from evalreport.measures.statistics.significance import two_sided_p
from evalreport.measures.statistics.variance import effective_size, freedom, standard_error
from evalreport.predictions import Array, Design, Flags, Floats


@dataclass(frozen=True, eq=False)
class Tagging:
    """The tags that apply to some cases and those that a model gives them: a row a case, a column a tag."""

    truth: Flags
    given: Flags
    design: Design
    width: int  # the tags that apply to some case of the test, so that giving others cannot dilute the errors

    @cached_property
    def mass(self) -> Floats:
        return np.ones(len(self.truth)) if self.design.mass is None else self.design.mass

    @cached_property
    def right(self) -> Flags:
        return self.truth & self.given

    @cached_property
    def wrong(self) -> Flags:
        """Missed, or given in error."""
        return self.truth ^ self.given

    @cached_property
    def hits(self) -> Array:
        return np.asarray(self.right.sum(axis=1))

    @cached_property
    def errors(self) -> Array:
        return np.asarray(self.wrong.sum(axis=1))

    def by_tag(self, cells: Flags) -> Floats:
        return np.asarray(np.einsum("i,ij->j", self.mass, cells))

    def metrics(self, level: float) -> dict[str, Estimate]:
        hits, errors, each = self.hits, self.errors, np.ones(len(self.truth))
        overlap = self._share(hits, hits + errors, level, "no_tags")  # Jaccard's index, of which F1 is a function
        ends = [None if end is None else 2 * end / (1 + end) for end in (overlap.value, overlap.low, overlap.high)]
        return {
            "micro_f1": Estimate(ends[0], ends[1], ends[2], overlap.reason),
            "macro_f1": self._macro_f1(level),
            "micro_precision": self._share(hits, self.given.sum(axis=1), level, "no_tags_given"),
            "micro_recall": self._share(hits, self.truth.sum(axis=1), level, "no_tags"),
            "exact_match": self._share(errors == 0, each, level, "no_tags"),
            "hamming_loss": self._share(errors, each * self.width, level, "no_tags"),
        }

    def kappa(self, level: float) -> Estimate:
        """Micro F1 beyond that of a model which gives each tag as often, but at random (Cohen, 1960)."""
        total = self.mass.sum()
        true, given = self.by_tag(self.truth) / total, self.by_tag(self.given) / total
        chance, most = float(true @ given), float(true.sum() + given.sum()) / 2
        value = round((self.mass @ self.hits / total - chance) / (most - chance), 12) if most > chance else 0.0
        if not value:
            return Estimate(0.0, reason="no_variation")
        of_chance = _by_case(self.truth, given) + _by_case(self.given, true)
        slopes = self.hits - of_chance - value * (self.hits + self.errors / 2 - of_chance)
        se = standard_error((slopes - self.mass @ slopes / total) / (total * (most - chance)), self.design)
        if se is None:
            return Estimate(value, reason="too_few_cases")
        half = critical(level, 1, freedom(self.design)) * se
        return Estimate(value, value - half, value + half)

    def _share(self, parts: Array, wholes: Array, level: float, reason: str) -> Estimate:
        """Wilson's interval, on the number of independent tags that would vary as much (Korn and Graubard, 1998)."""
        total = float(self.mass @ wholes)
        if not total:
            return undefined(reason)
        value = min(1.0, float(self.mass @ parts) / total)
        se = standard_error((parts - value * wholes) / total, self.design)
        if se is None:
            return Estimate(value, reason="too_few_cases")
        size = effective_size(self.design, wholes > 0)
        if se > 1e-12:
            size = min(value * (1 - value) / se**2, size * total / self.mass.sum(where=wholes > 0))
        else:  # the data show no spread: assume that a case's tags agree, and so do a cluster's cases
            size = min(size, (freedom(self.design) or math.inf) + 1)
        return wilson(value, size / student_effect(level, freedom(self.design)), level)

    def _macro_f1(self, level: float) -> Estimate:
        """Over the tags that apply, for every model. The interval allows for the bias and the luck of rare ones."""
        hits, errors = self.by_tag(self.right), self.by_tag(self.wrong)
        is_seen = self.by_tag(self.truth) > 0
        if not (count := int(is_seen.sum())):
            return undefined("no_tags")
        value, squares = float(ratio(2 * hits, 2 * hits + errors).sum()) / count, count * (2 * hits + errors) ** 2
        influence = _by_case(self.right, ratio(2 * errors, squares)) - _by_case(self.wrong, ratio(2 * hits, squares))
        if (se := standard_error(influence, self.design)) is None:
            return Estimate(value, reason="too_few_cases")
        unit = self.mass.sum() / effective_size(self.design, np.ones(len(self.mass), bool))
        hits, errors = hits[is_seen] / unit, errors[is_seen] / unit
        # A rare tag that is always right, or never, shows no spread. With a hit and an error more, it does.
        unseen = np.maximum(0, _f1_variance(hits + 1, errors + 1) - _f1_variance(hits, errors)).sum() / count**2
        centre = value + float(np.mean(2 * hits * errors / (2 * hits + errors) ** 3))
        half = critical(level, 1, freedom(self.design)) * math.sqrt(se**2 + unseen)
        return Estimate(value, max(0.0, min(value, centre - half)), min(1.0, centre + half))


def paired_tests(a: Tagging, b: Tagging, level: float) -> dict[str, PairedTest]:
    if np.array_equal(a.given, b.given):
        return {"micro_f1": NO_DIFFERENCE, "exact_match": NO_DIFFERENCE}
    exact = accuracy_test(a.errors == 0, b.errors == 0, a.design, level)
    return {"micro_f1": _micro_f1_test(a, b, level), "exact_match": exact}


def _micro_f1_test(a: Tagging, b: Tagging, level: float) -> PairedTest:
    """The delta method, with a case more in favour of each, so that a few disagreements cannot look certain."""
    sizes = [2 * one.hits + one.errors for one in (a, b)]
    totals = [float(a.mass @ size) for size in sizes]
    if not all(totals):
        return PairedTest(undefined("no_tags"))
    values = [2 * float(a.mass @ one.hits) / total for one, total in zip((a, b), totals, strict=True)]
    own, other = ((2 * one.hits - values[at] * sizes[at]) / totals[at] for at, one in enumerate((a, b)))
    gap, design = values[0] - values[1], a.design
    if (se := standard_error(own - other, design)) is None:
        return PairedTest(Estimate(gap, reason="too_few_cases"))
    differing = (a.given != b.given).sum(axis=1)
    steps = differing / min(totals) * (1 if design.weights is None else design.weights)
    step = np.average(steps**2, weights=(differing > 0) * (1 if design.counts is None else design.counts))
    se = math.sqrt(se**2 + 2 * step)
    half = critical(level, 1, freedom(design)) * se
    difference = Estimate(gap, max(-1.0, gap - half), min(1.0, gap + half))
    return PairedTest(difference, two_sided_p(gap / se, freedom(design)), gap / se)


def _by_case(cells: Flags, amounts: Floats) -> Floats:
    """Unlike `@`, it makes no copy of the cells as floats."""
    return np.asarray(np.einsum("ij,j->i", cells, amounts))


def _f1_variance(hits: Floats, errors: Floats) -> Floats:
    return 4 * hits * errors * (hits + errors) / (2 * hits + errors) ** 4
