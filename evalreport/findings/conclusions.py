"""All that is concluded from the figures, and what claims are held against."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from evalreport.findings.claim import Brief, Claim, Figure
from evalreport.findings.claims.decision import Fails, Meets
from evalreport.findings.faults import Check
from evalreport.findings.gates.outcome import Outcome
from evalreport.findings.previous import Previous
from evalreport.findings.standings import Standings
from evalreport.findings.verdict import Verdict
from evalreport.measures.binary.model import NEED_THRESHOLD, BinaryModel
from evalreport.measures.binary.thresholds.point import Point
from evalreport.measures.data import DataSummary
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.slice import KINDS, Slice
from evalreport.measures.statistics.gaps import Status, worst
from evalreport.measures.task import Measured
from evalreport.settings import Settings

PER = 1000  # cases, for which money is counted


@dataclass(frozen=True)
class Reason:
    code: str
    claim: Claim


@dataclass(frozen=True)
class Decision:
    code: str
    model: str  # the rival that it is about
    baseline: str
    course: Claim
    grounds: tuple[Claim | Brief, ...]
    difference: Claim | None  # with its interval
    reasons: tuple[Reason, ...]  # for `not_yet`
    threshold: float | None  # for `move_threshold`

    @property
    def words(self) -> tuple[Claim | Brief, ...]:
        return self.course, *self.grounds, *(reason.claim for reason in self.reasons), *filter(None, [self.difference])


@dataclass(frozen=True, eq=False)
class Conclusions:
    settings: Settings
    measurements: Measured
    previous: Previous | None
    standings: Standings
    checks: tuple[Check, ...]  # the gravest kinds first
    requirements: tuple[Outcome, ...]
    verdict: Verdict
    decision: Decision | None

    @property
    def data(self) -> DataSummary:
        return self.measurements.data

    @cached_property
    def findings(self) -> tuple[Check, ...]:
        return tuple(check for check in self.checks if check.status == "found")

    @property
    def passed(self) -> bool:
        return all(outcome.passed for outcome in self.requirements)

    @property
    def focus(self) -> str:
        """The model that the pages are about."""
        chosen = self.decision.model if self.decision else self.verdict.cheapest
        return self.settings.focus or chosen or self.verdict.ranking[0]

    @property
    def subjects(self) -> tuple[str, ...]:
        """The models whose figures every section shows: the one in focus, and the one in use."""
        return tuple(dict.fromkeys(filter(None, (self.focus, self.settings.baseline))))

    @property
    def focus_first(self) -> list[str]:
        return list(dict.fromkeys((*self.subjects, *self.verdict.ranking)))

    @property
    def ranked(self) -> tuple[ModelEvaluation, ...]:
        return self.measurements.in_order(self.verdict.ranking)

    @cached_property
    def is_top_tenth(self) -> bool:
        """Whether the first page flags that share, in place of a default threshold that finds almost nothing."""
        settings = self.settings
        rests_on_point = self.measurements.criterion != "auc" or any(
            r.figure in NEED_THRESHOLD for r in settings.require
        )
        is_free = self.verdict.model is not None and not (
            rests_on_point or settings.refer or settings.baseline or self.previous
        )
        return is_free and self.model(self.focus).finds_too_little

    @cached_property
    def shown(self) -> Mapping[str, ModelEvaluation]:
        """Each model, the one in focus first, at the one threshold at which the pages show it."""
        models = self.measurements.in_order(self.focus_first)
        return {m.name: m.at_top_tenth if self.is_top_tenth and isinstance(m, BinaryModel) else m for m in models}

    @cached_property
    def points(self) -> Mapping[str, Point]:
        return {name: model.operating_point for name, model in self.shown.items() if isinstance(model, BinaryModel)}

    def model(self, name: str) -> ModelEvaluation:
        return self.measurements.model(name)

    def figure(self, model: str, metric: str) -> Figure:
        return Figure(metric, self.model(model).all_metrics[metric])

    def parts(self, model: str, column: str) -> Mapping[str, Slice]:
        parts = (part for kind in KINDS for part in getattr(self.model(model), kind))
        return {part.label: part for part in parts if part.column == column}

    def in_slices(self, model: str, column: str, labels: Collection[str], metric: str, of: str | None = None) -> float:
        """The mean of a figure over some slices; with `of`, that of one class's recall."""
        parts = [self.parts(model, column)[label].in_use for label in labels]
        at = -1 if of is None else self.data.classes.index(of)
        figures = [(p.all_metrics[metric], p.n) if of is None else (p.recalls.get(at), p.cases[at]) for p in parts]
        known = [(figure.value, cases) for figure, cases in figures if figure and figure.value is not None]
        return fmean([value for value, _ in known], [cases for _, cases in known])

    def has(self, code: str, model: str | None) -> bool:
        return any((one.code, one.model) == (code, model) for one in self.findings)

    def status(self, section: str, models: Collection[str], column: str | None = None) -> Status:
        own = (check for check in self.checks if check.section == section and check.model in (None, *models))
        return worst(check.status for check in own if column is None or check.column in (None, column))

    def outcomes(self, model: str) -> list[Outcome]:
        return [outcome for outcome in self.requirements if outcome.model == model]

    def failure(self, model: str) -> Fails | None:
        demands = tuple(outcome.demand for outcome in self.outcomes(model) if not outcome.passed)
        return Fails(model, demands, len(demands)) if demands else None

    def success(self, model: str) -> Meets | None:
        demands = tuple(outcome.demand for outcome in self.outcomes(model))
        return Meets(model, demands, len(demands)) if demands and not self.failure(model) else None
