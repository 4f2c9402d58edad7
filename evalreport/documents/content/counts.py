"""Confusion matrices as they are printed: no count that exists shows as 0, no change vanishes, and rows add up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import count
from typing import Any

from evalreport.measures.formulas import Cells, Margins

_ROUNDING = Context(400, ROUND_HALF_UP)
_COARSEST = 0.005  # of the total: the most by which a weighted count is rounded
_NOISE = 1e-9  # of the total: what is left where two sums of weights should cancel


@dataclass(frozen=True)
class Counts(Margins[Any]):
    tp: Any  # a whole number, or a `Decimal`
    fp: Any
    fn: Any
    tn: Any


def counted(tables: Sequence[Cells], per: int = 0) -> list[Counts]:
    """The real counts; or, with `per`, those of the smallest power of ten from there up that is faithful to them."""
    return next(shown for shown in _roundings(tables, per) if _is_faithful(tables, shown))


def _roundings(tables: Sequence[Cells], per: int) -> Iterator[list[Counts]]:
    for digits in count():
        total = per * 10**digits
        is_real = all(isinstance(cell, int) for cells in tables for cell in cells)
        if is_real and not 0 < total < sum(tables[0]):  # scaling up would claim more than was seen
            yield [Counts(*cells) for cells in tables]
        elif per:
            yield [_scaled(cells, total) for cells in tables]
        else:
            step = Decimal(1).scaleb(-digits)
            shown = [Counts(*(Decimal(abs(x)).quantize(step, context=_ROUNDING) for x in cells)) for cells in tables]
            errors = (
                abs(x - float(y)) for a, b in zip(tables, shown, strict=True) for x, y in zip(a, b.cells, strict=True)
            )
            if max(errors) <= _COARSEST * sum(tables[0]):
                yield shown


def _is_faithful(exact: Sequence[Cells], shown: Sequence[Counts]) -> bool:
    """Of two tables, the changes count too."""
    noise = _NOISE * sum(exact[0])
    pairs = [pair for a, b in zip(exact, shown, strict=True) for pair in zip(a, b.cells, strict=True)]
    if len(exact) == 2:
        pairs += [(a - b, x - y) for (a, x), (b, y) in zip(pairs[:4], pairs[4:], strict=True)]
    return all(abs(true) <= noise or true * float(printed) > 0 for true, printed in pairs)


def _scaled(cells: Cells, total: int) -> Counts:
    """Each class keeps one total at every threshold."""
    positives, negatives = _shared([cells.tp + cells.fn, cells.fp + cells.tn], total)
    (tp, fn), (fp, tn) = _shared([cells.tp, cells.fn], positives), _shared([cells.fp, cells.tn], negatives)
    return Counts(tp, fp, fn, tn)


def _shared(parts: Sequence[float], total: int) -> tuple[int, int]:
    first = int(parts[0] * total / (sum(parts) or 1) + 0.5)
    return first, total - first
