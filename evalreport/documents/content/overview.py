"""Every model's main figures, at the prevalence in use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from evalreport.documents.content.policy import referrals
from evalreport.documents.tables import Column, Table, table
from evalreport.findings.claim import Figure
from evalreport.findings.standings import Place
from evalreport.findings.statement import statement
from evalreport.measures.metrics import METRICS
from evalreport.results.run import Results

_MOST_ACROSS = 4  # models, each in a column
_FEWEST_RANKED = 4  # of fewer, the verdict and the table of pairs say it all
_MOST_SIDE_BY_SIDE = 6  # models on the first page


def overview(results: Results) -> Table:
    """The short table of the terminal, the Markdown and a notebook, at the thresholds that the first page holds."""
    if results.settings.refer:
        return table("models", referrals(results), referral_columns(results))
    return _at_thresholds(results)


def _at_thresholds(results: Results) -> Table:
    task, points, settings = results.measurements.task, results.points, results.settings
    rows = [
        {"model": model.name, **model.all_metrics}
        | (
            {"threshold": point.threshold if model.threshold is not None else None, **point.in_use}
            if (point := points.get(model.name))
            else {}
        )
        | {f"overhead_{at}": one.rounded for at, one in enumerate(model.overheads or ())}
        for model in results.ranked
    ]
    others = () if settings.sample or settings.overhead else task.key_metrics
    criterion = results.measurements.criterion
    names = dict.fromkeys(("model", task.main_metric, "threshold", *others, criterion, *_of_answers(results)))
    styles = {"model": "model", "threshold": "threshold"}
    columns = [Column(name, styles.get(name, "")) for name in names if name in rows[0]]
    columns += [
        Column(f"mean_{one.column}", "exact", f"overhead_{at}", one.column)
        for at, one in enumerate(results.ranked[0].overheads or ())
    ]
    return table("models", rows, columns)


def side_by_side(results: Results) -> tuple[Sequence[object], Sequence[Column]] | None:
    """The first page's table, where answers were sampled or priced. Of many models, those that it speaks of."""
    if not (results.settings.sample or results.settings.overhead):
        return None
    short, shown = overview(results), results.focus_first[:_MOST_SIDE_BY_SIDE]
    return [row for row in short.values if row[0] in shown], _by_place(short)


def _of_answers(results: Results) -> list[str]:
    """Where no answer is invalid, only a comparison of prompts says so."""
    known, is_asked = results.ranked[0].metrics, results.settings.sample or results.settings.overhead
    names = [name for name in ("invalid", "consistency") if name in known]
    return [name for name in names if is_asked or any(model.metrics[name].value for model in results.ranked)]


def _by_place(source: Table) -> list[Column]:
    return [replace(column, of=str(at)) for at, column in enumerate(source.columns)]


def referral_columns(results: Results) -> list[Column]:
    say = results.translator().translate
    return [
        Column("model", "model"),
        Column("low", "threshold", label=say("policy.low")),
        Column("high", "threshold", label=say("policy.high")),
        Column("share", label=say("policy.referred")),
        Column("accuracy", label=say("policy.right")),
        *([Column("cost")] if results.settings.has_costs else []),
    ]


def main_figures(results: Results) -> tuple[Sequence[object], Sequence[Column]]:
    """The review's table: a row for each figure, or, with many models, for each of them."""
    models, measured = results.ranked, results.measurements
    if len(models) > _MOST_ACROSS:
        short = _at_thresholds(results)
        return short.values, _by_place(short)
    asked = [one.figure for one in results.settings.require] + (["gini", "ks"] if results.settings.grade else [])
    rows: list[tuple[object, ...]] = []
    for name in dict.fromkeys((*measured.task.table_metrics, measured.criterion, *_of_answers(results), *asked)):
        if name == "threshold" and any(model.threshold is not None for model in models):
            cells: list[object] = [statement("figures.threshold", threshold=model.threshold) for model in models]
        elif name in METRICS and any(
            model.all_metrics[name].value is not None for model in models if name in model.all_metrics
        ):
            cells = [results.figure(model.name, name) for model in models]
        else:
            continue
        rows.append((statement("requirements.figure", name=name), *cells))
    names = results.translator().short_names
    columns = [
        Column(model.name, of=str(at), label=names.get(model.name, model.name)) for at, model in enumerate(models, 1)
    ]
    return rows, [Column("figure", "text", "0"), *columns]


@dataclass(frozen=True)
class Rank:
    """Its peers are listed for each model, since being hard to tell apart is not transitive."""

    place: int
    name: str
    figure: Figure
    peers: str  # their places, as `1, 2, 4–7`


def ranks(results: Results) -> list[Rank]:
    names, apart = results.verdict.ranking, (Place.AHEAD, Place.BEHIND)
    if len(names) < _FEWEST_RANKED:
        return []

    def peers(name: str) -> list[int]:
        return [
            at
            for at, other in enumerate(names, 1)
            if other != name and results.standings.of(name, other).place not in apart
        ]

    criterion = results.measurements.criterion
    return [Rank(at, name, results.figure(name, criterion), _ranges(peers(name))) for at, name in enumerate(names, 1)]


def _ranges(places: Sequence[int]) -> str:
    runs = ([place for _, place in run] for _, run in groupby(enumerate(places), key=lambda entry: entry[1] - entry[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs) or "—"
