"""Remakes payments.csv: four weeks of simulated card payments, each with its amount and a probability of fraud."""

import csv
import sys
from pathlib import Path

import numpy as np

PAYMENTS, DAYS = 8400, 28


def main(folder: Path) -> None:
    random = np.random.default_rng(2026)
    volume = np.tile([1, 1, 1, 1.1, 1.4, 1.3, 0.7], DAYS // 7)
    days = np.datetime64("2026-03-02") + np.sort(random.choice(DAYS, PAYMENTS, p=volume / volume.sum()))
    amounts = np.exp(random.normal(3.8, 1.2, PAYMENTS))
    risks = 1 / (1 + np.exp(-random.normal(-4.6, 2.1, PAYMENTS)))
    frauds = random.random(PAYMENTS) < risks
    with (folder / "payments.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["date", "amount", "actual", "score"])
        for day, amount, fraud, risk in zip(days, amounts, frauds, risks, strict=True):
            writer.writerow([day, f"{amount:.2f}", int(fraud), f"{risk:.5f}"])


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
