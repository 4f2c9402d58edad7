"""What the columns of groups, folds, periods and splits add to each model's figures."""

from collections.abc import Sequence
from dataclasses import replace

from evalreport.measures.model import ModelEvaluation
from evalreport.measures.operating import Choice, choose
from evalreport.measures.slices import measure_slices, references
from evalreport.measures.tally import tally
from evalreport.predictions import Predictions
from evalreport.settings import Settings


def validation_choices(everything: Predictions, settings: Settings) -> list[Choice | None]:
    """Each model's threshold, where there are validation rows to choose it on."""
    split = everything.split
    if split is None or split.validation is None or not (kept := split.codes == split.validation).any():
        return [None] * len(everything.models)
    rows = everything.take(kept)
    return [choose(tally(model, rows.truth, rows.design), settings, "validation") for model in rows.models]


def with_slices(
    models: Sequence[ModelEvaluation], everything: Predictions, test: Predictions, settings: Settings
) -> tuple[ModelEvaluation, ...]:
    """Scores are held against the training rows; without them, against the first period or the test rows."""
    thresholds = [model.choice.threshold for model in models]
    split, period = everything.split, test.period
    trained = split and split.train is not None and (split.codes == split.train).any()
    of_splits = references(everything.take(split.codes == split.train) if trained else test) if split else None
    of_periods = of_splits if trained or not period else references(next(test.parts(period))[1])
    groups = [measure_slices(test, group, thresholds, settings) for group in test.groups]
    folds = measure_slices(test, test.fold, thresholds, settings)
    periods = measure_slices(test, period, thresholds, settings, of_periods)
    splits = measure_slices(everything, split, thresholds, settings, of_splits)
    roles = split.roles if split else {}
    return tuple(
        replace(
            model,
            groups=tuple(part for group in groups for part in group[index]),
            folds=folds[index],
            periods=periods[index],
            splits=tuple(replace(part, role=roles.get(part.label, "")) for part in splits[index]),
        )
        for index, model in enumerate(models)
    )
