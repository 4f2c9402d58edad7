"""What acting on the highest scores yields: deciles, and net benefit."""

from dataclasses import dataclass

import numpy as np

from evalreport.measures.binary.tally import Tally
from evalreport.measures.binary.thresholds.rules import top_cut
from evalreport.measures.formulas import in_use
from evalreport.predictions import Floats
from evalreport.settings import Settings


@dataclass(frozen=True)
class Decile:
    number: int  # 1 holds the most positive scores
    last_score: float
    positive_rate: float
    lift: float
    gain: float  # the share of all positives in this decile and those before it
    cumulative_lift: float


def deciles(tally: Tally, prevalence: float, settings: Settings) -> tuple[Decile, ...]:
    """A tie that straddles two deciles shares its positives between them in proportion."""
    found: list[Decile] = []
    for number in range(1, 11):
        inside = top_cut(tally, number / 10, settings)
        cuts = np.array([inside, min(inside + 1, len(tally.scores))])
        cells = in_use(tally.cells(cuts), settings)
        shares = (cells.tp + cells.fp) / sum(cells)
        gain = float(np.interp(number / 10, shares, tally.tp[cuts] / tally.positives))
        lift = max(0.0, (gain - (found[-1].gain if found else 0)) * 10)
        last = inside - 1 if shares[0] > number / 10 - 1e-14 else inside
        found.append(Decile(number, float(tally.scores[last]), lift * prevalence, lift, gain, gain * 10 / number))
    return tuple(found)


@dataclass(frozen=True, eq=False)
class NetBenefit:
    """A decision curve (Vickers and Elkin, 2006): true positives per case, less false ones weighed by the odds."""

    risks: Floats  # at which acting and not acting are equally good
    model: Floats
    everybody: Floats
    useful: tuple[float, float] | None  # of the stretches where it beats acting on all and on none, that of most gain

    @property
    def goes_on(self) -> bool:
        """Whether that stretch ends only because the risks that were tried do."""
        return bool(self.useful and self.useful[1] == self.risks[-1])


def net_benefit(tally: Tally, prevalence: float, settings: Settings) -> NetBenefit:
    """A case whose risk equals the threshold is acted on, as that paper and the dcurves package have it."""
    risks = _listed_range(tally, settings)
    if risks is None:
        risks = np.arange(1, 100) / (100 if prevalence >= 0.05 else 400 if prevalence >= 0.005 else 2000)
    thresholds = np.round(1 - risks, 12) if tally.model.lower_is_positive else risks
    cells = in_use(tally.cells([tally.cut(threshold, inclusive=True) for threshold in thresholds]), settings)
    odds = risks / (1 - risks)
    model, everybody = (cells.tp - cells.fp * odds) / sum(cells), prevalence - (1 - prevalence) * odds
    gain = model - np.maximum(everybody, 0)
    edges = np.flatnonzero(np.diff(np.concatenate(([False], gain > 1e-12, [False])))).reshape(-1, 2)
    stretches = [slice(start, end) for start, end in edges if end - start >= 3]
    best = max(stretches, key=lambda stretch: float(gain[stretch].sum()), default=None)
    return NetBenefit(risks, model, everybody, best and (float(risks[best][0]), float(risks[best][-1])))


def _listed_range(tally: Tally, settings: Settings) -> Floats | None:
    """For a risk model: its listed thresholds, and 20 to 200 round steps between the first and the last."""
    listed = np.array(settings.thresholds, dtype=float)
    listed = np.unique(np.round(1 - listed if tally.model.lower_is_positive else listed, 12))
    listed = listed[(listed >= 0) & (listed <= 1)]
    if settings.has_threshold or len(listed) < 2:
        return None
    steps = 10 ** np.ceil(np.log10(20 / (listed[-1] - listed[0])))
    between = np.arange(np.ceil(listed[0] * steps), listed[-1] * steps) / steps
    risks = np.union1d(listed, between.round(12))
    return risks[risks < 1]  # certainty has no odds
