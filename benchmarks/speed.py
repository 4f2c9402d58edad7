"""Times evalreport and its alternatives as whole processes, on the same simulated files. Prints Markdown."""

import argparse
import compileall
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from markdown_table import print_table
from segments import report_search_speed
from stopwatch import Usage, measure
from workspace import HERE, add_folder_option, data_file, environment, released_source

CONTENDERS = ("review", "release", "summary", "word", "slides", "script", "evidently", "floor")
MOST_ROWS = {"summary": 10_000, "word": 10_000, "slides": 10_000, "evidently": 1_000_000}
_SUFFIXES = {"word": "docx", "slides": "pptx", "evidently": "html"}
_LONG = 20  # seconds; a run this long varies little, and is not repeated
_COLUMNS = ("Wall (s)", "CPU (s)", "Memory (MB)", "Output (kB)")
_EVALREPORT = (sys.executable, "-m", "evalreport", "build")


@dataclass(frozen=True)
class Timing:
    usage: Usage
    size: int

    @property
    def cells(self) -> list[str]:
        usage = self.usage
        return [f"{usage.wall:.2f}", f"{usage.cpu:.2f}", f"{usage.memory / 1e6:,.0f}", f"{self.size / 1e3:,.0f}"]


@dataclass(frozen=True)
class Bench:
    folder: Path
    repeats: int

    def time(self, contender: str, data: Path, *flags: str) -> Timing:
        return self.in_turns([contender], data, *flags)[contender]

    def in_turns(self, contenders: Sequence[str], data: Path, *flags: str) -> dict[str, Timing]:
        """Each one's quickest run, which other programs disturbed least. They take turns, to share a slow spell."""
        (folder := self.folder / "reports").mkdir(exist_ok=True)
        outputs = {name: folder / f"{name}.{_SUFFIXES.get(name, 'pdf')}" for name in contenders}
        commands = {name: [*self._command(name, data, output), *flags] for name, output in outputs.items()}
        runs = {name: [measure(command)] for name, command in commands.items()}
        for _ in range(self.repeats - 1):
            for name in (name for name in contenders if runs[name][0].wall < _LONG):
                runs[name].append(measure(commands[name]))
        return {name: Timing(min(runs[name]), outputs[name].stat().st_size) for name in contenders}

    def _command(self, contender: str, data: Path, output: Path) -> list[str | Path]:
        scripts = HERE / "contenders"
        if contender == "script":
            return [sys.executable, scripts / "script.py", data, output]
        if contender == "evidently":
            return [environment(self.folder, "evidently"), scripts / "evidently_report.py", data, output]
        if contender == "floor":
            pages = output.with_suffix(".html")
            subprocess.run([sys.executable, scripts / "floor_pages.py", data, pages], check=True)
            return [sys.executable, scripts / "floor.py", data, pages, output]
        if contender == "release":
            source = released_source(self.folder)
            compileall.compile_dir(source, quiet=1)
            return ["env", "-C", source, *_EVALREPORT, data, "-o", output]
        compileall.compile_dir(HERE.parent / "evalreport", quiet=1)  # as installing does
        return [*_EVALREPORT, data, "--kind", "summary" if contender == "summary" else "review", "-o", output]


def race(bench: Bench, sizes: Sequence[int], forms: Sequence[str], contenders: Sequence[str]) -> Iterator[list[str]]:
    for rows in sizes:
        for form in forms:
            data = data_file(bench.folder, rows, form)
            timings = bench.in_turns([name for name in contenders if rows <= MOST_ROWS.get(name, rows)], data)
            for name, timing in timings.items():
                ratio = f"{timing.usage.wall / timings['review'].usage.wall:.2f}" if "review" in timings else "–"
                yield [f"{rows:,}", form, name, *timing.cells, ratio]


def scaling(bench: Bench) -> Iterator[list[str]]:
    def review(rows: int = 100_000, models: int = 3, thresholds: int = 9, groups: int = 0) -> Timing:
        data = data_file(bench.folder, rows, "parquet", models, groups)
        listed = ";".join(f"{(step + 1) / (thresholds + 1):.3f}" for step in range(thresholds))
        return bench.time("review", data, "--thresholds", listed, *(("--group", "region") if groups else ()))

    for what, few in (("rows", 1_000_000), ("models", 3), ("thresholds", 9), ("groups", 10)):
        small, large = review(**{what: few}).usage, review(**{what: 10 * few})
        ratios = f"{large.usage.wall / small.wall:.1f}", f"{large.usage.memory / small.memory:.1f}"
        yield [f"{few:,} to {10 * few:,} {what}", *large.cells, *ratios]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("race", "scaling", "segments"), help="one of the tables")
    parser.add_argument("--rows", type=int, nargs="+", default=[10_000, 1_000_000, 10_000_000])
    parser.add_argument("--formats", nargs="+", choices=("csv", "parquet"), default=["csv", "parquet"])
    parser.add_argument("--contenders", nargs="+", choices=CONTENDERS, default=CONTENDERS)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument(
        "--parts",
        type=int,
        nargs="?",
        const=100_000_000,
        metavar="ROWS",
        help="instead, one review of a folder of Parquet parts (100 million rows)",
    )
    add_folder_option(parser)
    options = parser.parse_args()
    bench, header = Bench(options.folder, options.repeats), ["Rows", "File", "Program", *_COLUMNS, "Wall ÷ review's"]
    if options.parts:
        print_table(header, race(bench, [options.parts], ["parts"], ["review"]), labels=3)
        return
    if options.only in (None, "race"):
        print_table(header, race(bench, options.rows, options.formats, options.contenders), labels=3)
        if "evidently" in options.contenders and max(options.rows) > MOST_ROWS["evidently"]:
            print(f"Evidently is not run on more than {MOST_ROWS['evidently']:,} rows.\n")
    if options.only in (None, "scaling"):
        print_table(["Ten times as many", *_COLUMNS, "Wall grew ×", "Memory grew ×"], scaling(bench))
    if options.only in (None, "segments"):
        report_search_speed()


if __name__ == "__main__":
    main()
