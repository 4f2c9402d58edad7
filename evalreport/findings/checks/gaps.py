"""Gaps in a figure between slices that share no case."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalreport.findings.claim import Figure
from evalreport.findings.claims.slices import Span
from evalreport.measures.metrics import METRICS
from evalreport.measures.slices.slice import FEWEST_FOR_A_RATE, Slice
from evalreport.measures.statistics.estimate import Estimate, critical
from evalreport.measures.statistics.gaps import LARGE, Side, Status, exceeds, pooled, side

GAPS = {"auc": 0.05, "accuracy": 0.05, "micro_f1": 0.05, "recall": 0.1, "fpr": 0.1, "intercept": math.log(1.4)}
TINY_GROUP = 10  # cases behind a figure; with fewer, a slice is never called clear
_SELDOM = 4  # tests of single classes come on top of others, so they take a quarter of the false alarms

Rows = Sequence[Slice]  # one slice, or a stretch of periods


@dataclass(frozen=True)
class Reading:
    """A figure of some rows."""

    rows: Rows
    figure: Figure
    side: Side

    @property
    def span(self) -> Span:
        return tuple(part.label for part in self.rows)


@dataclass(frozen=True)
class Gap:
    """What came of testing whether one reading is better than another."""

    status: Status
    better: Reading | None = None
    worse: Reading | None = None

    @property
    def width(self) -> float:
        """One class's gap must be much the widest to speak for all."""
        if not (self.better and self.worse):
            return 0
        weight = 1 if self.better.figure.label is None else 2 / 3
        return round(weight * abs(self.better.figure.value - self.worse.figure.value), 9)


def slice_side(part: Slice, metric: str, level: float) -> Side | None:
    figure, cases = part.in_use.all_metrics[metric], part.cases_behind(metric)
    if cases < (FEWEST_FOR_A_RATE if metric in ("recall", "fpr") else TINY_GROUP):
        return None
    if metric == "auc" and figure.value in (0, 1) and figure.reason == "no_variation":
        # It has no interval. Classes seldom part so cleanly where the AUC is under 1 − 1/cases.
        return Side(1, 0.5 / cases, 0, part.freedom) if figure.value else Side(0, 0, 0.5 / cases, part.freedom)
    return side(figure, level, part.freedom)


def reading(rows: Rows, metric: str, level: float) -> Reading | None:
    known = [(part, one, part.n) for part in rows if (one := slice_side(part, metric, level))]
    return _joined(known, rows[0].in_use.all_metrics[metric], metric, None, level)


def class_reading(rows: Rows, index: int, label: str, level: float) -> Reading | None:
    own = [part for part in rows if index in part.recalls]
    known = [(part, one, part.cases[index]) for part in own if (one := side(part.recalls[index], level, part.freedom))]
    return _joined(known, own[0].recalls[index], "recall", label, level) if known else None


def _joined(
    known: Sequence[tuple[Slice, Side, int]], first: Estimate, metric: str, label: str | None, level: float
) -> Reading | None:
    if not known:
        return None
    parts, sides, sizes = zip(*known, strict=True)
    mean, z = pooled(sides, sizes), critical(level)
    is_own = len(parts) == 1 and first.value == sides[0].value
    estimate = first if is_own else Estimate(mean.value, mean.value - z * mean.down, mean.value + z * mean.up)
    return Reading(parts, Figure(metric, estimate, label), mean)


def gap(better: Reading | None, worse: Reading | None, tests: int, margin: float | None = None) -> Gap:
    if not (better and worse):
        return Gap("untested")
    metric = better.figure.metric
    higher, lower = (worse, better) if METRICS[metric].direction < 0 else (better, worse)
    return Gap(exceeds(higher.side, lower.side, margin or GAPS[metric], tests), better, worse)


def class_gaps(
    parts: Sequence[Rows], classes: Sequence[str], level: float, families: int, *, in_order: bool
) -> Iterator[Gap]:
    """Accuracy hides a rare class. One too rare to test stops no reassurance, unless its gap is plain to see."""
    indexes = sorted({index for rows in parts for part in rows for index in part.recalls})
    tests = _SELDOM * families * len(indexes) * len(parts) * (len(parts) - 1) // 2
    for index in indexes:
        known = [one for rows in parts if (one := class_reading(rows, index, classes[index], level))]
        for at in range(in_order, len(known)):
            # Against the one that is most surely high: of those before it, or of all.
            best = max(known[:at] if in_order else known, key=lambda one: one.side.value - 2 * one.side.down)
            tested = gap(best, known[at], tests)
            if tested.status == "found" or best.side.value - known[at].side.value > LARGE * GAPS["recall"]:
                yield tested


def comes_from_mix(tested: Gap) -> bool:
    """Whether two thirds of a gap in accuracy would go if both slices had the classes of either."""
    if not (tested.better and tested.worse and tested.better.figure.metric == "accuracy"):
        return False
    ends = [*tested.better.rows, *tested.worse.rows]
    own, other = ({k: r.value for k, r in part.recalls.items() if r.value is not None} for part in (ends[0], ends[-1]))
    if len(ends) > 2 or not own or own.keys() != other.keys():
        return False
    return 3 * max(sum(part.cases[k] * (own[k] - other[k]) for k in own) / part.n for part in ends) < tested.width
