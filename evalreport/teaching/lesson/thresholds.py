"""Thresholds worth teaching: round numbers at which a model behaves differently."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from evalreport.measures.binary.tally import Tally
from evalreport.settings import Settings
from evalreport.teaching.lesson.axis import CLEAR, MOST_DOTS, Axis, axis_of, roundest

_STRETCHES = 20  # into which a long tally is cut, to find a round number in each
_NEAR_AN_END = 0.08


@dataclass(frozen=True)
class Option:
    threshold: float
    cut: int
    leniency: float  # the mean of recall and the false positive rate: 0 flags nothing, 1 everything


def lesson_thresholds(tally: Tally, settings: Settings) -> tuple[float, ...]:
    """The usual threshold, with a stricter and a more lenient one where there is room for both."""
    usual = 0.5
    if not tally.model.is_probability:
        youden = tally.tp / (tally.positives or 1) - tally.fp / (tally.negatives or 1)
        usual = tally.threshold(int(np.argmax(youden >= youden.max() - 1e-14)), settings.inclusive)
    return tuple(sorted((usual, *contrasting(tally, best_options(tally, settings), [usual], 2, settings))))


def best_options(tally: Tally, settings: Settings) -> list[Option]:
    """Those whose line touches no dot, if they give enough choice."""
    clear = options(tally, settings, axis_of(tally))
    enough = len(clear) >= 8 and len(tally.scores) <= MOST_DOTS
    return clear if enough else options(tally, settings, None)


def options(tally: Tally, settings: Settings, clear_on: Axis | None) -> list[Option]:
    """A threshold for each way of cutting the cases that leaves every metric defined."""
    last = len(tally.scores) - 1
    places = np.arange(last + 1)
    if last >= MOST_DOTS:
        leniency = _leniency(tally, slice(1, None))
        places = np.unique(np.searchsorted(leniency, np.linspace(0, 1, _STRETCHES + 1)).clip(0, last))
    room = CLEAR * clear_on.span if clear_on else 0
    found = {}
    for ends in pairwise(float(str(score)) for score in tally.scores[places]):
        if (threshold := roundest(min(ends) + room, max(ends) - room)) is not None:
            cut = tally.cut(threshold, settings.inclusive)
            if tally.tp[cut] and cut <= last:
                found[cut] = Option(threshold, cut, float(_leniency(tally, cut)))
    return list(found.values())


def contrasting(
    tally: Tally, choice: Sequence[Option], taken: Sequence[float], count: int, settings: Settings
) -> list[float]:
    """Up to `count` more thresholds, each as unlike those already taken as it can be."""
    cuts = [tally.cut(threshold, settings.inclusive) for threshold in taken]
    chosen: list[float] = []
    while len(chosen) < count and (free := [option for option in choice if option.cut not in cuts]):
        marks = sorted(float(_leniency(tally, cut)) for cut in cuts)
        gaps = list(pairwise([0, *marks, 1]))
        if len(taken) == 1 and _NEAR_AN_END < (first := float(_leniency(tally, cuts[0]))) < 1 - _NEAR_AN_END:
            gaps = [(first, 1) if chosen else (0, first)]  # one on each side
        target = sum(max(gaps, key=lambda gap: gap[1] - gap[0])) / 2
        best = min(free, key=lambda option: abs(option.leniency - target))
        chosen.append(best.threshold)
        cuts.append(best.cut)
    return chosen


def _leniency(tally: Tally, cuts: int | slice) -> np.ndarray:
    return np.asarray((tally.tp[cuts] / (tally.positives or 1) + tally.fp[cuts] / (tally.negatives or 1)) / 2)
