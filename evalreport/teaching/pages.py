"""A course to composed pages. Explanations reach a template only when it is composing a key."""

from collections.abc import Sequence

from evalreport.charts.drawing.palette import line_styles
from evalreport.documents.templating.compose import Composition, compose_template
from evalreport.teaching.course import Course
from evalreport.teaching.exam.papers import paper, printed_paper
from evalreport.teaching.exam.questions import Mark, Paper
from evalreport.teaching.lesson.averages import recalls
from evalreport.teaching.lesson.axis import Dots
from evalreport.teaching.lesson.reading import reading
from evalreport.teaching.lesson.variants import Variant
from evalreport.teaching.live import live_lesson
from evalreport.teaching.narration import compare_curves, contrast, explain, narrate

IN_A_TABLE = 12  # versions, as columns across a page


def students_copy(course: Course, variant: Variant | None, for_screen: bool) -> Composition:
    if not course.is_exam:
        return handout(course, variant, for_screen)
    values = {"for_screen": for_screen, "paper": paper(course, variant), "copy": copy_name(course, variant)}
    return compose_template("exam.html", values, course.results)


def handout(course: Course, variant: Variant | None, for_screen: bool, *, key: bool = False) -> Composition:
    results, settings = course.results, course.results.settings
    lesson = variant.lesson if variant else course.lesson
    names = [model.name for model in course.ranked]
    averages = course.every_class and recalls(course.every_class)
    values: dict[str, object] = {
        "for_screen": for_screen,
        "lesson": lesson,
        "variant": variant,
        "student": course.student(variant),
        "copy": key_name(course, ()) if key else copy_name(course, variant),
        "key": explain(lesson) if key else None,
        "has_dots": isinstance(lesson.picture, Dots),
        "reading": reading(lesson.cases.model, settings.inclusive),
        "narration": narrate(lesson),
        "live": live_lesson(course.pool, lesson, settings) if for_screen else None,
        "models": course.ranked,
        "pens": line_styles(names, names),
        "comparison": compare_curves(course.ranked, course.measured, settings),
        "averages": averages,
        "contrast": averages and contrast(averages),
        "precisions": course.precisions(variant),
    }
    return compose_template("handout.html", values, results)


def class_key(course: Course, for_screen: bool, variants: Sequence[Variant] = ()) -> Composition:
    """A marking table, then each version's solutions: of these versions, or of all."""
    variants = variants or course.variants
    papers = [printed_paper(course, variant) for variant in variants]
    tables = [papers[start : start + IN_A_TABLE] for start in range(0, len(papers), IN_A_TABLE)]
    values = {
        "for_screen": for_screen,
        "rows": [(variant, explain(variant.lesson), course.precisions(variant)) for variant in variants],
        "papers": papers,
        "marking": [(some, _marking(some)) for some in tables],
        "students": {version.number: version.student for version in papers if version.student},
        "copy": key_name(course, variants),
    }
    return compose_template("exam_marking.html" if course.is_exam else "handout_marking.html", values, course.results)


def copy_name(course: Course, variant: Variant | None) -> str:
    """What tells this copy from the others, on every page."""
    t = course.results.translator().translate
    return t("handout.version", number=variant.number) if variant and course.has_versions else ""


def key_name(course: Course, variants: Sequence[Variant]) -> str:
    t = course.results.translator().translate
    if not 0 < len(variants) < len(course.variants):
        return t("handout.key")
    return t("handout.key_part", first=variants[0].number, last=variants[-1].number, count=len(variants))


def _marking(papers: Sequence[Paper]) -> list[list[tuple[Mark, list[Mark | None]]]]:
    """For each exercise, its rows: an item, and each version's mark. A version with fewer thresholds lacks some."""
    marks = [version.marks for version in papers]
    groups = []
    for exercises in zip(*(version.exercises for version in papers), strict=True):
        longest = max((exercise.marks for exercise in exercises), key=len)
        groups.append([(mark, [own.get(mark.code) for own in marks]) for mark in longest])
    return groups
