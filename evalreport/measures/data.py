"""The cases that a report is about."""

from dataclasses import dataclass, field

import numpy as np

from evalreport.measures.statistics.blocks import summed
from evalreport.measures.statistics.variance import effective_size, freedom
from evalreport.predictions import Array, Floats, InputFile, Origin, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class DataSummary:
    """How many cases there are, and where they came from. The positive class, of two, is the second."""

    classes: tuple[str, ...]
    cases: tuple[int, ...]  # of each class
    shares: tuple[float, ...]  # weighted
    shares_in_use: tuple[float, ...]  # at `--prevalence`
    truth_column: str
    dropped: int
    files: tuple[InputFile, ...]
    effective_size: float | None  # with weights
    clusters: int | None
    freedom: float | None  # of variances over those clusters
    split_label: str | None  # of the rows that are reported
    shared_ids: int  # between splits
    origin: Origin
    sampled: int | None = field(default=None, kw_only=True)  # with `--sample`, the cases; `n` then counts their answers

    @property
    def n(self) -> int:
        return sum(self.cases)

    @property
    def score_decimals(self) -> int | None:
        return self.origin.decimals

    @property
    def commonest(self) -> str:
        return self.classes[self.shares_in_use.index(self.commonest_share)]

    @property
    def commonest_share(self) -> float:
        return max(self.shares_in_use)

    @property
    def never_true(self) -> list[str]:
        return [label for label, cases in zip(self.classes, self.cases, strict=True) if not cases]

    @property
    def true_labels(self) -> list[str]:
        return [label for label, cases in zip(self.classes, self.cases, strict=True) if cases]

    @property
    def true_classes(self) -> int:
        return len(self.true_labels)

    def is_positive(self, label: str) -> bool:
        return False


class BinaryData(DataSummary):
    """The same, in the terms of two classes."""

    def is_positive(self, label: str) -> bool:
        return label == self.positive_label

    @property
    def positives(self) -> int:
        return self.cases[1]

    @property
    def negatives(self) -> int:
        return self.cases[0]

    @property
    def positive_label(self) -> str:
        return self.classes[1]

    @property
    def negative_label(self) -> str:
        return self.classes[0]

    @property
    def prevalence(self) -> float:
        return self.shares[1]

    @property
    def prevalence_in_use(self) -> float:
        return self.shares_in_use[1]


def summarise_data(rows: Predictions, settings: Settings) -> DataSummary:
    design, split, rate = rows.design, rows.split, settings.prevalence
    mass = _by_class(rows, design.mass)
    shares = tuple((mass / mass.sum()).tolist())
    return DataSummary(
        classes=rows.classes,
        cases=class_counts(rows),
        shares=shares,
        shares_in_use=shares if rate is None else (1 - rate, rate),
        truth_column=rows.origin.truth_column,
        dropped=rows.origin.dropped,
        files=rows.origin.files,
        effective_size=None if design.weights is None else effective_size(design, np.ones(len(rows.truth), bool)),
        clusters=design.cluster_count,
        freedom=freedom(design),
        sampled=None if rows.case is None else len(np.unique(rows.case)),
        split_label=split.labels[split.test] if split else None,
        shared_ids=split.shared_ids if split else 0,
        origin=rows.origin,
    )


def class_counts(rows: Predictions) -> tuple[int, ...]:
    return tuple(map(round, _by_class(rows, rows.design.counts).tolist()))


def _by_class(rows: Predictions, amounts: Floats | None) -> Floats:
    def totals(block: slice) -> Array:
        if rows.is_multilabel:
            return np.asarray(rows.truth[block].sum(axis=0) if amounts is None else amounts[block] @ rows.truth[block])
        return np.bincount(rows.truth[block], None if amounts is None else amounts[block], len(rows.classes))

    return np.asarray(summed(len(rows.truth), totals), float)
