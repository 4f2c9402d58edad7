"""Each exercise, set from one version's figures. Parts have the letters that they have in the handout."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

import numpy as np

from evalreport.findings.statement import Statement, statement
from evalreport.teaching.exam.questions import Choice, Figure, Number, Part, Problem
from evalreport.teaching.lesson.averages import Averages
from evalreport.teaching.lesson.matrix import Matrix, Term, Working
from evalreport.teaching.lesson.plan import Lesson
from evalreport.teaching.lesson.reading import Reading
from evalreport.teaching.narration import Explanations

_THREE = ("accuracy", "precision", "recall")
_CELLS = ("tp", "fn", "fp", "tn")
_ROUNDING = 0.01  # two decimals, whether rounded or cut short
_GRID_READING = 0.04  # under half a square of the grid
_GAP_DIGITS = 4  # a tolerance includes both its ends, so it stops a millionth of the axis short of the wrong one


@dataclass(frozen=True, eq=False)
class Material:
    """What a version's exercises are set from."""

    lesson: Lesson
    reading: Reading
    key: Explanations
    precisions: Averages | None


def moving(given: Material, random: np.random.Generator) -> Problem:
    """The table in a handout's lesson."""
    items = [
        _in_row(matrix, metric, row)
        for row, matrix in enumerate(given.lesson.others, 1)
        for metric in _THREE
        if matrix.working(metric).value is not None
    ]
    return Problem(statement("handout.moving.topic"), (), (Part("", statement("handout.moving.caption"), (*items,)),))


def _metrics(given: Material, random: np.random.Generator) -> Problem:
    before, after = given.lesson.worked, given.lesson.first_exercise
    rises, falls, stays = (f"exam.metrics.{way}" for way in ("rises", "falls", "stays"))
    ways = random.permutation([rises, falls, stays]).tolist()
    changes = [
        _choice(metric, f"column.{metric}", ways, rises if new > old else falls if new < old else stays)
        for metric in _THREE
        if (old := before.working(metric).exact) is not None and (new := after.working(metric).exact) is not None
    ]
    moved = statement("exam.metrics.change", to=after.threshold, **_counts(before))
    return Problem(
        statement("exam.metrics.title"),
        (statement("exam.metrics.setting", count=after.total, threshold=after.threshold),),
        (_work_out("a", after, _THREE), Part("b", moved, tuple(changes), given.key.changes)),
        matrix=after,
    )


def _count(given: Material, random: np.random.Generator) -> Problem:
    matrix = given.lesson.counting.matrix
    cells = tuple(Number(name, statement(f"column.{name}"), getattr(matrix, name)) for name in _CELLS)
    return Problem(
        statement("handout.count.title"),
        _dots_setting(given),
        (
            Part("a", statement("exam.count.cells", threshold=matrix.threshold), cells, (statement("exam.count.how"),)),
            _work_out("b", matrix, ("specificity", "npv")),
        ),
        figure=_dots(given, statement("handout.alt.cases", threshold=matrix.threshold), matrix.threshold),
    )


def _f(given: Material, random: np.random.Generator) -> Problem:
    matrix, betas = given.lesson.f_exercise, (1, *given.lesson.betas)
    scores = [_f_score(matrix, beta) for beta in betas]
    highest = max(range(3), key=lambda at: scores[at].value) if matrix.fp != matrix.fn else 3
    options = (*(score.label for score in scores), statement("exam.f.equal"))
    order = random.permutation(len(options)).tolist()
    choice = Choice("highest", statement("exam.f.highest"), tuple(options[at] for at in order), order.index(highest))
    return Problem(
        statement("handout.f.title"),
        (statement("exam.f.setting", count=matrix.total, **_counts(matrix)),),
        (
            Part("a", statement("exam.work_out"), (*(_metric(matrix, metric) for metric in _THREE), *scores)),
            Part("b", statement("exam.f.which"), (choice,), (given.key.beta,)),
        ),
    )


