"""What changed since an earlier report."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from evalreport.errors import InputError
from evalreport.findings.checks.calibration import CALIBRATED
from evalreport.findings.checks.data import dropped_unevenly
from evalreport.findings.checks.gaps import GAPS
from evalreport.findings.claim import Figure
from evalreport.findings.claims.decision import Worsened
from evalreport.findings.faults import FAULTS, Check, found
from evalreport.findings.statement import Statement, statement
from evalreport.measures.changes import Change, change
from evalreport.measures.data import BinaryData
from evalreport.measures.earlier import Earlier, EarlierModel
from evalreport.measures.metrics import METRICS
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.estimate import Estimate, undefined
from evalreport.measures.task import Measured
from evalreport.settings import Settings
from evalreport.settings.policies import COSTS

_ALARM = 0.05  # two-sided, and only a fall counts, so half as many healthy reports are warned
_AT_THRESHOLD = 0.05  # a fall in recall or specificity that matters


@dataclass(frozen=True)
class Difference:
    """Something other than the model that is not as it was."""

    code: str
    statement: Statement


@dataclass(frozen=True)
class Previous:
    """An earlier evaluation beside this one."""

    earlier: Earlier
    measured: Measured
    settings: Settings
    matches: Mapping[str, EarlierModel]  # by the name of the model now

    def change(self, model: str, figure: str, now: Estimate, place: tuple[str, str, str] | None = None) -> Change:
        """`place` is a slice's kind, column and label."""
        match = self.matches.get(model)
        figures = {} if match is None else match.slices.get(place, {}) if place else match.figures
        then = figures.get(figure, undefined("not_then"))
        if figure in self._unlike():
            return Change(model, figure, then.value, now.value, undefined("other_basis"), None)
        levels = self.earlier.settings["level"], self.settings.level
        return change(model, figure, then, now, levels, self.measured.data.freedom)

    def figures(self, model: str, metric: str) -> tuple[Figure, Figure]:
        """Then and now."""
        then = self.matches[model].figures.get(metric, undefined("not_then"))
        return Figure(metric, then), Figure(metric, self.measured.model(model).all_metrics[metric])

    @property
    def changes(self) -> tuple[Change, ...]:
        """Of the figures that both evaluations have, and always of those that a model is judged by."""
        each = (
            (self._change(model, name), name in self._criteria(model))
            for model in self.measured.in_order(self.matches)
            for name in dict.fromkeys((*self._criteria(model), *self.measured.task.tracked_metrics))
            if name in model.all_metrics
        )
        return tuple(one for one, is_main in each if is_main or None not in (one.then, one.now))

    def main_change(self, name: str) -> Change:
        model = self.measured.model(name)
        return self._change(model, self._criteria(model)[0])

    def has_risen(self, name: str) -> bool:
        main = self.main_change(name)
        return self._is_shown(main) and (main.change.value or 0) > self.settings.margin

    def checks(self) -> Iterator[Check]:
        for name in self.matches:
            if falls := [Worsened(name, *self.figures(name, one.figure)) for one in self._falls(name)]:
                yield found("worse_than_previous", name, *falls[:2])
            else:
                low, gap = self.main_change(name).change.low, GAPS[self.measured.model(name).main_metric]
                yield Check("worse_than_previous", "clear" if low is not None and low > -gap else "untested", name)

    def _change(self, model: ModelEvaluation, metric: str) -> Change:
        return self.change(model.name, metric, model.all_metrics.get(metric, undefined("not_then")))

    def _criteria(self, model: ModelEvaluation) -> tuple[str, ...]:
        """Accuracy rewards ignoring a rare class."""
        if model.main_metric != "accuracy":
            return (model.main_metric,)
        return ("accuracy", "balanced_accuracy") if self.measured.data.commonest_share < 0.5 else ("balanced_accuracy",)

    def _falls(self, name: str) -> Iterator[Change]:
        """In merit; in calibration; and at the same threshold, unless a better model only strikes another balance."""
        model = self.measured.model(name)
        for one in (self._change(model, metric) for metric in self._criteria(model)):
            if self._is_shown(one) and (one.change.value or 0) < -self.settings.margin:
                yield one
        for one in (self._change(model, metric) for metric in ("observed_expected", "slope")):
            is_further = self._is_shown(one, 4) and _distance(one.now) > _distance(one.then)
            is_artefact = dropped_unevenly(self.measured.data)  # losing one class's cases moves the observed rate
            if is_further and _distance(one.now) > _distance(CALIBRATED[1]) and not is_artefact:
                yield one
        is_kept = model.threshold is not None and model.threshold == self.matches[name].threshold
        if (is_kept and self._has_same_ties) or model.all_metrics.get("share_flagged", Estimate(1)).value == 0:
            for one in (self._change(model, metric) for metric in ("recall", "specificity")):
                is_halved = 2 * (one.now or 0) < (one.then or 0)
                is_material = is_halved or ((one.change.value or 0) < -_AT_THRESHOLD and not self.has_risen(name))
                if self._is_shown(one, 4) and is_material:
                    yield one

    def _is_shown(self, one: Change, figures: int = 1) -> bool:
        return one.p is not None and one.p * figures * len(self.matches) < _ALARM

    @property
    def has_same_cases(self) -> bool:
        """Whether both read the same bytes, or have as many cases and positives."""
        earlier, data = self.earlier, self.measured.data
        is_as_large = (earlier.n, earlier.positives) == (data.n, getattr(data, "positives", -1))
        return is_as_large or bool(earlier.digests & {file.sha256 for file in data.files})

    @property
    def differences(self) -> list[Difference]:
        return [Difference(*pair) for pair in self._differences()]

    def _differences(self) -> Iterator[tuple[str, Statement]]:
        earlier, data, settings = self.earlier, self.measured.data, self.settings
        if isinstance(data, BinaryData):
            if earlier.classes != (data.positive_label,):
                yield (
                    "positive_class",
                    statement("previous.positive_class", then=earlier.classes[0], now=data.positive_label),
                )
            shares = (earlier.positives or 0) / earlier.n, data.positives / data.n
            then, now = earlier.settings.get("prevalence", shares[0]), settings.prevalence or shares[1]
            error = math.sqrt(sum(p * (1 - p) / n for p, n in zip(shares, (earlier.n, data.n), strict=True)))
            if earlier.settings.get("prevalence") != settings.prevalence:
                yield "prevalence", statement("previous.prevalence_given", then=then, now=now)
            elif abs(now - then) > max(0.1 * min(then, 1 - then), 3 * error):
                yield "prevalence", statement("previous.prevalence", then=then, now=now)
        elif labels := sorted(set(earlier.classes) ^ set(data.classes)):
            yield "classes", statement("previous.classes", labels=labels)
        if self._differ(*COSTS) and "cost_fp" in earlier.settings and settings.has_costs:
            yield "costs", statement("previous.costs")
        for name, match in self.matches.items():
            threshold = self.measured.model(name).threshold
            if match.name != name:
                yield "name", statement("previous.name", then=match.name, now=name)
            if None not in (threshold, match.threshold) and threshold != match.threshold:
                yield "threshold", statement("previous.threshold", model=name, then=match.threshold, now=threshold)
        if not self._has_same_ties:
            yield "threshold", statement("previous.ties")
        if added := [model.name for model in self.measured.models if model.name not in self.matches]:
            yield "models", statement("previous.models", models=added, count=len(added))
        if self.has_same_cases:
            yield "same_cases", statement("previous.same_cases")

    @property
    def _has_same_ties(self) -> bool:
        return self.earlier.settings.get("inclusive", self.settings.inclusive) == self.settings.inclusive

    def _differ(self, *options: str) -> bool:
        return any(self.earlier.settings.get(name) != getattr(self.settings, name) for name in options)

    def _unlike(self) -> set[str]:
        """The figures that the two evaluations' settings define differently."""
        unlike = {name for name, by in (("cost", COSTS), ("fbeta", ("beta",))) if self._differ(*by)}
        if self._differ("prevalence"):
            unlike |= {"cost", *(name for name, metric in METRICS.items() if metric.depends_on_prevalence)}
        return unlike


