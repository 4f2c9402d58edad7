"""Fitted estimators, told by their methods alone: scikit-learn is never imported."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.dataset.scoring import own_threshold
from evalreport.inputs.formats.frames import SCORE
from evalreport.inputs.objects.taggers import dense, gives_tags, has_several_outcomes, tag_outputs

Positions = tuple[str, ...]  # the class of each of an output's columns


def is_estimator(model: object) -> bool:
    """A frame answers to the names of its columns too, but those cannot be called."""
    return any(callable(getattr(model, name, None)) for name in ("predict_proba", "decision_function", "predict"))


def outputs_of(models: Any, features: Any) -> tuple[Any, dict[str, Positions]]:
    """The models, with what each estimator says of the cases in its place; and, by name, the classes of its columns."""
    if isinstance(models, list | tuple) and any(map(is_estimator, models[:1])):
        raise InputError("input.unnamed_estimators")
    named = {SCORE: models} if is_estimator(models) else models
    if not isinstance(named, Mapping):
        return dense(models), {}
    said = {name: _output(str(name), model, features) for name, model in named.items() if is_estimator(model)}
    outputs = {name: said[name][0] if name in said else dense(model) for name, model in named.items()}
    return outputs, {str(name): classes for name, (_, classes) in said.items() if classes}


def refuse_taggers(models: Any) -> None:
    """Beside a truth of one class a case, an output for each of several outcomes would pass for one for each class."""
    for name, model in (models if isinstance(models, Mapping) else {SCORE: models}).items():
        if is_estimator(model) and has_several_outcomes(model):
            raise InputError("input.estimator_shape", model=str(name), kind=type(model).__name__)


def own_thresholds(models: Any, outputs: Any, features: Any) -> dict[str, tuple[float, str]]:
    """For each estimator of two classes that does not decide at a half: its threshold, and the class above it.

    Its decisions show it, however it is wrapped. Those of one that decides on margins are met all the same.
    """
    found = {}
    for name, model in (
        {SCORE: models} if is_estimator(models) else models if isinstance(models, Mapping) else {}
    ).items():
        decides = is_estimator(model) and hasattr(model, "predict") and not gives_tags(model)
        if decides and np.shape(values := outputs[name])[1:] == (2,):
            is_raw, second = not hasattr(model, "predict_proba"), np.asarray(model.classes_).tolist()[1]
            stated = [getattr(model, word, None) for word in ("best_threshold_", "threshold")]
            numbers = [float(number) for number in stated if isinstance(number, float | np.floating)]
            is_second = np.ravel(model.predict(features)) == second
            scores = 2 * values[:, 1] if is_raw else values[:, 1]
            if (threshold := own_threshold(scores, is_second, 0 if is_raw else 0.5, numbers)) is not None:
                found[str(name)] = threshold, str(second)
    return found


def _output(name: str, estimator: Any, features: Any) -> tuple[Any, Positions]:
    """Among many classes, margins are no logits and no probabilities can be made of them, so the labels are taken."""
    about = {"model": name, "kind": type(estimator).__name__}
    if features is None:
        raise InputError("input.estimator_without_features", **about)
    classes = getattr(estimator, "classes_", None)
    has_probabilities = hasattr(estimator, "predict_proba")
    has_margins = hasattr(estimator, "decision_function")
    if classes is None and (has_probabilities or has_margins):
        raise InputError("input.estimator_without_classes", **about)
    if gives_tags(estimator):
        return tag_outputs(estimator, features, **about), ()
    labels = () if classes is None else tuple(map(str, np.asarray(classes).tolist()))
    if has_probabilities:
        values = np.asarray(estimator.predict_proba(features))
    elif has_margins and (len(labels) == 2 or not hasattr(estimator, "predict")):
        # The margin is for the second class. It is split evenly, so that either class can be the positive one.
        values = np.squeeze(estimator.decision_function(features))
        if values.ndim != 1:
            raise InputError("input.estimator_shape", **about)
        values = np.column_stack([-values / 2, values / 2])
    else:
        values = np.asarray(estimator.predict(features))
        if values.size != len(values):
            raise InputError("input.estimator_shape" if labels else "input.estimator_without_classes", **about)
        return values.ravel(), ()
    if values.shape[1:] != (len(labels),) or len(labels) < 2:
        raise InputError("input.estimator_shape", **about)
    return values, labels
