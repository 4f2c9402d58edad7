"""Every figure of an evaluation."""

from dataclasses import dataclass

import numpy as np

from evalreport.measures.comparison import Comparison, Contender, compare
from evalreport.measures.crossing import Crossing, crossing
from evalreport.measures.fit import check_settings
from evalreport.measures.model import ModelEvaluation, measure_model
from evalreport.measures.tally import flagged
from evalreport.measures.variance import Sample, effective_size
from evalreport.measures.workflow import validation_choices, with_slices
from evalreport.predictions import InputFile, Predictions
from evalreport.settings import Settings


@dataclass(frozen=True)
class DataSummary:
    n: int
    positives: int
    negatives: int
    prevalence: float
    positive_label: str
    negative_label: str
    truth_column: str
    dropped: int
    files: tuple[InputFile, ...]
    prevalence_in_use: float
    effective_size: float | None = None  # with weights
    clusters: int | None = None
    split_label: str | None = None  # of the rows that are reported
    shared_ids: int = 0  # between splits


@dataclass(frozen=True)
class Figures:
    data: DataSummary
    models: tuple[ModelEvaluation, ...]
    comparisons: tuple[Comparison, ...]
    crossing: Crossing | None

    def model(self, name: str) -> ModelEvaluation:
        return next(model for model in self.models if model.name == name)

    def comparison(self, one: str, other: str) -> Comparison:
        """Of two models, whichever of them is `a`."""
        return next(pair for pair in self.comparisons if {pair.a, pair.b} == {one, other})


def measure(everything: Predictions, settings: Settings) -> Figures:
    predictions = everything.test_rows()
    check_settings(predictions, settings)
    sample = Sample(predictions.truth, predictions.design)
    measured = [
        measure_model(model, predictions, sample, settings, choice)
        for model, choice in zip(predictions.models, validation_choices(everything, settings), strict=True)
    ]
    contenders = [
        Contender(model.name, area, flagged(model, evaluation.choice.threshold, settings.inclusive))
        for model, (evaluation, area) in zip(predictions.models, measured, strict=True)
    ]
    by_auc = sorted(measured, key=lambda entry: -(entry[0].auc.value or 0))
    return Figures(
        data=_summarise(predictions, sample, settings),
        models=with_slices([evaluation for evaluation, _ in measured], everything, predictions, settings),
        comparisons=compare(contenders, sample, settings),
        crossing=crossing(by_auc[0], by_auc[1], sample) if len(by_auc) > 1 else None,
    )


def _summarise(predictions: Predictions, sample: Sample, settings: Settings) -> DataSummary:
    design, split = predictions.design, predictions.split
    return DataSummary(
        n=sample.positives + sample.negatives,
        positives=sample.positives,
        negatives=sample.negatives,
        prevalence=sample.positive_mass / (sample.positive_mass + sample.negative_mass),
        positive_label=predictions.classes[1],
        negative_label=predictions.classes[0],
        truth_column=predictions.origin.truth_column,
        dropped=predictions.origin.dropped,
        files=predictions.origin.files,
        prevalence_in_use=sample.prevalence(settings),
        effective_size=None if design.weights is None else effective_size(design, np.ones(len(sample.truth), bool)),
        clusters=design.cluster_count,
        split_label=split.labels[split.test] if split else None,
        shared_ids=split.shared_ids if split else 0,
    )
