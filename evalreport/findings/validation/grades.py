"""Whether a rating grade had more events than its probabilities allow."""

from collections.abc import Iterator

from evalreport.findings.statement import Check, finding
from evalreport.measures.binary.calibration.grades import BackTest, Grade
from evalreport.measures.binary.model import ScoredModel
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.task import Measurements

SIGNIFICANCE = 0.05  # of one grade's own test, as validators apply it
_ALARM = 0.05  # for all grades and models together, by the exact test
_MATERIAL = 1.1  # observed over expected
_RULED_OUT = 1.75  # of the whole portfolio, for the check to be clear


def grade_checks(measured: Measurements[ModelEvaluation]) -> Iterator[Check]:
    tested = {m.name: m.back_test for m in measured.models if isinstance(m, ScoredModel) and m.back_test}
    tests = sum(len(back_test.grades) + 1 for back_test in tested.values())
    for name, back_test in tested.items():
        total, column = back_test.total, back_test.column
        failed = [grade for grade in back_test.grades if _is_underestimated(grade, tests)]
        if not failed and not _is_underestimated(total, tests):
            doubtful = any(fails(grade) and _is_material(grade) for grade in (*back_test.grades, total))
            is_clear = not doubtful and (total.observed.high or 0) < _RULED_OUT * total.expected
            yield Check("grade_underestimated", "clear" if is_clear else "untested", name, column)
            continue
        worst = min(failed or [total], key=lambda grade: grade.jeffreys_p)
        found = finding(
            "grade_underestimated",
            name,
            wording="" if failed else "total",
            metric="",
            column=column,
            count=len(failed),
            labels=[grade.label or "–" for grade in failed],
            label=worst.label,
            observed=worst.observed.value,
            expected=worst.expected,
        )
        yield Check(found.code, "found", name, column, found)


def fails(grade: Grade) -> bool:
    """Its own test, however many grades there are. A tiny probability makes p small even with no event."""
    return grade.jeffreys_p < SIGNIFICANCE and (grade.observed.value or 0) > grade.expected


def failing(back_test: BackTest) -> list[Grade]:
    return list(filter(fails, back_test.grades))


def _is_underestimated(grade: Grade, tests: int) -> bool:
    return grade.exact_p * tests < _ALARM and _is_material(grade)


def _is_material(grade: Grade) -> bool:
    return (grade.observed.value or 0) > _MATERIAL * grade.expected
