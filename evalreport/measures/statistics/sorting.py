"""The one sort that every figure of a model shares."""

import numpy as np

from evalreport.measures.statistics.blocks import BLOCK, filled
from evalreport.predictions import Array


def sort(scores: Array) -> tuple[Array, Array]:
    """The rows in rising order of score, and their scores.

    Sorting whole numbers is several times faster than `argsort`, so each row's number is packed under the leading
    bits of its score. The few scores that agree in those bits are then put in order by themselves.
    """
    rows = len(scores)
    if rows <= BLOCK:
        order = np.argsort(scores)
        return order, scores[order]
    row_bits = np.uint64(rows.bit_length())
    low, high = _keys(np.array([scores.min(), scores.max()]))
    dropped = np.uint64(max(0, int(high - low).bit_length() + int(row_bits) - 64))

    def packed(block: slice) -> Array:
        leading: Array = (_keys(scores[block]) - low) >> dropped
        return np.asarray(leading << row_bits | np.arange(block.start, block.stop, dtype=np.uint64))

    keys, mask = filled(rows, packed, np.uint64), (np.uint64(1) << row_bits) - np.uint64(1)
    keys.sort()
    ordered = filled(rows, lambda block: scores[(keys[block] & mask).view(np.int64)], scores.dtype)
    runs = np.unique(keys[np.flatnonzero(ordered[1:] < ordered[:-1])] & ~mask)
    starts, ends = np.searchsorted(keys, runs), np.searchsorted(keys, runs | mask, "right")
    places = np.repeat(ends - np.cumsum(ends - starts), ends - starts) + np.arange((ends - starts).sum())
    mended = places[np.argsort(ordered[places])]
    order = np.bitwise_and(keys, mask, out=keys).view(np.int64)
    order[places], ordered[places] = order[mended], ordered[mended]
    return order, ordered


def _keys(scores: Array) -> Array:
    """Unsigned numbers in the order of the scores. Adding zero makes −0 and 0 one score."""
    bits = np.add(scores, 0.0, dtype=float).view(np.int64)
    return np.asarray((bits ^ (bits >> 63 | np.int64(-(2**63)))).view(np.uint64))
