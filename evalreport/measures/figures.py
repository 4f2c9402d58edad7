"""Every figure of an evaluation."""

from dataclasses import dataclass

from evalreport.measures.comparison import Comparison, Contender, compare
from evalreport.measures.crossing import Crossing, crossing
from evalreport.measures.model import ModelEvaluation, measure_model
from evalreport.measures.operating import check_thresholds
from evalreport.measures.tally import flagged
from evalreport.measures.variance import Sample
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


def measure(predictions: Predictions, settings: Settings) -> Figures:
    check_thresholds(predictions.models, settings)
    sample = Sample(predictions.truth, predictions.design)
    measured = [measure_model(model, predictions, sample, settings) for model in predictions.models]
    contenders = [
        Contender(model.name, area, flagged(model, evaluation.choice.threshold, settings.inclusive))
        for model, (evaluation, area) in zip(predictions.models, measured, strict=True)
    ]
    by_auc = sorted(measured, key=lambda entry: -(entry[0].auc.value or 0))
    return Figures(
        data=_summarise(predictions, sample),
        models=tuple(evaluation for evaluation, _ in measured),
        comparisons=compare(contenders, sample, settings),
        crossing=crossing(by_auc[0], by_auc[1], sample) if len(by_auc) > 1 else None,
    )


def _summarise(predictions: Predictions, sample: Sample) -> DataSummary:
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
    )
