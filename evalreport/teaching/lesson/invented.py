"""What is invented for an exercise: ROC curves, since real ones are often too close to judge by eye, and stories."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

FPR_LIMIT = 0.1


@dataclass(frozen=True)
class InventedCurve:
    letter: str
    corners: tuple[tuple[float, float], ...]  # (false positive rate, recall), all on the lines of the grid

    @property
    def auc(self) -> float:
        return round(sum((b[0] - a[0]) * (a[1] + b[1]) / 2 for a, b in pairwise(self.corners)), 6)

    @property
    def recall_at_limit(self) -> float:
        return dict(self.corners)[FPR_LIMIT]


@dataclass(frozen=True)
class Contest:
    """The curve with the most area is not the best one where false alarms must be few."""

    curves: tuple[InventedCurve, ...]  # by letter
    limit: float = FPR_LIMIT

    @property
    def by_area(self) -> InventedCurve:
        return max(self.curves, key=lambda curve: curve.auc)

    @property
    def at_limit(self) -> InventedCurve:
        return max(self.curves, key=lambda curve: curve.recall_at_limit)


@dataclass(frozen=True)
class Story:
    """A use of a classifier in which one error plainly costs more than the other."""

    name: str
    error: str  # the worse one

    @property
    def metric(self) -> str:
        return "recall" if self.error == "fn" else "precision"

    @property
    def move(self) -> str:
        """Of a threshold on the probability, to make that error rarer."""
        return "lower" if self.error == "fn" else "raise"


STORIES = (
    *(Story(name, "fn") for name in ("screening", "engines", "fires")),
    *(Story(name, "fp") for name in ("spam", "accounts", "weeds")),
)


def story(random: np.random.Generator) -> Story:
    return STORIES[random.integers(len(STORIES))]


def contest(random: np.random.Generator) -> Contest:
    shapes = [
        ((FPR_LIMIT, float(random.choice([0.5, 0.6]))),),
        ((FPR_LIMIT, float(random.choice([0.3, 0.4]))), (0.3, 0.9), (0.5, 1.0)),
        ((FPR_LIMIT, 0.2), (0.5, 0.6)),
    ]
    order = random.permutation(len(shapes))
    return Contest(tuple(InventedCurve("ABC"[i], ((0, 0), *shapes[k], (1, 1))) for i, k in enumerate(order)))
