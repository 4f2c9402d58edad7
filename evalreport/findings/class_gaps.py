"""A class on which a model does much worse in some rows. Accuracy hides that where the class is rare."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalreport.measures.slices.slice import Slice
from evalreport.measures.statistics.gaps import LARGE, Side, Status, exceeds, pooled, side

_MARGIN = 0.1  # in recall
_SELDOM = 4  # these tests come on top of others, so they take a quarter of the false alarms

Rows = Sequence[Slice]  # one slice, or a stretch of periods


@dataclass(frozen=True)
class ClassGap:
    status: Status
    index: int  # of the class
    higher: str
    lower: str
    higher_value: float
    lower_value: float


def class_gaps(parts: Sequence[Rows], level: float, families: int, *, in_order: bool) -> list[ClassGap]:
    """The widest first. A class too rare to test stops no reassurance, unless its gap is plain to see."""
    classes = sorted({index for rows in parts for part in rows for index in part.recalls})
    tests = _SELDOM * families * len(classes) * len(parts) * (len(parts) - 1) // 2
    gaps = []
    for index in classes:
        known = [(_name(rows), recall) for rows in parts if (recall := _recall(rows, index, level))]
        for (higher, a), (lower, b) in _against_the_best(known, in_order):
            status = exceeds(a, b, _MARGIN, tests)
            if status == "found" or a.value - b.value > LARGE * _MARGIN:
                gaps.append(ClassGap(status, index, higher, lower, a.value, b.value))
    return sorted(gaps, key=lambda gap: round(gap.lower_value - gap.higher_value, 9))


def comes_from_mix(higher: Slice, lower: Slice) -> bool:
    """Whether two thirds of a gap in accuracy would go if both slices had the classes of either."""
    own, other = ({k: r.value for k, r in part.recalls.items() if r.value is not None} for part in (higher, lower))
    if not own or own.keys() != other.keys():
        return False
    left = (sum(part.cases[k] * (own[k] - other[k]) for k in own) / part.n for part in (higher, lower))
    return 3 * max(left) < (higher.accuracy.value or 0) - (lower.accuracy.value or 0)


def _against_the_best(known: Sequence[tuple[str, Side]], in_order: bool) -> Iterator[tuple[tuple[str, Side], ...]]:
    """Each with the one that is most surely high: of those before it, or of all."""
    for at in range(1, len(known)) if in_order else range(len(known)):
        yield max(known[:at] if in_order else known, key=lambda one: one[1].value - 2 * one[1].down), known[at]


def _recall(rows: Rows, index: int, level: float) -> Side | None:
    own = [part for part in rows if index in part.recalls]
    known = [(one, part.cases[index]) for part in own if (one := side(part.recalls[index], level, part.freedom))]
    return pooled([one for one, _ in known], [cases for _, cases in known]) if known else None


def _name(rows: Rows) -> str:
    return rows[0].label if len(rows) == 1 else f"{rows[0].label}–{rows[-1].label}"
