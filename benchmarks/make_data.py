"""Writes simulated predictions: `make_data.py PATH ROWS MODELS GROUPS`. The suffix is `.csv`, `.parquet` or `.parts`.

One case in ten is positive. The models are calibrated, and their scores keep every digit, so that none tie.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
from simulation.sampling import Study, draw

PART = 1_000_000


def part(index: int, rows: int, models: int, groups: int) -> pl.DataFrame:
    rng = np.random.default_rng(index)
    drawn = draw(Study(rows, 0.1, models=models), rng)
    columns = {"y": drawn.truth.astype(np.int32)}
    for model, auc in enumerate(np.linspace(0.85, 0.75, models)):
        columns[f"score_{model + 1}"] = drawn.model(model, auc).scores
    if groups:
        columns["region"] = rng.integers(groups, size=rows)
    return pl.DataFrame(columns)


def write(path: Path, rows: int, models: int, groups: int) -> None:
    parts = (part(index, min(PART, rows - start), models, groups) for index, start in enumerate(range(0, rows, PART)))
    if path.suffix == ".csv":
        pl.concat(parts).write_csv(path)
    elif path.suffix == ".parquet":
        pl.concat(parts).write_parquet(path)
    else:
        path.mkdir()
        for index, frame in enumerate(parts):
            frame.write_parquet(path / f"part-{index:05}.snappy.parquet", compression="snappy")
        (path / "_SUCCESS").touch()


if __name__ == "__main__":
    write(Path(sys.argv[1]), *map(int, sys.argv[2:]))
