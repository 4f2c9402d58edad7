"""What a model is worth, and what it would change from today."""

from dataclasses import dataclass
from typing import NamedTuple

from evalreport.findings.basis import Basis
from evalreport.findings.narrative.frequencies import IconArray, icon_array
from evalreport.findings.statement import Statement, statement
from evalreport.measures.binary.model import BinaryModel
from evalreport.measures.binary.task import BinaryMeasurements
from evalreport.measures.formulas import in_use
from evalreport.measures.statistics.estimate import Estimate
from evalreport.settings import Settings


@dataclass(frozen=True)
class Block:
    """A heading and its paragraph."""

    heading: Statement
    lines: tuple[Statement, ...]


class ChangeRow(NamedTuple):
    """A line of the table of what a replacement changes."""

    name: str
    form: str  # in which its numbers are written
    before: float
    after: float

    @property
    def change(self) -> float:
        return self.after - self.before


def worth(model: BinaryModel, per: int, settings: Settings) -> Block | None:
    """Against the cheaper of flagging nobody and flagging everybody. A loss is called a loss."""
    costs = model.plot_data.costs
    if costs is None:
        return None
    alternative = costs.best_without_model
    saving = costs.savings[alternative].times(per)
    value, low, high = saving.value or 0, saving.low or 0, saving.high or 0
    wording = (
        "shown"
        if low > 0
        else "unsure"
        if value > 1e-9
        else "none"
        if value > -1e-9
        else "loss"
        if high < 0
        else "unsure_loss"
    )
    values = {
        "per": per,
        "model": model.name,
        "alternative": statement(f"worth.{alternative}"),
        "saving": abs(value),
        "low": low,
        "high": high,
        "loss": abs(low),
        "cost": model.cost.times(per).value,
        "without": costs.without_model[alternative] * per,
        "allowance": costs.allowance * per,
        "cost_fp": settings.cost_fp,
        "cost_fn": settings.cost_fn,
    }
    keys = ["worth.costs", *["worth.allowance"] * bool(costs.allowance)]
    keys += [] if wording in ("none", "loss") else [f"worth.range_{wording.removesuffix('_loss')}"]
    return Block(Statement(f"worth.heading.{wording}", values), tuple(Statement(key, values) for key in keys))


def against_baseline(measured: BinaryMeasurements, basis: Basis, settings: Settings) -> Block | None:
    """The paired changes at the operating points, with their intervals."""
    if settings.baseline is None or basis.challenger is None:
        return None
    pair, rate = measured.comparison(basis.challenger, settings.baseline), measured.data.prevalence_in_use
    scales = {"found": ("recall", rate), "alarms": ("fpr", 1 - rate), "cost": ("cost", 1.0)}
    changes = {
        name: pair.lead(basis.challenger, metric).times(basis.unit * scale)
        for name, (metric, scale) in scales.items()
        if metric in pair.tests
    }
    return Block(
        statement("change.heading", model=basis.challenger, baseline=settings.baseline, per=basis.unit),
        tuple(_change(name, change) for name, change in changes.items() if change.low is not None),
    )


def change_rows(old: BinaryModel, new: BinaryModel, basis: Basis, settings: Settings) -> tuple[ChangeRow, ...]:
    a, b = (in_use(model.operating_point.cells, settings) for model in (old, new))
    # The changes and the counts of the page's model are rounded, so that they read as everywhere else.
    caught, alarms = (round((y - x) * basis.unit / sum(a)) for x, y in ((a.tp, b.tp), (a.fp, b.fp)))
    if basis.focus == old.name:
        before = icon_array(a, basis.unit)
        after = _shifted(before, caught, alarms)
    else:
        after = icon_array(b, basis.unit)
        before = _shifted(after, -caught, -alarms)
    rows = [ChangeRow(cell, "count", getattr(before, cell), getattr(after, cell)) for cell in ("tp", "fn", "fp")]
    if old.plot_data.costs and new.plot_data.costs:
        spent = [(model.cost.value or 0) * basis.unit for model in (old, new)]
        allowed = [costs.allowance * basis.unit for costs in (old.plot_data.costs, new.plot_data.costs)]
        rows.append(_money_row("cost", spent[0], spent[1]))
        if any(allowed):
            rows.append(_money_row("expected", spent[0] + allowed[0], spent[1] + allowed[1]))
    return tuple(rows)


def _shifted(counts: IconArray, caught: int, alarms: int) -> IconArray:
    """With so many more caught, and so many more false alarms, short of leaving a printed count negative."""
    caught, alarms = max(-counts.tp, min(caught, counts.fn)), max(-counts.fp, alarms)
    return IconArray(counts.total, counts.tp + caught, counts.fn - caught, counts.fp + alarms, counts.tn - alarms)


def _money_row(name: str, before: float, after: float) -> ChangeRow:
    """Where money is shown to the unit, the row still adds up."""
    if abs(after - before) >= 100:
        before, after = round(before), round(before) + round(after - before)
    return ChangeRow(name, "money", before, after)


def _change(name: str, change: Estimate) -> Statement:
    """A direction is named only when the interval rules out the other."""
    low, high = change.low or 0, change.high or 0
    if low <= 0 <= high:
        return statement(f"change.{name}.unclear", fewer=-low, more=high)
    size = change.times(1 if low > 0 else -1)
    return statement(f"change.{name}.{'more' if low > 0 else 'fewer'}", size=size.value, low=size.low, high=size.high)
