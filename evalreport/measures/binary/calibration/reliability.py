"""The reliability curve: how often cases were positive, against the probability that they were given."""

from dataclasses import dataclass
from itertools import pairwise

from evalreport.measures.binary.tally import Tally
from evalreport.measures.binary.thresholds import confusion
from evalreport.measures.binary.thresholds.rules import top_cut
from evalreport.measures.formulas import Cells, in_use
from evalreport.measures.metrics import METRICS, RESTATED
from evalreport.measures.statistics.blocks import dot
from evalreport.measures.statistics.estimate import Estimate
from evalreport.measures.statistics.variance import Sample
from evalreport.settings import Settings


@dataclass(frozen=True)
class Bin:
    predicted: float
    observed: Estimate


def reliability(tally: Tally, sample: Sample, settings: Settings) -> tuple[Bin, ...]:
    """Bins of about equal size that split no tie, the lowest first. Where positives are rare they crowd into the
    top bin, so it is split further."""
    cases = sample.positives + sample.negatives
    count = 10 if cases >= 300 else 5 if cases >= 50 else 3
    shares = [step / count for step in range(count + 1)]
    if sample.prevalence(settings) < 0.1:
        shares += [share for share in (0.03, 0.01, 0.003, 0.001) if share * cases >= 30]
    cuts = sorted({top_cut(tally, share, settings) for share in shares})
    return tuple(_bin(start, end, tally, sample, settings) for start, end in pairwise(cuts))[::-1]


def _bin(start: int, end: int, tally: Tally, sample: Sample, settings: Settings) -> Bin:
    """The share of positives in a bin is the precision of flagging that bin alone."""
    tp, fp = tally.tp[end] - tally.tp[start], tally.fp[end] - tally.fp[start]
    cells = Cells(tp, fp, tally.positives - tp, tally.negatives - fp)
    scores = tally.scores[start:end]
    if sample.is_simple:
        matrix = confusion.of_counts(cells)
    else:
        low, high = sorted((scores[0], scores[-1]))
        inside = (tally.model.scores >= low) & (tally.model.scores <= high)
        matrix = confusion.of_rows(inside, sample.truth, sample.design)
    p, shares = tally.model.probabilities(scores), in_use(cells, settings)
    predicted = sum(
        share / total * dot(mass, p)
        for share, total, mass in zip((shares.tp, shares.fp), (tp, fp), tally.masses(slice(start, end)), strict=True)
        if total
    ) / (shares.tp + shares.fp)
    metrics = METRICS if settings.prevalence is None else RESTATED
    return Bin(float(predicted), matrix.estimate(metrics["precision"], settings))
