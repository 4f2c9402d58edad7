"""How much a policy that was tuned on money flatters itself."""

from collections.abc import Callable, Sequence

import numpy as np

from evalreport.measures.binary.tally import Tally
from evalreport.measures.statistics.amounts import massed, squares, total_mass
from evalreport.measures.statistics.variance import standard_error
from evalreport.predictions import Array, Design, Floats

DRAWS = 60
STEPS = 500  # through each class; finer cuts change nothing that the noise does not hide
SEED = 1990
TO_THE_WHOLE = 2 ** (-2 / 3)  # the optimism of a best cut shrinks as the cases to the power of −2/3


def coarse_cuts(tally: Tally, *kept: int) -> Array:
    shares = np.linspace(0, 1 - 1e-12, STEPS + 1)
    steps = [np.searchsorted(mass, shares * mass[-1]) for mass in (tally.tp, tally.fp)]
    return np.unique(np.concatenate([*steps, [0, len(tally.scores), *kept]]))


def flattery(
    tally: Tally,
    design: Design,
    cuts: Array,
    changes: Sequence[Floats],
    chosen: Sequence[int],
    choose: Callable[..., Sequence[int]],
) -> float:
    """Per case, by cross-fitting: choose on a random half, and see what that choice loses on the other half.

    A policy is some cuts. Passing each changes a row's cost by one of `changes`. From the running totals of those at
    `cuts`, `choose` gives a place among them for each. Whole steps are halved, so the order of the rows plays no part.
    """
    totals = [tally.running(massed(change, design))[cuts] for change in changes]
    spreads = [np.sqrt(np.diff(tally.running(squares(change, design))[cuts]).clip(0)) for change in changes]
    widening = _cluster_effect(np.sum(changes, axis=0), design)
    random, own, gains = np.random.default_rng(SEED), np.searchsorted(cuts, chosen), []
    for _ in range(DRAWS):
        signs = random.choice([-widening, widening], (len(changes), len(cuts) - 1))
        excess = np.pad((signs * spreads).cumsum(axis=1), ((0, 0), (1, 0)))
        places = choose(*(totals + excess))
        gains.append(sum(one[at] - one[place] for one, at, place in zip(excess, own, places, strict=True)))
    return max(0.0, float(f"{2 * np.mean(gains) * TO_THE_WHOLE / total_mass(design, len(tally.order)):.8g}"))


def _cluster_effect(change: Floats, design: Design) -> float:
    """How many times the standard error is that of independent cases; never below 1."""
    if design.clusters is None:
        return 1.0
    centred = change - np.average(change, weights=design.mass)
    return max(1.0, (standard_error(centred, design) or 0) / (float(squares(centred, design).sum()) ** 0.5 or 1))
