"""Remakes credit.csv, a simulated loan book with rating grades: python make_credit.py [FOLDER]"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

# Each grade's upper bound on the probability of default.
GRADES = {"A": 0.008, "B": 0.016, "C": 0.03, "D": 0.055, "E": 0.1, "F": 0.2, "G": 1.0}
SAMPLES = {"development": (2023, 5000), "OOT": (2025, 6000)}


def loans(rng: np.random.Generator, sample: str) -> pd.DataFrame:
    """The model is sound in development. Out of time, the middle of the book defaults more than it predicts."""
    year, n = SAMPLES[sample]
    logit = rng.normal(-3.4, 1.15, n)
    probability = (1 / (1 + np.exp(-logit))).round(4)
    grade = np.array(list(GRADES))[np.searchsorted(list(GRADES.values()), probability)]
    is_stressed = np.isin(grade, ["C", "D"]) & (sample == "OOT")
    return pd.DataFrame(
        {
            "sample": sample,
            "quarter": [f"{year}-Q{quarter}" for quarter in rng.integers(1, 5, n)],
            "grade": grade,
            "pd": probability,
            "default": (rng.random(n) < probability * np.where(is_stressed, 1.7, 1)).astype(int),
        }
    )


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    random = np.random.default_rng(2025)
    pd.concat([loans(random, sample) for sample in SAMPLES]).to_csv(folder / "credit.csv", index=False)
