"""The mistakes worth reading. Ties go by a hash of the text: neither the order of rows nor the alphabet chooses."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from zlib import crc32

import numpy as np

from evalreport.measures.answers.records import Example
from evalreport.predictions import NO_ANSWER, Array, Model, Predictions

MOST_EXAMPLES = 10
_LONGEST = 200  # characters


def examples(model: Model, said: Mapping[str, Array], test: Predictions, baseline: str | None) -> tuple[Example, ...]:
    """Each kind gives one in turn, and no text comes twice."""
    assert test.texts is not None
    own, texts = said[model.name], test.texts
    wrong = np.flatnonzero((own != test.truth) & (texts != ""))
    wrong = np.array(
        sorted(wrong, key=lambda row: (crc32(str(texts[row]).encode()), texts[row], test.truth[row], own[row])), np.intp
    )
    kinds = dict(_kinds(model, said, test, baseline, wrong))
    chosen: dict[str, Example] = {}
    for turn in zip_longest(*kinds.values()):
        for kind, row in zip(kinds, turn, strict=True):
            if row is not None and texts[row] not in chosen:
                predicted = None if own[row] == NO_ANSWER else test.classes[own[row]]
                why = "unanimous" if row in kinds.get("unanimous", ()) else kind
                chosen[texts[row]] = Example(_shortened(texts[row]), test.classes[int(test.truth[row])], predicted, why)
        if len(chosen) >= MOST_EXAMPLES:
            break
    return tuple(sorted([*chosen.values()][:MOST_EXAMPLES], key=lambda one: [*kinds].index(one.kind)))


def _kinds(
    model: Model, said: Mapping[str, Array], test: Predictions, baseline: str | None, wrong: Array
) -> Iterator[tuple[str, Array]]:
    """The rows of each kind, the most telling first."""
    own = said[model.name]
    if len(said) > 1:
        agree = np.logical_and.reduce([other == own for other in said.values()]) & (own != NO_ANSWER)
        if test.case is not None:  # in every one of the case's samples
            _, first, codes = np.unique(test.case, return_index=True, return_inverse=True)
            agree = np.bincount(codes, ~agree | (own != own[first][codes]))[codes] == 0
        yield "unanimous", wrong[agree[wrong]]
    valid = wrong[own[wrong] != NO_ANSWER]
    if (sureness := _sureness(model, test, valid)) is not None:
        yield "confident", valid[np.argsort(-sureness, kind="stable")[:MOST_EXAMPLES]]
    if baseline not in (None, model.name):
        yield "baseline_right", wrong[said[baseline or ""][wrong] == test.truth[wrong]]
    cells = test.truth[wrong].astype(np.intp) * (len(test.classes) + 1) + own[wrong] - NO_ANSWER
    sizes = np.bincount(cells, None if test.design.mass is None else test.design.mass[wrong])
    yield "common", wrong[np.lexsort((cells, -sizes[cells], _turns(cells) // 2))]  # two of each confusion at a time


def _sureness(model: Model, test: Predictions, rows: Array) -> Array | None:
    """Of two classes, misses and false alarms take turns, since a raw score has no common scale for them."""
    if model.is_labels:
        return None if model.confidence is None else model.confidence[rows]
    if test.is_multiclass:
        return np.asarray(model.scores[rows].max(axis=1))
    truth = test.truth[rows]
    order = np.argsort(np.where(truth != model.lower_is_positive, 1, -1) * model.scores[rows], kind="stable")
    return -_turns(truth[order])[np.argsort(order)]


def _turns(keys: Array) -> Array:
    """For each key, how many of the same come before it."""
    order = np.argsort(keys, kind="stable")
    places = np.arange(len(keys)) - np.searchsorted(keys[order], keys[order])
    return np.asarray(places[np.argsort(order)])


def _shortened(text: str) -> str:
    """Control characters are not allowed in Office files, and others would reverse the rest of a line."""
    line = " ".join("".join(sign for sign in text if sign.isprintable() or sign.isspace()).split())
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1].rstrip() + "…"
