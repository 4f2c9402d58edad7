"""Simulates the intervals' coverage, the tests' size, and the findings' false alarms and power. Prints Markdown."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

import numpy as np
from markdown_table import print_table
from segments import report_segments
from simulation.alarms import FAULTS, simulate_false_alarms, simulate_power
from simulation.conclusions import STUDIES
from simulation.intervals import FIGURES, TESTS, simulate_intervals
from simulation.sampling import Study

Outcomes = Mapping[str, Sequence[bool]]
Simulation = Callable[[Study, float, int, np.random.Generator], Outcomes]

SIMPLE = [Study(cases, prevalence) for cases in (30, 200, 2000) for prevalence in (0.5, 0.1, 0.02)]
DESIGNED = [
    Study(cases, share, design) for design in ("weighted", "clustered") for cases, share in ((200, 0.5), (2000, 0.1))
]
IGNORED = Study(2000, 0.1, "ignored")
CROWDED = Study(2000, 0.5, models=10, groups=12)
FEWEST = 50  # samples behind a percentage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=1000, help="samples for each interval; findings get fewer")
    parser.add_argument("--auc", type=float, default=0.8, help="of the simulated models")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=("intervals", "findings", "conclusions", "segments"))
    parser.add_argument(
        "--study", choices=[study.__name__ for study in STUDIES], help="only this one of the conclusions"
    )
    options = parser.parse_args()

    def run(simulate: Simulation, studies: Sequence[Study], share: float) -> dict[Study, Outcomes]:
        repeats = max(FEWEST, round(options.repeats * share))
        return {
            study: simulate(study, options.auc, repeats, np.random.default_rng([options.seed, *study.heading.encode()]))
            for study in studies
        }

    if options.only in (None, "intervals"):
        report_intervals(run(simulate_intervals, [*SIMPLE, *DESIGNED, IGNORED], 1), options.repeats)
    if options.only in (None, "findings"):
        healthy = run(simulate_false_alarms, [*SIMPLE, *DESIGNED], 0.2) | run(simulate_false_alarms, [CROWDED], 0.1)
        report_findings(healthy, run(simulate_power, [*SIMPLE, *DESIGNED], 0.05))
    if options.only in (None, "conclusions"):
        report_conclusions(options.auc, max(FEWEST, options.repeats // 2), options.seed, options.study)
    if options.only in (None, "segments"):
        report_segments(max(FEWEST, options.repeats // 5), options.seed)


def report_conclusions(auc: float, repeats: int, seed: int, only: str | None) -> None:
    for simulate, (heading, sizes) in STUDIES.items():
        if only not in (None, simulate.__name__):
            continue
        results = [simulate(size, auc, repeats, np.random.default_rng([seed, size])) for size in sizes]
        print(f"{simulate.__doc__} In % of {repeats}:\n")
        print_table(
            [heading, *(f"{size:,}" for size in sizes)],
            ([name, *(_percent(one[name]) for one in results)] for name in results[0]),
        )


def report_intervals(results: Mapping[Study, Outcomes], repeats: int) -> None:
    print(f"Coverage of 95% intervals, in % of {repeats:,} samples, by cases and share of positives:\n")
    aimed = [outcomes for study, outcomes in results.items() if study.is_held_to_aim]
    rows = []
    for name, label in FIGURES.items():
        rates = [fmean(outcomes[name]) for outcomes in aimed if outcomes[name]]
        cells = [_percent(outcomes[name]) for outcomes in results.values()]
        rows.append([label, *cells, f"{100 * fmean(rates):.1f}", f"{100 * min(rates):.1f}"])
    print_table(["", *(study.heading for study in results), "Mean", "Lowest"], rows)
    print("Mean and lowest are over the declared designs in which each class can expect 20 cases.\n")
    print("Equal models told apart by a test at 5%:\n")
    print_table(
        ["", *(study.heading for study in results)],
        ([label, *(_percent(outcomes[name]) for outcomes in results.values())] for name, label in TESTS.items()),
    )


def report_findings(healthy: Mapping[Study, Outcomes], faulty: Mapping[Study, Outcomes]) -> None:
    alarms = f"False alarms, in % of {{}} healthy reports ({len(healthy[CROWDED]['drift'])} with ten models)"
    for caption, results in ((alarms, healthy), ("Power, in % of {}", faulty)):
        first = next(iter(results.values()))
        print(caption.format(len(first["drift"])) + ":\n")
        print_table(
            ["", *(study.heading for study in results)],
            ([f"`{code}`", *(_percent(outcomes[code]) for outcomes in results.values())] for code in FAULTS),
        )
    print("The faults:", *(f"`{code}`: {fault.__doc__}" for code, fault in FAULTS.items()))


def _percent(outcomes: Sequence[bool]) -> str:
    return f"{100 * fmean(outcomes):.0f}" if len(outcomes) >= FEWEST else "–"


if __name__ == "__main__":
    main()
