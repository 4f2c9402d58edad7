"""The first page's chart, where models are compared."""

from collections.abc import Sequence

from evalreport.documents.content.portrait import Chart, Exhibit
from evalreport.findings.claim import Figure, Words
from evalreport.findings.claims.comparison import Leads, WorseIn, WorseOnSegment
from evalreport.findings.conclusions import PER
from evalreport.findings.statement import statement
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.metrics import METRICS
from evalreport.results.run import Results

_MOST_RIVALS = _MOST_GROUPS = 5
_MEANINGS = {
    "auc": "contrast.auc",
    "cost": "contrast.cost",
    "accuracy": "contrast.accuracy",
    "brier": "contrast.brier",
    "micro_f1": "contrast.micro_f1",
}


def contrast(results: Results) -> Exhibit | None:
    reasons = [one.claim for one in results.decision.reasons] if results.decision else []
    if in_slices := [claim for claim in reasons if isinstance(claim, WorseIn)]:
        return _by_slice(in_slices[0], results)
    if in_segments := [claim for claim in reasons if isinstance(claim, WorseOnSegment)]:
        return _by_segment(in_segments[0], results)
    return _differences(results)


def moved_point(results: Results) -> Point | None:
    """The baseline at a better threshold, where that is advised or would clearly save."""
    decision, moved = results.decision, results.measurements.retuned
    is_told = decision and moved and (decision.threshold is not None or (moved.present.difference.low or 0) > 0)
    return moved.point if moved and is_told else None


def _differences(results: Results) -> Exhibit | None:
    """The tests are paired, so overlapping intervals of each model would mislead."""
    decision, verdict, criterion = results.decision, results.verdict, results.measurements.criterion
    first = (decision.model, decision.baseline) if decision else (verdict.cheapest or verdict.ranking[0],)
    model, *rivals = dict.fromkeys((*first, *verdict.ranking))
    if not rivals or not verdict.is_judged:
        return None
    shown = rivals[:_MOST_RIVALS]
    translator = results.translator()
    labels = [translator.short_names.get(rival, rival) for rival in shown]
    gains = [results.standings.gain(model, rival) for rival in shown]
    caption = [
        statement(_MEANINGS[criterion], model=model, per=PER, metric=criterion),
        statement("contrast.caption", level=results.settings.level),
    ]
    unresolved = (
        gain for rival, gain in zip(shown, gains, strict=True) if results.standings.of(model, rival).cases_needed
    )
    if any((gain.low or 0) * (gain.high or 0) > 0 for gain in unresolved):
        caption.append(statement("contrast.stricter"))
    if len(rivals) > len(shown):
        caption.append(statement("deck.selection", count=len(shown) + 1, total=len(rivals) + 1))
    moved = results.measurements.retuned
    if moved and moved_point(results):
        labels.insert(1, translator.translate("contrast.moved", name=labels[0], threshold=moved.point.threshold))
        gains.insert(1, moved.rivals[model].difference.times(METRICS[criterion].direction))
    gains = [gain.in_money(PER) for gain in gains] if criterion == "cost" else gains
    arguments = {"model": model, "rivals": labels, "gains": gains, "metric": criterion}
    chart = Chart("difference", statement("contrast.alt", model=model), arguments)
    height = 30 + min(26, 9 * len(labels))
    return Exhibit(_heading(model, shown, results), (chart,), height, tuple(caption))


def _heading(model: str, rivals: Sequence[str], results: Results) -> Words:
    """A lead is announced only where the page acts on it."""
    decision, criterion = results.decision, results.measurements.criterion
    lead = Leads(model, tuple(rivals[:1] if decision else rivals), criterion)
    is_acted_on = decision.code == "replace" if decision else results.verdict.code == "clear_winner"
    return (
        lead if is_acted_on and lead.holds(results) else statement("contrast.heading", model=model, criterion=criterion)
    )


def _by_slice(claim: WorseIn, results: Results) -> Exhibit:
    """Where a rival is held back for one group or period: each of them, from the baseline to the rival."""
    metric, names = claim.own.metric, (claim.rival, claim.model)
    old, new = (results.parts(name, claim.column) for name in names)
    largest = sorted(old, key=lambda label: (label != claim.label, -old[label].n))[:_MOST_GROUPS]
    rows = [(None, *(results.figure(name, metric) for name in names))] + [
        (label, *(Figure(metric, parts[label].in_use.all_metrics[metric]) for parts in (old, new)))
        for label in old
        if label in largest
    ]
    shows = statement("contrast.by_slice", model=claim.model, baseline=claim.rival, column=claim.column, metric=metric)
    return Exhibit(
        shows, (Chart("arrows", shows, {"names": names, "rows": rows, "worst": claim.label}),), 24 + 7.5 * len(rows)
    )


def _by_segment(claim: WorseOnSegment, results: Results) -> Exhibit:
    metric, names, label = claim.own.metric, (claim.rival, claim.model), results.translator().translate(claim.segment)
    rows = [(None, *(results.figure(name, metric) for name in names)), (label, claim.other, claim.own)]
    shows = statement("contrast.by_segment", model=claim.model, baseline=claim.rival, metric=metric)
    return Exhibit(shows, (Chart("arrows", shows, {"names": names, "rows": rows, "worst": label}),), 39)
