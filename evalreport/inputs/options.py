"""The columns that the options name."""

from evalreport.settings import Settings


def label_columns(settings: Settings) -> list[str]:
    """Those whose cells are names, even when they look like numbers."""
    single = (settings.model_column, settings.period, settings.fold, settings.split, settings.cluster, settings.grade)
    return [*filter(None, single), *settings.id, *settings.group, *settings.predicted]


def named_columns(settings: Settings) -> list[str]:
    single = (settings.truth, settings.count, settings.weight)
    return [*filter(None, single), *label_columns(settings), *settings.score, *settings.confidence]
