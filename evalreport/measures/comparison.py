"""Paired comparisons of models on the same cases. Every difference is `a − b`."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from evalreport.measures.statistics.estimate import Estimate, critical, undefined
from evalreport.measures.statistics.significance import holm, mcnemar
from evalreport.measures.statistics.variance import effective_size, freedom, standard_error
from evalreport.predictions import Design, Flags, Model, Predictions


@dataclass(frozen=True)
class PairedTest:
    """The difference in one metric."""

    difference: Estimate
    p: float | None = None
    z: float | None = None
    p_holm: float | None = None  # adjusted over all pairs
    label: str = ""  # of the class, for a difference in one class's recall


NO_DIFFERENCE = PairedTest(Estimate(0.0, 0.0, 0.0), 1.0, 0.0)


@dataclass(frozen=True)
class Comparison:
    """Two models, by metric. `z`, `p` and `p_holm` are those of the task's main metric; the rest are as in the JSON."""

    a: str
    b: str
    tests: Mapping[str, PairedTest]  # the main metric first

    def lead(self, model: str, metric: str) -> Estimate:
        """One model's metric less the other's."""
        return self.tests[metric].difference.times(1 if model == self.a else -1)

    @property
    def is_identical(self) -> bool:
        known = [test.difference for test in self.tests.values() if test.difference.value is not None]
        return bool(known) and all(difference == NO_DIFFERENCE.difference for difference in known)

    @property
    def z(self) -> float | None:
        return next(iter(self.tests.values())).z

    @property
    def p(self) -> float | None:
        return next(iter(self.tests.values())).p

    @property
    def p_holm(self) -> float | None:
        return next(iter(self.tests.values())).p_holm

    @property
    def mcnemar_p(self) -> float | None:
        return self.tests.get("mcnemar", self.tests["accuracy"]).p

    @property
    def mcnemar_p_holm(self) -> float | None:
        return self.tests.get("mcnemar", self.tests["accuracy"]).p_holm

    @property
    def accuracy_p_holm(self) -> float | None:
        """McNemar's, unless it must allow for another prevalence or for tuning."""
        return self.tests["accuracy"].p_holm

    @property
    def accuracy_difference(self) -> Estimate:
        return self.tests["accuracy"].difference


def compare(
    names: Sequence[str], test: Callable[[str, str], dict[str, PairedTest]], kind: type[Comparison] = Comparison
) -> tuple[Comparison, ...]:
    pairs = [kind(a, b, test(a, b)) for a, b in combinations(names, 2)]
    adjusted = {name: holm([pair.tests[name].p for pair in pairs]) for name in (pairs[0].tests if pairs else ())}
    return tuple(
        replace(pair, tests={name: replace(found, p_holm=adjusted[name][at]) for name, found in pair.tests.items()})
        for at, pair in enumerate(pairs)
    )


def of_identical(tests: Mapping[str, PairedTest]) -> dict[str, PairedTest]:
    """Copies of one output differ by exactly 0, wherever the difference is defined."""
    return {name: test if test.difference.value is None else NO_DIFFERENCE for name, test in tests.items()}


def are_copies(a: Model, b: Model) -> bool:
    return a.lower_is_positive == b.lower_is_positive and np.array_equal(a.scores, b.scores)


def accuracy_test(a_is_right: Flags, b_is_right: Flags, design: Design, level: float) -> PairedTest:
    wins, losses, everyone = a_is_right & ~b_is_right, b_is_right & ~a_is_right, np.ones_like(a_is_right)
    difference = rate_difference(wins, losses, everyone, design, level) or undefined("too_few_cases")
    return PairedTest(difference, mcnemar(a_is_right, b_is_right, design))


def class_tests(a_is_right: Flags, b_is_right: Flags, rows: Predictions, level: float) -> dict[str, PairedTest]:
    """Recall in the class where `a` is most clearly ahead, and in that where `b` is, allowing for that choice."""
    wins, losses, size = a_is_right & ~b_is_right, b_is_right & ~a_is_right, len(rows.classes)
    counts = 1 if rows.design.counts is None else rows.design.counts
    won, lost, cases = (np.bincount(rows.truth, kept * counts, size) for kept in (wins, losses, np.ones_like(wins)))
    tests = {}
    for name, sign in (("best_class", 1), ("worst_class", -1)):
        bound = (sign * (won - lost) - 2 * np.sqrt(won + lost + 2)) / (cases + 2)
        index = int(np.where(cases > 0, bound, -np.inf).argmax())
        difference = rate_difference(wins, losses, rows.truth == index, rows.design, 1 - (1 - level) / size)
        tests[name] = PairedTest(difference or undefined("too_few_cases"), label=rows.classes[index])
    return tests


def rate_difference(only_a: Flags, only_b: Flags, among: Flags, design: Design, level: float) -> Estimate | None:
    """The difference in the share of one class that is flagged.

    The interval is Bonett and Price's (2012): Wald's after adding one case to each kind of disagreement.
    """
    if not among.any():
        return None
    size = effective_size(design, among)
    if design.mass is None:
        total, wins, losses = size, np.count_nonzero(only_a & among), np.count_nonzero(only_b & among)
    else:
        total, wins, losses = (design.mass.sum(where=rows) for rows in (among, only_a & among, only_b & among))
    value, disagreement = float((wins - losses) / total), float((wins + losses) / total)
    if design.weights is not None or design.clusters is not None:
        se = standard_error((only_a.astype(float) - only_b - value) * among / total, design)
        if se and disagreement > value**2:
            size = min(size, (disagreement - value**2) / se**2)
    centre = value * size / (size + 2)
    half = critical(level, 1, freedom(design)) * math.sqrt(
        ((disagreement * size + 2) / (size + 2) - centre**2) / (size + 2)
    )
    return Estimate(value, max(-1.0, min(value, centre - half)), min(1.0, max(value, centre + half)))
