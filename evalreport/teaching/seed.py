"""The seed behind a handout's or an exam's samples."""

import secrets
from dataclasses import replace

import numpy as np

from evalreport.settings import Settings

_SEEDS = 10**12  # too many for a student to try against their own paper, and short enough to type


def with_seed(settings: Settings) -> Settings:
    """Whoever has the data and the seed can make the key, so papers that are marked get one that nobody can guess.

    A handout without versions is a lesson, and stays the same from one build to the next.
    """
    is_marked = settings.kind == "exam" or (settings.kind == "handout" and (settings.variants or settings.roster))
    return replace(settings, seed=secrets.randbelow(_SEEDS)) if is_marked and settings.seed is None else settings


def draws(settings: Settings, *stream: int) -> np.random.Generator:
    """Each stream is independent of the others."""
    return np.random.default_rng([settings.seed or 0, *stream])