def _roc(given: Material, random: np.random.Generator) -> Problem:
    worked = given.lesson.worked
    rows = tuple(matrix for matrix in given.lesson.to_plot if matrix is not worked)
    points = tuple(_in_row(matrix, metric, row) for row, matrix in enumerate(rows, 1) for metric in ("fpr", "recall"))
    corners = [f"exam.roc.{name}" for name in random.permutation(["top_right", "bottom_left", "top_left"])]
    ends = (
        _choice("all", "exam.roc.all", corners, "exam.roc.top_right"),
        _choice("none", "exam.roc.none", corners, "exam.roc.bottom_left"),
    )
    return Problem(
        statement("exam.roc.title"),
        (_totals(worked), statement("exam.roc.setting")),
        (
            Part("a", statement("exam.roc.points"), points),
            Part("b", statement("exam.roc.ends"), ends, (statement("handout.plot.corner"),)),
        ),
        rows=rows,
    )


def _no(given: Material, random: np.random.Generator) -> Problem:
    matrix = given.lesson.worked.saying_no()
    metrics = [f"column.{name}" for name in random.permutation(["accuracy", "specificity", "recall"])]
    telling = _choice("metric", "exam.metric", metrics, "column.recall")
    return Problem(
        statement("handout.no.title"),
        (_totals(matrix), statement("exam.no.setting")),
        (
            _work_out("a", matrix, ("accuracy", "recall")),
            Part("b", statement("exam.no.which"), (telling,), (statement("exam.no.why"),)),
        ),
    )


def _purpose(given: Material, random: np.random.Generator) -> Problem:
    purpose = given.lesson.counting.purpose
    low, high = purpose.gap.steps(_GAP_DIGITS)
    middle, reach = float((low + high) / 2), float((high - low) / 2)
    items = (
        Number("threshold", statement("column.threshold"), middle, reach, "range", gap=purpose.gap),
        Number("fp", statement("exam.purpose.alarms"), purpose.matrix.fp),
    )
    key = "exam.purpose.ask_all" if purpose.wanted == purpose.matrix.positives else "exam.purpose.ask"
    question = statement(key, wanted=purpose.wanted, positives=purpose.matrix.positives)
    return Problem(
        statement("handout.purpose.title"),
        _dots_setting(given),
        (Part("", question, items, (given.key.purpose,)),),
        figure=_dots(given, statement("handout.alt.no_line"), None),
    )


def _curves(given: Material, random: np.random.Generator) -> Problem:
    contest = given.lesson.contest
    by_area, at_limit = contest.by_area, contest.at_limit
    options = tuple(statement("exam.curves.option", letter=curve.letter) for curve in contest.curves)
    largest, best = (
        Choice("curve", statement("column.model"), options, contest.curves.index(curve))
        for curve in (by_area, at_limit)
    )
    recall = Number("recall", statement("column.recall"), at_limit.recall_at_limit, _GRID_READING, "figure")
    area = statement("exam.curves.largest", letter=by_area.letter, auc=by_area.auc)
    height = statement("exam.curves.highest", letter=at_limit.letter, limit=contest.limit)
    return Problem(
        statement("handout.curves.title"),
        (statement("exam.curves.setting"),),
        (
            Part("a", statement("exam.curves.area"), (largest,), (area,)),
            Part("b", statement("exam.curves.limit", limit=contest.limit), (best, recall), (height,)),
        ),
        figure=Figure("invented_curves", statement("handout.alt.invented"), {"contest": contest}),
    )


def _averages(given: Material, random: np.random.Generator) -> Problem:
    assert given.precisions
    averages, classes = given.precisions, given.precisions.classes
    each = tuple(
        _quotient(
            f"precision{row}",
            statement("exam.in_row", metric=statement("column.precision"), row=row),
            Working((Term("tp", entry.hits),), (Term("flagged", entry.among),)),
        )
        for row, entry in enumerate(classes, 1)
    )
    both = tuple(
        Number(name, statement(f"handout.averages.{name}"), getattr(averages, name), _ROUNDING, "figure")
        for name in ("macro", "weighted")
    )
    how = statement("exam.averages.how", classes=len(classes), cases=averages.cases)
    return Problem(
        statement("handout.averages.title"),
        (statement("exam.averages.setting"),),
        (Part("a", statement("exam.averages.each"), each), Part("b", statement("exam.averages.both"), both, (how,))),
        classes=classes,
    )


