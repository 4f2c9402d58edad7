"""Whether a model works alike in its groups, periods, splits and folds."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, permutations

from evalreport.findings.checks.gaps import (
    GAPS,
    TINY_GROUP,
    Gap,
    Reading,
    Rows,
    class_gaps,
    comes_from_mix,
    gap,
    reading,
)
from evalreport.findings.claim import Claim, Figure
from evalreport.findings.claims import slices as claims
from evalreport.findings.faults import Check
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.estimate import wilson
from evalreport.measures.statistics.gaps import ALARM_LEVEL, Status, exceeds, side, worst
from evalreport.measures.task import Measured

OVERFIT = 0.03
DRIFT = 0.25
_BETWEEN_FOLDS = 0.1  # each has a model of its own, so they may differ more than groups
_NO_SKILL = 0.52  # an AUC whose interval starts below this shows none to speak of


@dataclass(frozen=True)
class Examination:
    """One model, among the others."""

    model: ModelEvaluation
    measured: Measured
    level: float

    def checks(self) -> Iterator[Check]:
        model = self.model
        yield from self._splits({part.role: part for part in model.splits})
        periods = [part for part in model.periods if part.label]
        for kind, parts, least in (("periods", periods, 1), ("splits", model.splits, 2)):
            if len(parts) >= least and parts[0].shift:
                yield self._drift(kind, parts)
        if periods:
            yield self._check("performance_drift", "periods", periods, self._declines(periods), claims.Declined)
        for _, group in groupby(model.groups, lambda part: part.column):
            parts = list(group)
            yield self._check("group_gap", "groups", parts, self._group_gaps(parts), claims.GroupGap)
            yield from self._pooling("groups", parts)
        if len(model.folds) > 1:
            gaps = self._each_pair([[part] for part in model.folds], model.main_metric, self._models, _BETWEEN_FOLDS)
            yield self._check("fold_gap", "folds", model.folds, gaps, claims.FoldGap)
            yield from self._pooling("folds", model.folds)

    @property
    def _models(self) -> int:
        return len(self.measured.models)

    def _check(self, code: str, kind: str, parts: Rows, gaps: Iterable[Gap], told: type[claims.Between]) -> Check:
        """The widest gap that is found speaks for all, and one in the model's own merit before one in calibration."""
        gaps = list(gaps)
        shown = [one for one in gaps if one.status == "found" and one.better]
        widest = max(shown, key=lambda one: (not _is_calibration(one), one.width), default=None)
        said = tuple(self._claims(widest, told)) if widest else ()
        return Check(code, worst(one.status for one in gaps), self.model.name, parts[0].column, said, kind)

    def _claims(self, widest: Gap, told: type[claims.Between]) -> Iterator[Claim]:
        better, worse = widest.better, widest.worse
        assert better and worse
        column = better.rows[0].column
        if _is_calibration(widest):
            order = [part.label for part in (*self.model.periods, *self.model.splits) if part.column == column]
            is_training = worse.rows[0].role == "train"
            is_rise = is_training or (
                not better.rows[0].role and order.index(worse.span[0]) < order.index(better.span[0])
            )
            told = claims.OutcomesRose if is_rise else claims.OutcomesFell
        yield told(self.model.name, column, better.span, worse.span, better.figure, worse.figure)
        if comes_from_mix(widest):
            yield claims.FromMix()
        if told is claims.GroupGap and better.figure.metric in ("recall", "fpr") and better.figure.label is None:
            yield from self._base_rates(better.rows[0], worse.rows[0])

    def _base_rates(self, *parts: Slice) -> Iterator[Claim]:
        """At one threshold, sound probabilities flag more of both classes where positives are commoner."""
        rates = sorted(((getattr(part.in_use, "prevalence", 0.0), part) for part in parts), key=lambda one: -one[0])
        a, b = (side(wilson(rate, part.n, self.level), self.level, None) for rate, part in rates)
        if a and b and exceeds(a, b, 0.01, 1) == "found":
            yield claims.RatesDiffer(parts[0].column, rates[0][1].label, rates[1][1].label, a.value, b.value)

    def _each_pair(
        self, parts: Sequence[Rows], metric: str, families: int, margin: float | None = None
    ) -> Iterator[Gap]:
        readings = [reading(rows, metric, self.level) for rows in parts]
        tests = families * len(parts) * (len(parts) - 1) // 2
        return (gap(a, b, tests, margin) for a, b in permutations(readings, 2))

    def _class_gaps(self, parts: Sequence[Rows], families: int, *, in_order: bool = True) -> Iterator[Gap]:
        return class_gaps(parts, self.measured.data.classes, self.level, self._models * families, in_order=in_order)

    def _splits(self, roles: dict[str, Slice]) -> Iterator[Check]:
        def read(metric: str, *names: str) -> list[Reading | None]:
            return [reading([roles[name]], metric, self.level) for name in names]

        metric, falls = self.model.main_metric, []
        if "train" in roles:
            train, test = read(metric, "train", "test")
            fall = gap(train, test, self._models, OVERFIT)
            falls = [Gap("untested") if fall.status == "found" and comes_from_mix(fall) else fall]
            falls += self._class_gaps([[roles["train"]], [roles["test"]]], 1)
        if "validation" in roles:  # they are few, so they only ever raise the alarm
            tuned, test = read(metric, "validation", "test")
            fall = gap(tuned, test, 4 * self._models, OVERFIT)
            falls += [fall] if fall.status == "found" and not comes_from_mix(fall) else []
        if falls:
            yield self._check("overfit", "splits", [roles["test"]], falls, claims.Overfits)
        if "train" in roles and self.model.calibration:
            train, test = read("intercept", "train", "test")
            moves = [gap(a, b, 2 * self._models, math.log(1.1)) for a, b in ((train, test), (test, train))]
            is_off = train and test and abs(test.side.value) > max(abs(train.side.value), math.log(1.25))
            check = self._check("performance_drift", "splits", [roles["test"]], moves, claims.Declined)
            if is_off and check.status == "found":
                yield check

    def _drift(self, kind: str, parts: Rows) -> Check:
        tests = self._models * (len(self.model.periods) + len(self.model.splits))
        statuses: dict[str, Status] = {}
        for part in parts:
            assert part.shift
            least = part.shift.less_noise(ALARM_LEVEL, tests)
            is_clear = part.shift.psi <= DRIFT and part.shift.psi - least < 2 * DRIFT and len(parts) > 1
            statuses[part.label] = "found" if least > DRIFT else "clear" if is_clear else "untested"
        name, column = self.model.name, parts[0].column
        moved = sorted((part for part in parts if statuses[part.label] == "found"), key=lambda part: -(part.psi or 0))
        said = tuple(claims.Shifted(name, column, part.label, part.psi or 0) for part in moved[:1])
        return Check("drift", worst(statuses.values()), name, column, said, kind)

    def _declines(self, periods: Rows) -> Iterator[Gap]:
        """Between any two periods, and between the first and the last of many taken together."""
        metrics = [self.model.main_metric]
        if self.model.calibration:
            metrics.append("intercept")
        elif self.model.threshold is not None:  # raw scores have no intercept to show that they slide under it
            metrics.append("recall")
        singles: list[Rows] = [[part] for part in periods]
        ends = [(periods[:n], periods[-n:]) for n in sorted({len(periods) // 2, len(periods) // 4}) if n > 1]
        for metric in metrics:
            apart = list(combinations([reading(rows, metric, self.level) for rows in singles], 2))
            stretches = [(reading(a, metric, self.level), reading(b, metric, self.level)) for a, b in ends]
            for pairs in (apart, stretches):
                tests = self._models * len(metrics) * len(pairs) * (2 if stretches else 1)
                yield from (gap(early, late, tests) for early, late in pairs)
                if metric == "intercept":
                    yield from (gap(late, early, tests) for early, late in pairs)
        for parts in (singles, *ends):
            yield from self._class_gaps(parts, 1 + len(ends))

    def _group_gaps(self, parts: Rows) -> Iterator[Gap]:
        model, singles = self.model, [[part] for part in parts]
        metrics = [name for name in self.measured.task.gap_metrics if not (name == "auc" and model.is_labels)]
        families = self._models * len(metrics) * len({part.column for part in model.groups})
        for metric in metrics:
            if any(part.cases_behind(metric) < TINY_GROUP for part in parts):
                yield Gap("untested")
            if metric != "auc" and model.finds_too_little:
                yield Gap("untested")  # groups are alike where next to nothing is flagged
            else:
                yield from self._each_pair(singles, metric, families)
        if "recall" not in metrics:
            yield from self._class_gaps(singles, families, in_order=False)

    def _pooling(self, kind: str, parts: Rows) -> Iterator[Check]:
        """Pooled, cases are also ranked against those of other slices, whose scores may mean something else."""
        name, column, whole = (
            self.model.name,
            parts[0].column,
            side(self.model.auc, self.level, self.measured.data.freedom),
        )
        within = reading(parts, "auc", self.level) if self.model.main_metric == "auc" else None
        if not (whole and within and 2 * sum(part.n for part in within.rows) > self.measured.data.n):
            return
        figures, tests = (Figure("auc", self.model.auc), within.figure), self._models * (1 + len(self.model.groups))
        has_none = (within.figure.estimate.low or 0) < _NO_SKILL < (self.model.auc.low or 0)
        if has_none and exceeds(whole, within.side, 0.01, tests) == "found":
            yield Check("pooling_misleads", "found", name, column, (claims.OnlyBetween(name, column, *figures),), kind)
        elif exceeds(within.side, whole, GAPS["auc"], tests) == "found":
            yield Check("pooling_misleads", "found", name, column, (claims.BetterWithin(name, column, *figures),), kind)


def _is_calibration(tested: Gap) -> bool:
    return tested.better is not None and tested.better.figure.metric == "intercept"
