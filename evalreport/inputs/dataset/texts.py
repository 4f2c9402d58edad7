"""`--text`: what each case says. Only this option lets a row's words out of the file."""

import numpy as np
import polars as pl

from evalreport.inputs.cells import as_texts
from evalreport.inputs.dataset.cases import Cases
from evalreport.predictions import Array, Feature, Flags


def read_texts(cases: Cases, name: str, kept: Flags | slice) -> tuple[Array, Feature]:
    """Each kept case's text, empty where it has none; and their lengths in characters."""
    holders = cases.holders(name, "--text")
    cells = {table: as_texts(table.fetch(column)).replace("", None) for table, column in holders.items()}
    distinct = pl.concat(list(cells.values())).drop_nulls().unique()
    numbered = pl.Series(np.arange(len(distinct), dtype=float))
    codes = cases.numbers(
        holders, lambda table, _: cells[table].replace_strict(distinct, numbered, return_dtype=pl.Float64).to_numpy()
    )
    places = np.nan_to_num(codes[kept], nan=len(distinct)).astype(np.intp)
    lengths = np.append(distinct.str.len_chars().to_numpy(), np.nan)
    column = next(iter(holders.values()))
    return np.array([*distinct, ""], object)[places], Feature(f"len({column})", lengths[places])
