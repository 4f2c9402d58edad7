"""What each section of the review found, as its heading, and the commonest confusions in words."""

from collections.abc import Mapping, Sequence

from evalreport.findings.names import short_names
from evalreport.findings.narrative.checked_headings import checked_headings
from evalreport.findings.statement import Check, Statement, statement
from evalreport.measures.data import DataSummary
from evalreport.measures.multiclass.classes import Mistake
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.slices.slice import Slice


def headings(ranked: Sequence[MulticlassModel], checks: Sequence[Check]) -> Mapping[str, Statement]:
    """`ranked` open with the model that the pages are about."""
    focus, checked = ranked[0], checked_headings(ranked, checks)
    is_checked = any(check.code == "overfit" for check in checks)
    return {
        "classes": _classes(focus),
        "confusion": _confusion(focus),
        "calibration": checked["calibration"],
        "groups": checked["subgroups"],
        "periods": checked["stability"],
        "folds": _slices("folds", focus, focus.folds),
        "splits": checked["splits"] if is_checked else _slices("splits", focus, focus.splits),
    }


def mistakes_in_words(model: MulticlassModel, data: DataSummary) -> list[Statement]:
    key = "multiclass.confusion.counted" if data.effective_size is None else "multiclass.confusion.weighted"
    return [statement(key, count=mistake.mass, **_values(model, mistake)) for mistake in model.mistakes]


def short_label(model: MulticlassModel, label: str) -> str:
    return short_names(frozenset(entry.label for entry in model.classes))[label]


def _values(model: MulticlassModel, mistake: Mistake) -> dict[str, object]:
    labels = {"actual": short_label(model, mistake.actual), "predicted": short_label(model, mistake.predicted)}
    return vars(mistake) | labels


def _classes(model: MulticlassModel) -> Statement:
    ranked = [entry for entry in model.weakest_first if entry.n]
    weakest, best = ranked[0], ranked[-1]
    if weakest.f1.value == best.f1.value:
        return statement("multiclass.classes.heading.even", model=model.name, f1=weakest.f1)
    tied = sum(entry.f1.value == weakest.f1.value for entry in ranked)
    values = {"label": short_label(model, weakest.label), "count": tied, "low": weakest.f1.value, "high": best.f1.value}
    return statement("multiclass.classes.heading.range", model=model.name, **values)


def _confusion(model: MulticlassModel) -> Statement:
    if not model.mistakes:
        return statement("multiclass.confusion.heading.flawless", model=model.name)
    first, *others = model.mistakes
    key = "tied" if others and others[0].mass == first.mass else "commonest"
    return statement(f"multiclass.confusion.heading.{key}", model=model.name, **_values(model, first))


def _slices(kind: str, model: MulticlassModel, parts: Sequence[Slice]) -> Statement:
    values = [part.accuracy.value or 0 for part in parts]
    low, high = min(values, default=0), max(values, default=0)
    key = "range" if high - low >= 0.0005 else "even"
    return statement(f"multiclass.{kind}.{key}", model=model.name, low=low, high=high)
