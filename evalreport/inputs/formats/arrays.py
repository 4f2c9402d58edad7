"""NumPy's `.npy` and `.npz`. Nothing is ever unpickled."""

import io
from collections import Counter
from pathlib import Path

import numpy as np

from evalreport.errors import InputError
from evalreport.inputs import names
from evalreport.inputs.formats.frames import SCORE, TRUTH, columns_table
from evalreport.inputs.formats.source import Source
from evalreport.inputs.options import named_columns
from evalreport.inputs.table import Table
from evalreport.predictions import Array
from evalreport.settings import Settings


def npy_table(source: Source, role: str) -> Table:
    """One array is the scores, or the truth that `--labels` names. A record array has columns of its own."""
    try:
        array = np.load(_opened(source), allow_pickle=False)
    except ValueError as error:
        raise _refusal(source.name, error) from None
    fields = array.dtype.names or ()
    columns = [(field, array[field]) for field in fields] or [(TRUTH if role == "labels" else SCORE, array)]
    return columns_table(source.name, columns)


def npz_table(source: Source, settings: Settings) -> Table:
    """Each array is a column. Images, weights and the like are passed over, unless their names say they are needed."""
    asked = {name.casefold() for name in named_columns(settings)}
    arrays: dict[str, Array] = {}
    with np.load(_opened(source), allow_pickle=False) as archive:
        needed = [k for k in archive.files if k.casefold() in asked or names.is_truth(k) or names.is_output(k)]
        for key in archive.files:
            try:
                arrays[key] = np.asarray(archive[key])
            except ValueError as error:
                if key in needed:
                    raise _refusal(source.name, error) from None
    heights = Counter(len(arrays[key]) for key in needed or arrays if arrays[key].ndim)
    height = heights.most_common(1)[0][0] if heights else None
    return columns_table(
        source.name,
        [(key, array) for key, array in arrays.items() if array.shape == (height,) or (key in needed and array.ndim)],
    )


def _opened(source: Source) -> Path | io.BytesIO:
    whole = source.whole
    return whole if isinstance(whole, Path) else io.BytesIO(whole)


def _refusal(file: str, error: ValueError) -> ValueError:
    return InputError("input.pickled_array", file=file) if "allow_pickle" in str(error) else error
