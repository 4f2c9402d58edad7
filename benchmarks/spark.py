"""Runs the two queries of docs/scale.md, checks their counts against the rows, and measures what rounding changes."""

import argparse
import math
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import polars as pl
from markdown_table import print_table
from workspace import HERE, add_folder_option, data_file, environment

import evalreport

SCORES = ("score_1", "score_2")
DECIMALS = 3  # as on the page
_LOCAL_SPARK = {
    "SPARK_LOCAL_IP": "127.0.0.1",
    "PYSPARK_SUBMIT_ARGS": "--master local[2] --conf spark.driver.host=127.0.0.1 "
    "--conf spark.driver.bindAddress=127.0.0.1 --conf spark.ui.enabled=false pyspark-shell",
}
_SHOWN = {
    "AUC": "models/0/auc/value",
    "Difference in AUC": "comparisons/0/auc_difference/value",
    "Average precision": "models/0/average_precision/value",
    "Recall at 0.5": "models/0/operating_point/recall/value",
    "Log loss": "models/0/calibration/log_loss/value",
    "Calibration slope": "models/0/calibration/slope/value",
}


def snippet(language: str) -> str:
    page = (HERE.parent / "docs" / "scale.md").read_text(encoding="utf-8")
    (code,) = re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)
    return str(code)


def count_in_spark(parts: Path, python: Path, scratch: Path) -> Path:
    (scratch / "predictions").symlink_to(parts)
    variables = {**os.environ, **_LOCAL_SPARK, "PYSPARK_PYTHON": str(python)}
    subprocess.run([python, "-c", snippet("py")], cwd=scratch, env=variables, check=True)
    return scratch / "counts"


def count_in_sqlite(rows: pl.DataFrame, scratch: Path) -> Path:
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE predictions (y INTEGER, score_1 REAL, score_2 REAL)")
        database.executemany("INSERT INTO predictions VALUES (?, ?, ?)", rows.iter_rows())
        cursor = database.execute(snippet("sql"))
        counts = pl.DataFrame(cursor.fetchall(), [column[0] for column in cursor.description], orient="row")
    counts.write_csv(scratch / "counts.csv")
    return scratch / "counts.csv"


def figures(source: Path | pl.DataFrame, **options: str) -> dict[str, object]:
    results = evalreport.evaluate(source, **options).to_dict()
    results["n"] = results["data"]["n"]
    return {path: value for key in ("n", "models", "comparisons") for path, value in _leaves(key, results[key])}


def _leaves(path: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{path}/{key}", inner)
    else:
        yield path, value


def check(engine: str, counted: dict[str, object], direct: dict[str, object]) -> None:
    def agree(a: object, b: object) -> bool:
        return (
            math.isclose(a, b, rel_tol=1e-8, abs_tol=1e-12) if isinstance(a, float) and isinstance(b, float) else a == b
        )

    if wrong := [path for path in direct | counted if not agree(counted.get(path), direct.get(path))]:
        sys.exit("\n".join(f"{engine}: {path} is {counted.get(path)}, not {direct.get(path)}" for path in wrong))
    print(f"{engine}: all {len(direct)} values equal those of the rounded rows.\n")


def rounded(rows: pl.DataFrame, decimals: int) -> pl.DataFrame:
    return rows.with_columns(pl.col(SCORES).round(decimals))


def rounding_effects(rows: pl.DataFrame) -> Iterator[list[str]]:
    for label, frame in (("all", rows), *((str(decimals), rounded(rows, decimals)) for decimals in (4, 3, 2))):
        found = figures(frame)
        yield [label, f"{frame.n_unique():,}", *(f"{found[path]:.5f}" for path in _SHOWN.values())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=2_000_000)
    add_folder_option(parser)
    options = parser.parse_args()
    parts = data_file(options.folder, options.rows, "parts")
    rows = pl.read_parquet(parts / "*.parquet", columns=["y", *SCORES])
    print_table(["Decimals", "Rows", *_SHOWN], rounding_effects(rows))
    direct = figures(rounded(rows, DECIMALS))
    with tempfile.TemporaryDirectory() as scratch:
        check("SQLite", figures(count_in_sqlite(rows, Path(scratch)), count="cases"), direct)
        counts = count_in_spark(parts, environment(options.folder, "spark"), Path(scratch))
        check("Spark", figures(counts, count="cases"), direct)


if __name__ == "__main__":
    main()
