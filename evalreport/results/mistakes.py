"""`errors.csv`: each model's most confident errors; with `--text`, all of them, and their text."""

from collections.abc import Iterator

import numpy as np

from evalreport.predictions import Array, Feature, Flags, Model, Predictions
from evalreport.results.run import Results

MOST_ERRORS = 100  # for each model; with two classes, half are misses and half false alarms


def worst_errors(results: Results) -> tuple[list[str], Iterator[list[object]]]:
    """The header, and rows that are found only when they are read."""
    everything, nobody = results.predictions, np.zeros(0, int)
    headers = (_columns(everything, at, nobody, nobody) for at in range(len(everything.models)))
    header = list(dict.fromkeys(name for own in headers for name in own))

    def rows() -> Iterator[list[object]]:
        split = everything.split
        is_test = split.codes == split.test if split else True
        for at, model in enumerate(everything.models):
            said = results.measurements.task.answers(model, results.measurements.models[at], results.settings)
            # Without a threshold, the worst are the positives with the least risk and the negatives with the most.
            is_wrong = np.ones(len(everything.truth), bool) if said is None else said != everything.truth
            cases = _most_confident(everything, model, is_wrong & is_test)
            columns = _columns(everything, at, cases, None if said is None else said[cases])
            yield from ([columns[name][n] if name in columns else None for name in header] for n in range(len(cases)))

    return header, rows()


def _most_confident(everything: Predictions, model: Model, is_wrong: Flags) -> Array:
    def highest(rows: Flags, sign: int, count: int) -> Array:
        cases = np.flatnonzero(rows)
        scores = _scores(everything, model, cases)
        return cases[:count] if scores is None else cases[np.argsort(-sign * scores, kind="stable")[:count]]

    most = MOST_ERRORS if everything.texts is None else 2 * len(is_wrong)
    if everything.is_multiclass:
        return highest(is_wrong, 1, most)
    sign, truth = -1 if model.lower_is_positive else 1, everything.truth
    return np.concatenate([highest(is_wrong & truth, -sign, most // 2), highest(is_wrong & ~truth, sign, most // 2)])


def _scores(everything: Predictions, model: Model, cases: Array) -> Array | None:
    """With more than two classes, the probability of the predicted one."""
    if model.is_labels:
        return None if model.confidence is None else model.confidence[cases]
    return model.scores[cases].max(axis=1) if everything.is_multiclass else model.scores[cases]


def _columns(everything: Predictions, at: int, cases: Array, said: Array | None) -> dict[str, list[object]]:
    model, design, places = everything.models[at], everything.design, everything.origin.places
    scores = _scores(everything, model, cases)
    own: dict[str, list[object]] = {
        "truth": [everything.classes[code] for code in everything.truth[cases].tolist()],
        "predicted": [None] * len(cases) if said is None else [(*everything.classes, None)[c] for c in said.tolist()],
        "score": [None] * len(cases) if scores is None else [float(str(score)) for score in scores],
    }
    if everything.texts is not None:
        own["text"] = everything.texts[cases].tolist()
    if model.invalid is not None:  # of two classes, it is scored as the wrong one, which the model never said
        own["predicted"] = np.where(model.invalid[cases], np.array(None), np.array(own["predicted"], object)).tolist()
    for name, amounts in (("count", design.counts), ("weight", design.weights)):
        if amounts is not None:
            own[name] = amounts[cases].tolist()
    columns: dict[str, list[object]] = {"model": [model.name] * len(cases)}
    named = (places[at](cases) if places else {}).items()
    for name, values in (*named, *own.items(), *((f.column, _cells(f, cases)) for f in everything.features)):
        while name in columns:
            name += "_"
        columns[name] = values
    return columns


def _cells(feature: Feature, cases: Array) -> list[object]:
    values = feature.values[cases].tolist()
    if feature.labels is not None:
        return [None if code < 0 else feature.labels[code] for code in values]
    return [None if np.isnan(value) else feature.shown(value) for value in values]
