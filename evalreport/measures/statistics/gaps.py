"""Whether figures from separate cases differ by more than a margin, or are shown not to differ by much."""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from evalreport.measures.statistics.estimate import Estimate, critical

ALARM_LEVEL = 0.98  # a warning should fire on at most 5% of healthy reports; this leaves room for small samples
SHOWN_LEVEL = 0.95
LARGE = 3  # margins; a check is clear only where a fault of this size is ruled out

Status = Literal["found", "untested", "clear"]


class Side(NamedTuple):
    """A figure, and its standard error downwards and upwards."""

    value: float
    down: float = 0
    up: float = 0
    freedom: float | None = None  # where rows come in clusters


def side(figure: Estimate, level: float, freedom: float | None) -> Side | None:
    """From an interval with the confidence `level`."""
    if figure.value is None or figure.low is None or figure.high is None:
        return None
    z = critical(level, 1, freedom)
    return Side(figure.value, (figure.value - figure.low) / z, (figure.high - figure.value) / z, freedom)


def pooled(sides: Sequence[Side], sizes: Sequence[int]) -> Side:
    """Their mean. Clusters may run through all of them, so those gain no precision by it."""
    shares = [size / sum(sizes) for size in sizes]
    value, down, up = zip(
        *((w * s.value, w * s.down, w * s.up) for w, s in zip(shares, sides, strict=True)), strict=True
    )
    if freedom := _freedom(sides):
        return Side(sum(value), sum(down), sum(up), freedom)
    return Side(sum(value), math.hypot(*down), math.hypot(*up))


def exceeds(higher: Side, lower: Side, margin: float, tests: int) -> Status:
    """Found when the gap's 95% interval is wholly above the margin, and it differs from zero allowing for `tests`.

    The interval joins those of the two figures (Newcombe, 1998).
    """
    freedom, gap = _freedom((higher, lower)), higher.value - lower.value
    down, up = math.hypot(higher.down, lower.up), math.hypot(higher.up, lower.down)
    shown, is_real = critical(SHOWN_LEVEL, 1, freedom), gap > critical(ALARM_LEVEL, max(1, tests), freedom) * down
    if is_real and gap > margin:
        return "found" if gap - shown * down > margin else "untested"
    return "clear" if gap + shown * up < LARGE * margin else "untested"


def is_outside(figure: Side | None, bounds: tuple[float, float], ideal: float, tests: int) -> Status:
    """Of the bounds around its ideal."""
    if figure is None:
        return "untested"
    return worst(
        [exceeds(figure, Side(ideal), bounds[1] - ideal, tests), exceeds(Side(ideal), figure, ideal - bounds[0], tests)]
    )


def worst(statuses: Iterable[Status]) -> Status:
    """Untested where there is none."""
    seen = set(statuses)
    return "found" if "found" in seen else "clear" if seen == {"clear"} else "untested"


def _freedom(sides: Iterable[Side]) -> float | None:
    return min((one.freedom for one in sides if one.freedom), default=None)
