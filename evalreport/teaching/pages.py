"""A course to composed pages. Answers reach a template only when it is composing a key."""

import numpy as np

from evalreport.charts.drawing.palette import line_styles
from evalreport.documents.templating.compose import Composition, compose_template
from evalreport.teaching.course import Course
from evalreport.teaching.lesson.averages import Averages, recalls, some_precisions
from evalreport.teaching.lesson.axis import Dots
from evalreport.teaching.lesson.reading import reading
from evalreport.teaching.lesson.variants import Variant
from evalreport.teaching.narration import compare_curves, contrast, explain, narrate


def handout(course: Course, variant: Variant | None, for_screen: bool, *, key: bool = False) -> Composition:
    results, settings = course.results, course.results.settings
    lesson = variant.lesson if variant else course.lesson
    names = [model.name for model in course.ranked]
    averages = course.every_class and recalls(course.every_class)
    values: dict[str, object] = {
        "for_screen": for_screen,
        "lesson": lesson,
        "variant": variant,
        "copy": _copy(course, variant, key),
        "key": explain(lesson) if key else None,
        "has_dots": isinstance(lesson.picture, Dots),
        "reading": reading(lesson.cases.model, settings.inclusive),
        "narration": narrate(lesson),
        "models": course.ranked,
        "pens": line_styles(names, names),
        "comparison": compare_curves(course.ranked, course.measured, settings),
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
    t = course.results.translator().translate
    return t("handout.version", number=variant.number) if variant else t("handout.key") if key else ""


def _precisions(course: Course, variant: Variant | None) -> Averages | None:
    random = np.random.default_rng([course.results.settings.seed, variant.number if variant else 0])
    return some_precisions(course.every_class, random) if course.every_class else None
