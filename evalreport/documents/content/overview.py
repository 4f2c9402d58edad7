"""Every model's main figures, at the prevalence in use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from evalreport.documents.content.policy import referrals
from evalreport.documents.tables import Column, Table, table
from evalreport.findings.claim import Figure
from evalreport.findings.conclusions import PER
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
    return [row for row in short.values if row[0] in shown], for_a_page(short, results)


def _of_answers(results: Results) -> list[str]:
    """Where no answer is invalid, only a comparison of prompts says so."""
    known, is_asked = results.ranked[0].metrics, results.settings.sample or results.settings.overhead
    names = [name for name in ("invalid", "consistency") if name in known]
    return [name for name in names if is_asked or any(model.metrics[name].value for model in results.ranked)]


def for_a_page(source: Table, results: Results) -> list[Column]:
    """The columns that read its rows again, with costs in the unit of the first page's saving."""
    label = results.translator().translate("chart.cost", per=PER)
    columns = [replace(column, of=str(at)) for at, column in enumerate(source.columns)]
    return [replace(column, times=PER, label=label) if column.name == "cost" else column for column in columns]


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


@dataclass(frozen=True)
class MainFigures:
    rows: Sequence[object]
    columns: Sequence[Column]
    unexplained: Sequence[str]  # the figures whose meaning has no room in it, and goes in the caption


def main_figures(results: Results) -> MainFigures:
    """The review's table: a row for each figure, or, with many models, for each of them."""
    models, measured = [results.shown[name] for name in results.verdict.ranking], results.measurements
    if len(models) > _MOST_ACROSS:
        short = _at_thresholds(results)
        return MainFigures(short.values, for_a_page(short, results), _to_explain(one.name for one in short.columns))
    settings, write = results.settings, results.translator().write
    asked = [one.figure for one in settings.require] + (["gini", "ks"] if settings.grade else [])
    rows: dict[str, tuple[object, ...]] = {}
    for name in dict.fromkeys((*measured.task.table_metrics, measured.criterion, *_of_answers(results), *asked)):
        heading, known = statement("requirements.figure", name=name), [m.all_metrics.get(name) for m in models]
        if name == "threshold" and any(model.threshold is not None for model in models):
            cells: list[object] = [write(model.threshold, "threshold") for model in models]
        elif not any(one and one.value is not None for one in known):
            continue
        elif name == "cost":
            heading = statement("chart.cost", per=PER)
            cells = [Figure(name, model.cost.in_money(PER)) for model in models]
        else:
            cells = [Figure(name, model.all_metrics[name]) for model in models]
        rows[name] = (heading, statement("figures.meaning", name=name), *cells)
    names = results.translator().short_names
    labels = (
        [names.get(model.name, model.name) for model in models]
        if models[1:]
        else [write(statement("figures.estimate"))]
    )
    columns = [Column(model.name, of=str(at + 2), label=labels[at]) for at, model in enumerate(models)]
    meaning = [Column("meaning", "aside", "1")] if len(models) < _MOST_ACROSS else []
    return MainFigures(
        list(rows.values()), [Column("figure", "text", "0"), *meaning, *columns], [] if meaning else _to_explain(rows)
    )


def _to_explain(names: Iterable[str]) -> list[str]:
    return [name for name in names if name in METRICS and name != "cost"]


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
