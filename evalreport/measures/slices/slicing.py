"""What the columns of groups, folds, periods, splits and features add to each model's figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from evalreport.measures.data import DataSummary, class_counts
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.rivalry import SliceComparison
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

    `--prevalence` weights the two classes of the test rows, so a slice keeps its odds relative to the others.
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
                cases = class_counts(part)
                place = Slice(column=factor.column, label=label, cases=cases, freedom=freedom(part.design), role=role)
                weighted = None if isinstance(factor, Split) else reweighted(part, whole.data)
                for at, model in enumerate(part.models):
                    reference = against[at] if against else None
                    found = task.measure_slice(place, part, model, whole.models[at], reference, own_rate)
                    if weighted:
                        restated = task.measure_slice(place, weighted, model, whole.models[at], None, own_rate)
                        found = replace(found, restated=replace(restated, shift=found.shift))
                    by_model[at].append(found)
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
    compared = tuple(_against_baseline(whole, test, own_rate))
    return with_segments(replace(whole, models=tuple(models), slice_comparisons=compared), test, settings)


def _against_baseline(
    whole: Measurements[ModelEvaluation], test: Predictions, settings: Settings
) -> Iterator[SliceComparison]:
    if settings.baseline is None:
        return
    places = [("groups", group.column, *part) for group in test.groups for part in test.parts(group)]
    if test.period:
        dated = [part for part in test.parts(test.period) if part[0]]
        places += [("periods", test.period.column, *dated[-1])] if len(dated) > 1 else []
    for kind, column, label, part in places:
        rows, outputs = reweighted(part, whole.data) or part, {model.name: model for model in part.models}
        baseline = outputs.pop(settings.baseline)
        for name, rival in outputs.items():
            tests = whole.task.compare_in_slice(rows, rival, baseline, whole, settings)
            yield SliceComparison(name, kind, column, label, tests)


def reweighted(rows: Predictions, data: DataSummary) -> Predictions | None:
    if data.shares == data.shares_in_use:
        return None
    weights = np.divide(data.shares_in_use, data.shares)[rows.truth.astype(np.intp)]
    return replace(rows, design=replace(rows.design, weights=weights))
