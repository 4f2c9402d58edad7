"""The figures of answers, which are the same for any task."""

from dataclasses import replace

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.answers.examples import examples
from evalreport.measures.answers.records import Overhead
from evalreport.measures.model import ModelEvaluation
from evalreport.measures.multiclass.matrix import share_of
from evalreport.measures.slices.slicing import reweighted
from evalreport.measures.statistics.estimate import Estimate, undefined
from evalreport.measures.task import Measured, Task
from evalreport.predictions import NO_ANSWER, Array, Design, Floats, Model, Predictions
from evalreport.settings import Settings

_NEVER = Estimate(0.0, 0.0, 0.0)  # scores always give a class


def with_answers(whole: Measured, test: Predictions, settings: Settings) -> Measured:
    """A figure that one model has, all have, so that they share their tables."""
    design, pairs = (reweighted(test, whole.data) or test).design, list(zip(test.models, whole.models, strict=True))
    has_labels = any(model.invalid is not None for model in test.models)
    said = {}
    if settings.sample or settings.text:
        if not settings.has_threshold:
            raise InputError("risk.needs_threshold", flag="--sample" if settings.sample else "--text")
        said = {model.name: valid_answers(whole.task, model, own, settings) for model, own in pairs}
    models = []
    for model, own in pairs:
        metrics = dict(own.metrics)
        if has_labels:
            metrics["invalid"] = _NEVER if model.invalid is None else share_of(model.invalid, design, settings)
        if test.case is not None:
            metrics["consistency"] = consistency(said[model.name], test.case, design, settings)
        overheads = tuple(Overhead(column, _mean(values, design)) for column, values in model.overheads.items())
        shown = None if test.texts is None else examples(model, said, test, settings.baseline)
        models.append(replace(own, metrics=metrics, overheads=overheads or None, examples=shown))
    return replace(whole, models=tuple(models))


def valid_answers(task: Task, model: Model, whole: ModelEvaluation, settings: Settings) -> Array:
    """With two classes, an invalid answer is scored as the wrong class; here it is told from that."""
    said = np.asarray(task.answers(model, whole, settings), np.intp)
    return said if model.invalid is None else np.where(model.invalid, NO_ANSWER, said)


def consistency(said: Array, case: Array, design: Design, settings: Settings) -> Estimate:
    """Among the cases with several answers, the share whose answers all agree."""
    _, first, codes, sizes = np.unique(case, return_index=True, return_inverse=True, return_counts=True)
    if not (several := sizes > 1).any():
        return undefined("too_few_cases")
    agrees = np.bincount(codes, said != said[first][codes]) == 0
    weights = None if design.weights is None else np.bincount(codes, design.weights) / sizes
    clusters = design.clusters[first] if settings.cluster and design.clusters is not None else None
    return share_of(agrees[several], Design(None, weights, clusters).take(several), settings)


def _mean(values: Floats, design: Design) -> float:
    """Without its last digits, which follow the order of the rows and would break a tie."""
    known = ~np.isnan(values)
    return float(f"{np.average(values[known], weights=None if design.mass is None else design.mass[known]):.12g}")
