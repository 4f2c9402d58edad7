"""Whether probabilities match what happened. The intercept and the slope mirror when the classes are exchanged."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, permutations

from evalreport.findings.checks.data import dropped_unevenly
from evalreport.findings.checks.gaps import GAPS, slice_side
from evalreport.findings.claim import Claim, Figure
from evalreport.findings.claims import calibration as claims
from evalreport.findings.faults import Check, found
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.gaps import Side, Status, exceeds, is_outside, side, worst
from evalreport.measures.task import Measured

CALIBRATED = (0.8, 1.25)  # for the slope, and for the odds
BOUNDS = {"intercept": ((math.log(0.8), math.log(1.25)), 0), "slope": (CALIBRATED, 1)}  # and the ideal
_NOTICEABLE = 0.05  # in observed over expected
_BAND = 0.08  # by which a band of probabilities may miss its observed rate
_CLUSTERS_FOR_BANDS = 100  # with fewer, a band may rest on so few that its interval is far too narrow


def calibration_checks(model: ModelEvaluation, measured: Measured, level: float) -> Iterator[Check]:
    if model.calibration is None:
        return
    if dropped_unevenly(measured.data):  # the observed rate is then that of no population
        yield Check("miscalibrated", "untested", model.name, None, (claims.Expects(*totals(model)),))
        return
    yield (overall := _overall(model, measured, level))
    tests = 2 * len(measured.models) * len(model.groups)
    for column, group in groupby(model.groups, lambda part: part.column):
        parts = list(group)
        status, said = _in_groups(model.name, parts, level, tests)
        # What is wrong everywhere is told once, unless the groups differ in it.
        if overall.status == "found" and (between := _between_groups(parts, level, tests)) != "found":
            status, said = between, ()
        yield Check("group_miscalibrated", status, model.name, column, said, "groups")


def totals(model: ModelEvaluation) -> tuple[str, float, float]:
    """Its name, its mean probability and the observed rate."""
    assert model.calibration
    stated = model.calibration.mean_probability
    return model.name, stated, min(1.0, stated * (model.calibration.observed_expected.value or 0))


def overall_claim(model: ModelEvaluation, check: Check) -> Claim:
    """A shift that is too small for a finding is still called what it is."""
    assert model.calibration
    ratio = model.calibration.observed_expected
    if check.claims:
        return check.claims[0]
    if (ratio.low or 0) > 1 + _NOTICEABLE or (ratio.high or 1) < 1 - _NOTICEABLE:
        return _shifted(model)
    return (claims.Calibrated if check.status == "clear" and _is_close(model) else claims.Expects)(*totals(model))


def _shifted(model: ModelEvaluation) -> Claim:
    """Of many classes, it is the probability of the chosen one that is judged: they cannot all be too low."""
    name, stated, observed = totals(model)
    high, low = (claims.TooHigh, claims.TooLow) if model.main_metric == "auc" else (claims.TooSure, claims.TooUnsure)
    return (high if stated > observed else low)(name, stated, observed)


def _is_close(model: ModelEvaluation) -> bool:
    """Whether the whole intervals of the intercept and the slope are within their bounds."""
    figures = [(model.calibration.metrics[name], *BOUNDS[name][0]) for name in BOUNDS] if model.calibration else []
    return bool(figures) and all(
        one.low is not None and low <= one.low <= (one.high or 0) <= high for one, low, high in figures
    )


def _overall(model: ModelEvaluation, measured: Measured, level: float) -> Check:
    fit, freedom, models = model.calibration, measured.data.freedom, len(measured.models)
    assert fit
    statuses = _statuses({name: side(fit.metrics[name], level, freedom) for name in BOUNDS}, 2 * models)
    if "found" in statuses.values():
        return found("miscalibrated", model.name, _way(model, statuses))
    # Errors in opposite directions can cancel in the intercept and the slope.
    bins, off = fit.bins if (freedom or math.inf) >= _CLUSTERS_FOR_BANDS else (), []
    for band in bins:
        given, observed = band.predicted, side(band.observed, level, freedom)
        if is_outside(observed, (given - _BAND, given + _BAND), given, 4 * models * len(bins)) == "found":
            off.append(claims.OffInBand(model.name, given, band.observed.value or 0))
    if off:
        return found("miscalibrated", model.name, max(off, key=lambda band: abs(band.observed - band.stated)))
    return Check("miscalibrated", worst(statuses.values()), model.name)


def _way(model: ModelEvaluation, statuses: dict[str, Status]) -> Claim:
    """The larger of the two faults. Where the classes do not overlap, the slope is infinite."""
    assert model.calibration
    slope, (name, stated, observed) = model.calibration.slope, totals(model)
    if slope.value is None and (model.auc.value or 0) > 0.5:
        return claims.TooTimid(name)
    bend = abs(math.log(slope.value)) if statuses["slope"] == "found" and slope.value and slope.value > 0 else 0
    shift = abs(_log_odds(stated) - _log_odds(observed))
    if statuses["intercept"] == "found" and shift > bend:
        return _shifted(model)
    if (slope.value or 0) > 1:
        return claims.TooTimid(name)
    return claims.TooExtreme(name) if (slope.low or 0) > 0 else claims.Unrelated(name)


def _in_groups(model: str, parts: Sequence[Slice], level: float, tests: int) -> tuple[Status, tuple[Claim, ...]]:
    """It names the group that is furthest off in each way."""
    seen: list[Status] = []
    off: dict[type, Claim] = {}
    for part in sorted(parts, key=lambda part: -abs(part.in_use.intercept.value or 0)):
        statuses = _statuses({name: slice_side(part, name, level) for name in BOUNDS}, tests)
        seen += statuses.values()
        intercept, slope, place = part.in_use.intercept.value or 0, part.in_use.slope, (model, part.column, part.label)
        bend = abs(math.log(max(1e-9, slope.value or 0))) if statuses["slope"] == "found" else 0
        if statuses["intercept"] == "found" and abs(intercept) > bend:
            kind = claims.TooLowIn if intercept > 0 else claims.TooHighIn
            off.setdefault(kind, kind(*place))
        elif statuses["slope"] == "found":
            off.setdefault(claims.OffIn, claims.OffIn(*place, Figure("slope", slope)))
    return worst(seen), tuple(off.values())


def _between_groups(parts: Sequence[Slice], level: float, tests: int) -> Status:
    pairs = (pair for name in BOUNDS for pair in permutations([slice_side(part, name, level) for part in parts], 2))
    return worst(exceeds(a, b, GAPS["intercept"], tests * len(parts)) if a and b else "untested" for a, b in pairs)


def _statuses(sides: dict[str, Side | None], tests: int) -> dict[str, Status]:
    return {name: is_outside(sides[name], *BOUNDS[name], tests) for name in sides}


def _log_odds(share: float) -> float:
    return math.log(max(share, 1e-12) / max(1 - share, 1e-12))