def _distance(ratio: float | None) -> float:
    """From the ideal of 1."""
    return abs(math.log(max(ratio or 0, 1e-9)))


@dataclass(frozen=True)
class Turnover:
    """A finding that only one of the two reports has."""

    code: str
    model: str | None
    # `new`; `first_checked` where the earlier report did not look for it; `gone` where it is now ruled out;
    # `unchecked` where it is neither found nor ruled out
    status: str


def compare_with(earlier: Earlier, measured: Measured, settings: Settings) -> Previous:
    """Models match by name, or as the only one on each side."""
    data, file = measured.data, settings.previous if isinstance(settings.previous, str) else "previous"
    if earlier.task != measured.task.name:
        raise InputError("previous.other_task", file=file)
    if isinstance(data, BinaryData) and earlier.classes == (data.negative_label,):
        raise InputError("previous.reversed", file=file, then=earlier.classes[0], now=data.positive_label)
    if isinstance(data, BinaryData) and earlier.classes != (data.positive_label,) and _is_mirrored(earlier, data):
        labels = {"then": earlier.classes[0], "now": data.positive_label}
        shares = {"then_share": (earlier.positives or 0) / earlier.n, "now_share": data.positives / data.n}
        raise InputError("previous.mirrored", file=file, **labels, **shares)
    if not isinstance(data, BinaryData) and len(set(earlier.classes) & set(data.classes)) < 2:
        raise InputError("previous.other_classes", file=file, then=earlier.classes, now=data.classes)
    known, names = {model.name: model for model in earlier.models}, [model.name for model in measured.models]
    matches = {name: known[name] for name in names if name in known}
    if len(known) == len(names) == 1:
        matches = {names[0]: earlier.models[0]}
    if not matches:
        raise InputError("previous.other_models", file=file, then=list(known), now=names)
    return Previous(earlier, measured, settings, matches)


