"""The rules of `--at`, each exact over all distinct scores and each at the prevalence in use.

Among cuts that are equally good, a rule takes the one that flags the fewest cases.
"""

import math
from bisect import bisect_right

import numpy as np

from evalreport.errors import InputError
from evalreport.measures.binary.tally import Tally, first_best
from evalreport.measures.formulas import in_use
from evalreport.measures.metrics import METRICS
from evalreport.predictions import Floats
from evalreport.settings import Rule, Settings

_SLACK = 1e-14  # 9 of 10 reaches 0.9, whatever the rounding


def cut_by_rule(rule: Rule, tally: Tally, settings: Settings) -> int:
    last = len(tally.scores) if tally.limit is None else tally.limit

    def everywhere(name: str) -> Floats:
        return tally.at_every_cut(lambda cells: METRICS[name].of(in_use(cells, settings), settings))[: last + 1]

    if rule.name == "cost":
        return first_best(-cost_by_cut(tally, settings)[: last + 1])
    if rule.name == "capacity":
        return last
    if rule.name == "youden":
        return first_best(everywhere("balanced_accuracy"))
    if rule.target is None:
        return first_best(everywhere(rule.name))
    if rule.name == "top":
        return min(last, top_cut(tally, rule.target, settings))
    values = everywhere(rule.name)
    reaching = np.flatnonzero(values >= rule.target - _SLACK)
    if not len(reaching):
        best = math.floor(np.nanmax(values) * 10_000 + 1e-9) / 10_000  # rounded down, so that it can be asked for
        key = "unreachable_target" if tally.limit is None else "policy.target_over_capacity"
        raise InputError(key, rule=str(rule), name=tally.model.name, best=best)
    return int(reaching[0] if rule.name == "recall" else np.searchsorted(tally.tp, tally.tp[reaching[-1]]))


def cost_by_cut(tally: Tally, settings: Settings) -> Floats:
    return tally.at_every_cut(lambda cells: METRICS["cost"].of(cells, settings)) if tally.cost is None else tally.cost


def top_cut(tally: Tally, share: float, settings: Settings) -> int:
    """The cut that flags the most cases without exceeding a share of them, and so without splitting a tie."""
    return bisect_right(range(len(tally.tp)), share + _SLACK, key=lambda cut: share_flagged(tally, cut, settings)) - 1


def share_flagged(tally: Tally, cut: int, settings: Settings) -> float:
    return float(METRICS["share_flagged"].of(in_use(tally.cells(cut), settings), settings))
