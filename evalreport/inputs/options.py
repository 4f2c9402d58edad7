"""The columns that the options name."""

from collections.abc import Callable

from evalreport.settings import Settings
from evalreport.settings.policies import period_terms


def label_columns(settings: Settings) -> list[str]:
    """Those whose cells are names, even when they look like numbers."""
    single = (settings.model_column, settings.period, settings.fold, settings.split, settings.cluster, settings.grade)
    dates = period_terms(settings.period)[:1] if settings.period else ()
    return [
        *filter(None, (*single, settings.sample, settings.text)),
        *dates,
        *settings.id,
        *settings.group,
        *settings.predicted,
    ]


def named_columns(settings: Settings) -> list[str]:
    single = (settings.truth, settings.count, settings.weight, *settings.cost_columns.values())
    return [*filter(None, single), *label_columns(settings), *settings.score, *settings.confidence, *settings.overhead]


def group_terms(written: str, is_column: Callable[[str], object]) -> list[tuple[str, str | None]]:
    """Each column, with its bands if it has any. A column with that very name wins."""
    if is_column(written):
        return [(written, None)]
    if "*" in written:
        return [term for part in written.split("*") for term in group_terms(part.strip(), is_column)]
    column, colon, bands = written.rpartition(":")
    return [(column.strip(), bands.strip()) if colon else (written, None)]
