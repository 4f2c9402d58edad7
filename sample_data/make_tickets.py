"""Remakes tickets.csv, simulated support tickets with any number of tags: python make_tickets.py [FOLDER]"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

SHARES = {"billing": 0.3, "bug": 0.28, "login": 0.2, "refund": 0.12, "shipping": 0.15, "privacy": 0.015}
SIGNALS = {"current": 2.1, "candidate": 2.6}  # how far a tag moves a model's evidence, in standard deviations
TICKETS = 1500


def tickets(rng: np.random.Generator) -> pd.DataFrame:
    """Both models tend to read a refund as a question of billing."""
    shares = np.array([*SHARES.values()])
    applies = rng.random((TICKETS, len(shares))) < shares
    billing, refund = ([*SHARES].index(tag) for tag in ("billing", "refund"))
    seen, shared = applies.astype(float), rng.normal(size=applies.shape)
    is_misread = applies[:, refund] & (rng.random(TICKETS) < 0.3)
    seen[is_misread, refund], seen[is_misread, billing] = 0, 1
    columns = {
        "channel": rng.choice(["chat", "email", "phone"], TICKETS),
        "tags": ["|".join(np.array([*SHARES])[row]) for row in applies],
    }
    for model, signal in SIGNALS.items():
        evidence = signal * seen + 0.8 * shared + 0.6 * rng.normal(size=applies.shape)
        logits = np.log(shares / (1 - shares)) + signal * (evidence - signal / 2)
        columns |= {f"{model}_{tag}": (1 / (1 + np.exp(-logits[:, at]))).round(3) for at, tag in enumerate(SHARES)}
    return pd.DataFrame(columns)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    tickets(np.random.default_rng(25)).to_csv(folder / "tickets.csv", index=False)
