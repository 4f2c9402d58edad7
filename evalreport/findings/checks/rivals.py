"""Where a rival does worse than the model in use, whatever it does overall."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from evalreport.findings.claim import Figure
from evalreport.findings.claims import comparison as claims
from evalreport.findings.faults import Check, found
from evalreport.measures.metrics import METRICS
from evalreport.measures.rivalry import SliceComparison
from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.gaps import Side, Status, exceeds, side, worst
from evalreport.measures.task import Measured
from evalreport.settings import Settings

MATERIAL = 0.02  # in AUC or accuracy
_DEARER = 0.05  # of the baseline's cost
_FEWER_CAUGHT = 0.1  # in recall, beyond any loss over all the cases
_LARGE_LOSS = 2  # so that what must be ruled out is about as large as between groups
_FEWEST = 10  # cases behind a figure


def rival_checks(measured: Measured, settings: Settings) -> Iterator[Check]:
    for pair in measured.comparisons:
        if pair.is_identical:
            copy, original = (pair.a, pair.b) if pair.b == settings.baseline else (pair.b, pair.a)
            yield found("identical_predictions", copy, claims.Identical(copy, original))
    if (baseline := settings.baseline) is None:
        return
    for name, matched in measured.matched.items():
        gain = side(matched.gain, settings.level, measured.data.freedom)
        status = exceeds(Side(0), gain, settings.margin, 1) if gain else "untested"
        said = (claims.CatchesFewer(name, baseline, *matched_figures(measured, name, baseline)),)
        yield Check("worse_at_threshold", status, name, None, said if status == "found" else ())
    in_order = sorted(measured.slice_comparisons, key=lambda one: (one.model, one.kind, one.column))
    for (name, kind, column), compared in groupby(in_order, lambda one: (one.model, one.kind, one.column)):
        losses = [loss for one in compared for loss in _losses(one, measured, baseline, settings)]
        shown = [claim for status, claim in losses if status == "found"]
        widest = sorted(shown, key=lambda one: (one.own.metric == "recall", -abs(one.own.value - one.other.value)))
        yield Check("worse_in_group", worst(status for status, _ in losses), name, column, tuple(widest[:1]), kind)


def matched_figures(measured: Measured, model: str, baseline: str) -> tuple[Figure, Figure, Figure]:
    """The share that the baseline flags, and what each model then catches."""
    old = measured.model(baseline)
    own = measured.matched[model].point.recall
    return Figure("share_flagged", old.share_flagged), Figure("recall", own), Figure("recall", old.recall)


def late_lead(measured: Measured, model: str, baseline: str, level: float) -> Iterator[claims.WorseLately]:
    """Where the model in use clearly trails in the latest period."""
    metric = "auc" if measured.criterion == "brier" else measured.criterion
    for compared in (one for one in measured.slice_comparisons if (one.model, one.kind) == (model, "periods")):
        old, new = (_twin(measured.model(name).periods, compared) for name in (baseline, model))
        gain = side(compared.tests[metric].difference.times(METRICS[metric].direction), level, new.freedom)
        margin = _DEARER * (old.cost.value or 0) if metric == "cost" else MATERIAL
        if gain and new.n >= _FEWEST and exceeds(gain, Side(0), margin, 1) == "found":
            figures = (Figure(metric, part.all_metrics[metric]) for part in (old, new))
            yield claims.WorseLately(baseline, model, compared.column, compared.label, *figures)


def _losses(
    compared: SliceComparison, measured: Measured, baseline: str, settings: Settings
) -> Iterator[tuple[Status, claims.WorseIn]]:
    """In the criterion; and, since the AUC cannot see scores that sink under the threshold, in what is caught."""
    name, criterion = compared.model, "auc" if measured.criterion == "brier" else measured.criterion
    own, other = (_twin(getattr(measured.model(model), compared.kind), compared) for model in (name, baseline))
    margins = {criterion: _DEARER * (other.cost.value or 0) if criterion == "cost" else MATERIAL}
    if criterion != "cost" and "recall" in compared.tests and 2 * (own.recall.value or 0) < (other.recall.value or 0):
        overall = measured.comparison(name, baseline).lead(name, "recall").value or 0
        margins["recall"] = _FEWER_CAUGHT - min(0, overall)
    tests = len(measured.slice_comparisons) // (len(measured.models) - 1)
    told = claims.WorseLately if compared.kind == "periods" else claims.WorseIn
    for metric, margin in margins.items():
        gain = side(compared.tests[metric].difference.times(METRICS[metric].direction), settings.level, own.freedom)
        cases = own.n if metric == "cost" else own.cases_behind(metric)
        status: Status = "untested"
        if gain and cases >= _FEWEST:
            is_found = exceeds(Side(0), gain, margin, tests) == "found"
            status = "found" if is_found else exceeds(Side(0), gain, _LARGE_LOSS * margin, tests)
        figures = (Figure(metric, part.all_metrics[metric]) for part in (own, other))
        yield status, told(name, baseline, compared.column, compared.label, *figures)


def _twin(parts: Sequence[Slice], compared: SliceComparison) -> Slice:
    return next(part.in_use for part in parts if (part.column, part.label) == (compared.column, compared.label))
