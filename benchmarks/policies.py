"""Policies: how often the intervals for money hold the truth, and what a policy adds to a review's time."""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import expit
from stopwatch import measure

from evalreport.measures.binary.paired import Decisions, cost_test
from evalreport.measures.binary.thresholds import money
from evalreport.measures.statistics.variance import Sample
from evalreport.predictions import Design, Prices
from evalreport.settings import Settings

FEE, THRESHOLD, CASES = 5.0, 0.1, 1100  # about 50 of them positive


def payments(random, n, sigma):
    log_odds = random.normal(-4.6, 2.1, n)
    score, other = expit(log_odds), expit(log_odds + random.normal(size=n))
    return random.random(n) < score, score, other, random.lognormal(3.8, sigma, n)


def figures(truth, score, other, amount):
    prices = Prices(FEE, amount, FEE)
    sample, flagged = Sample(truth, Design(prices=prices)), score > THRESHOLD
    by_saving, settings = score * amount > FEE, Settings(cost_fp=FEE, cost_fn="amount")
    return {
        **money.money_metrics(flagged, sample, prices, 0.95),
        "saving": money.saving(prices.spent(flagged, truth), "nobody", sample, prices, 0.95),
        "two models": cost_test(Decisions(flagged), Decisions(other > THRESHOLD), sample, settings).difference,
        "expected: cost": money.money_metrics(by_saving, sample, prices, 0.95)["cost"],
        "expected: gain": cost_test(Decisions(flagged), Decisions(by_saving), sample, settings).difference,
    }


def coverage(sigma, draws, population=4_000_000):
    random, held = np.random.default_rng(24), Counter()
    truths = figures(*payments(random, population, sigma))
    for _ in range(draws):
        for name, found in figures(*payments(random, CASES, sigma)).items():
            held[name] += found.low <= truths[name].value <= found.high
    return {name: count / draws for name, count in held.items()}


def speed(rows, repeats):
    random = np.random.default_rng(24)
    truth, score, _, amount = payments(random, rows, 1.2)
    dates = np.datetime64("2026-03-02") + random.integers(0, 28, rows)
    prices = ["--cost-fn", "amount", "--cost-fp", "40", "--capacity", str(max(1, rows // 500))]
    runs = {"plain": [], "amounts, capacity": prices, "and a band": [*prices, "--refer", "cost", "--cost-refer", "4"]}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "payments.csv")
        frame = pl.DataFrame({"actual": truth.astype(int), "score": score, "amount": amount.round(2), "date": dates})
        frame.write_csv(file)
        build = [sys.executable, "-m", "evalreport", "build", file, "--period", "date:day", "-o", Path(folder, "r.pdf")]
        rounds = [{name: measure([*build, *flags]) for name, flags in runs.items()} for _ in range(repeats)]
    return {name: (min(one[name].wall for one in rounds), min(one[name].cpu for one in rounds)) for name in runs}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=["coverage", "speed"])
    parser.add_argument("--draws", type=int, default=1000)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if options.study == "coverage":
        for sigma in (1.0, 1.5, 2.0):
            print(f"sigma {sigma}:", "; ".join(f"{k} {v:.1%}" for k, v in coverage(sigma, options.draws).items()))
        return
    times = speed(options.rows, options.repeats)
    for name, (wall, cpu) in times.items():
        print(f"{name}: {wall:.1f} s, {wall / times['plain'][0]:.2f} of plain; CPU {cpu / times['plain'][1]:.2f}")


if __name__ == "__main__":
    main()
