"""Whether a rating grade had more events than its probabilities allow."""

from collections.abc import Iterator, Sequence

from evalreport.findings.checks.calibration import totals
from evalreport.findings.claim import Claim
from evalreport.findings.claims.calibration import GradesMayBeLow, GradesTooLow, TooLow
from evalreport.findings.faults import Check
from evalreport.measures.binary.calibration.grades import BackTest, Grade
from evalreport.measures.binary.model import ScoredModel
from evalreport.measures.statistics.gaps import Status

SIGNIFICANCE = 0.05  # of one grade's own test, as validators apply it
_ALARM = 0.05  # for all grades and models together, by the exact test
_MATERIAL = 1.1  # observed over expected
_RULED_OUT = 1.75  # of the whole portfolio, for the check to be clear


def grade_checks(models: Sequence[ScoredModel]) -> Iterator[Check]:
    tested = [(model, model.back_test) for model in models if model.back_test]
    tests = sum(len(back_test.grades) + 1 for _, back_test in tested)
    for model, back_test in tested:
        total, labels = back_test.total, tuple(grade.label for grade in failing(back_test))
        material = [g for g in (*back_test.grades, total) if (g.observed.value or 0) > _MATERIAL * g.expected]
        claims: tuple[Claim, ...] = (GradesMayBeLow(model.name, labels, len(labels)),) if labels else ()
        status: Status = "untested"
        if shown := [grade.label for grade in material if grade.exact_p * tests < _ALARM]:
            status, sure = "found", tuple(label for label in labels if label in shown)
            claims = (GradesTooLow(model.name, sure, len(sure)) if sure else TooLow(*totals(model)),)
            if rest := tuple(label for label in labels if label not in sure):
                claims += (GradesMayBeLow(model.name, rest, len(rest)),)
        elif (
            all(grade.jeffreys_p * tests >= _ALARM for grade in material)
            and (total.observed.high or 0) < _RULED_OUT * total.expected
        ):
            status = "clear"
        yield Check("grade_underestimated", status, model.name, back_test.column, claims, "grades")


def fails(grade: Grade) -> bool:
    """Its own test, however many grades there are. A tiny probability makes p small even with no event."""
    return grade.jeffreys_p < SIGNIFICANCE and (grade.observed.value or 0) > grade.expected


def failing(back_test: BackTest) -> list[Grade]:
    return list(filter(fails, back_test.grades))
