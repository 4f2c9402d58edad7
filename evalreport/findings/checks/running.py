"""Every check that applies."""

from dataclasses import replace

from evalreport.findings.checks.calibration import calibration_checks
from evalreport.findings.checks.data import data_checks, dropped_unevenly
from evalreport.findings.checks.models import model_checks
from evalreport.findings.checks.rivals import rival_checks
from evalreport.findings.checks.segments import segment_checks
from evalreport.findings.checks.slices import Examination
from evalreport.findings.checks.tasks import task_checks
from evalreport.findings.claims.model import Renumbered
from evalreport.findings.faults import CODES, Check, found
from evalreport.findings.previous import Previous
from evalreport.measures.data import DataSummary
from evalreport.measures.renumbering import renumberings
from evalreport.measures.task import Measured
from evalreport.settings import Settings


def run_checks(measured: Measured, previous: Previous | None, settings: Settings) -> tuple[Check, ...]:
    checks = [
        *data_checks(measured.data, settings),
        *task_checks(measured, settings),
        *rival_checks(measured, settings),
    ]
    for name, better in renumberings(measured).items():
        checks.append(found("labels_permuted", name, Renumbered(name, better.accuracy)))
    for model in measured.models:
        checks += model_checks(model, measured, settings)
        checks += calibration_checks(model, measured, settings.level)
        checks += Examination(model, measured, settings.level).checks()
        checks += segment_checks(model, measured, settings)
    checks += previous.checks() if previous else ()
    return tuple(sorted((_unless_lost(one, measured.data) for one in checks), key=lambda one: CODES.index(one.code)))


def _unless_lost(check: Check, data: DataSummary) -> Check:
    """Nothing is clear where a slice has lost all its rows, nor a change over time where one class has lost many."""
    is_blind = any(part.kind == check.kind for part in data.origin.lost_slices)
    is_blind |= check.code == "worse_than_previous" and bool(dropped_unevenly(data))
    return replace(check, status="untested") if is_blind and check.status == "clear" else check
