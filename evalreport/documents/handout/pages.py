"""A course to composed pages. Answers reach a template only when it is composing a key."""

from typing import Any

import numpy as np

from evalreport.charts.palette import pens
from evalreport.documents.compose import Composition, compose_template
from evalreport.documents.handout.course import Course
from evalreport.findings.lesson import compare_curves, contrast, explain, narrate
from evalreport.measures.lesson.averages import Averages, recalls, some_precisions
from evalreport.measures.lesson.axis import Dots
from evalreport.measures.lesson.reading import reading
from evalreport.measures.lesson.variants import Variant


def handout(course: Course, variant: Variant | None, for_screen: bool, *, key: bool = False) -> Composition:
    results, settings = course.results, course.results.settings
    lesson = variant.lesson if variant else course.lesson
    names = [model.name for model in course.ranked]
    averages = course.every_class and recalls(course.every_class)
    values: dict[str, Any] = {
        "for_screen": for_screen,
        "lesson": lesson,
        "variant": variant,
        "copy": _copy(course, variant, key),
        "key": explain(lesson) if key else None,
        "has_dots": isinstance(lesson.picture, Dots),
        "reading": reading(lesson.cases.model, settings.inclusive),
        "narration": narrate(lesson),
        "models": course.ranked,
        "pens": pens(names, names),
        "comparison": compare_curves(course.ranked, course.figures, settings),
        "averages": averages,
        "contrast": averages and contrast(averages),
        "precisions": _precisions(course, variant),
    }
    return compose_template("handout.html", values, results)


def class_key(course: Course, for_screen: bool) -> Composition:
    """A marking table, then each version's solutions."""
    rows = [(variant, explain(variant.lesson), _precisions(course, variant)) for variant in course.variants]
    values = {"for_screen": for_screen, "rows": rows, "copy": _copy(course, None, True)}
    return compose_template("handout_marking.html", values, course.results)


def _copy(course: Course, variant: Variant | None, key: bool) -> str:
    """What tells this copy from the others, on every page."""
    say = course.results.speaker().say
    return say("handout.version", number=variant.number) if variant else say("handout.key") if key else ""


def _precisions(course: Course, variant: Variant | None) -> Averages | None:
    random = np.random.default_rng([course.results.settings.seed, variant.number if variant else 0])
    return some_precisions(course.every_class, random) if course.every_class else None
