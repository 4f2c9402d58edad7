"""Figures for a handout."""

from evalreport.measures.tally import Tally
from evalreport.settings import Settings


def lesson_thresholds(tally: Tally, settings: Settings) -> tuple[float, ...]:
    return (0.25, 0.5, 0.75)
