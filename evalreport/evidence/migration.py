"""What the settings of earlier releases meant, in today's terms."""

from collections.abc import Mapping
from typing import Any

from evalreport.evidence import FIRST_RELEASE
from evalreport.measures.binary.thresholds.operating import tenths
from evalreport.measures.task import DefaultThresholds

_UNASKING = (FIRST_RELEASE, "0.2.0")
_TAKEN_FOR_GRANTED = {"missing": "drop", "cluster": "none", "letter_case": "merge"}


def migrated_settings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Of some stored results."""
    return {**(_TAKEN_FOR_GRANTED if stored["version"] in _UNASKING else {}), **stored["settings"]}


def default_thresholds(version: str) -> DefaultThresholds | None:
    """The first releases listed tenths, however rare the positives."""
    return tenths if version in _UNASKING else None
