"""The first page, which is the whole summary. The terminal and the Markdown say the same."""

import html
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from evalreport.documents.content.answer import answer
from evalreport.documents.content.checklist import Row, checklist
from evalreport.documents.content.contrast import contrast
from evalreport.documents.content.overview import side_by_side
from evalreport.documents.content.policy import referral_portrait
from evalreport.documents.content.portrait import Exhibit, KeyFigure
from evalreport.documents.content.tasks import presenter
from evalreport.findings.claim import Figure, Words
from evalreport.findings.claims.model import BeatsChance
from evalreport.findings.statement import statement
from evalreport.results.run import Results

# Millimetres, with the page set close: for the exhibit and the rows; a row, and each further line; and what the
# open setting takes beyond that.
_ROOM, _ROW, _LINE, _SPARE = 180, 6.5, 4.2, 66
_TABLE, _TABLE_ROW = 28, 7


@dataclass(frozen=True)
class FirstPage:
    headline: Words
    lead: tuple[Words, ...]
    scope: Words | None  # what the key figures are of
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
    portrait = portray(results)
    shown_figures = [one.value.metric for one in portrait.key_figures if isinstance(one.value, Figure)]
    rows = [row for row in checklist(results) if not _repeats(row, shown_figures)]
    headline, *lead = answer(results, portrait)
    exhibit = contrast(results) or portrait.exhibit
    terms, scope = portrait.terms, portrait.scope
    if len(results.verdict.ranking) > 1:
        scope = scope or statement("summary.shown", model=results.focus)
    quoted = [headline, *lead, *(words for row in rows for words in row.line), *(exhibit.caption if exhibit else ())]
    basis = tuple(_basis(results, rows, explains_auc="auc" not in shown_figures and _quotes_auc(quoted)))
    translator = results.translator()

    def said(sentences: Sequence[Words]) -> str:
        return html.unescape(" ".join(map(translator.translate_html, sentences)))

    sizes = [_ROW + _LINE * (len(said(row.line)) // 76 + (len(said([row.topic])) > 29)) for row in rows]
    text = 9 * (len(said([headline])) // 52) + 5.5 * (len(said(lead)) // 95)
    room = _ROOM - text - _LINE * (len(said([*terms, *basis])) // 130 + bool(scope))
    if beside := side_by_side(results):
        room -= _TABLE + _TABLE_ROW * len(beside[0])
    if exhibit and sum(sizes) + exhibit.height > room:  # what was checked matters more than the chart
        exhibit = None
    shown = rows[: max(1, bisect_right(list(accumulate(sizes)), room))]
    left = Counter(row.status for row in rows[len(shown) :])
    more = (statement("checklist.more", count=left.total(), failed=left["found"]),) if left else ()
    is_busy = sum(sizes) + (exhibit.height if exhibit else 0) > room - _SPARE
    return FirstPage(
        headline,
        tuple(lead),
        scope,
        portrait.key_figures,
        terms,
        exhibit,
        tuple(rows),
        basis,
        tuple(shown),
        more,
        is_busy,
    )


def _repeats(row: Row, metrics: Sequence[str]) -> bool:
    """That a model beats chance goes without saying, under a key figure that shows by how much."""
    return isinstance(said := row.line[0], BeatsChance) and not {said.figure.metric, "accuracy"}.isdisjoint(metrics)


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
    if results.translator().short_names:
        yield statement("summary.shortened")
    yield statement("summary.holds")
    if explains_auc:
        yield statement("summary.auc_meaning")


def _quotes_auc(said: Sequence[Words]) -> bool:
    values = [value for words in said for value in words.values.values()]
    demands = [one for value in values if isinstance(value, tuple) for one in value if isinstance(one, Words)]
    nested = [value for value in values if isinstance(value, Words)] + demands
    is_here = any(value == "auc" or (isinstance(value, Figure) and value.metric == "auc") for value in values)
    return is_here or (bool(nested) and _quotes_auc(nested))
