"""A class's versions with their key: the time for each, and how memory grows with their number."""

import argparse
import sys
import tempfile
from pathlib import Path

from markdown_table import print_table
from stopwatch import measure

CHURN = Path(__file__).resolve().parent.parent / "sample_data" / "churn.csv"
MEGABYTE = 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--versions", type=int, nargs="+", default=[12, 60])
    parser.add_argument("--kinds", nargs="+", default=["handout", "exam"])
    parser.add_argument("--against", type=Path, help="the command of another release, which makes handouts too")
    options = parser.parse_args()
    runs = [("this", [sys.executable, "-m", "evalreport"], kind) for kind in options.kinds]
    runs += [("other", [options.against], "handout")] if options.against else []
    rows = []
    for release, command, kind in runs:
        for count in options.versions:
            with tempfile.TemporaryDirectory() as folder:
                bound = Path(folder, "class.pdf")
                flags = ["--kind", kind, "--variants", str(count), "--answers", "-o", bound]
                used = measure([*command, "build", CHURN, *flags])
                sizes = (f"{size / MEGABYTE:.0f}" for size in (used.memory, bound.stat().st_size))
            rows.append([release, kind, str(count), f"{used.cpu / count:.2f}", f"{used.wall:.0f}", *sizes])
    print_table(["Release", "Kind", "Versions", "CPU s each", "Wall s", "Peak MB", "Bound PDF MB"], rows, labels=2)


if __name__ == "__main__":
    main()
