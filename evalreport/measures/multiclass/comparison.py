"""Whether one model is right more often than another on the same cases. Every difference is `a − b`."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from evalreport.measures.comparison import rate_difference
from evalreport.measures.estimate import Estimate, undefined
from evalreport.measures.significance import holm, mcnemar
from evalreport.measures.variance import Sample
from evalreport.predictions import Design, Flags


@dataclass(frozen=True)
class AccuracyComparison:
    a: str
    b: str
    accuracy_difference: Estimate
    mcnemar_p: float | None
    p_holm: float | None


def compare(is_right: Mapping[str, Flags], design: Design, level: float) -> tuple[AccuracyComparison, ...]:
    pairs = list(combinations(is_right, 2))
    p_values = [mcnemar(is_right[a], is_right[b], design) for a, b in pairs]
    return tuple(
        AccuracyComparison(a, b, _difference(is_right[a], is_right[b], design, level), p, adjusted)
        for (a, b), p, adjusted in zip(pairs, p_values, holm(p_values), strict=True)
    )


def _difference(a: Flags, b: Flags, design: Design, level: float) -> Estimate:
    everyone = np.ones_like(a)
    return rate_difference(a & ~b, b & ~a, everyone, Sample(everyone, design), level) or undefined("too_few_cases")
