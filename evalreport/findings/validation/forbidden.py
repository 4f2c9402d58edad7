"""`--forbid`: a finding fails the gate unless it is ruled out."""

from collections.abc import Iterator, Sequence

from evalreport.errors import InputError, nearest
from evalreport.findings.checks import CODES, OF_SLICES
from evalreport.findings.statement import Check, statement
from evalreport.findings.validation.outcome import Outcome, unmeasured
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.gaps import worst
from evalreport.predictions import LostSlice
from evalreport.settings import Settings
from evalreport.settings.declaration import flag
from evalreport.settings.requirements import Prohibition

# Plain facts, which need no test and so are listed among the checks only when they are found.
ALWAYS_CHECKED = frozenset(
    {
        "no_positive_predictions",
        "class_never_predicted",
        "class_never_true",
        "curves_cross",
        "threshold_tuned_on_test",
        "hard_labels",
        "not_probabilities",
        "rows_dropped",
        "repeated_ids",
        "unknown_answers",
    }
)
_AT_THRESHOLD = ("no_positive_predictions", "accuracy_misleads", "threshold_tuned_on_test")
NOT_OF_RISK_MODELS = (*_AT_THRESHOLD, "curves_cross")
_NEEDS = {  # one option of each list
    "overfit": [["split"]],
    "ids_in_two_splits": [["split"], ["id"]],
    "few_clusters": [["cluster"]],
    "drift": [["period", "split"]],
    "performance_drift": [["period"]],
    "group_gap": [["group"]],
    "group_miscalibrated": [["group"]],
    "grade_underestimated": [["grade"]],
    "worse_than_previous": [["previous"]],
    "weak_segment": [["feature"]],
}


def check_prohibition(
    forbidden: Prohibition,
    models: Sequence[ModelEvaluation],
    checks: Sequence[Check],
    lost: Sequence[LostSlice],
    settings: Settings,
) -> Iterator[Outcome]:
    code = forbidden.code
    _refuse_what_is_not_looked_for(code, checks, settings)
    demand = statement("requirements.demand.forbidden", fault=statement(f"check.{code}"))
    unseen = unmeasured([part for part in lost if part.kind == OF_SLICES.get(code)])
    for model in models:
        own = [check for check in checks if check.code == code and check.model in (None, model.name)]
        status = worst(check.status for check in own) if own else "clear" if code in ALWAYS_CHECKED else "unchecked"
        details = [check.finding.statement for check in own if check.finding] + unseen
        threshold = None
        if code in (*_AT_THRESHOLD, "group_gap") and isinstance(model, BinaryModel) and not model.is_labels:
            threshold = model.operating_point.threshold
            details.append(statement("requirements.at", threshold=threshold))
        yield Outcome(
            str(forbidden), model.name, status == "clear", demand, None, f"finding_{status}", tuple(details), threshold
        )


def _refuse_what_is_not_looked_for(code: str, checks: Sequence[Check], settings: Settings) -> None:
    if code not in CODES:
        match = nearest(code, CODES)
        raise InputError("forbid.misspelt" if match else "forbid.unknown", code=code, nearest=match, choices=CODES)
    if not settings.has_threshold and code in NOT_OF_RISK_MODELS:
        raise InputError("risk.needs_threshold", flag=f"--forbid {code}")
    for options in () if any(check.code == code for check in checks) else _NEEDS.get(code, ()):
        if not any(getattr(settings, name) for name in options):
            raise InputError("forbid.needs", code=code, flags=list(map(flag, options)))
