"""Cases that go to a person, who is taken to be right, and how the model does on the rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.binary.tally import Tally, first_best, flagged, tally
from evalreport.measures.binary.thresholds import confusion, money
from evalreport.measures.binary.thresholds.capacity import Queue, Workload, queue
from evalreport.measures.binary.thresholds.halving import coarse_cuts, flattery
from evalreport.measures.metrics import METRICS
from evalreport.measures.multiclass.matrix import predicted_classes
from evalreport.measures.statistics.amounts import massed
from evalreport.measures.statistics.estimate import Estimate, undefined
from evalreport.measures.statistics.variance import Sample
from evalreport.predictions import Array, Flags, Floats, Model, Predictions
from evalreport.settings import Settings

_DRAWN = 200  # points of the curve


@dataclass(frozen=True)
class Referral:
    """Those with `low < score ≤ high` are referred. With more than two classes, the score is the top probability."""

    low: float
    high: float
    n: float  # referred; whole, unless cases are weighted
    share: Estimate
    accuracy: Estimate  # of the rest, as are the errors
    errors: float
    tuned_on: str | None
    curve: tuple[Floats, Floats] | None = field(compare=False)  # accuracy by the share decided, the surest first
    queue: Queue | None
    fp: float | None = None
    fn: float | None = None
    cost: Estimate | None = None  # per case, of all
    course: str = "nobody"  # the cheaper of those that need no model
    saving: Estimate | None = None  # against it, allowing for tuning
    handful: float | None = None  # the part of that saving which its largest cases make

    @property
    def automated(self) -> Estimate:
        return _complement(self.share)


def _complement(share: Estimate) -> Estimate:
    value, low, high = (None if end is None else 1 - end for end in (share.value, share.high, share.low))
    return Estimate(value, low, high)


def referral(at: int, test: Predictions, validation: Predictions | None, settings: Settings) -> Referral:
    """Of the model in that place."""
    rule, model, rows = settings.refer, test.models[at], validation or test
    assert rule
    sureness = _sureness(model, test)
    low, high, allowance = rule.low, rule.high, 0.0
    if rule.name == "accuracy":
        own = _sureness(rows.models[at], rows) if validation else sureness
        assert own
        low, high = _surest_band(own, rows.models[at], rows, rule.target)
    elif rule.name == "cost":
        low, high, allowance = _cheapest(at, test, validation, settings)
    if test.is_multiclass:
        assert sureness
        said, is_referred = predicted_classes(model), ~flagged(sureness.model, high, False)
    else:
        above_low, above_high = (flagged(replace(model, lower_is_positive=False), end, False) for end in (low, high))
        said, is_referred = ~above_low if model.lower_is_positive else above_high, above_low & ~above_high
    # As a matrix in which a flag is a decision, and a positive is a right answer.
    matrix = confusion.of_rows(~is_referred, said == test.truth, test.design)
    found = Referral(
        low,
        high,
        _mass(is_referred, test),
        _complement(matrix.estimate(METRICS["share_flagged"], settings)),
        matrix.estimate(METRICS["precision"], settings) if not is_referred.all() else undefined("all_referred"),
        _mass(~is_referred & (said != test.truth), test),
        None if rule.name == "band" else "validation" if validation else "test",
        _curve(sureness) if sureness else None,
        queue(is_referred, test, settings.capacity) if settings.capacity else None,
    )
    if found.queue and found.queue.busiest > found.queue.capacity:
        raise InputError(
            "policy.over_capacity", name=model.name, capacity=settings.capacity, needed=found.queue.busiest
        )
    if test.is_multiclass:
        return found
    found = replace(found, fp=_mass(said & ~test.truth, test), fn=_mass(~said & ~is_referred & test.truth, test))
    return _priced(found, said, is_referred, allowance, test, settings) if settings.has_costs else found


def _mass(kept: Flags, rows: Predictions) -> float:
    design = rows.design
    return design.count(kept) if design.weights is None or design.mass is None else float(design.mass.sum(where=kept))


def _confidence(model: Model, scores: Array) -> Floats:
    """Of two classes. Rounded, so that 0.3 and 0.7 are equally sure."""
    p = model.probabilities(scores)
    return np.asarray(np.maximum(p, 1 - p).round(7 if scores.dtype == np.float32 else 12), float)


def _sureness(model: Model, rows: Predictions) -> Tally | None:
    """The most confident first, with right answers as the positives. None for scores that are no probabilities."""
    if rows.is_multiclass:
        confidence = model.confidence if model.is_labels else model.scores.max(axis=1)
        assert confidence is not None
        return tally(Model(model.name, confidence), predicted_classes(model) == rows.truth, rows.design)
    if not model.is_probability:
        return None
    is_right = (model.probabilities(model.scores) > 0.5) == rows.truth
    return tally(Model(model.name, _confidence(model, model.scores)), is_right, rows.design)


def _curve(sureness: Tally) -> tuple[Floats, Floats]:
    decided = sureness.tp + sureness.fp
    cuts = np.unique(np.searchsorted(decided, np.linspace(0.02, 1, _DRAWN) * decided[-1]))
    return decided[cuts] / decided[-1], sureness.tp[cuts] / decided[cuts]


def _surest_band(sureness: Tally, model: Model, rows: Predictions, target: float) -> tuple[float, float]:
    accuracy = sureness.tp[1:] / (sureness.tp + sureness.fp)[1:]
    if not len(reaching := np.flatnonzero(accuracy >= target - 1e-14)):
        best = math.floor(accuracy.max() * 10_000 + 1e-9) / 10_000  # rounded down, so that it can be asked for
        raise InputError("policy.accuracy_out_of_reach", name=model.name, target=target, best=best)
    cut = int(reaching[-1]) + 1
    if rows.is_multiclass:
        high = sureness.threshold(cut, False)
        return min(0.0, high), high
    tallied = tally(model, rows.truth, rows.design)
    is_sure = _confidence(model, tallied.scores) >= sureness.scores[cut - 1]
    first = int(np.count_nonzero(is_sure & (model.probabilities(tallied.scores) > 0.5)))
    return _ends(tallied, (first, first + int(np.count_nonzero(~is_sure))))


def _ends(tallied: Tally, cuts: Sequence[int]) -> tuple[float, float]:
    low, high = sorted(tallied.threshold(cut, tallied.model.lower_is_positive) for cut in cuts)
    return low, high


def cheapest_band(flagging: Floats, referring: Floats, reach: Array | None) -> tuple[int, int]:
    """The cuts `a ≤ b ≤ reach[a]` with the least `flagging[a] + referring[b]`."""
    if reach is None:
        least = np.minimum.accumulate(referring[::-1])[::-1]
    else:  # a stretch's minimum is that of two overlapping stretches whose length is a power of two
        levels, least, minima = np.frexp(reach - np.arange(len(reach)) + 1)[1] - 1, referring.copy(), referring
        for level in range(1, levels.max() + 1):
            minima = np.minimum(minima[: -(1 << level - 1)], minima[1 << level - 1 :])
            starts = np.flatnonzero(levels == level)
            least[starts] = np.minimum(minima[starts], minima[reach[starts] + 1 - (1 << level)])
    first = first_best(-(flagging + least))
    return first, first + first_best(-referring[first : None if reach is None else reach[first] + 1])


def cost_changes(rows: Predictions, settings: Settings) -> tuple[Floats, Floats]:
    """In a row's cost: from referring it to flagging it, and from leaving it to referring it."""
    prices, truth = money.prices_of(rows.design, settings), rows.truth
    referred = prices.spent(truth, truth) + (settings.cost_refer or 0)
    return prices.spent(True, truth) - referred, referred - prices.spent(False, truth)


