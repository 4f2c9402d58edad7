"""A model on some of the rows, at its one threshold: a subgroup, a fold, a period or a split."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from evalreport.measures import ranking
from evalreport.measures.calibration import observed_expected
from evalreport.measures.estimate import Estimate
from evalreport.measures.point import Point, point_at
from evalreport.measures.stability import Reference, Shift
from evalreport.measures.tally import tally
from evalreport.measures.variance import Sample
from evalreport.predictions import Factor, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class Slice:
    column: str
    label: str  # "" for the rows where the column is missing
    n: int
    positives: int
    prevalence: float
    auc: Estimate
    ks: float | None
    observed_expected: Estimate
    operating_point: Point
    clusters: int | None = None
    shift: Shift | None = None
    role: str = ""  # of a split: "train", "validation" or "test"

    @property
    def negatives(self) -> int:
        return self.n - self.positives

    @property
    def psi(self) -> float | None:
        return self.shift.psi if self.shift else None

    @property
    def rarer_class(self) -> int:
        return min(self.positives, self.negatives)


@dataclass(frozen=True)
class Spread:
    """Of a figure over folds. There is no interval: folds share their training rows, so they are not independent."""

    mean: float
    sd: float
    low: float
    high: float


def measure_slices(
    rows: Predictions,
    factor: Factor | None,
    thresholds: Sequence[float],
    settings: Settings,
    references: Sequence[Reference] | None = None,
) -> list[tuple[Slice, ...]]:
    """For each model, its slices. Each slice keeps its own prevalence, whatever `--prevalence` says."""
    by_model: list[list[Slice]] = [[] for _ in rows.models]
    settings = replace(settings, prevalence=None)
    for label, part in rows.parts(factor) if factor else ():
        sample = Sample(part.truth, part.design)
        for index, model in enumerate(part.models):
            tallied = tally(model, part.truth, part.design)
            by_model[index].append(
                Slice(
                    column=factor.column if factor else "",
                    label=label,
                    n=sample.positives + sample.negatives,
                    positives=sample.positives,
                    prevalence=sample.prevalence(settings),
                    auc=ranking.area(tallied, sample, settings.level).auc,
                    ks=ranking.ks(tallied),
                    observed_expected=observed_expected(tallied, sample, settings.level),
                    operating_point=point_at(thresholds[index], tallied, sample, settings),
                    clusters=part.design.cluster_count,
                    shift=references[index].shift(tallied, sample) if references else None,
                )
            )
    return [tuple(slices) for slices in by_model]


def references(rows: Predictions) -> list[Reference]:
    """For each model, the scores that others are held against."""
    sample = Sample(rows.truth, rows.design)
    return [Reference(tally(model, rows.truth, rows.design), sample) for model in rows.models]


def spread(figures: Iterable[Estimate]) -> Spread | None:
    values = [figure.value for figure in figures if figure.value is not None]
    return (
        Spread(statistics.fmean(values), statistics.stdev(values), min(values), max(values))
        if len(values) > 1
        else None
    )
