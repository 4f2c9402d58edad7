"""Runs the SQL and the Spark example of docs/scale.md against the direct result, and measures what rounding changes."""

import argparse
import math
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, closing
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from markdown_table import print_table
from workspace import add_folder_option, borrow_packages, data_file, environment, examples

import evalreport

SCORES = ("score_1", "score_2")
DECIMALS = 3  # as on the page
_LOCAL_SPARK = {
    "SPARK_LOCAL_IP": "127.0.0.1",
    "PYSPARK_SUBMIT_ARGS": "--master local[2] --conf spark.driver.host=127.0.0.1 "
    "--conf spark.driver.bindAddress=127.0.0.1 --conf spark.ui.enabled=false "
    "--conf spark.ui.showConsoleProgress=false pyspark-shell",
}
_SHOWN = {
    "AUC": "models/0/auc/value",
    "Difference in AUC": "comparisons/0/auc_difference/value",
    "Average precision": "models/0/average_precision/value",
    "Recall at 0.5": "models/0/operating_point/recall/value",
    "Log loss": "models/0/calibration/log_loss/value",
    "Calibration slope": "models/0/calibration/slope/value",
}


def count_in_sqlite(rows: pl.DataFrame, scratch: Path) -> Path:
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE predictions (y INTEGER, score_1 REAL, score_2 REAL)")
        database.executemany("INSERT INTO predictions VALUES (?, ?, ?)", rows.iter_rows())
        cursor = database.execute(*examples("scale.md", "sql"))
        counts = pl.DataFrame(cursor.fetchall(), [column[0] for column in cursor.description], orient="row")
    counts.write_csv(scratch / "counts.csv")
    return scratch / "counts.csv"


def figures(source: object, **options: Any) -> dict[str, object]:
    results = (
        source if isinstance(source, evalreport.Evaluation) else evalreport.evaluate(source, **options)
    ).to_dict()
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
    return rows.with_columns(pl.col("^score_.$").round(decimals))


def rounding_effects(rows: pl.DataFrame) -> Iterator[list[str]]:
    for label, frame in (("all", rows), *((str(decimals), rounded(rows, decimals)) for decimals in (4, 3, 2))):
        found = figures(frame)
        yield [label, f"{frame.n_unique():,}", *(f"{found[path]:.5f}" for path in _SHOWN.values())]


def check_spark(parts: Path, rows: pl.DataFrame, scratch: Path) -> None:
    """The manual's example, and then the other kinds of column on fewer rows."""
    (scratch / "predictions").symlink_to(parts)
    names: dict[str, Any] = {}
    with chdir(scratch):
        exec(*examples("scale.md", "py"), names)
        spark, evaluation = names["spark"], names["evaluation"]
        try:
            check("Spark", figures(evaluation), figures(rounded(rows, evaluation.data.score_decimals)))
            for name, frame, direct, options in _other_frames(spark, rows.head(20_000), scratch):
                evaluation = evalreport.evaluate(frame, **options)
                expected = figures(rounded(direct, evaluation.data.score_decimals), **options)
                check(f"Spark, {name}, {evaluation.data.score_decimals} decimals", figures(evaluation), expected)
            try:
                evalreport.evaluate(frame.selectExpr("*", "IF(score_1 > score_2, 'train', 'test') AS part"))
                sys.exit("Spark: training and test rows were measured together.")
            except evalreport.InputError as error:
                print(f"Spark, two splits: {error}")
        finally:
            spark.stop()


def _other_frames(spark: Any, rows: pl.DataFrame, scratch: Path) -> Iterator[tuple[str, Any, pl.DataFrame, Any]]:
    from pyspark.ml.functions import array_to_vector

    def on_spark(name: str, frame: pl.DataFrame) -> Any:
        frame.write_parquet(scratch / name)
        return spark.read.parquet(str(scratch / name))

    rng, size = np.random.default_rng(0), len(rows)
    sliced = rows.with_columns(
        pl.when(pl.col("score_2") > 0.005).then("score_2").alias("score_2"),
        pl.Series("sales.region", rng.choice(["north", "south"], size)),
        day=np.datetime64("2026-01-01T12", "us") + rng.integers(0, 90, size) * np.timedelta64(1, "D"),
        part=rng.choice(["train", "test"], size),
        weight=rng.choice([1, 2.5], size),
        copies=rng.integers(1, 4, size),
        income=rng.random(size) * 1e5,
    )
    options = {"group": "sales.region", "period": "day", "split": "part", "weight": "weight", "count": "copies"}
    yield "slices, weights and gaps", on_spark("sliced", sliced), sliced, options
    vectors = on_spark("vectors", rows.select(label="y", probability=pl.concat_list(1 - pl.col("score_1"), "score_1")))
    vectors = vectors.withColumn("probability", array_to_vector("probability"))
    yield "MLlib's vectors", vectors, rows.select("y", "score_1"), {"name": "model"}
    rare = rows.with_columns(pl.col(SCORES) / 1000)
    yield "tiny scores", on_spark("rare", rare), rare, {}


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
        python = environment(options.folder, "spark")
        os.environ |= {**_LOCAL_SPARK, "PYSPARK_PYTHON": str(python)}
        borrow_packages(python)
        check_spark(parts, rows, Path(scratch))


if __name__ == "__main__":
    main()
