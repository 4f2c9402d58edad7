"""The exercises of each version, with their points; and all their answers as a table."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from evalreport.documents.writers.export import to_csv
from evalreport.errors import InputError
from evalreport.settings.exercises import USUAL_POINTS, ChosenExercise
from evalreport.teaching.course import Course
from evalreport.teaching.exam.problems import PROBLEMS, Material, moving
from evalreport.teaching.exam.questions import Choice, Exercise, Item, Paper
from evalreport.teaching.lesson.reading import reading
from evalreport.teaching.lesson.variants import Variant
from evalreport.teaching.narration import explain
from evalreport.teaching.seed import draws


def paper(course: Course, variant: Variant | None) -> Paper:
    """With every question closed, as an exam and Moodle ask them."""
    given, number = _material(course, variant), variant.number if variant else 1
    exercises = []
    for place, chosen in enumerate(_chosen(course, given), 1):
        # A stream for each exercise, so that its options keep their order whichever others are chosen.
        random = draws(course.results.settings, number, *chosen.name.encode())
        exercises.append(Exercise(chosen.name, str(place), chosen.points, PROBLEMS[chosen.name](given, random)))
    return Paper(number, course.student(variant), tuple(exercises))


def printed_paper(course: Course, variant: Variant | None) -> Paper:
    """What can be marked by a table in the student's copy. A handout asks for reasons where an exam offers options."""
    whole = paper(course, variant)
    if course.is_exam:
        return whole
    name = course.results.translator().translate("handout.marking.table")
    table = Exercise("moving", name, 0, moving(_material(course, variant), np.random.default_rng(0)))
    exercises = (table, *map(_without_options, whole.exercises))
    return replace(whole, exercises=tuple(exercise for exercise in exercises if exercise.marks))


def answers_csv(papers: Iterable[Paper]) -> bytes:
    """With a roster, the student comes last, so that the other columns keep their places."""
    rows = [
        (version.number, code, _value(mark.item), float(mark.item.tolerance), float(mark.points), version.student)
        for version in papers
        for code, mark in version.marks.items()
    ]
    header = ("version", "item", "value", "tolerance", "points", "student")
    width = len(header) if any(row[-1] for row in rows) else -1
    return to_csv(header[:width], (row[:width] for row in rows))


def _value(item: Item) -> float | str:
    return item.value if isinstance(item, Choice) else float(item.written)


def _material(course: Course, variant: Variant | None) -> Material:
    lesson = variant.lesson if variant else course.lesson
    rule = reading(lesson.cases.model, course.results.settings.inclusive)
    return Material(lesson, rule, explain(lesson), course.precisions(variant))


def _chosen(course: Course, given: Material) -> tuple[ChosenExercise, ...]:
    chosen = course.results.settings.exercises
    if not given.precisions and any(exercise.name == "averages" for exercise in chosen):
        raise InputError("exam.no_averages")
    left_out = "curves" if given.precisions else "averages"
    return chosen or tuple(ChosenExercise(name, points) for name, points in USUAL_POINTS.items() if name != left_out)


def _without_options(exercise: Exercise) -> Exercise:
    if exercise.name == "curves":  # its options are the letters on the chart
        return exercise
    parts = (replace(part, items=tuple(i for i in part.items if not i.options)) for part in exercise.problem.parts)
    return replace(exercise, problem=replace(exercise.problem, parts=tuple(parts)))
