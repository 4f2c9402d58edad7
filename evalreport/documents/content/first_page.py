"""The first page, which is the whole summary. The terminal and the Markdown say the same."""

import html
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from evalreport.documents.content.answer import answer
from evalreport.documents.content.checklist import Row, checklist
from evalreport.documents.content.overview import side_by_side
from evalreport.documents.content.policy import referral_portrait
from evalreport.documents.content.portrait import Chart, Exhibit, KeyFigure
from evalreport.documents.content.tasks import presenter
from evalreport.findings.claim import Figure, Words
from evalreport.findings.claims.comparison import WorseIn
from evalreport.findings.conclusions import PER
from evalreport.findings.statement import statement
from evalreport.measures.metrics import METRICS
from evalreport.results.run import Results

_MOST_RIVALS = _MOST_GROUPS = 5
# Millimetres, with the page set close: for the exhibit and the rows; a row, and each further line; and what the
# open setting takes beyond that.
_ROOM, _ROW, _LINE, _SPARE = 180, 6.5, 4.2, 66
_TABLE, _TABLE_ROW = 28, 7
_MEANINGS = {
    "auc": "contrast.auc",
    "cost": "contrast.cost",
    "accuracy": "contrast.accuracy",
    "brier": "contrast.brier",
    "micro_f1": "contrast.micro_f1",
}


@dataclass(frozen=True)
class FirstPage:
    headline: Words
    lead: tuple[Words, ...]
    key_figures: tuple[KeyFigure, ...]
    terms: tuple[Words, ...]
    exhibit: Exhibit | None
    checklist: tuple[Row, ...]
    basis: tuple[Words, ...]
    rows: tuple[Row, ...]  # those of the checklist that fit on the page
    more: tuple[Words, ...]  # what the others say
    is_busy: bool


