"""Unused columns and a long label: each is made ten times as large, and the time may grow no faster than the file."""

import argparse
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from markdown_table import print_table
from stopwatch import measure

ROWS = 1000


def write_file(path: Path, columns: int, characters: int) -> None:
    """Simulated. The long label names a model and a group."""
    rng, label = random.Random(0), ("lorem ipsum " * characters)[:characters].strip()
    with path.open("w") as file:
        print("y,group,score_a", f"score_{label}", *(f"x{at}" for at in range(columns)), sep=",", file=file)
        for _ in range(ROWS):
            y = rng.randrange(2)
            numbers = [(y + 3 * rng.random()) / 4 for _ in range(2)] + [rng.gauss() for _ in range(columns)]
            print(y, rng.choice([label, "b"]), *(f"{number:.3f}" for number in numbers), sep=",", file=file)


def growth(folder: Path, name: str, shapes: list[tuple[int, int]], runs: int) -> Iterator[list[str]]:
    path, before = folder / "predictions.csv", None
    command = [sys.executable, "-m", "evalreport", "build", path, "--group", "group", "-o", folder / "report.pdf"]
    for columns, characters in shapes:
        write_file(path, columns, characters)
        size, cpu = path.stat().st_size, min(measure(command).cpu for _ in range(runs))
        grew = [f"{size / before[0]:.1f}", f"{cpu / before[1]:.1f}"] if before else ["", ""]
        yield [name, f"{max(columns, characters):,}", f"{size / 1e6:.2f}", f"{cpu:.1f}", *grew]
        before = size, cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of which the quickest counts")
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            *growth(Path(folder), "Unused columns", [(count, 20) for count in (100, 1000, 10_000)], runs),
            *growth(Path(folder), "Characters in a label", [(0, count) for count in (20, 200, 2000, 20_000)], runs),
        ]
    print_table(["Shape", "Number", "File (MB)", "CPU (s)", "File grew ×", "CPU grew ×"], rows)


if __name__ == "__main__":
    main()
