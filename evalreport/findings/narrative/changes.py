"""What a model is worth, and what it would change from today, per thousand cases."""

from dataclasses import dataclass

from evalreport.findings.statement import Statement, statement
from evalreport.findings.verdict import Verdict
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings

PER = 1000


@dataclass(frozen=True)
class Block:
    """A heading and its paragraph."""

    heading: Statement
    lines: tuple[Statement, ...]


def worth(model: BinaryModel, settings: Settings) -> Block | None:
    """Against the cheaper of flagging nobody and flagging everybody."""
    costs = model.plot_data.costs
    if costs is None:
        return None
    alternative = costs.best_without_model
    saving = costs.savings[alternative].times(PER)
    wording = "none" if (saving.value or 0) <= 0 else "shown" if (saving.low or 0) > 0 else "unsure"
    values = {
        "per": PER,
        "model": model.name,
        "alternative": statement(f"worth.{alternative}"),
        "saving": saving.value,
        "low": saving.low,
        "high": saving.high,
        "loss": abs(saving.low or 0),
        "cost": model.operating_point.cost.times(PER).value,
        "without": costs.without_model[alternative] * PER,
        "cost_fp": settings.cost_fp,
        "cost_fn": settings.cost_fn,
    }
    keys = ("worth.costs", *([] if wording == "none" else [f"worth.range_{wording}"]))
    return Block(Statement(f"worth.heading.{wording}", values), tuple(Statement(key, values) for key in keys))


def against_baseline(
    model: BinaryModel, measured: BinaryMeasurements, verdict: Verdict, settings: Settings
) -> Block | None:
    """When the baseline itself leads, this is what its nearest rival would change."""
    if settings.baseline is None:
        return None
    challenger = next(name for name in (model.name, *verdict.ranking) if name != settings.baseline)
    pair, rate = measured.comparison(challenger, settings.baseline), measured.data.prevalence_in_use
    scales = {"found": ("recall", rate), "alarms": ("fpr", 1 - rate), "cost": ("cost", 1.0)}
    changes = {
        name: pair.lead(challenger, metric).times(PER * scale)
        for name, (metric, scale) in scales.items()
        if metric in pair.tests
    }
    return Block(
        statement("change.heading", model=challenger, baseline=settings.baseline, per=PER),
        tuple(_change(name, change) for name, change in changes.items() if change.low is not None),
    )


def _change(name: str, change: Estimate) -> Statement:
    """A direction is named only when the interval rules out the other."""
    low, high = change.low or 0, change.high or 0
    if low <= 0 <= high:
        return statement(f"change.{name}.unclear", fewer=-low, more=high)
    size = change.times(1 if low > 0 else -1)
    return statement(f"change.{name}.{'more' if low > 0 else 'fewer'}", size=size.value, low=size.low, high=size.high)
