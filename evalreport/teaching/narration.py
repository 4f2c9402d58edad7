"""What a handout says of its data. `Narration` is for every reader; `Explanations` answer the exercises."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.settings import Settings
from evalreport.teaching.lesson.averages import Averages
from evalreport.teaching.lesson.counting import Purpose
from evalreport.teaching.lesson.invented import Contest
from evalreport.teaching.lesson.matrix import Matrix
from evalreport.teaching.lesson.plan import Lesson

_ALIKE = 0.01  # two figures closer than this may print the same


@dataclass(frozen=True)
class Narration:
    """`moves` belong in the key: they give the reasons that an exercise asks for."""

    at_worked: tuple[Statement, ...]
    moves: tuple[Statement, ...]
    area: tuple[Statement, ...]


@dataclass(frozen=True)
class Explanations:
    changes: tuple[Statement, ...]
    beta: Statement
    saying_no: Statement
    purpose: Statement
    curves: Statement
    story: tuple[Statement, ...]  # the worse error, the metric, and the threshold


def narrate(lesson: Lesson) -> Narration:
    worked = lesson.worked
    looser = [matrix for matrix in lesson.others if matrix.flagged > worked.flagged]
    tighter = [matrix for matrix in lesson.others if matrix.flagged < worked.flagged]
    ends = [max(side, key=lambda m: abs(m.flagged - worked.flagged)) for side in (looser, tighter) if side]
    ends.sort(key=lambda matrix: matrix.threshold)
    return Narration(_errors(worked), tuple(_move(worked, end) for end in ends or lesson.others[:1]), _area(lesson))


def explain(lesson: Lesson) -> Explanations:
    before, after, for_f = lesson.worked, lesson.first_exercise, lesson.f_exercise
    higher = "equal" if for_f.fp == for_f.fn else "recall" if for_f.fn < for_f.fp else "precision"
    lazy, right = before.negatives, before.tp + before.tn
    standing = "same" if lazy == right else "better" if lazy > right else "worse"
    return Explanations(
        tuple(_change(metric, before, after) for metric in ("recall", "precision", "accuracy")),
        statement(f"handout.f.higher_{higher}", above=max(lesson.betas), below=min(lesson.betas)),
        statement(f"handout.no.{standing}", accuracy=before.working("accuracy").value),
        _right_thresholds(lesson.counting.purpose),
        _better_curve(lesson.contest),
        tuple(statement(f"handout.story.{lesson.story.error}_{part}") for part in ("error", "metric", "threshold")),
    )


def compare_curves(
    ranked: Sequence[BinaryModel], measured: BinaryMeasurements, settings: Settings
) -> tuple[Statement, ...]:
    """`ranked` come by AUC. A lead is called real only when the adjusted test shows it."""
    best, auc = ranked[0], ranked[0].auc
    if len(ranked) == 1:
        low, high = (auc.value or 0,) * 2 if auc.low is None or auc.high is None else (auc.low, auc.high)
        place = "perfect" if auc.value == 1 else "above" if low > 0.5 else "below" if high < 0.5 else "unsure"
        place = "unsure" if auc.reason == "too_few_cases" else place
        return (statement(f"handout.models.{place}", model=best.name, auc=auc),)
    rival = ranked[1].name
    gap = (auc.value or 0) - (ranked[1].auc.value or 0)
    if gap < 1e-12:
        return (statement("handout.models.level", model=best.name, rival=rival, auc=auc),)
    p = measured.comparison(best.name, rival).p_holm
    lead = "unclear" if p is None or p >= 1 - settings.level else "tiny" if gap < settings.margin else "real"
    return statement("handout.models.leads", model=best.name, auc=auc), statement(f"handout.models.{lead}", rival=rival)


def contrast(averages: Averages) -> Statement:
    gap = averages.weighted - averages.macro
    return statement("handout.averages." + ("alike" if abs(gap) < _ALIKE else "above" if gap > 0 else "below"))


def _errors(matrix: Matrix) -> tuple[Statement, ...]:
    if not matrix.flagged:
        return (statement("handout.dots.nothing_flagged", threshold=matrix.threshold),)
    missed = "missed" if matrix.fn else "none_missed"
    return (
        statement(f"handout.dots.{missed}", threshold=matrix.threshold, count=matrix.fn),
        statement("handout.dots.alarms" if matrix.fp else "handout.dots.no_alarms", count=matrix.fp),
    )


def _move(start: Matrix, end: Matrix) -> Statement:
    positives, negatives = abs(end.tp - start.tp), abs(end.fp - start.fp)
    way = "looser" if end.flagged > start.flagged else "tighter"
    who = "both" if positives and negatives else "positives" if positives else "negatives"
    return statement(
        f"handout.moving.{way}_{who}" if positives or negatives else "handout.moving.same",
        move=statement("handout.moving." + ("up" if end.threshold > start.threshold else "down"), to=end.threshold),
        positives=statement("handout.positives", count=positives),
        negatives=statement("handout.negatives", count=negatives),
    )


def _area(lesson: Lesson) -> tuple[Statement, ...]:
    worked, pairs = lesson.worked, lesson.pairs
    counted = statement(
        "handout.roc.pairs" if pairs < 10_000 else "handout.roc.many_pairs",
        positives=worked.positives,
        negatives=worked.negatives,
        pairs=pairs,
        right=lesson.pairs_in_order,
        share=lesson.auc,
    )
    return (counted, statement("handout.roc.reversed")) if lesson.auc < 0.5 else (counted,)


def _right_thresholds(purpose: Purpose) -> Statement:
    low, high = purpose.gap.printed
    key = "handout.purpose." + ("from_low" if purpose.gap.holds_low else "above_low")
    return statement(key, low=low, high=high, count=purpose.matrix.fp)


def _better_curve(contest: Contest) -> Statement:
    return statement(
        "handout.curves.answer",
        by_area=contest.by_area.letter,
        auc=contest.by_area.auc,
        at_limit=contest.at_limit.letter,
        limit=contest.limit,
        recall=contest.at_limit.recall_at_limit,
        other=contest.by_area.recall_at_limit,
    )


def _change(metric: str, before: Matrix, after: Matrix) -> Statement:
    old, new = before.working(metric).exact, after.working(metric).exact
    way = "defined" if old is None or new is None else "same" if new == old else "up" if new > old else "down"
    return statement(f"handout.change.{metric}_{way}", count=abs(after.tp - before.tp))
