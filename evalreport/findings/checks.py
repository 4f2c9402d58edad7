"""Warnings about the data and about each model. To add one, write it here and list it in `find`."""

from evalreport.findings.beyond_noise import drift, group_gap, miscalibrated, overfit
from evalreport.findings.statement import Finding, finding
from evalreport.measures.figures import DataSummary, Figures
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multiclass.figures import MulticlassData
from evalreport.settings import Settings

FEW_CASES = 30
NEAR_PERFECT = 0.995
_IMBALANCED = 0.7  # the larger class's share
_ABOUT_AS_ACCURATE = 0.01


def find(figures: Figures, settings: Settings) -> tuple[Finding, ...]:
    """The gravest kinds first."""
    data = figures.data
    found = [one_class(data)]
    for check in (worse_than_chance, no_better_than_chance, near_perfect, no_positive_predictions):
        found += [check(model, data) for model in figures.models]
    found += [ids_in_two_splits(data), few_cases(data), rows_dropped(data), curves_cross(figures)]
    for test in (overfit, drift, group_gap, miscalibrated):
        found += [test(model, len(figures.models), settings.level) for model in figures.models]
    for check in (threshold_tuned_on_test, accuracy_misleads, hard_labels, not_probabilities):
        found += [check(model, data) for model in figures.models]
    return tuple(filter(None, found))


def one_class(data: DataSummary) -> Finding | None:
    if data.positives and data.negatives:
        return None
    return finding("one_class", wording="positive" if data.positives else "negative")


def few_cases(data: DataSummary) -> Finding | None:
    if not 0 < min(data.positives, data.negatives) < FEW_CASES:
        return None
    wording = "positive" if data.positives <= data.negatives else "negative"
    return finding("few_cases", wording=wording, count=min(data.positives, data.negatives))


def rows_dropped(data: DataSummary | MulticlassData) -> Finding | None:
    if not data.dropped:
        return None
    return finding("rows_dropped", count=data.dropped, total=data.n + data.dropped)


def ids_in_two_splits(data: DataSummary | MulticlassData) -> Finding | None:
    return finding("ids_in_two_splits", count=data.shared_ids) if data.shared_ids else None


def curves_cross(figures: Figures) -> Finding | None:
    return finding("curves_cross", **vars(figures.crossing)) if figures.crossing else None


def worse_than_chance(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    auc = model.auc
    if auc.value == 0 or (auc.high is not None and auc.high < 0.5):
        return finding("worse_than_chance", model.name, auc=auc)
    return None


def no_better_than_chance(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    auc = model.auc
    if auc.low is not None and auc.high is not None and auc.low <= 0.5 <= auc.high:
        return finding("no_better_than_chance", model.name, auc=auc)
    if auc.value == 0.5:
        return finding("no_better_than_chance", model.name, wording="exactly", auc=auc)
    return None


def near_perfect(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    if model.auc.value is None or model.auc.value <= NEAR_PERFECT:
        return None
    return finding("near_perfect", model.name, auc=model.auc)


def no_positive_predictions(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    if model.operating_point.flagged:
        return None
    wording = "labels" if model.is_labels else ""
    return finding("no_positive_predictions", model.name, wording=wording, threshold=model.operating_point.threshold)


def threshold_tuned_on_test(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    return finding("threshold_tuned_on_test", model.name) if model.choice.tuned_on == "test" else None


def accuracy_misleads(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    """With even classes a low accuracy looks low; it misleads only where doing nothing already scores well."""
    majority, accuracy = max(data.prevalence, 1 - data.prevalence), model.operating_point.accuracy
    if not _IMBALANCED <= majority < 1 or accuracy.value is None or beats_majority(accuracy.value, majority):
        return None
    wording = "positive" if data.prevalence > 0.5 else "negative"
    return finding("accuracy_misleads", model.name, wording=wording, accuracy=accuracy.value, majority=majority)


def beats_majority(accuracy: float, majority: float) -> bool:
    """Halving the errors is a real gain, however small it looks beside 99%."""
    return accuracy - majority > min((1 - majority) / 2, max(_ABOUT_AS_ACCURATE, (1 - majority) / 10))


def not_probabilities(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    return None if model.is_probability or model.is_labels else finding("not_probabilities", model.name)


def hard_labels(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    return finding("hard_labels", model.name) if model.is_labels else None
