"""Warnings about the data and about each model. A code means what it does with two classes."""

from evalreport.findings.checks import FEW_CASES, NEAR_PERFECT, beats_majority, ids_in_two_splits, rows_dropped
from evalreport.findings.multiclass.beyond_noise import group_gap, miscalibrated, overfit
from evalreport.findings.statement import Finding, finding
from evalreport.measures.multiclass.figures import MulticlassData, MulticlassFigures
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.settings import Settings

_DOMINANT = 0.5  # the commonest class's share


def find_multiclass(figures: MulticlassFigures, settings: Settings) -> tuple[Finding, ...]:
    """The gravest kinds first."""
    data = figures.data
    found = [one_class(data), ids_in_two_splits(data)]
    for check in (against_chance, near_perfect, accuracy_misleads, class_never_predicted):
        found += [check(model, data) for model in figures.models if data.true_classes > 1]
    found += [few_cases(data), rows_dropped(data), class_never_true(data)]
    for test in (overfit, group_gap, miscalibrated):
        found += [test(model, len(figures.models), settings.level) for model in figures.models]
    found += [hard_labels(model) for model in figures.models]
    return tuple(filter(None, found))


def one_class(data: MulticlassData) -> Finding | None:
    return finding("one_class", wording="multiclass", label=data.commonest) if data.true_classes == 1 else None


def few_cases(data: MulticlassData) -> Finding | None:
    few = sorted((n, index) for index, n in enumerate(data.cases) if 0 < n < FEW_CASES)
    if not few:
        return None
    n, rarest = few[0]
    return finding("few_cases", wording="multiclass", count=len(few), limit=FEW_CASES, label=data.classes[rarest], n=n)


def class_never_true(data: MulticlassData) -> Finding | None:
    labels = data.never_true
    return finding("class_never_true", count=len(labels), labels=labels) if labels else None


def against_chance(model: MulticlassModel, data: MulticlassData) -> Finding | None:
    """By kappa, since the report judges the class that a model picks. Unrelated answers get 0, whatever their mix."""
    kappa = model.kappa
    if kappa.low is None or kappa.high is None or kappa.low > 0:
        return None
    # Probabilities that order the cases well are more than chance, even if the top class never changes.
    if model.auc.low is not None and model.auc.low > 0.5:
        return finding("no_better_than_chance", model.name, wording="multiclass_ranks", auc=model.auc)
    code = "worse_than_chance" if kappa.high < 0 else "no_better_than_chance"
    return finding(code, model.name, wording="multiclass", accuracy=model.accuracy.value)


def near_perfect(model: MulticlassModel, data: MulticlassData) -> Finding | None:
    """Not by AUC: with many classes most of the rest are easy, and sound models pass 0.995."""
    if (model.balanced_accuracy.value or 0) <= NEAR_PERFECT:
        return None
    return finding("near_perfect", model.name, wording="multiclass", accuracy=model.accuracy.value)


def accuracy_misleads(model: MulticlassModel, data: MulticlassData) -> Finding | None:
    majority, accuracy = data.commonest_share, model.accuracy.value or 0
    if majority < _DOMINANT or beats_majority(accuracy, majority):
        return None
    values = {"accuracy": accuracy, "majority": majority, "label": data.commonest}
    return finding("accuracy_misleads", model.name, wording="multiclass", **values)


def class_never_predicted(model: MulticlassModel, data: MulticlassData) -> Finding | None:
    labels = [entry.label for entry in model.classes if entry.n and entry.precision.value is None]
    return finding("class_never_predicted", model.name, count=len(labels), labels=labels) if labels else None


def hard_labels(model: MulticlassModel) -> Finding | None:
    return finding("hard_labels", model.name, wording="multiclass") if model.is_labels else None
