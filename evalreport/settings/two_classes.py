"""The options that have a meaning only with two classes."""

from collections.abc import Sequence

from evalreport.errors import InputError
from evalreport.settings.declaration import flag
from evalreport.settings.options import Settings

_NAMES = (
    "thresholds",
    "at",
    "inclusive",
    "beta",
    "cost_fp",
    "cost_fn",
    "prevalence",
    "lower_is_positive",
    "lower_is_positive_for",
)


def refuse_binary_options(settings: Settings, classes: Sequence[str]) -> None:
    for name in _NAMES:
        if getattr(settings, name) != getattr(Settings(), name):
            raise InputError("needs_two_classes", flag=flag(name), count=len(classes), labels=classes)
