"""Warnings about the data and about each model, for either task. A check gives a finding, or None."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from evalreport.findings.reading import dropped_unevenly, reading_findings
from evalreport.findings.segments import segment_checks
from evalreport.findings.statement import Check, Finding, finding
from evalreport.findings.task_checks import task_findings
from evalreport.findings.tested import Examination
from evalreport.measures.data import BinaryData, DataSummary
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.gaps import Status
from evalreport.measures.statistics.variance import FEW_CLUSTERS
from evalreport.measures.task import Measurements
from evalreport.settings import Settings

FEW_CASES = 30
NEAR_PERFECT = 0.995
_FEWEST_TO_JUDGE = 5
_OF_EACH_MODEL = ("worse_than_chance", "no_better_than_chance", "near_perfect", "accuracy_misleads")
_ABOUT_AS_ACCURATE = 0.01
_GRAVEST_FIRST = (
    "one_class worse_than_chance no_better_than_chance near_perfect no_positive_predictions class_never_predicted "
    "repeated_ids unknown_answers "
    "worse_than_previous grade_underestimated "
    "ids_in_two_splits few_cases few_clusters rows_dropped class_never_true curves_cross overfit performance_drift "
    "drift weak_segment segment_regression group_gap miscalibrated group_miscalibrated "
    "threshold_tuned_on_test accuracy_misleads hard_labels not_probabilities"
)
CODES = tuple(_GRAVEST_FIRST.split())
OF_SLICES = {
    "group_gap": "groups",
    "group_miscalibrated": "groups",
    "grade_underestimated": "grades",
    "drift": "periods",
    "performance_drift": "periods",
}


def run_checks(
    measured: Measurements[ModelEvaluation], others: Iterable[Check], settings: Settings
) -> tuple[Check, ...]:
    """Each check that applies, with those of validation, the gravest kinds first."""
    data = measured.data
    checks = [Check(f.code, "found", f.model, f.column, f) for f in filter(None, _checked(measured, settings))]
    found = {(check.code, check.model) for check in checks}
    of_data = ["one_class", "few_cases", "rows_dropped", *["few_clusters"] * bool(data.clusters)]
    of_data += ["ids_in_two_splits"] * bool(settings.split and settings.id)
    checks += [Check(code, "clear") for code in of_data if code not in dict(found)]
    of_each = [code for code in _OF_EACH_MODEL if settings.has_threshold or code != "accuracy_misleads"]
    for model in measured.models:
        status: Status = "untested" if has_too_few_cases(data) or model.skill.reason == "too_few_cases" else "clear"
        checks += [Check(code, status, model.name) for code in of_each if (code, model.name) not in found]
        checks += Examination(model, measured, settings.level).checks()
        checks += segment_checks(model, data.dropped, settings)
    checks = [_unless_lost(check, data) for check in (*checks, *others)]
    return tuple(sorted(checks, key=lambda check: CODES.index(check.code)))


def _unless_lost(check: Check, data: DataSummary) -> Check:
    """Nothing is clear where a slice has lost all its rows, nor a change over time where one class has lost many."""
    is_blind = any(part.kind == OF_SLICES.get(check.code) for part in data.origin.lost_slices)
    is_blind |= check.code == "worse_than_previous" and bool(dropped_unevenly(data))
    return replace(check, status="untested") if is_blind and check.status == "clear" else check


def has_too_few_cases(data: DataSummary) -> bool:
    """To judge any model: that takes two classes with some cases each."""
    return sorted(data.cases)[-2] < _FEWEST_TO_JUDGE


def _checked(measured: Measurements[ModelEvaluation], settings: Settings) -> Iterator[Finding | None]:
    data = measured.data
    yield from (check(data) for check in (one_class, few_cases, few_clusters, ids_in_two_splits))
    yield from reading_findings(data)
    yield from task_findings(measured)
    for model in measured.models:
        yield hard_labels(model, data)
        if data.true_classes > 1:
            yield from (check(model, data) for check in (against_chance, near_perfect, accuracy_misleads))


def _wording(data: DataSummary, label: str) -> str:
    """Of two classes, each has sentences of its own; one of many is named by its label."""
    if isinstance(data, BinaryData):
        return "positive" if label == data.positive_label else "negative"
    return "multiclass"


def one_class(data: DataSummary) -> Finding | None:
    if data.true_classes > 1:
        return None
    return finding("one_class", wording=_wording(data, data.commonest), label=data.commonest)


def few_cases(data: DataSummary) -> Finding | None:
    few = [(n, label) for n, label in zip(data.cases, data.classes, strict=True) if 0 < n < FEW_CASES]
    if not few or data.true_classes == 1:
        return None
    n, label = min(reversed(few), key=lambda entry: entry[0])
    wording = _wording(data, label)
    count = len(few) if wording == "multiclass" else n
    return finding("few_cases", wording=wording, count=count, limit=FEW_CASES, label=label, n=n)


def few_clusters(data: DataSummary) -> Finding | None:
    if not data.clusters or (data.freedom or 0) + 1 >= FEW_CLUSTERS:
        return None
    return finding("few_clusters", wording="uneven" * (data.clusters >= FEW_CLUSTERS), count=data.clusters)


def ids_in_two_splits(data: DataSummary) -> Finding | None:
    return finding("ids_in_two_splits", count=data.shared_ids) if data.shared_ids else None


def against_chance(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    skill, auc = model.skill, model.auc
    if skill.value == -1 or (skill.high is not None and skill.high < 0):
        code = "worse_than_chance"
    elif skill.value == 0 or (skill.low is not None and skill.low <= 0):
        code = "no_better_than_chance"
    else:
        return None
    if model.main_metric == "auc":
        is_exact = skill.value == 0 and skill.low is None
        return finding(code, model.name, wording="exactly" * is_exact, metric="" if is_exact else "auc", auc=auc)
    # Probabilities that order the cases well are more than chance, even if the top class never changes.
    if auc.low is not None and auc.low > 0.5:
        return finding("no_better_than_chance", model.name, wording="multiclass_ranks", metric="auc", auc=auc)
    return finding(code, model.name, wording="multiclass", accuracy=model.accuracy.value)


def near_perfect(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    """With many classes, not by AUC: most of the rest are easy, and sound models pass 0.995."""
    if model.main_metric == "auc":
        found, figure = finding("near_perfect", model.name, metric="auc", auc=model.auc), model.auc
    else:
        found = finding("near_perfect", model.name, wording="multiclass", accuracy=model.accuracy.value)
        figure = model.balanced_accuracy
    return found if (figure.value or 0) > NEAR_PERFECT else None


def accuracy_misleads(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    """With even classes a low accuracy looks low; it misleads only where doing nothing already scores well.

    Halving the errors is a real gain, however small it looks beside 99%.
    """
    majority, accuracy = data.commonest_share, model.accuracy.value or 0
    real_gain = min((1 - majority) / 2, max(_ABOUT_AS_ACCURATE, (1 - majority) / 10))
    if model.accuracy.value is None:
        return None
    if majority < (0.7 if len(data.classes) == 2 else 0.5) or accuracy - majority > real_gain:
        return None
    values = {"accuracy": accuracy, "majority": majority, "label": data.commonest}
    return finding("accuracy_misleads", model.name, wording=_wording(data, data.commonest), metric="", **values)


def hard_labels(model: ModelEvaluation, data: DataSummary) -> Finding | None:
    wording = "" if isinstance(data, BinaryData) else "multiclass"
    return finding("hard_labels", model.name, wording=wording) if model.is_labels else None
