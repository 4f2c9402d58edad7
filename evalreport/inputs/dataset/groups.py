"""Groups as `--group` writes them: a column, its bands (`age:30,50`), its quantiles (`age:q4`), or several crossed."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs.dataset.cases import Cases
from evalreport.inputs.dataset.factors import factor, read_levels
from evalreport.inputs.dataset.features import written_numbers
from evalreport.inputs.options import group_terms
from evalreport.predictions import MAX_LEVELS, Array, Factor, Flags, Floats

_NO_VALUE = "—"  # in one of several crossed columns
_POOLED_FROM, _SMALLEST = 100, 5
_POOLED = f"n < {_SMALLEST}"  # the same in every language


@dataclass(frozen=True, eq=False)
class GroupReader:
    cases: Cases
    kept: Flags | slice
    is_reported: Flags  # of the kept cases
    counts: Floats | None

    def read(self, asked: Sequence[str]) -> tuple[Factor, ...]:
        """One that bands or crosses goes by its columns' names, unless that would make two groupings read alike."""
        found = {written: self._group(written) for written in asked}
        names = [group.column for group in found.values()]
        return tuple(
            Factor(written, group.labels, group.codes) if names.count(group.column) > 1 and ":" in written else group
            for written, group in found.items()
        )

    def _group(self, written: str) -> Factor:
        each = group_terms(written, lambda name: any(part.table.find(name) is not None for part in self.cases.parts))
        return self._pooled(reduce(_crossed, (self._factor(name, bands, written) for name, bands in each)))

    def _pooled(self, group: Factor) -> Factor:
        """A group of a few people would give their outcomes away, so such groups become one, without their names."""
        counts = None if self.counts is None else np.nan_to_num(self.counts[self.is_reported])
        sizes = np.bincount(group.codes[self.is_reported], counts, len(group.labels))
        if sizes.sum() < _POOLED_FROM or not ((sizes > 0) & (sizes < _SMALLEST)).any():
            return group
        own = [label if size >= _SMALLEST else _POOLED for label, size in zip(group.labels, sizes, strict=True)]
        labels = sorted(dict.fromkeys(own), key=lambda label: (not label, label == _POOLED))
        return Factor(group.column, tuple(labels), np.array([*map(labels.index, own)], np.int16)[group.codes])

    def _factor(self, name: str, bands: str | None, written: str) -> Factor:
        holders = self.cases.holders(name, "--group")
        column = next(iter(holders.values()))
        if bands is None:
            return factor(column, self.cases.levels(holders, read_levels), self.kept)
        values = self.cases.numbers(holders, written_numbers)[self.kept]
        if quantiles := re.fullmatch(r"[qQ](\d{1,9})", bands):
            return _banded(column, values, self._quantiles(values, int(quantiles[1]), written))
        return _banded(column, values, _cuts(bands, written))

    def _quantiles(self, values: Floats, count: int, written: str) -> list[float]:
        """Of the reported cases. Tied values stay together, so there may be fewer bands."""
        if not 2 <= count <= MAX_LEVELS:
            raise InputError("input.bad_bands", value=written, limit=MAX_LEVELS)
        known = self.is_reported & np.isfinite(values)
        if not known.any():
            return []
        order = np.argsort(values[known])
        ordered, cases = values[known][order], np.cumsum((known if self.counts is None else self.counts)[known][order])
        cuts = ordered[np.searchsorted(cases * count, cases[-1] * np.arange(1, count))]
        return [
            _shortest(cut, ordered[np.searchsorted(ordered, cut, "right")])
            for cut in np.unique(cuts[cuts < ordered[-1]])
        ]


def _shortest(value: float, following: float) -> float:
    """The number with the fewest digits that parts the same cases."""
    middle = value / 2 + following / 2
    tried = (float(f"{number:.{digits}g}") for digits in range(1, 18) for number in (value, middle))
    return next(number for number in tried if value <= number < following)


def _cuts(bands: str, written: str) -> list[float]:
    """With semicolons between them, a comma is a decimal one."""
    texts = bands.replace(",", ".").split(";") if ";" in bands else bands.split(",")
    try:
        cuts = [float(text) for text in texts]
    except ValueError:
        cuts = []
    if not 0 < len(cuts) < MAX_LEVELS or not all(map(math.isfinite, cuts)) or any(a >= b for a, b in pairwise(cuts)):
        raise InputError("input.bad_bands", value=written, limit=MAX_LEVELS)
    return cuts


def _banded(column: str, values: Floats, cuts: Sequence[float]) -> Factor:
    """Each band is closed above."""
    ends = [repr(cut + 0.0).removesuffix(".0") for cut in cuts]
    labels = [f"≤ {ends[0]}", *(f"> {a}, ≤ {b}" for a, b in pairwise(ends)), f"> {ends[-1]}"] if ends else [column]
    codes = np.where(np.isnan(values), len(labels), np.searchsorted(cuts, values))
    return _of_those_seen(column, codes, lambda code: (*labels, "")[code])


def _crossed(first: Factor, second: Factor) -> Factor:
    def label(code: int) -> str:
        a, b = divmod(code, len(second.labels))
        both = first.labels[a], second.labels[b]
        return " · ".join(text or _NO_VALUE for text in both) if any(both) else ""

    codes = first.codes.astype(np.int32) * len(second.labels) + second.codes
    return _of_those_seen(f"{first.column} × {second.column}", codes, label)


def _of_those_seen(column: str, codes: Array, label: Callable[[int], str]) -> Factor:
    is_seen = np.bincount(codes) > 0
    if is_seen.sum() > MAX_LEVELS:
        raise InputError("input.too_many_groups", column=column, count=int(is_seen.sum()), limit=MAX_LEVELS)
    labels = tuple(label(code) for code in np.flatnonzero(is_seen).tolist())
    return Factor(column, labels, (np.cumsum(is_seen) - 1).astype(np.int16)[codes])
