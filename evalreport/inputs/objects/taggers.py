"""Matrices of tags, and the estimators that give them."""

from dataclasses import replace
from typing import Any

import numpy as np

from evalreport.errors import InputError
from evalreport.predictions import Array
from evalreport.settings import Settings


def dense(matrix: Any) -> Any:
    """Tags often come as one of SciPy's sparse matrices."""
    return matrix.toarray() if hasattr(matrix, "toarray") else matrix


def with_tag_names(truth: Any, settings: Settings) -> Settings:
    """A frame with a column for each tag names them. One-hot rows are classes."""
    headers = [*map(str, getattr(truth, "columns", ()))]
    if len(headers) < 2 or settings.tags or (np.asarray(truth) == 1).sum(axis=1).tolist() == [1] * len(truth):
        return settings
    return replace(settings, tags=tuple(headers))


def has_several_outcomes(estimator: Any) -> bool:
    """As `MultiOutputClassifier` has, with a list of classes for each."""
    classes = getattr(estimator, "classes_", None)
    return classes is not None and any(np.ndim(labels) for labels in classes)


def gives_tags(estimator: Any) -> bool:
    """`OneVsRestClassifier` and `MLPClassifier` do once they are fitted on a matrix, however they are wrapped."""
    inner = estimator.steps[-1][1] if hasattr(estimator, "steps") else getattr(estimator, "best_estimator_", None)
    if inner is not None:
        return gives_tags(inner)
    is_network = getattr(estimator, "out_activation_", "") == "logistic" and estimator.n_outputs_ > 1
    return has_several_outcomes(estimator) or is_network or bool(getattr(estimator, "multilabel_", False))


def tag_outputs(estimator: Any, features: Any, **about: str) -> Array:
    """Its probabilities, if it gives a tag wherever that is over a half. Otherwise the tags that it gives."""
    classes = [np.asarray(labels).tolist() for labels in estimator.classes_ if np.ndim(labels)]
    if any(not {*labels} <= {0, 1} for labels in classes):
        raise InputError("input.estimator_shape", **about)
    given = np.asarray(dense(estimator.predict(features)))
    if not hasattr(estimator, "predict_proba"):
        return given
    stated = dense(estimator.predict_proba(features))
    if isinstance(stated, list):
        stated = np.column_stack([each @ np.equal(labels, 1) for each, labels in zip(stated, classes, strict=True)])
    return np.asarray(stated) if (((stated > 0.5) == given) | (stated == 0.5)).all() else given
