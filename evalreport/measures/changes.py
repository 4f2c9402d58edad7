"""How a figure differs between two samples that share no case: then and now, or two splits."""

import math
from dataclasses import dataclass, replace

from evalreport.measures.model import ModelEvaluation
from evalreport.measures.statistics.estimate import Estimate, critical, undefined
from evalreport.measures.statistics.gaps import side
from evalreport.measures.statistics.significance import two_sided_p

BETWEEN_SPLITS = ("auc", "observed_expected", "slope", "brier")


@dataclass(frozen=True)
class Change:
    """`change` is now − then."""

    model: str
    figure: str
    then: float | None
    now: float | None
    change: Estimate
    p: float | None
    split: str | None = None  # that is held against the training rows


def change(
    model: str, figure: str, then: Estimate, now: Estimate, levels: tuple[float, float], freedom: float | None
) -> Change:
    """The interval joins the two figures' own (Newcombe, 1998), each at its level, and the test agrees with it."""
    if then.value is None or now.value is None:
        reason = now.reason if now.value is None else then.reason
        return Change(model, figure, then.value, now.value, undefined(reason or "not_then"), None)
    gap, a, b = now.value - then.value, side(then, levels[0], freedom), side(now, levels[1], freedom)
    if not (a and b):
        reason = now.reason or (then.reason or "not_then" if b else None)
        return Change(model, figure, then.value, now.value, Estimate(gap, reason=reason), None)
    down, up, z = math.hypot(b.down, a.up), math.hypot(b.up, a.down), critical(levels[1], 1, freedom)
    error = down if gap > 0 else up
    p = two_sided_p(gap / error, freedom) if error else float(not gap)
    return Change(model, figure, then.value, now.value, Estimate(gap, gap - z * down, gap + z * up), p)


def split_changes(model: ModelEvaluation, level: float) -> list[Change]:
    """Each other split against the training rows."""
    changes = []
    for train in (part for part in model.splits if part.role == "train"):
        for part in (part for part in model.splits if part is not train):
            freedom = min(filter(None, (train.freedom, part.freedom)), default=None)
            for name in BETWEEN_SPLITS:
                if name in part.metrics and part.metrics[name].reason not in ("not_probabilities", "labels_only"):
                    found = change(model.name, name, train.metrics[name], part.metrics[name], (level, level), freedom)
                    changes.append(replace(found, split=part.label))
    return changes