def _is_mirrored(earlier: Earlier, data: BinaryData) -> bool:
    """Whether the share of positives moved beyond chance, to about that of the earlier negatives."""
    then, now = (earlier.positives or 0) / earlier.n, data.positives / data.n
    error = 0.5 * math.sqrt(1 / earlier.n + 1 / data.n)
    return abs(now - then) > max(3 * error, 2 * abs(now - (1 - then)))


def turnover(previous: Previous, checks: Sequence[Check]) -> tuple[Turnover, ...]:
    """By code and model, among the models that both reports have."""
    names: dict[str | None, str | None] = {None: None} | {old.name: name for name, old in previous.matches.items()}
    then, looked_for = (
        [(code, names[model]) for code, model in listed if model in names]
        for listed in (previous.earlier.findings, previous.earlier.checks)
    )
    always_checked = [code for code, fault in FAULTS.items() if fault.is_fact and not fault.needs]
    looked_for += [(code, None) for code in always_checked]
    statuses: dict[tuple[str, str | None], set[str]] = {}
    for check in checks:
        statuses.setdefault((check.code, check.model), set()).add(check.status)
    now = [key for key, seen in statuses.items() if "found" in seen and key[1] in names.values()]
    added = (key for key in now if not _is_among(key, then))
    turned = [Turnover(*key, "new" if _is_among(key, looked_for) else "first_checked") for key in added]
    for code, model in dict.fromkeys(key for key in then if not _is_among(key, now)):
        is_gone = statuses.get((code, model), {"clear"} if code in always_checked else None) == {"clear"}
        turned.append(Turnover(code, model, "gone" if is_gone else "unchecked"))
    left_out = ["worse_than_previous"]
    if not previous.settings.has_threshold:
        left_out += [code for code, fault in FAULTS.items() if fault.at_threshold]
    return tuple(one for one in turned if one.code not in left_out)


def _is_among(key: tuple[str, str | None], others: Sequence[tuple[str, str | None]]) -> bool:
    """A finding about the data may name the model that caused it in one report, and none in the other."""
    return any(code == key[0] and (model == key[1] or None in (model, key[1])) for code, model in others)
