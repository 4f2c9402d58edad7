"""What a task puts on the first page."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from evalreport.documents.content.counts import Counts
from evalreport.findings.claim import Figure, Words
from evalreport.findings.statement import Statement, statement
from evalreport.results.run import Results


@dataclass(frozen=True)
class KeyFigure:
    value: object
    label: Statement
    note: tuple[Words, ...]
    form: str = ""
    is_loss: bool = False


@dataclass(frozen=True)
class Chart:
    kind: str
    alt: Statement
    arguments: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Exhibit:
    heading: Words
    charts: tuple[Chart, ...]  # side by side
    height: float  # in millimetres, roughly, with its heading and caption
    caption: tuple[Words, ...] = ()
    counts: Counts | None = None  # the key to a crowd of dots


@dataclass(frozen=True)
class Portrait:
    how_good: tuple[Words, ...]  # the headline where nothing weightier was asked, and its lead
    key_figures: tuple[KeyFigure, ...]
    exhibit: Exhibit | None  # where no comparison takes its place
    terms: tuple[Words, ...] = ()  # on which the figures were taken: thresholds and costs
    caveats: tuple[Words, ...] = ()  # for the lead, whatever the headline
    scope: Words | None = None  # above the key figures, where they are differences between two courses


def key_figure(results: Results, metric: str, label: str, *notes: Words) -> KeyFigure:
    """Of the model in focus, against the model in use or else with its interval."""
    figure, baseline = results.figure(results.focus, metric), results.settings.baseline
    if baseline in (None, results.focus) or figure.estimate.value is None:
        return KeyFigure(figure, statement(label), (likely(figure), *notes))
    against = statement("summary.against", figure=results.figure(baseline or "", metric), baseline=baseline)
    return KeyFigure(figure, statement(label), (against, *notes))


def likely(figure: Figure) -> Statement:
    if figure.estimate.low is None:
        return statement("requirements.undefined", reason=figure.estimate.reason or "no_variation")
    return statement("summary.likely", figure=figure)
