"""What a handout or an exam is set from: one model's scores for two classes, or a clear refusal."""

from dataclasses import dataclass, replace
from functools import cached_property

from evalreport.errors import InputError
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.tally import Tally, tally
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.multiclass.task import MulticlassMeasurements
from evalreport.results.run import Results, run
from evalreport.teaching.lesson.averages import Averages, against_the_rest, class_to_teach, some_precisions
from evalreport.teaching.lesson.plan import Lesson, whole_lesson
from evalreport.teaching.lesson.sampling import Pool, pool
from evalreport.teaching.lesson.thresholds import lesson_thresholds
from evalreport.teaching.lesson.variants import Variant, variants
from evalreport.teaching.roster import read_roster
from evalreport.teaching.seed import draws


@dataclass(frozen=True, eq=False)
class Course:
    """The results that a handout teaches from."""

    results: Results  # always of two classes
    measured: BinaryMeasurements
    ranked: tuple[BinaryModel, ...]  # the models with scores, by AUC
    every_class: MulticlassModel | None  # the taught model, where the data have more classes

    @cached_property
    def lesson(self) -> Lesson:
        return whole_lesson(self._tally, self.ranked[0].choice.threshold, self._listed, self.results.settings)

    @cached_property
    def variants(self) -> list[Variant]:
        """An exam has at least one, since it is always set on a sample that can be counted."""
        settings = self.results.settings
        if self.students and settings.variants not in (None, len(self.students)):
            raise InputError("roster.other_count", count=len(self.students), variants=settings.variants)
        count = len(self.students) or settings.variants or int(self.is_exam)
        return variants(self._tally, self.ranked[0].choice, self._listed, count, settings) if count else []

    @cached_property
    def students(self) -> tuple[str, ...]:
        settings = self.results.settings
        return read_roster(settings.roster, settings.encoding) if settings.roster else ()

    @cached_property
    def pool(self) -> Pool:
        return pool(self._tally, [])

    @property
    def is_exam(self) -> bool:
        return self.results.settings.kind == "exam"

    @property
    def has_versions(self) -> bool:
        """The teacher asked for them, so each has a number and a file."""
        return bool(self.results.settings.variants or self.results.settings.roster)

    def student(self, variant: Variant | None) -> str | None:
        return self.students[variant.number - 1] if variant and self.students else None

    def precisions(self, variant: Variant | None) -> Averages | None:
        """For the exercise on averages, where the data have more than two classes."""
        random = draws(self.results.settings, variant.number if variant else 0)
        return some_precisions(self.every_class, random) if self.every_class else None

    @cached_property
    def _tally(self) -> Tally:
        rows = self.results.predictions.test_rows()
        return tally(next(m for m in rows.models if m.name == self.ranked[0].name), rows.truth, rows.design)

    @property
    def _listed(self) -> list[float]:
        """The teacher's thresholds, of those that fit this model's scale."""
        listed = self.results.settings.thresholds
        return [point.threshold for point in self.ranked[0].thresholds if point.threshold in listed]


def course(results: Results) -> Course:
    predictions, measured = results.predictions, results.measurements
    scored = {model.name for model in predictions.models if not model.is_labels}
    for name in ("sample", "overhead", "text"):
        if getattr(results.settings, name):
            raise InputError("not_for_lessons", flag=f"--{name}")
    if predictions.design.weights is not None:
        raise InputError("handout.weights")
    if not scored:
        raise InputError("handout.only_labels")
    if isinstance(measured, MulticlassMeasurements):
        best = measured.model(next(name for name in results.verdict.ranking if name in scored))
        rows = against_the_rest(predictions.test_rows(), class_to_teach(best))
        binary = course(run(rows, replace(results.settings, require=(), baseline=None), lesson_thresholds))
        return replace(binary, every_class=measured.model(binary.ranked[0].name))
    assert isinstance(measured, BinaryMeasurements)
    if measured.data.true_classes < 2:
        raise InputError("handout.one_class")
    ranked = sorted((model for model in measured.models if model.name in scored), key=lambda m: -(m.auc.value or 0))
    return Course(results, measured, tuple(ranked), None)
