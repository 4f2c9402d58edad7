"""What the columns of groups, folds, periods, splits and features add to each model's figures."""

from collections.abc import Sequence
from dataclasses import replace

from evalreport.measures.data import class_counts
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.slices.disparities import disparities
from evalreport.measures.slices.segments.searching import with_segments
from evalreport.measures.slices.slice import Slice
from evalreport.measures.slices.stability import Reference
from evalreport.measures.statistics.variance import freedom
from evalreport.measures.task import Measurements
from evalreport.predictions import Factor, Predictions, Split
from evalreport.settings import Settings


def with_slices(
    whole: Measurements[ModelEvaluation], test: Predictions, everything: Predictions, settings: Settings
) -> Measurements[ModelEvaluation]:
    """Scores are held against the training rows; without them, against the first period or the test rows.

    Each slice keeps its own prevalence, whatever `--prevalence` says.
    """
    task, own_rate = whole.task, replace(settings, prevalence=None)

    def references(rows: Predictions) -> list[Reference | None]:
        return [task.reference(rows, model) for model in rows.models]

    def sliced(
        rows: Predictions, factors: Sequence[Factor | None], against: Sequence[Reference | None] = ()
    ) -> list[tuple[Slice, ...]]:
        by_model: list[list[Slice]] = [[] for _ in rows.models]
        for factor in filter(None, factors):
            for label, part in rows.parts(factor):
                role = factor.roles.get(label, "") if isinstance(factor, Split) else ""
                place = Slice(
                    column=factor.column,
                    label=label,
                    cases=class_counts(part),
                    freedom=freedom(part.design),
                    role=role,
                )
                for at, model in enumerate(part.models):
                    reference = against[at] if against else None
                    by_model[at].append(task.measure_slice(place, part, model, whole.models[at], reference, own_rate))
        return list(map(tuple, by_model))

    split, period = everything.split, test.period
    trained = split and split.train is not None and (split.codes == split.train).any()
    of_splits = references(everything.take(split.codes == split.train) if trained else test) if split else []
    of_periods = of_splits if trained or not period else references(next(test.parts(period))[1])
    groups, folds = sliced(test, test.groups), sliced(test, [test.fold])
    periods, splits = sliced(test, [period], of_periods), sliced(everything, [split], of_splits)
    models = (
        replace(
            model,
            groups=groups[at],
            disparities=tuple(disparities(groups[at])) if settings.has_threshold else (),
            folds=folds[at],
            periods=periods[at],
            splits=splits[at],
        )
        for at, model in enumerate(whole.models)
    )
    return with_segments(replace(whole, models=tuple(models)), test, settings)
