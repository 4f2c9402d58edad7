"""Whether to replace the model in use. It is decided last, from all that was found."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from evalreport.findings.checks.data import MANY_DROPPED, dropped_unevenly
from evalreport.findings.checks.models import skill_figure
from evalreport.findings.checks.rivals import late_lead
from evalreport.findings.claim import Brief, Claim, Figure, holding
from evalreport.findings.claims import comparison, decision
from evalreport.findings.claims.model import NearPerfect
from evalreport.findings.conclusions import PER, Conclusions, Decision, Reason
from evalreport.findings.faults import Check
from evalreport.findings.standings import Place
from evalreport.findings.verdict import standing_claims

_PREFERRED = ("replace", "not_yet", "move_threshold", "undecided", "keep")
_NEAR_PERFECT, _FAR_FROM_IT = 0.99, 0.95


def decide(results: Conclusions) -> Decision | None:
    """Against each rival, and then for the best that can take the baseline's place."""
    if (baseline := results.settings.baseline) is None:
        return None
    each = [_Case(results, name, baseline) for name in results.verdict.ranking if name != baseline]
    each.sort(key=lambda case: case.model != results.verdict.cheapest)  # as good a case, at a lower price
    chosen = min(each, key=lambda case: (_PREFERRED.index(case.code), case.model in results.standings.unfit))
    held = [Brief(reason.claim) for case in each[: each.index(chosen)] for reason in case.reasons[:1]]
    moved = results.measurements.retuned if chosen.code == "move_threshold" else None
    return Decision(
        chosen.code,
        chosen.model,
        baseline,
        chosen.course(),
        (*chosen.grounds(), *held[:3]),
        chosen.difference(),
        chosen.reasons,
        moved.point.threshold if moved else None,
    )


@dataclass(frozen=True)
class _Case:
    results: Conclusions
    model: str
    baseline: str

    @property
    def place(self) -> Place:
        is_judged = self.results.verdict.is_judged
        return self.results.standings.of(self.model, self.baseline).place if is_judged else Place.UNRESOLVED

    @property
    def code(self) -> str:
        if self.place is Place.UNRESOLVED:
            return "undecided"
        if self.place is not Place.AHEAD:
            return "keep"
        if self.reasons:
            return "not_yet"
        return "move_threshold" if self._is_only_the_threshold() else "replace"

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return tuple(self._reasons()) if self.place is Place.AHEAD else ()

    def _reasons(self) -> Iterator[Reason]:
        results = self.results
        if failed := results.failure(self.model):
            yield Reason("requirement_failed", failed)
        own, other = (skill_figure(results.model(name)) for name in (self.model, self.baseline))
        if own.value > _NEAR_PERFECT and other.value < _FAR_FROM_IT:
            yield Reason("near_perfect", NearPerfect(self.model, own))
        yield from (Reason(one.code, one.claims[0]) for one in results.findings if self._holds_back(one))

    def _holds_back(self, found: Check) -> bool:
        """A loss by the rival; or a sign that the two were not compared fairly."""
        match found.code:
            case "worse_in_group" | "worse_at_threshold" | "worse_on_tag":
                return found.model == self.model
            case "near_perfect":
                return (
                    found.model == self.model and bool(found.column) and not self.results.has(found.code, self.baseline)
                )
            case "worse_than_chance" | "labels_permuted":
                return found.model == self.baseline
            case "rows_dropped":
                data = self.results.data
                is_many = data.dropped > MANY_DROPPED * data.n or bool(dropped_unevenly(data))
                return found.model == self.model and is_many
        return found.code == "ids_in_two_splits"

    def _is_only_the_threshold(self) -> bool:
        if (moved := self.results.measurements.retuned) is None:
            return False
        test, sign = moved.rivals[self.model], -1 if self.results.settings.has_costs else 1
        is_shown = test.p is not None and test.p < 1 - self.results.settings.level
        is_ahead = is_shown and sign * (test.difference.value or 0) > 0
        return not is_ahead and sign * (moved.present.difference.value or 0) < 0

    def course(self) -> Claim:
        names, moved = (self.model, self.baseline), self.results.measurements.retuned
        match self.code:
            case "replace" if self._closer(self.baseline, self.model):
                return decision.ReplaceRecalibrated(*names)
            case "replace":
                return decision.Replace(*names)
            case "not_yet":
                return decision.NotYet(*names, Brief(self.reasons[0].claim))
            case "move_threshold" if moved:
                return decision.MoveThreshold(*names, moved.point.threshold or 0)
            case "keep":
                return decision.Keep(*names)
        return decision.Undecided(*names)

    def grounds(self) -> Iterator[Claim | Brief]:
        results, model, baseline = self.results, self.model, self.baseline
        if not results.verdict.is_judged:
            yield from results.verdict.claims
            return
        if unfit := tuple(name for name in (model, baseline) if name in results.standings.unfit):
            yield comparison.SetAside(unfit, len(unfit))
        if self.code != "move_threshold":
            yield from standing_claims(results.standings, model, [baseline])
        yield from (Brief(reason.claim) for reason in self.reasons[1:])
        if self.code in ("keep", "undecided"):
            yield from late_lead(results.measurements, model, baseline, results.settings.level)
        if moved := results.measurements.retuned:
            threshold, saved = moved.point.threshold or 0, moved.present.difference.in_money(PER).value or 0
            if self.code == "move_threshold":
                yield decision.NoLeadThere(model, baseline, threshold)
            if results.settings.has_costs:
                yield from holding(results, decision.MovingSaves(baseline, threshold, saved, PER))
        if (
            self.code in ("keep", "undecided")
            and (costs := results.model(model).costs)
            and results.model(model).threshold
        ):
            yield from holding(results, decision.CheaperElsewhere(model, baseline, costs.cheapest_threshold))
        yield from self._closer(baseline, model) if self.code == "replace" else self._closer(model, baseline)
        if self.code == "replace":
            rivals = (name for name in results.verdict.ranking if name not in (model, baseline))
            others = [name for name in rivals if not replace(self, model=name).reasons]
            if peers := tuple(name for name in others if results.standings.of(model, name).place is Place.UNRESOLVED):
                yield comparison.Unresolved(model, peers, results.measurements.criterion)

    def difference(self) -> Claim | None:
        results, names = self.results, (self.model, self.baseline)
        gain, criterion = results.standings.gain(*names), results.measurements.criterion
        if not gain.value or gain.low is None or not results.verdict.is_judged:
            return None
        ahead, behind = names if gain.value > 0 else names[::-1]
        lead = results.standings.gain(ahead, behind)
        if criterion != "cost":
            return comparison.Differs(
                ahead, behind, Figure(criterion, lead, is_difference=True), results.settings.level
            )
        saved = lead.in_money(PER)
        return comparison.CostsLess(
            ahead, behind, saved.value or 0, saved.low or 0, saved.high or 0, PER, results.settings.level
        )

    def _closer(self, model: str, rival: str) -> tuple[Claim, ...]:
        """The AUC does not see calibration, which is half of what a risk model is for."""
        results = self.results
        if results.settings.has_threshold:
            return ()
        figures = (results.figure(name, "brier") for name in (model, rival))
        return holding(results, comparison.CloserProbabilities(model, rival, *figures))
