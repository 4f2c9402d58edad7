"""Checks that rest on a test. Each allows for all that it looks at, so that healthy data seldom raise a warning."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, groupby, permutations

from evalreport.findings.class_gaps import Rows, class_gaps, comes_from_mix
from evalreport.findings.statement import Check, Finding, finding, statement
from evalreport.measures.binary.calibration.reliability import Bin
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import FEWEST_FOR_A_RATE, Slice
from evalreport.measures.statistics.estimate import Estimate, wilson
from evalreport.measures.statistics.gaps import ALARM_LEVEL, Side, Status, exceeds, is_outside, pooled, side, worst
from evalreport.measures.task import Measurements

CALIBRATED = (0.8, 1.25)  # for the slope, and for the odds
CALIBRATION_BOUNDS = {"intercept": ((math.log(0.8), math.log(1.25)), 0), "slope": (CALIBRATED, 1)}  # and the ideal
OVERFIT = 0.03
DRIFT = 0.25
GAPS = {"auc": 0.05, "accuracy": 0.05, "recall": 0.1, "fpr": 0.1, "intercept": math.log(1.4)}
_BAND = 0.08  # by which a band of probabilities may miss its observed rate
_CLUSTERS_FOR_BANDS = 100  # with fewer, a band may rest on so few that its interval is far too narrow
TINY_GROUP = 10  # cases behind a figure; with fewer, a slice is never called clear

Labelled = tuple[str, Side | None]
Outcome = tuple[Status, Finding | None]


@dataclass(frozen=True)
class Examination:
    """One model, among the others."""

    model: ModelEvaluation
    measured: Measurements[ModelEvaluation]
    level: float

    def checks(self) -> Iterator[Check]:
        model = self.model
        if model.calibration:
            yield self._check("miscalibrated", None, [self._miscalibrated()])
        # Validation rows are few, so they only ever raise the alarm.
        falls = [*self._overfit("train"), *(one for one in self._overfit("validation") if one[0] == "found")]
        if falls:
            yield self._check("overfit", None, falls)
        periods = [part for part in model.periods if part.label]
        for parts in (periods, model.splits):
            if len(parts) > (parts is model.splits) and parts[0].shift:
                yield self._check("drift", parts[0].column, self._drift(parts))
        if periods:
            declines = ((status, _with_class_mix(found, periods)) for status, found in self._performance_drift(periods))
            yield self._check("performance_drift", periods[0].column, declines)
        for column, group in groupby(model.groups, lambda part: part.column):
            parts = list(group)
            calibration = self._check("group_miscalibrated", column, [self._group_miscalibrated(parts)])
            is_uneven = bool(calibration.finding and not calibration.finding.statement.key.endswith("overall"))
            yield self._check("group_gap", column, sorted(self._group_gap(parts, is_uneven), key=_widest_first))
            if model.calibration:
                yield calibration

    def _check(self, code: str, column: str | None, outcomes: Iterable[Outcome]) -> Check:
        outcomes = list(outcomes)
        found = next((found for status, found in outcomes if status == "found" and found), None)
        found = found and replace(found, column=column)
        return Check(code, worst(status for status, _ in outcomes), self.model.name, column, found)

    @property
    def _models(self) -> int:
        return len(self.measured.models)

    def _miscalibrated(self) -> Outcome:
        """By the intercept and the slope, which mirror when the classes are exchanged."""
        model, data = self.model, self.measured.data
        assert model.calibration
        sides = {name: side(model.calibration.metrics[name], self.level, data.freedom) for name in CALIBRATION_BOUNDS}
        status, way = _calibration(sides, 2 * self._models)
        if status != "found" and (band := self._furthest_band()):
            off = {"predicted": band.predicted, "observed": band.observed.value}
            return "found", finding("miscalibrated", model.name, wording="uneven", metric="", **off)
        if len(data.classes) > 2:
            way = "multiclass_" + {"above": "over", "below": "under"}.get(way, way)
        elif way == "extreme" and (model.calibration.slope.low or 0) <= 0:
            way = "unrelated"
        values = {"confidence": model.calibration.mean_probability, "accuracy": model.accuracy.value}
        found = finding(
            "miscalibrated",
            model.name,
            wording=way,
            metric="",
            figure=model.calibration.slope,
            rate=data.shares_in_use[1],
            **values,
        )
        return status, found

    def _furthest_band(self) -> Bin | None:
        """Errors in opposite directions can cancel in the intercept and the slope."""
        has_bands = (self.measured.data.freedom or math.inf) >= _CLUSTERS_FOR_BANDS
        bins = self.model.calibration.bins if self.model.calibration and has_bands else ()
        off = []
        for band in bins:
            observed, given = side(band.observed, self.level, self.measured.data.freedom), band.predicted
            if is_outside(observed, (given - _BAND, given + _BAND), given, 4 * self._models * len(bins)) == "found":
                off.append(band)
        return max(off, key=lambda band: abs((band.observed.value or 0) - band.predicted), default=None)

    def _group_miscalibrated(self, parts: Sequence[Slice]) -> Outcome:
        """It names the group that is furthest off, in each direction."""
        tests, data = 2 * self._models * len(self.model.groups), self.measured.data
        # A sample with another share of positives moves every intercept by the same amount.
        offset = (
            _log_odds(data.shares[1]) - _log_odds(data.shares_in_use[1]) if data.shares != data.shares_in_use else 0
        )
        statuses: list[Status] = []
        off: dict[str, str] = {}
        for part in sorted(parts, key=lambda part: -abs((part.intercept.value or 0) - offset)):
            intercept, slope = (self._side(part, name) for name in CALIBRATION_BOUNDS)
            intercept = intercept and intercept._replace(value=intercept.value - offset)
            status, way = _calibration({"intercept": intercept, "slope": slope}, tests)
            statuses.append(status)
            if status == "found":
                is_unrelated = way == "extreme" and (part.slope.low or 0) <= 0
                off.setdefault("unrelated" if is_unrelated else way, part.label)
        way = "both" if {"above", "below"} <= off.keys() else next(iter(off), "")
        if (
            way != "both"
            and off
            and self._miscalibrated()[0] == "found"
            and not self._differ_in_calibration(parts, tests)
        ):
            way = "overall"
        labels = {"label": off.get(way), "higher": off.get("above"), "lower": off.get("below")}
        return worst(statuses), finding(
            "group_miscalibrated", self.model.name, wording=way, metric="", column=parts[0].column, **labels
        )

    def _differ_in_calibration(self, parts: Sequence[Slice], tests: int) -> bool:
        return any(
            a and b and exceeds(a, b, GAPS["intercept"], tests * len(parts)) == "found"
            for name in CALIBRATION_BOUNDS
            for a, b in permutations([self._side(part, name) for part in parts], 2)
        )

    def _overfit(self, role: str) -> Iterator[Outcome]:
        """From the rows with this role, if there are any, to the test rows."""
        parts = [part for name in (role, "test") for part in self.model.splits if part.role == name]
        if len(parts) < 2:
            return
        metric, families = self.model.main_metric, self._models * (1 if role == "train" else 4)
        train, test = (self._side(part, metric) for part in parts)
        if not (train and test):
            yield "untested", None
            return
        wording = "_".join(["validation"] * (role != "train") + ["multiclass"] * (metric != "auc"))
        found = finding("overfit", self.model.name, wording=wording, metric=metric, train=train.value, test=test.value)
        status = exceeds(train, test, OVERFIT, families)
        is_by_mix = status == "found" and metric == "accuracy" and comes_from_mix(*parts[:2])
        yield "untested" if is_by_mix else status, found
        if role == "train":
            yield from self._class_gaps("overfit", [[part] for part in parts])

    def _class_gaps(self, code: str, parts: Sequence[Rows], families: int = 1) -> Iterator[Outcome]:
        for gap in class_gaps(parts, self.level, self._models * families, in_order=code != "group_gap"):
            label = self.measured.data.classes[gap.index]
            cases = statement("finding.of_class" if label else "finding.of_negatives", label=label)
            values = vars(gap) | {"cases": cases, "column": parts[0][0].column}
            yield gap.status, finding(code, self.model.name, wording="class", metric="", **values)

    def _drift(self, parts: Sequence[Slice]) -> Iterator[Outcome]:
        tests = self._models * (len(self.model.periods) + len(self.model.splits))
        wording = "labels" * self.model.is_labels
        for part in sorted(parts, key=lambda part: -(part.psi or 0)):
            assert part.shift
            least = part.shift.less_noise(ALARM_LEVEL, tests)
            is_clear = part.shift.psi <= DRIFT and part.shift.psi - least < 2 * DRIFT and len(parts) > 1
            found = finding("drift", self.model.name, wording=wording, label=part.label, psi=part.psi, limit=DRIFT)
            yield "found" if least > DRIFT else "clear" if is_clear else "untested", found

    def _performance_drift(self, periods: Sequence[Slice]) -> Iterator[Outcome]:
        """Between any two periods, and between the first and the last of many taken together."""
        # Raw scores have no intercept to show that they slide under the threshold.
        is_raw = isinstance(self.model, BinaryModel) and not (self.model.is_labels or self.model.calibration)
        metrics = [self.model.main_metric, *["intercept"] * bool(self.model.calibration), *["recall"] * is_raw]
        ends = [(periods[:n], periods[-n:]) for n in sorted({len(periods) // 2, len(periods) // 4}) if n > 1]
        for metric in metrics:
            singles = list(combinations([(part.label, self._side(part, metric)) for part in periods], 2))
            stretches = [(self._pooled(first, metric), self._pooled(last, metric)) for first, last in ends]
            for pairs in filter(None, (singles, stretches)):
                tests = self._models * len(metrics) * len(pairs) * (1 + bool(stretches))
                yield from self._gaps("performance_drift", metric, metric, pairs, tests)
                if metric == "intercept":
                    yield from self._gaps("performance_drift", metric, "rise", [pair[::-1] for pair in pairs], tests)
        for parts in ([[part] for part in periods], *ends):
            yield from self._class_gaps("performance_drift", parts, 1 + len(ends))

    def _group_gap(self, parts: Sequence[Slice], is_unevenly_calibrated: bool) -> Iterator[Outcome]:
        metrics, by_label = self.measured.task.gap_metrics, {part.label: part for part in parts}
        metrics = tuple(name for name in metrics if not (name == "auc" and self.model.is_labels))
        families = self._models * len(metrics) * len({part.column for part in self.model.groups})
        if isinstance(self.model, BinaryModel) and self.model.finds_too_little:
            yield "untested", None  # groups are alike where next to nothing is flagged
        for metric in metrics:
            if any(part.cases_behind(metric) < TINY_GROUP for part in parts):
                yield "untested", None
            pairs = list(permutations([(part.label, self._side(part, metric)) for part in parts], 2))
            wording = "multiclass" if metric == "accuracy" else metric
            for status, found in self._gaps(
                "group_gap", metric, wording, pairs, families * len(pairs) // 2, column=parts[0].column
            ):
                if found and metric in ("recall", "fpr") and not is_unevenly_calibrated and self.model.calibration:
                    found = self._with_base_rates(
                        found, *(by_label[str(found.statement.values[end])] for end in ("higher", "lower"))
                    )
                yield status, _with_class_mix(found, parts)
        if "recall" not in metrics:
            yield from self._class_gaps("group_gap", [[part] for part in parts], families)

    def _with_base_rates(self, gap: Finding, higher: Slice, lower: Slice) -> Finding:
        """At one threshold, sound probabilities flag more of both classes where positives are commoner."""
        rates = [getattr(part, "prevalence", 0.0) for part in (higher, lower)]
        a, b = (
            side(wilson(rate, part.n, self.level), self.level, None)
            for rate, part in zip(rates, (higher, lower), strict=True)
        )
        if not (a and b and exceeds(a, b, 0.01, 1) == "found"):
            return gap
        values = {"gap": gap.statement, "higher_rate": rates[0], "lower_rate": rates[1], "column": higher.column}
        return finding(gap.code, gap.model, wording="base_rate", metric=gap.metric, **values)

    def _gaps(
        self, code: str, metric: str, wording: str, pairs: Sequence[tuple[Labelled, ...]], tests: int, **values: object
    ) -> Iterator[Outcome]:
        """Whether the first of some pair is higher than the second. The widest gap that is found speaks for all."""
        known = [
            (a, b, labels[0], labels[1]) for labels, (a, b) in (zip(*pair, strict=True) for pair in pairs) if a and b
        ]
        if len(known) < max(1, len(pairs)):
            yield "untested", None
        for a, b, higher, lower in sorted(known, key=lambda pair: pair[1].value - pair[0].value):
            if (status := exceeds(a, b, GAPS[metric], tests)) == "found":
                values |= {"higher": higher, "lower": lower, "higher_value": a.value, "lower_value": b.value}
                yield status, finding(code, self.model.name, wording=wording, metric=metric, **values)
                return
            yield status, None

    def _pooled(self, parts: Sequence[Slice], metric: str) -> Labelled:
        known = [(one, part.n) for part in parts if (one := self._side(part, metric))]
        label = f"{parts[0].label}–{parts[-1].label}"
        return label, pooled([one for one, _ in known], [n for _, n in known]) if known else None

    def _side(self, part: Slice, metric: str) -> Side | None:
        figure, cases = part.all_metrics[metric], part.cases_behind(metric)
        if cases < (FEWEST_FOR_A_RATE if metric in ("recall", "fpr") else TINY_GROUP):
            return None
        if metric == "auc" and figure.value == 1 and figure.reason == "no_variation":
            # It has no interval. Classes seldom part so cleanly where the AUC is under 1 − 1/cases.
            return Side(1, 0.5 / cases, 0, part.freedom)
        return side(figure, self.level, part.freedom)


def is_close(figure: Estimate, name: str) -> bool:
    """Whether the whole interval of the intercept or the slope is within its bounds."""
    (low, high), _ = CALIBRATION_BOUNDS[name]
    return figure.low is not None and figure.high is not None and low <= figure.low <= figure.high <= high


def _calibration(sides: dict[str, Side | None], tests: int) -> tuple[Status, str]:
    """With the way in which the probabilities are most off."""
    statuses = {name: is_outside(sides[name], *CALIBRATION_BOUNDS[name], tests) for name in sides}
    intercept, slope = sides["intercept"], sides["slope"]
    is_bent = slope and statuses["slope"] == "found" and slope.value > 0
    off_by_slope = abs(math.log(slope.value)) if slope and is_bent else 0
    if intercept and statuses["intercept"] == "found" and abs(intercept.value) > off_by_slope:
        return "found", "above" if intercept.value < 0 else "below"
    return worst(statuses.values()), "extreme" if slope and slope.value < 1 else "timid"


def _with_class_mix(gap: Finding | None, parts: Sequence[Slice]) -> Finding | None:
    """Accuracy moves with the mix of classes, even where the model is the same on each."""
    if gap is None or gap.metric != "accuracy":
        return gap
    ends = [part for end in ("higher", "lower") for part in parts if part.label == gap.statement.values[end]]
    if len(ends) < 2 or not comes_from_mix(ends[0], ends[1]):
        return gap
    return replace(gap, statement=statement("finding.class_mix", gap=gap.statement))


def _widest_first(outcome: Outcome) -> float:
    """A gap that base rates explain has no values of its own, and comes last. One class's must be much the widest."""
    values = outcome[1].statement.values if outcome[1] else {}
    higher, lower, weight = values.get("higher_value"), values.get("lower_value"), 2 / 3 if "cases" in values else 1
    if not (isinstance(higher, float | int) and isinstance(lower, float | int)):
        return 0
    return round(weight * (lower - higher), 9)


def _log_odds(share: float) -> float:
    return math.log(share / (1 - share))
