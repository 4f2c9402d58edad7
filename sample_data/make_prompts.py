"""Remakes prompts.csv, three simulated prompts that route support tickets: python make_prompts.py [FOLDER]"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

TICKETS, SAMPLES = 300, 3
COMPLAINTS = {
    "account": ("I cannot sign in", "The reset link has expired", "Please change the owner of our workspace"),
    "billing": ("I was charged twice", "The invoice has the wrong address", "Our discount has not been applied"),
    "bug": ("The export stops halfway", "The search returns nothing", "The app closes when I attach a photo"),
    "request": ("Could you add a dark theme", "We would like weekly digests", "Please let us sort by date"),
}
CONTEXTS = ("since the last update", "on the team plan", "on my phone", "for our second office", "after the trial")
# Skill; the share of answers in prose; dollars and seconds for each answer.
PROMPTS = {"terse": (0.9, 0.06, 0.0004, 0.5), "few-shot": (1.75, 0.01, 0.001, 0.8), "reasoning": (1.85, 0, 0.006, 4.2)}


def answers(rng: np.random.Generator) -> pd.DataFrame:
    """A hard ticket is hard for every prompt, and one in thirty has a wrong label."""
    queues, real = np.array(list(COMPLAINTS)), rng.integers(4, size=TICKETS)
    texts = [
        f"Ticket {number + 1}: {rng.choice(COMPLAINTS[queue])} {rng.choice(CONTEXTS)}."
        for number, queue in enumerate(queues[real])
    ]
    label = np.where(rng.random(TICKETS) < 1 / 30, (real + 2) % 4, real)
    other, hardness = (real + rng.choice([1, 1, 1, 2, 3], TICKETS)) % 4, rng.normal(size=TICKETS)
    runs = []
    for prompt, (skill, prose, usd, seconds) in PROMPTS.items():
        edge = skill - hardness + rng.normal(0, 0.5, TICKETS)
        for sample in range(1, SAMPLES + 1):
            said = queues[np.where(edge + rng.normal(0, 0.4, TICKETS) > 0, real, other)]
            run = {
                "ticket": np.arange(1, TICKETS + 1),
                "prompt": prompt,
                "sample": sample,
                "text": texts,
                "label": queues[label],
                "answer": np.where(rng.random(TICKETS) < prose, "I would need more details to say.", said),
                "usd": (usd * rng.lognormal(0, 0.2, TICKETS)).round(5),
                "seconds": (seconds * rng.lognormal(0, 0.3, TICKETS)).round(2),
            }
            runs.append(pd.DataFrame(run))
    return pd.concat(runs)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    answers(np.random.default_rng(2026)).to_csv(folder / "prompts.csv", index=False)
