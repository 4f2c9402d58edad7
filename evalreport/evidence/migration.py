"""What the settings and the figures of earlier releases meant, in today's terms."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from evalreport.evidence import FIRST_RELEASE
from evalreport.measures.slices.slicing import with_slices
from evalreport.results.run import Results

_UNASKING = (FIRST_RELEASE, "0.2.0")
_TAKEN_FOR_GRANTED = {"missing": "drop", "cluster": "none", "letter_case": "merge"}


def migrated_settings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Of some stored results."""
    return {**(_TAKEN_FOR_GRANTED if stored["version"] in _UNASKING else {}), **stored["settings"]}


def as_meant(results: Results, version: str) -> Results:
    """Under `--prevalence`, the first releases gave each slice's figures at the slice's own rate of positives."""
    if version not in _UNASKING or not results.settings.prevalence:
        return results
    rows, own_rates = results.predictions, replace(results.settings, prevalence=None)
    return replace(results, measurements=with_slices(results.measurements, rows.test_rows(), rows, own_rates))
