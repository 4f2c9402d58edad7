"""The gaps between groups that a fairness review asks for. They describe; none of them is a verdict."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.estimate import Estimate, undefined


@dataclass(frozen=True)
class Disparity:
    """One group against the largest of its column, which is not picked for its results."""

    column: str
    label: str
    reference: str
    metrics: Mapping[str, Estimate]

    def __getattr__(self, name: str) -> Estimate:
        if name == "metrics" or name not in self.metrics:
            raise AttributeError(name)
        return self.metrics[name]


def disparities(groups: Sequence[Slice]) -> Iterator[Disparity]:
    for column, of_column in groupby(groups, lambda part: part.column):
        parts = list(of_column)
        reference = max(parts, key=lambda part: (bool(part.label), part.n))
        for part in parts:
            if part is not reference:
                yield Disparity(column, part.label, reference.label, _gaps(part.all_metrics, reference.all_metrics))


def _gaps(own: Mapping[str, Estimate], reference: Mapping[str, Estimate]) -> dict[str, Estimate]:
    if "share_flagged" not in own:
        main = next(iter(own))
        return {f"{main}_gap": difference(own[main], reference[main])}
    return {"share_flagged_ratio": ratio(own["share_flagged"], reference["share_flagged"])} | {
        f"{name}_gap": difference(own[name], reference[name]) for name in ("recall", "fpr", "precision")
    }


def difference(a: Estimate, b: Estimate) -> Estimate:
    """Of two independent shares, from their Wilson intervals (Newcombe, 1998)."""
    if a.value is None or b.value is None:
        return undefined((a if a.value is None else b).reason or "too_few_cases")
    value = a.value - b.value
    if a.low is None or a.high is None or b.low is None or b.high is None:
        return Estimate(value, reason="too_few_cases")
    down, up = math.hypot(a.value - a.low, b.high - b.value), math.hypot(a.high - a.value, b.value - b.low)
    return Estimate(value, value - down, value + up)


def ratio(a: Estimate, b: Estimate) -> Estimate:
    """The ratios r for which Newcombe's interval of a − r × b holds zero (Donner and Zou, 2012)."""
    if a.value is None or not b.value:
        return undefined("reference_never_flagged")
    if a.low is None or a.high is None or not b.low or b.high is None:
        return Estimate(a.value / b.value, reason="too_few_cases")
    product = a.value * b.value
    under, over = a.low * (2 * a.value - a.low), b.low * (2 * b.value - b.low)
    low = under / (product + math.sqrt(max(0, product**2 - under * b.high * (2 * b.value - b.high)))) if under else 0.0
    high = (product + math.sqrt(max(0, product**2 - a.high * (2 * a.value - a.high) * over))) / over
    return Estimate(a.value / b.value, low, high)
