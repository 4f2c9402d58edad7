"""What was checked: a row for each thing that the user asked about, and for anything else that bears on the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalreport.documents.content.answer import bears_on_the_answer, in_question
from evalreport.findings.checks.calibration import overall_claim
from evalreport.findings.checks.models import skill_figure
from evalreport.findings.checks.rivals import matched_figures
from evalreport.findings.claim import Figure, Words, holding
from evalreport.findings.claims import calibration, comparison, decision, slices
from evalreport.findings.claims.model import BeatsChance
from evalreport.findings.faults import FAULTS, Check
from evalreport.findings.statement import Statement, statement
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.gaps import Status
from evalreport.results.run import Results

REASSURANCES = {claim.section: claim for claim in slices.AllClear.__subclasses__()}
_MARKS = {"found": "checklist.no", "untested": "checklist.unknown", "clear": "checklist.yes"}  # the worst first


@dataclass(frozen=True)
class Row:
    status: Status
    topic: Statement
    line: tuple[Words, ...]
    section: str
    checks: tuple[Check, ...] = ()  # the findings behind it

    @property
    def mark(self) -> Statement:
        return statement(_MARKS[self.status])


def checklist(results: Results) -> list[Row]:
    rows = [*_requirements(results), *_of_checks(results), *_comparison(results), *_probabilities(results)]
    return sorted(rows, key=lambda row: list(_MARKS).index(row.status))


def _requirements(results: Results) -> Iterator[Row]:
    """Of the model in question; then of the others, since any failure sets the exit code."""
    held = [name for name in (*in_question(results), *results.verdict.ranking) if results.outcomes(name)]
    if not held:
        return
    failed = [outcome for outcome in results.outcomes(held[0]) if not outcome.passed]
    outcomes = failed or results.outcomes(held[0])
    claim = results.failure(held[0]) or results.success(held[0])
    line = outcomes[0].words if not claim or (len(outcomes) == 1 and outcomes[0].measured is not None) else (claim,)
    yield Row("found" if failed else "clear", statement("topic.requirements"), line, "requirements")
    if others := tuple(name for name in dict.fromkeys(held) if name != held[0] and results.failure(name)):
        yield Row("found", statement("topic.others"), (decision.OthersFail(others, len(others)),), "requirements")


def _of_checks(results: Results) -> Iterator[Row]:
    order = [None, *in_question(results), *results.verdict.ranking]
    topics: dict[tuple[str, str | None], list[Check]] = {}
    for check in results.checks:
        is_previous = check.code == "worse_than_previous" and check.model in results.subjects
        if check.topic and check.code != "miscalibrated" and (is_previous or bears_on_the_answer(check, results)):
            topics.setdefault((check.topic, check.column if check.kind == "groups" else None), []).append(check)
    for (topic, column), checks in topics.items():
        checks.sort(key=lambda one: (one.code != "worse_in_group", order.index(one.model)))
        if found := [check for check in checks if check.status == "found"]:
            said: tuple[Words, ...] = found[0].claims
            if found[0].code == "weak_segment" and results.settings.prevalence:
                said += (statement("segments.sample_rates"),)
            # An interval that holds both chance and a useful model shows neither.
            is_open = (
                found[0].code == "no_better_than_chance" and (results.model(found[0].model or "").skill.high or 0) > 0.3
            )
            yield Row(
                "untested" if is_open else "found",
                statement(topic, column=column),
                said,
                found[0].section,
                tuple(found),
            )
        elif line := _without_a_finding(checks, column, results):
            status = (
                results.status(checks[0].section, _models(checks), column)
                if checks[0].section in REASSURANCES
                else checks[0].status
            )
            status = "untested" if any(check.claims for check in checks) else status
            section = "figures" if isinstance(line[0], BeatsChance) else checks[0].section
            yield Row(status, statement(topic, column=column), line, section)


def _without_a_finding(checks: Sequence[Check], column: str | None, results: Results) -> tuple[Words, ...]:
    """Nothing, where the user did not ask."""
    first, models = checks[0], _models(checks)
    if doubts := [check.claims for check in checks if check.claims]:
        return doubts[0]
    if first.section in REASSURANCES:
        untested = tuple(dict.fromkeys(check.code for check in checks if check.status == "untested"))
        clear = holding(results, REASSURANCES[first.section](models, column))
        return (*clear, *_spread(first, models, results)) if clear else doubts_left(untested[:2], models, results)
    if first.code == "worse_than_previous" and results.previous:
        metric = results.previous.main_change(models[0]).figure
        return (decision.WasAndIs(models[0], *results.previous.figures(models[0], metric)),)
    if first.code == "worse_at_threshold" and _is_fair(results) and (baseline := results.settings.baseline):
        figures = matched_figures(results.measurements, models[0], baseline)
        return holding(results, comparison.CatchesMore(models[0], baseline, *figures))
    if first.code == "worse_than_chance" and results.verdict.model and not results.decision:
        return holding(results, BeatsChance(results.focus, skill_figure(results.model(results.focus))))
    return ()


def _spread(check: Check, models: Sequence[str], results: Results) -> Iterator[Words]:
    """How alike the groups, periods or folds are."""
    if not models or check.kind not in ("groups", "periods", "folds"):
        return
    model = results.model(models[0])
    parts = [part.in_use for part in getattr(model, check.kind) if check.column in (None, part.column)]
    figures = [Figure(model.main_metric, part.all_metrics[model.main_metric]) for part in parts]
    known = sorted((one for one in figures if one.estimate.value is not None), key=lambda one: one.value)
    if len(known) > 1:
        yield statement("checklist.spread", model=model.name, low=known[0], high=known[-1])


def doubts_left(codes: Sequence[str], models: Sequence[str], results: Results) -> tuple[Words, ...]:
    fall = _fall_from_training(results.model(models[0])) if models and "overfit" in codes else ()
    others = tuple(code for code in codes if not (fall and code == "overfit"))
    return (*fall, slices.CannotRuleOut(others)) if others else fall


def _fall_from_training(model: ModelEvaluation) -> tuple[Words, ...]:
    """It may be plain, although its size is in doubt."""
    if (train := next((part for part in model.splits if part.role == "train"), None)) is None:
        return ()
    then, now = (Figure(model.main_metric, one.all_metrics[model.main_metric]) for one in (train, model))
    if now.estimate.value is not None and now.value < then.value:
        return statement("checklist.fall", model=model.name, then=then, now=now), statement("checklist.size")
    return ()


def _is_fair(results: Results) -> bool:
    """A lead that may come from a leak or a misreading gets no tick."""
    return not any(
        FAULTS[one.code].undoes for one in (results.decision.reasons if results.decision else ()) if one.code in FAULTS
    )


def _models(checks: Sequence[Check]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(check.model for check in checks if check.model))


def _comparison(results: Results) -> Iterator[Row]:
    """A rival that is held back still gets its due."""
    if (made := results.decision) and made.code == "not_yet" and made.difference and _is_fair(results):
        yield Row("clear", statement("topic.better"), (made.difference,), "comparison")


def _probabilities(results: Results) -> Iterator[Row]:
    name = in_question(results)[0]
    for check in (one for one in results.checks if (one.code, one.model) == ("miscalibrated", name)):
        claim = overall_claim(results.model(name), check)
        known: dict[type, Status] = {calibration.Calibrated: "clear", calibration.Expects: "untested"}
        status = known.get(type(claim), "found")
        if status == "clear" and is_off_within(results, name):
            continue
        if status != "untested" or not results.settings.has_threshold or results.settings.is_by_saving:
            yield Row(status, statement(check.topic), (claim,), check.section, (check,) if check.claims else ())


def is_off_within(results: Results, model: str | None) -> bool:
    """Probabilities that are off in a grade, a group or a segment get no reassurance overall."""
    within = ("grade_underestimated", "group_miscalibrated", "weak_segment")
    return any(check.claims for check in results.checks if check.model == model and check.code in within)