def _cheapest(
    at: int, test: Predictions, validation: Predictions | None, settings: Settings
) -> tuple[float, float, float]:
    """The band's ends, and how much choosing it flatters the reported rows."""
    rows = validation or test
    tallied, changes = tally(rows.models[at], rows.truth, rows.design), cost_changes(rows, settings)
    totals = [tallied.running(massed(change, rows.design)) for change in changes]
    reach = None
    if settings.capacity and validation:  # the band must fit the reported rows, so its ends are among their cuts
        reported = tally(test.models[at], test.truth, test.design)
        sign = 1 if reported.model.lower_is_positive else -1
        places = np.append(0, np.searchsorted(sign * tallied.scores, sign * reported.scores, "right"))
        tallied, totals = reported, [total[places] for total in totals]
    if settings.capacity:
        reach = Workload(tallied, test).reach(settings.capacity)
    chosen = cheapest_band(totals[0], totals[1], reach)
    if validation:
        return *_ends(tallied, chosen), 0.0
    cuts = coarse_cuts(tallied, *chosen)
    near = None if reach is None else np.searchsorted(cuts, reach[cuts], "right") - 1
    allowance = flattery(tallied, rows.design, cuts, changes, chosen, lambda a, b: cheapest_band(a, b, near))
    return *_ends(tallied, chosen), allowance


def _priced(
    found: Referral, said: Flags, is_referred: Flags, allowance: float, rows: Predictions, settings: Settings
) -> Referral:
    sample, prices = Sample(rows.truth, rows.design), money.prices_of(rows.design, settings)
    spent = prices.spent(np.where(is_referred, rows.truth, said), rows.truth)
    spent += np.where(is_referred, settings.cost_refer or 0.0, 0.0)
    course = min(money.COURSES, key=lambda one: massed(prices.spent(money.COURSES[one], rows.truth), rows.design).sum())
    return replace(
        found,
        cost=money.mean_cost(spent, sample, prices, settings.level),
        course=course,
        saving=money.saving(spent, course, sample, prices, settings.level).less(allowance),
        handful=money.share_from_a_handful(spent, course, sample, prices) if rows.design.prices else None,
    )
