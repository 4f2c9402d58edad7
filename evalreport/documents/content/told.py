"""What each section of a review says of its checks: a heading, and each finding once, with what to do about it."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.documents.content.checklist import REASSURANCES, doubts_left, is_off_within
from evalreport.documents.content.common import model_line_styles
from evalreport.findings.checks.calibration import overall_claim
from evalreport.findings.claim import Words, holding
from evalreport.findings.claims.calibration import Calibrated, Expects, TooHigh, TooLow
from evalreport.findings.claims.slices import AlsoFound, SameFor
from evalreport.findings.faults import FAULTS, Check
from evalreport.findings.statement import statement
from evalreport.results.run import Results

_OF_EVERY_MODEL = ("data", "ranking", "comparison")  # the others draw only some


@dataclass(frozen=True)
class Told:
    heading: Words | None  # with nothing to claim, the section has another or its topic
    lines: tuple[Words, ...]  # what else was found
    remedies: tuple[Words, ...]

    @property
    def whole(self) -> tuple[Words, ...]:
        return *filter(None, [self.heading]), *self.lines, *self.remedies


def told(results: Results) -> dict[str, Told]:
    return {name: _section(name, results) for name in dict.fromkeys(fault.section for fault in FAULTS.values())}


def _section(name: str, results: Results) -> Told:
    order = [None, *results.focus_first]
    checks = sorted((one for one in results.checks if one.section == name), key=lambda one: order.index(one.model))
    if name == "confusion":  # only of the matrices that it shows, and the top tenth's is not the one checked
        checks = [one for one in checks if (one.topic or one.model in results.subjects) and not results.is_top_tenth]
    found = [check for check in checks if check.status == "found"]
    shown: Sequence[str | None] = order if name in _OF_EVERY_MODEL else [None, *results.subjects]
    if name == "calibration":
        shown = [model for model, style in model_line_styles(results).items() if style.stands_out]
    faults = [check for check in checks if check.claims and check.topic and check.model in shown]
    faults.sort(key=lambda one: (one.status != "found", one.code != "worse_in_group", list(FAULTS).index(one.code)))
    heading: Words | None = faults[0].claims[0] if faults else None
    lines = _lines(found, results)
    if name == "calibration" and (own := next(iter(checks), None)) and own.status != "found":
        claim = overall_claim(results.model(own.model or ""), own)
        if isinstance(claim, Calibrated) and is_off_within(results, own.model):
            claim = Expects(claim.model, claim.stated, claim.observed)
        elif isinstance(claim, TooHigh | TooLow):  # too small for a finding, but the first page says No
            found.insert(0, own)
        heading, lines = heading or claim, [*lines, claim]
    if name in REASSURANCES and not faults:
        heading = next(iter(holding(results, REASSURANCES[name](results.verdict.ranking, None))), None)
        if untested := [one for one in checks if one.status == "untested" and one.model in shown]:
            doubts = doubts_left(tuple(dict.fromkeys(one.code for one in untested)), results.subjects, results)
            heading, lines = heading or doubts[0], [*doubts, *lines]
    return Told(heading, tuple(line for line in lines if line != heading), _remedies(found, results))


def _remedies(found: Sequence[Check], results: Results) -> tuple[Words, ...]:
    """Each once, for the first model that needs it. A model that is being replaced needs none."""
    retired = results.decision.baseline if results.decision and results.decision.code == "replace" else ""
    mendable = {one.remedy: one.model for one in reversed(found) if one.remedy and one.model != retired}
    if "remedy.keep" in mendable:  # the model in use is a model of their own
        mendable.pop("remedy.apart", None)
    return tuple(statement(key, model=model) for key, model in reversed(mendable.items()))


def _lines(found: Sequence[Check], results: Results) -> list[Words]:
    """A note is said once. A fault is said of each subject, and of the first other model where no subject has it."""
    lines: list[Words] = []
    for code, column in dict.fromkeys((check.code, check.column) for check in found):
        first, *others = (check for check in found if (check.code, check.column) == (code, column))
        own = [first, *(check for check in others if check.topic and check.model in results.subjects)]
        lines += [claim for check in own for claim in check.claims if claim not in lines]
        if rest := tuple(check.model or "" for check in others if check not in own):
            lines.append((AlsoFound if first.topic else SameFor)(code, rest, len(rest)))
    return lines
