"""What the data give and a report's results lack. Comparing only what is there would pass results emptied of it."""

from collections.abc import Iterator, Mapping
from typing import Any

from evalreport.evidence.figure_differences import is_from_earlier_release
from evalreport.findings.statement import Statement, statement

_NOT_FIGURES = ("settings", "message", "reason", "files", "findings")
_POINT = (
    "threshold tp fp fn tn accuracy precision recall specificity npv fpr f1 fbeta balanced_accuracy mcc share_flagged"
)
# The keys that every release has written wherever they apply, by the key that holds them. It never needs to grow.
_SINCE_FIRST_RELEASE = {
    "": "task verdict data models comparisons requirements",
    "verdict": "code model",
    "data": "n dropped positives negatives positive_label classes",
    "models": "name auc gini average_precision ks thresholds operating_point calibration groups folds splits periods "
    "accuracy balanced_accuracy macro_f1 weighted_f1 mcc kappa log_loss top_k confusion classes",
    "thresholds": _POINT,
    "operating_point": _POINT,
    "calibration": "brier observed_expected intercept slope",
    "at_prevalence": "precision npv share_flagged",
    "classes": "label n precision recall f1 auc",
    "top_k": "k accuracy",
    "groups": "label n positives auc operating_point",
    "folds": "label n auc",
    "splits": "label n auc operating_point psi",
    "periods": "label n auc ks observed_expected psi",
    "comparisons": "a b auc_difference p mcnemar_p recall_difference fpr_difference",
    "requirements": "text model passed",
}
_OF_ESTIMATE = ("value", "low", "high")


def missing_figures(stored: Mapping[str, Any], found: Mapping[str, Any]) -> list[Statement]:
    is_earlier = is_from_earlier_release(stored)
    paths = list(_missing(stored, found, "", "", is_earlier))
    missing = [statement("verify.missing", count=len(paths), paths=paths)] if paths else []
    if stored.get("version") == found["version"]:  # another release may raise other findings
        codes = {one["code"] for one in found["findings"]} - {one["code"] for one in stored["findings"]}
        missing += [statement("verify.missing_finding", code=code) for code in sorted(codes)]
    return missing


def _missing(stored: Any, found: Any, path: str, holder: str, is_earlier: bool) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(found, dict):
        for key in (key for key in found if key not in _NOT_FIGURES):
            inner = f"{path}.{key}" if path else key
            if key in stored:
                yield from _missing(stored[key], found[key], inner, key, is_earlier)
            elif not is_earlier or key in (*_OF_ESTIMATE, *_SINCE_FIRST_RELEASE.get(holder, "").split()):
                yield inner
    elif isinstance(stored, list) and isinstance(found, list):
        for index, (one, other) in enumerate(zip(stored, found, strict=False)):
            name = other.get("name", index) if isinstance(other, dict) else index
            yield from _missing(one, other, f"{path}[{name}]", holder, is_earlier)