def first_page(results: Results) -> FirstPage:
    portray = referral_portrait if results.settings.refer else presenter(results).portrait
    portrait, rows = portray(results), checklist(results)
    headline, *lead = answer(results, portrait)
    exhibit = _by_slice(results) or _contrast(results) or portrait.exhibit
    terms = portrait.terms
    if len(results.verdict.ranking) > 1 and not portrait.shows_changes:
        terms = (statement("summary.shown", model=results.focus), *terms)
    quoted = [headline, *lead, *(words for row in rows for words in row.line)]
    basis = tuple(_basis(results, rows, explains_auc=_quotes_auc(quoted)))
    translator = results.translator()

    def said(sentences: Sequence[Words]) -> str:
        return html.unescape(" ".join(map(translator.translate_html, sentences)))

    sizes = [_ROW + _LINE * (len(said(row.line)) // 80 + (len(said([row.topic])) > 26)) for row in rows]
    text = 9 * (len(said([headline])) // 52) + 5.5 * (len(said(lead)) // 95)
    room = _ROOM - text - _LINE * (len(said([*terms, *basis])) // 130)
    if beside := side_by_side(results):
        room -= _TABLE + _TABLE_ROW * len(beside[0])
    if exhibit and sum(sizes) + exhibit.height > room:  # what was checked matters more than the chart
        exhibit = None
    shown = rows[: max(1, bisect_right(list(accumulate(sizes)), room))]
    left = Counter(row.status for row in rows[len(shown) :])
    more = (statement("checklist.more", count=left.total(), failed=left["found"]),) if left else ()
    is_busy = sum(sizes) + (exhibit.height if exhibit else 0) > room - _SPARE
    return FirstPage(
        headline, tuple(lead), portrait.key_figures, terms, exhibit, tuple(rows), basis, tuple(shown), more, is_busy
    )


def _contrast(results: Results) -> Exhibit | None:
    """The tests are paired, so overlapping intervals of each model would mislead."""
    decision, criterion = results.decision, results.measurements.criterion
    model, *rivals = (decision.model, decision.baseline) if decision else results.verdict.ranking
    if not rivals or not results.verdict.is_judged:
        return None
    shown = rivals[:_MOST_RIVALS]
    gains = [results.standings.gain(model, rival) for rival in shown]
    unresolved = [results.standings.of(model, rival).cases_needed for rival in shown]
    if decision and decision.threshold is not None and (moved := results.measurements.retuned):
        shown = [*shown, results.translator().translate("contrast.moved", name=shown[0], threshold=decision.threshold)]
        gains.append(moved.rivals[model].difference.times(METRICS[criterion].direction))
    gains = [gain.in_money(PER) for gain in gains] if criterion == "cost" else gains
    caption = [
        statement(_MEANINGS[criterion], model=model, per=PER),
        statement("contrast.caption", level=results.settings.level),
    ]
    if any(needed and (gain.low or 0) * (gain.high or 0) > 0 for needed, gain in zip(unresolved, gains, strict=False)):
        caption.append(statement("contrast.stricter"))
    if len(rivals) > len(shown):
        caption.append(statement("contrast.best_shown", count=len(shown) + 1, total=len(rivals) + 1))
    arguments = {"model": model, "rivals": shown, "gains": gains, "metric": criterion}
    chart = Chart("difference", statement("contrast.alt", model=model), arguments)
    return Exhibit(
        statement("contrast.heading", model=model, criterion=criterion), (chart,), 35 + 5 * len(shown), tuple(caption)
    )


def _by_slice(results: Results) -> Exhibit | None:
    """Where a rival is held back for one group or period: each of them, from the baseline to the rival."""
    reasons = results.decision.reasons if results.decision else ()
    if (claim := next((one.claim for one in reasons if isinstance(one.claim, WorseIn)), None)) is None:
        return None
    metric, names = claim.own.metric, (claim.rival, claim.model)
    old, new = (results.parts(name, claim.column) for name in names)
    largest = sorted(old, key=lambda label: (label != claim.label, -old[label].n))[:_MOST_GROUPS]
    rows = [(None, *(results.figure(name, metric) for name in names))] + [
        (label, *(Figure(metric, parts[label].in_use.all_metrics[metric]) for parts in (old, new)))
        for label in old
        if label in largest
    ]
    values = {"model": claim.model, "baseline": claim.rival, "column": claim.column, "metric": metric}
    chart = Chart(
        "arrows", statement("contrast.by_slice", **values), {"names": names, "rows": rows, "worst": claim.label}
    )
    return Exhibit(statement("contrast.by_slice", **values), (chart,), 24 + 7.5 * len(rows))


def _basis(results: Results, rows: Sequence[Row], *, explains_auc: bool) -> Iterator[Words]:
    data, settings = results.data, results.settings
    yield presenter(results).cases(results)
    if data.split_label:
        yield statement("summary.test_rows", label=data.split_label)
    in_rows = {check.code for row in rows for check in row.checks}
    yield from (one.claims[0] for one in results.findings if one.code in {"rows_dropped", "repeated_ids"} - in_rows)
    if data.origin.unknown_answers and len(data.classes) == 2 and any(map(data.is_positive, data.classes)):
        yield statement("summary.invalid_as_errors")
    if data.sampled:
        yield statement("summary.sampled", count=data.sampled, total=data.n)
    if data.clusters and not data.origin.repeated_ids and data.clusters != data.sampled:
        yield statement("data.clustered", count=data.clusters)
    if data.effective_size:
        yield statement("summary.weighted")
    if data.score_decimals:
        yield statement("summary.rounded", decimals=data.score_decimals)
    if settings.prevalence:
        yield statement("summary.restated", share=settings.prevalence)
    yield statement("summary.holds")
    if explains_auc:
        yield statement("summary.auc_meaning")


def _quotes_auc(said: Sequence[Words]) -> bool:
    values = [value for words in said for value in words.values.values()]
    demands = [one for value in values if isinstance(value, tuple) for one in value if isinstance(one, Words)]
    nested = [value for value in values if isinstance(value, Words)] + demands
    is_here = any(value == "auc" or (isinstance(value, Figure) and value.metric == "auc") for value in values)
    return is_here or (bool(nested) and _quotes_auc(nested))
