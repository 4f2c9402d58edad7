"""Shares as natural frequencies: the fate of 100 cases."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalreport.measures.formulas import Cells

BASES = (100, 1000, 10_000)
_ENOUGH_TO_SEE = 5  # cases of the rarer class in an icon array


@dataclass(frozen=True)
class IconArray:
    """What happens to `total` cases, in whole cases that add up."""

    total: int
    tp: int
    fn: int
    fp: int
    tn: int


def icon_array(cells: Cells, least: int = 0) -> IconArray:
    """Fewer than 100 cases are shown as they are: scaling them up would claim more than was seen."""
    total, positives = sum(cells), cells.tp + cells.fn
    if total < BASES[0] and all(isinstance(cell, int) for cell in cells):
        return IconArray(total, cells.tp, cells.fn, cells.fp, cells.tn)
    rarer = min(positives, total - positives) / total
    base = next((base for base in BASES if base >= least and (not rarer or rarer * base >= _ENOUGH_TO_SEE)), BASES[-1])
    return IconArray(base, **in_cases(cells, base)._asdict())


def in_cases(cells: Cells, cases: int) -> Cells:
    """The cells as so many whole cases. Each class keeps one total at every threshold."""
    positives, negatives = apportion([cells.tp + cells.fn, cells.fp + cells.tn], cases)
    (tp, fn), (fp, tn) = apportion([cells.tp, cells.fn], positives), apportion([cells.fp, cells.tn], negatives)
    return Cells(tp=tp, fp=fp, fn=fn, tn=tn)


def apportion(parts: Sequence[float], total: int) -> list[int]:
    """Whole numbers in proportion to the parts that add up to the total, by largest remainder."""
    exact = [part * total / (sum(parts) or 1) for part in parts]
    whole = [int(value) for value in exact]
    for index in sorted(range(len(parts)), key=lambda i: whole[i] - exact[i])[: total - sum(whole)]:
        whole[index] += 1
    return whole
