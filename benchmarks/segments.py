"""Simulates the false alarms and the power of the search for weak segments, and times it. Prints Markdown."""

import argparse
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import fmean

import numpy as np
from markdown_table import print_table
from simulation.segments import FAULTY, SOUND, Scenario, is_found, sound

from evalreport.measures.measurements import measure
from evalreport.measures.slices.segments.searching import with_segments
from evalreport.predictions import Feature, Predictions
from evalreport.settings import Settings

SIZES = ((10_000, 20), (10_000, 50), (10_000, 200), (10_000, 500), (1_000_000, 20))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=200, help="simulated files for each line")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=("alarms", "speed"))
    options = parser.parse_args()
    if options.only != "speed":
        report_segments(options.repeats, options.seed)
    if options.only != "alarms":
        report_search_speed(options.seed)


def report_segments(repeats: int, seed: int) -> None:
    def runs(scenario: Callable[[np.random.Generator], Scenario]) -> Iterator[bool]:
        rng = np.random.default_rng([seed, *scenario.__name__.encode()])
        return (is_found(scenario(rng)) for _ in range(repeats))

    for heading, scenarios in ((["Sound model", "A segment is named"], SOUND), (["Fault", "Found"], FAULTY)):
        print(f"At 2,000 rows and ten columns, in % of {repeats:,} files:\n")
        print_table(heading, ([str(one.__doc__).rstrip("."), f"{100 * fmean(runs(one)):.1f}"] for one in scenarios))


def report_search_speed(seed: int = 0) -> None:
    print("The search alone, for one model:\n")
    header = ["Rows", "Columns", "Sound (s)", "With a fault (s)", "Peak memory (MB)"]
    print_table(header, (_speed(rows, columns, np.random.default_rng(seed)) for rows, columns in SIZES), labels=0)


def _speed(rows: int, columns: int, rng: np.random.Generator) -> list[str]:
    """The memory includes the columns themselves."""
    healthy = sound(rng, rows).predictions
    extra = (Feature(f"x{at}", rng.normal(size=rows)) for at in range(columns - len(healthy.features)))
    healthy = replace(healthy, features=(*healthy.features, *extra))
    is_missed = (healthy.features[-1].values > 0.5) & (healthy.features[-2].values > 0.5) & (rng.random(rows) < 0.3)
    faulty = replace(healthy, truth=healthy.truth | is_missed)
    seconds = [min(_search(predictions) for _ in range(3 if rows < 10**5 else 1)) for predictions in (healthy, faulty)]
    tracemalloc.start()
    _search(faulty)
    memory = tracemalloc.get_traced_memory()[1] + sum(feature.values.nbytes for feature in faulty.features)
    tracemalloc.stop()
    return [f"{rows:,}", str(columns), *(f"{took:.2f}" for took in seconds), f"{memory / 1e6:.0f}"]


def _search(predictions: Predictions) -> float:
    """Seconds of processor time, which other programs disturb less than they do the clock."""
    measured = measure(replace(predictions, features=()), Settings())
    start = time.process_time()
    with_segments(measured, predictions, Settings())
    return time.process_time() - start


if __name__ == "__main__":
    main()
