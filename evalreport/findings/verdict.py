"""Which model is best, and whether the data show it."""

import math
from dataclasses import dataclass, replace

from evalreport.findings.checks.models import chance_claim, skill_figure
from evalreport.findings.claim import Claim, Figure
from evalreport.findings.claims import comparison
from evalreport.findings.claims.data import OneClass, TooFewToJudge
from evalreport.findings.claims.model import BeatsChance
from evalreport.findings.claims.overheads import Cheapest, CouldTrail, LabelsNeeded, Spends
from evalreport.findings.standings import Place, Standings, failure


@dataclass(frozen=True)
class Verdict:
    code: str
    model: str | None  # the leader; None when no model can be recommended
    ranking: tuple[str, ...]  # the best first
    claims: tuple[Claim, ...]  # the first is the heading
    cases_needed: int | None = None
    cheapest: str | None = None  # on the first overhead, of those not shown to trail the leader
    thrift: tuple[Claim, ...] = ()  # the case for the cheapest, where there is a choice

    @property
    def is_judged(self) -> bool:
        return self.model is not None or self.code == "trade_off"


def judge(standings: Standings) -> Verdict:
    verdict = _on_merit(standings)
    return _with_cheapest(verdict, verdict.model, standings) if verdict.model else verdict


def _with_cheapest(verdict: Verdict, leader: str, standings: Standings) -> Verdict:
    measured = standings.measured
    prices = {model.name: model.overheads[0] for model in measured.models if model.overheads}
    if not prices:
        return verdict
    fit = (name for name in verdict.ranking[1:] if name not in standings.unfit)
    peers = [leader, *(name for name in fit if standings.of(leader, name).place is not Place.AHEAD)]
    cheapest = min(peers, key=lambda name: prices[name].mean)  # of equals, the better
    rival = next((name for name in peers if name != cheapest), None)
    if rival is None or prices[rival].mean == prices[cheapest].mean:
        return replace(verdict, cheapest=cheapest)
    own, gain = prices[cheapest], standings.gain(rival, cheapest)
    claims = [Cheapest(cheapest, own.column), Spends(cheapest, rival, own.column, own.rounded, prices[rival].rounded)]
    if (gain.high or 0) > 0:
        gap = Figure(measured.criterion, gain, is_difference=True)
        claims.append(CouldTrail(cheapest, rival, gap, standings.settings.level))
    if needed := standings.of(cheapest, rival).cases_needed:
        claims.append(_to_settle(standings, cheapest, rival, needed))
    return replace(verdict, cheapest=cheapest, thrift=tuple(claims))


def _on_merit(standings: Standings) -> Verdict:
    measured, baseline = standings.measured, standings.settings.baseline
    anchor = min(model.name for model in measured.models)  # paired differences allow for tuning, and figures do not
    merits = {
        m.name: 0 if m.name == anchor else round(standings.gain(m.name, anchor).value or 0, 13) for m in measured.models
    }
    by_merit = sorted(merits, key=lambda name: (-merits[name], name != baseline, name))
    first = min(
        by_merit,
        key=lambda name: (
            name in standings.unfit and bool(failure(measured.model(name), measured)),
            name in standings.unfit,
        ),
    )
    ranking, leader = (first, *(name for name in by_merit if name != first)), measured.model(first)
    passed_over, rivals = tuple(by_merit[: by_merit.index(first)]), by_merit[by_merit.index(first) + 1 :]
    aside = (comparison.SetAside(passed_over, len(passed_over)),) if passed_over else ()
    if code := failure(leader, measured):
        claim = {"one_class": OneClass(), "too_few_cases": TooFewToJudge()}.get(code) or chance_claim(leader)
        return Verdict(code, None, ranking, (claim,))
    if not rivals:
        return Verdict("single_model", first, ranking, (BeatsChance(first, skill_figure(leader)), *aside))
    stands = {rival: standings.of(first, rival) for rival in rivals}
    if traded := [rival for rival in rivals if stands[rival].is_trade_off]:
        return Verdict("trade_off", None, ranking, standing_claims(standings, first, traded[:1]))
    claims = standing_claims(standings, first, rivals)
    needed = next((one.cases_needed for one in stands.values() if one.place is Place.UNRESOLVED), None)
    if not claims:  # every rival is unfit, and none trails
        claims = (comparison.SetAside(tuple(rivals), len(rivals)),)
    return Verdict(_CODES[type(claims[0])], first, ranking, (*claims, *aside), needed and _in_cases(needed, standings))


