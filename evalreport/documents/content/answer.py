"""The headline, which answers the weightiest question that was asked, and the lead, with all that would change it."""

from collections.abc import Iterator, Sequence

from evalreport.documents.content.portrait import Portrait
from evalreport.findings.checks.data import MANY_DROPPED
from evalreport.findings.claim import Brief, Words
from evalreport.findings.claims.comparison import Beats, CasesNeeded, WorseIn, WorseOnSegment
from evalreport.findings.claims.data import Dropped, Unscored
from evalreport.findings.claims.decision import NotYet
from evalreport.findings.conclusions import Decision
from evalreport.findings.faults import Check
from evalreport.findings.statement import statement
from evalreport.results.run import Results


def answer(results: Results, portrait: Portrait) -> list[Words]:
    """The first is the headline."""
    said: list[Words] = []
    for words in (*_answers(results, portrait.how_good), *portrait.caveats, *_doubts(results)):
        if _claim(words) not in map(_claim, said) and _claim(words) != _reason(said):
            said.append(words)
    return said


def in_question(results: Results) -> tuple[str, ...]:
    """The models whose faults bear on the answer. First, the one that the page would have the reader use."""
    decision = results.decision
    if decision is None:
        return (results.focus,)
    if decision.code == "replace":
        return tuple(dict.fromkeys((decision.model, results.focus)))
    pair = (decision.model, decision.baseline) if decision.code == "not_yet" else (decision.baseline, decision.model)
    return tuple(dict.fromkeys((*pair, results.focus)))


def bears_on_the_answer(check: Check, results: Results) -> bool:
    if check.code == "rows_dropped" and results.data.dropped <= MANY_DROPPED * results.data.n:
        is_plain = {type(claim) for claim in check.claims} <= {Dropped, Unscored}
        return results.settings.missing == "drop" or not is_plain
    if check.code == "no_positive_predictions" and (results.is_top_tenth or results.settings.refer):
        return False
    return check.fault.is_misreading or check.model in (None, *in_question(results))


def _answers(results: Results, how_good: Sequence[Words]) -> Iterator[Words]:
    decision, verdict, (model, *_) = results.decision, results.verdict, in_question(results)
    if (failure := results.failure(model)) and not (decision and decision.code == "not_yet"):
        yield failure if failure.count == 1 else Brief(failure)
    falls = [one for one in results.findings if one.code == "worse_than_previous"]
    yield from (Brief(one.claims[0]) for one in falls if one.model == model)
    if decision:
        yield from (decision.course, *_grounds(decision))
        yield from (claim for claim in verdict.thrift if not isinstance(claim, CasesNeeded))
    elif verdict.thrift:
        yield from verdict.thrift[:2]
        yield from (claim for claim in verdict.claims if not isinstance(claim, CasesNeeded))
        yield from verdict.thrift[2:]
    elif verdict.model is None or len(verdict.ranking) > 1:
        yield Brief(verdict.claims[0])
        yield from verdict.claims[1:]
    if verdict.model and not (decision or verdict.thrift):
        yield from how_good
    yield from (Brief(one.claims[0]) for one in falls if one.model in results.subjects)
    if failure and not decision:
        yield from [Brief(success) for name in verdict.ranking if (success := results.success(name))][:1]


def _grounds(decision: Decision) -> Iterator[Words]:
    """A rival that is held back gets its due, and the reader is told what to do meanwhile."""
    if decision.code != "not_yet":
        yield from decision.grounds
        return
    yield from (statement("summary.overall", claim=one) if isinstance(one, Beats) else one for one in decision.grounds)
    if len(decision.reasons) == 1 and type(decision.reasons[0].claim) in (WorseIn, WorseOnSegment):
        yield statement("summary.meanwhile", baseline=decision.baseline)


def _doubts(results: Results) -> Iterator[Words]:
    """One sentence for each kind."""
    found = [one for one in results.findings if one.fault.undoes and bears_on_the_answer(one, results)]
    order = [*in_question(results), *results.verdict.ranking]
    for code in dict.fromkeys(one.code for one in found):
        first = min((one for one in found if one.code == code), key=lambda one: order.index(one.model or order[0]))
        yield Brief(first.claims[0])


def _claim(words: Words) -> Words:
    return words.claim if isinstance(words, Brief) else words


def _reason(said: Sequence[Words]) -> Words | None:
    return next((words.reason.claim for words in said if isinstance(words, NotYet)), None)
