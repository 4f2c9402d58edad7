"""What a handout teaches from: one model's scores for two classes, or a clear refusal."""

from dataclasses import dataclass, replace
from functools import cached_property

from evalreport.errors import InputError
from evalreport.measures.figures import Figures
from evalreport.measures.lesson.averages import against_the_rest, class_to_teach
from evalreport.measures.lesson.plan import Lesson, whole_lesson
from evalreport.measures.lesson.variants import Variant, variants
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multiclass.figures import MulticlassFigures
from evalreport.measures.multiclass.model import MulticlassModel
from evalreport.measures.tally import Tally, tally
from evalreport.results.run import Results, run


@dataclass(frozen=True, eq=False)
class Course:
    results: Results  # always of two classes
    figures: Figures
    ranked: tuple[ModelEvaluation, ...]  # the models with scores, by AUC
    every_class: MulticlassModel | None  # the taught model, where the data have more classes

    @cached_property
    def lesson(self) -> Lesson:
        return whole_lesson(self._tally, self.ranked[0].choice.threshold, self._listed, self.results.settings)

    @cached_property
    def variants(self) -> list[Variant]:
        return variants(self._tally, self.ranked[0].choice, self._listed, self.results.settings)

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
    predictions, figures = results.predictions, results.figures
    scored = {model.name for model in predictions.models if not model.is_labels}
    if predictions.design.weights is not None:
        raise InputError("handout.weights")
    if not scored:
        raise InputError("handout.only_labels")
    if isinstance(figures, MulticlassFigures):
        best = figures.model(next(name for name in results.verdict.ranking if name in scored))
        rows = against_the_rest(predictions.test_rows(), class_to_teach(best))
        binary = course(run(rows, replace(results.settings, require=(), baseline=None)))
        return replace(binary, every_class=figures.model(binary.ranked[0].name))
    if not (figures.data.positives and figures.data.negatives):
        raise InputError("handout.one_class")
    ranked = sorted((model for model in figures.models if model.name in scored), key=lambda m: -(m.auc.value or 0))
    return Course(results, figures, tuple(ranked), None)
