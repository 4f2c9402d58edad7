"""Which cuts give a team no more cases than it can take in any period."""

from dataclasses import dataclass

import numpy as np

from evalreport.measures.binary.tally import Tally
from evalreport.predictions import Array, Flags, Predictions


class Workload:
    """A tally's rows, period by period, and within each in the tally's order."""

    def __init__(self, tally: Tally, rows: Predictions) -> None:
        size, counts = len(tally.order), rows.design.counts
        codes = rows.period.codes[tally.order] if rows.period else np.zeros(size, np.int16)
        self._ends = np.arange(size + 1) if tally.ends is None else tally.ends
        self._places = np.argsort(codes, kind="stable")
        self._codes = codes[self._places]
        self._before = None if counts is None else np.append(0, counts[tally.order][self._places].cumsum())

    def last_cut(self, capacity: int) -> int:
        """The one that flags the most and still fits."""
        firsts = np.flatnonzero(np.append(True, self._codes[1:] != self._codes[:-1]))
        return int(np.searchsorted(self._ends, self._overflow(firsts, capacity).min(), "right")) - 1

    def reach(self, capacity: int) -> Array:
        """For each cut, the last one such that the cases between the two fit."""
        size = len(self._places)
        overflow = np.full(size + 1, size)
        overflow[self._places] = self._overflow(np.arange(size), capacity)
        return np.searchsorted(self._ends, np.minimum.accumulate(overflow[::-1])[::-1][self._ends], "right") - 1

    def _overflow(self, starts: Array, capacity: int) -> Array:
        """Counting from some rows, the place in the tally of the first that their period has no room for."""
        size, before = len(self._places), self._before
        over = starts + capacity if before is None else np.searchsorted(before, before[starts] + capacity, "right") - 1
        within = np.minimum(over, size - 1)
        return np.where((over < size) & (self._codes[within] == self._codes[starts]), self._places[within], size)


@dataclass(frozen=True)
class Queue:
    """The cases that reach the team in each period. Without periods there is one, with no label."""

    capacity: int
    labels: tuple[str, ...]
    loads: tuple[int, ...]

    @property
    def busiest(self) -> int:
        return max(self.loads)

    @property
    def mean_use(self) -> float:
        return sum(self.loads) / len(self.loads) / self.capacity


def queue(sent: Flags, rows: Predictions, capacity: int) -> Queue:
    if (period := rows.period) is None:
        return Queue(capacity, ("",), (rows.design.count(sent),))
    counts, size = rows.design.counts, len(period.labels)
    loads = np.bincount(period.codes[sent], None if counts is None else counts[sent], size)
    seen = np.flatnonzero(np.bincount(period.codes, minlength=size))
    return Queue(capacity, tuple(period.labels[at] for at in seen), tuple(int(loads[at]) for at in seen))
