"""The review's section on how the models stand against one another."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from evalreport.documents.content.overview import ranks
from evalreport.documents.content.told import Told
from evalreport.findings.claim import Brief, Words
from evalreport.findings.standings import Place
from evalreport.findings.statement import statement
from evalreport.measures.metrics import METRICS
from evalreport.results.run import Results

_ALL_PAIRS = 3  # with more models, only the pairs that include the one in focus
_UNFAIR = (
    "labels_permuted",
    "worse_than_chance",
    "no_better_than_chance",
    "near_perfect",
    "rows_dropped",
    "pooling_misleads",
)
_PLACES = {
    Place.AHEAD: "comparison.ahead",
    Place.BEHIND: "comparison.behind",
    Place.LEVEL: "comparison.level",
    Place.UNRESOLVED: "comparison.unresolved",
}


@dataclass(frozen=True)
class ComparisonSection:
    heading: Words
    lines: tuple[Words, ...]
    tables: Mapping[str, list[dict[str, object]]]  # by metric, a row for each pair
    pairs: int  # that each shows
    all_pairs: int


def comparison(results: Results, told: Told) -> ComparisonSection | None:
    """It opens with the standing against the model in use, where there is one."""
    names, baseline = results.verdict.ranking, results.settings.baseline
    pairs = [pair for pair in combinations(names, 2) if len(names) <= _ALL_PAIRS or results.focus in pair]
    if not pairs:
        return None
    claims = sorted(results.verdict.claims, key=lambda claim: baseline not in getattr(claim, "rivals", ()))
    doubts = [Brief(one.claims[0]) for one in results.findings if one.model == names[0] and one.code in _UNFAIR]
    heading, *lines = (*told.whole, *claims, *doubts) if told.heading else (*claims, *told.whole, *doubts)
    tables = {metric: [_row(*pair, metric, results) for pair in pairs] for metric in _compared(results)}
    return ComparisonSection(heading, tuple(lines), tables, len(pairs), len(results.measurements.comparisons))


def _row(a: str, b: str, metric: str, results: Results) -> dict[str, object]:
    pair, is_decisive = results.measurements.comparison(a, b), metric == results.measurements.criterion
    standing = results.standings.of(a, b)
    is_told = is_decisive and results.verdict.is_judged and not (standing.is_set_aside or standing.is_trade_off)
    return vars(pair.tests[metric]) | {
        "a": a,
        "b": b,
        "difference": pair.lead(b if metric == "cost" else a, metric),  # a saving, as on the first page
        "result": statement(_PLACES[standing.place]) if is_told else None,
    }


def _compared(results: Results) -> list[str]:
    """The metrics whose paired differences are tabulated."""
    measured, settings = results.measurements, results.settings
    if not settings.sections:
        return [] if ranks(results) else [measured.criterion]
    known = [
        name for pair in measured.comparisons for name in pair.tests if pair.tests[name].difference.value is not None
    ]
    return list(dict.fromkeys([measured.criterion, *(name for name in known if name in METRICS)]))
