"""`--forbid`: a finding fails the gate unless it is ruled out."""

from collections.abc import Iterator, Sequence

from evalreport.errors import InputError, nearest
from evalreport.findings.checks.data import unmeasured
from evalreport.findings.claim import Words
from evalreport.findings.faults import CODES, FAULTS, Check
from evalreport.findings.gates.outcome import Outcome
from evalreport.findings.statement import statement
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.gaps import worst
from evalreport.predictions import LostSlice
from evalreport.settings import Settings
from evalreport.settings.declaration import flag
from evalreport.settings.requirements import Prohibition

AGAINST_BASELINE = ("segment_regression", "worse_in_group", "worse_at_threshold", "worse_on_tag")
_REASONS = {"found": "finding_found", "clear": "finding_clear", "untested": "finding_untested"}


def check_prohibition(
    forbidden: Prohibition,
    models: Sequence[ModelEvaluation],
    checks: Sequence[Check],
    lost: Sequence[LostSlice],
    settings: Settings,
) -> Iterator[Outcome]:
    code = forbidden.code
    _refuse_what_is_not_looked_for(code, checks, settings)
    fault, demand = FAULTS[code], statement("requirements.demand.forbidden", code=code)
    for model in models:
        own = [check for check in checks if check.code == code and check.model in (None, model.name)]
        if code == "group_miscalibrated":  # what is wrong overall is wrong in the groups too
            own += [
                one for one in checks if (one.code, one.model, one.status) == ("miscalibrated", model.name, "found")
            ]
        status = worst(check.status for check in own) if own else "clear" if fault.is_fact else None
        details: list[Words] = [claim for check in own for claim in check.claims]
        details += unmeasured([part for part in lost if any(part.kind == check.kind for check in own)])
        threshold = model.threshold if fault.at_threshold or code == "group_gap" else None
        if threshold is not None:
            details.append(statement("requirements.at", threshold=threshold))
        reason = _REASONS[status] if status else "finding_unchecked"
        yield Outcome(str(forbidden), model.name, status == "clear", demand, None, reason, tuple(details), threshold)


def _refuse_what_is_not_looked_for(code: str, checks: Sequence[Check], settings: Settings) -> None:
    if code not in CODES:
        match = nearest(code, CODES)
        raise InputError("forbid.misspelt" if match else "forbid.unknown", code=code, nearest=match, choices=CODES)
    if not settings.has_threshold and FAULTS[code].at_threshold:
        raise InputError("risk.needs_threshold", flag=f"--forbid {code}")
    for options in () if any(check.code == code for check in checks) else FAULTS[code].needs:
        if not any(getattr(settings, name) for name in options.split("|")):
            raise InputError("forbid.needs", code=code, flags=list(map(flag, options.split("|"))))