def _story(given: Material, random: np.random.Generator) -> Problem:
    story = given.lesson.story
    questions = (
        ("a", "error", ("exam.story.fp", "exam.story.fn"), f"exam.story.{story.error}"),
        ("b", "metric", ("column.accuracy", "column.precision", "column.recall"), f"column.{story.metric}"),
        ("c", "threshold", ("exam.story.raise", "exam.story.lower"), f"exam.story.{story.move}"),
    )
    parts = tuple(
        Part(
            letter,
            statement(f"handout.story.ask_{name}"),
            (_choice(name, f"exam.{name}", random.permutation(options).tolist(), right),),
            (reason,),
        )
        for (letter, name, options, right), reason in zip(questions, given.key.story, strict=True)
    )
    setting = (statement(f"handout.story.{story.name}"), statement("handout.story.rule"))
    return Problem(statement("handout.story.title"), setting, parts)


PROBLEMS: dict[str, Callable[[Material, np.random.Generator], Problem]] = {
    "metrics": _metrics,
    "count": _count,
    "f": _f,
    "roc": _roc,
    "no": _no,
    "purpose": _purpose,
    "curves": _curves,
    "averages": _averages,
    "story": _story,
}


def _work_out(letter: str, matrix: Matrix, metrics: Sequence[str]) -> Part:
    return Part(letter, statement("exam.work_out"), tuple(_metric(matrix, metric) for metric in metrics))


def _metric(matrix: Matrix, metric: str) -> Number:
    return _quotient(metric, statement(f"column.{metric}"), matrix.working(metric))


def _in_row(matrix: Matrix, metric: str, row: int) -> Number:
    """Named for its row, since the thresholds differ between versions."""
    label = statement("exam.in_row", metric=statement(f"column.{metric}"), row=row)
    return _quotient(f"{metric}{row}", label, matrix.working(metric))


def _quotient(name: str, label: Statement, working: Working, tolerance: float = _ROUNDING) -> Number:
    assert working.value is not None
    return Number(name, label, working.value, tolerance, "figure", working)


def _f_score(matrix: Matrix, beta: float) -> Number:
    """It also accepts what comes of starting from a precision and a recall that were rounded."""
    working = matrix.f_score(beta)
    precision, recall = (_two_decimals(matrix.working(metric).value or 0) for metric in ("precision", "recall"))
    rough = (1 + beta**2) * precision * recall / (beta**2 * precision + recall or 1)
    tolerance = math.ceil(1000 * abs(_two_decimals(rough) - (working.value or 0)) + 0.5) / 1000
    return _quotient(f"f{beta:g}", statement("exam.f.score", beta=beta), working, max(_ROUNDING, tolerance))


def _two_decimals(value: float) -> float:
    return float(Decimal(f"{value:.12f}").quantize(Decimal("0.01"), ROUND_HALF_UP))


def _choice(name: str, label: str, options: Sequence[str], right: str) -> Choice:
    """From locale keys."""
    return Choice(name, statement(label), tuple(map(statement, options)), options.index(right))


def _counts(matrix: Matrix) -> dict[str, float]:
    return {name: getattr(matrix, name) for name in ("threshold", *_CELLS)}


def _totals(matrix: Matrix) -> Statement:
    return statement("handout.totals", total=matrix.total, positives=matrix.positives, negatives=matrix.negatives)


def _dots_setting(given: Material) -> tuple[Statement, ...]:
    reading = given.reading
    return statement("handout.each_dot"), statement("exam.rule", symbol=reading.symbol, sign=reading.flagged)


def _dots(given: Material, alt: Statement, threshold: float | None) -> Figure:
    counting = given.lesson.counting
    arguments = {"picture": counting.dots, "axis": counting.axis, "reading": given.reading, "threshold": threshold}
    return Figure("score_axis", alt, arguments)