_CODES: dict[type[Claim], str] = {
    comparison.Unresolved: "no_detectable_difference",
    comparison.BeatsNarrowly: "small_lead",
    comparison.Identical: "practically_tied",
    comparison.Level: "practically_tied",
    comparison.Beats: "clear_winner",
    comparison.SetAside: "no_detectable_difference",
}


def standing_claims(standings: Standings, model: str, rivals: list[str]) -> tuple[Claim, ...]:
    """How a model stands against some others, the nearest first."""
    criterion, stands = standings.measured.criterion, {rival: standings.of(model, rival) for rival in rivals}

    def placed(place: Place, *, is_small: bool = False) -> tuple[str, ...]:
        told = {name: one for name, one in stands.items() if not one.is_set_aside}
        return tuple(name for name, one in told.items() if (one.place, one.is_small) == (place, is_small))

    claims: list[Claim] = []
    if len(rivals) == 1 and stands[rivals[0]].is_trade_off:
        return comparison.TradeOff(model, rivals[0]), *_class_claims(standings, model, rivals[0])
    if unresolved := placed(Place.UNRESOLVED):
        claims.append(comparison.Unresolved(model, unresolved, criterion))
        if needed := stands[unresolved[0]].cases_needed:
            claims.append(_to_settle(standings, model, unresolved[0], needed))
    if narrowly := placed(Place.AHEAD, is_small=True):
        claims.append(comparison.BeatsNarrowly(model, narrowly, criterion))
    if level := placed(Place.LEVEL):
        is_copy = len(level) == 1 and standings.measured.comparison(model, level[0]).is_identical
        claims.append(comparison.Identical(model, level[0]) if is_copy else comparison.Level(model, level, criterion))
    if beaten := placed(Place.AHEAD):
        claims.append(comparison.Beats(model, beaten, criterion))
    claims += [comparison.Beats(rival, (model,), criterion) for rival in rivals if stands[rival].place is Place.BEHIND]
    return *claims, *_class_claims(standings, model, rivals[0])


def _class_claims(standings: Standings, model: str, rival: str) -> list[Claim]:
    """Where the less accurate of two is clearly better on a class, each one's best class."""
    claims: list[Claim] = []
    measured, is_ahead = standings.measured, (standings.gain(model, rival).value or 0) >= 0
    for one, other in ((rival, model), (model, rival)) if is_ahead else ((model, rival), (rival, model)):
        if (label := standings.better_class(one, other)) is None:
            break
        own, theirs = (m.recalls[measured.data.classes.index(label)] or 0 for m in measured.in_order((one, other)))
        claims.append(comparison.BetterOnClass(one, other, label, own, theirs))
    return claims


def _to_settle(standings: Standings, model: str, rival: str, rows: int) -> Claim:
    data = standings.measured.data
    if not (data.sampled or standings.settings.overhead):
        return comparison.CasesNeeded(model, rival, _rounded_up(rows))
    return LabelsNeeded(model, rival, _rounded_up(_in_cases(rows, standings) - (data.sampled or data.n)))


def _in_cases(rows: int, standings: Standings) -> int:
    """More samples of the same cases would settle little, so it is cases that must be added."""
    data = standings.measured.data
    return math.ceil(rows * data.sampled / data.n) if data.sampled else rows


def _rounded_up(cases: int) -> int:
    """To two digits."""
    step: int = 10 ** max(0, len(str(cases)) - 2)
    return -(-cases // step) * step
